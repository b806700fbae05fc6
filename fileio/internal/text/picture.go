package text

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/guess"
	"mazewright/fileio/internal/picture"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
	"mazewright/level"
)

func IsPicture(o *codec.Opening) bool { return picture.Is(o.Text.Text) }

func ReadPicture(r *codec.Reading) error {
	p, err := picture.Decode(r.Text.Text, r.Text)
	if err != nil {
		return err
	}
	r.LeaveOut("a picture")
	if p.Rounded {
		r.Note("The picture has many shades, so each was taken for the nearest pure colour.")
	}
	cells, colours, notes := findCells(p, r.Legend, false)
	// Light lines on a dark ground are walls, if that explains the picture with fewer cells.
	if !cells.Lines && len(p.Colours) == 2 {
		if light, lightColours, lightNotes := findCells(p, r.Legend, true); light.Lines && light.Rows < cells.Rows {
			cells, colours, notes = light, lightColours, lightNotes
		}
	}
	r.Symbols, r.Notes = colours, append(r.Notes, notes...)
	if err := r.Text.CheckSize(cells.Rows, cells.Cols); err != nil {
		return err
	}
	r.Note("%s", cells.Note)
	g, row := new(textgrid.Grid), make([]string, cells.Cols)
	for y := range cells.Rows {
		for x := range row {
			colour := &r.Symbols[cells.At(y, x)]
			row[x], colour.Count = colour.Symbol, colour.Count+1
		}
		if err := g.AddCells(row, r.Text, func(int) source.Span { return r.Text }); err != nil {
			return err
		}
	}
	var missed []string
	for _, u := range r.Symbols {
		if u.Count == 0 && u.Meaning != legend.Of(level.Wall) && u.Meaning != legend.Of(level.Floor) {
			missed = append(missed, u.Symbol)
		}
	}
	if len(missed) > 0 {
		r.Note("No cell has %s in its middle, so that was left out.", strings.Join(missed, " or "))
	}
	r.Symbols = slices.DeleteFunc(r.Symbols, func(u legend.Use) bool { return u.Count == 0 && u.Meaning == 0 })
	l, err := levelOf(r, g)
	r.Pack = level.Single(l)
	return err
}

// findCells settles what the colours mean, since the cells are found by the walls.
func findCells(p *picture.Picture, named legend.Legend, lightWalls bool) (cells *picture.Cells, colours []legend.Use, notes []string) {
	for _, c := range p.Colours {
		colours = append(colours, legend.Use{Symbol: c.Name, Meaning: named.Meaning(c.Name), Picture: swatch{image.NewUniform(c.RGBA)}})
	}
	notes = guess.Colours(colours, lightWalls)
	var isWall []bool
	for i, u := range colours {
		colours[i].Meaning = cmp.Or(u.Meaning, named.Meaning(legend.Other))
		isWall = append(isWall, colours[i].Meaning == legend.Of(level.Wall))
	}
	return p.Cells(isWall), colours, notes
}

// swatch is a small square of one colour.
type swatch struct{ *image.Uniform }

func (swatch) Bounds() image.Rectangle { return image.Rect(0, 0, 16, 16) }
