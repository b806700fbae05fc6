package fileio

import (
	"cmp"
	"image"
	"slices"
	"strings"

	"mazewright/fileio/internal/guess"
	"mazewright/fileio/internal/picture"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
	"mazewright/level"
)

func isPicture(o *opening) bool { return picture.Is(o.text.Text) }

func readPicture(r *reading) error {
	p, err := picture.Decode(r.text.Text, r.text)
	if err != nil {
		return err
	}
	r.leaveOut("a picture")
	if p.Rounded {
		r.note("The picture has many shades, so each was taken for the nearest pure colour.")
	}
	cells, notes := r.findCells(p, false)
	// Light lines on a dark ground are walls, if that explains the picture with fewer cells.
	if dark := r.Symbols; !cells.Lines && len(p.Colours) == 2 {
		if light, lightNotes := r.findCells(p, true); light.Lines && light.Rows < cells.Rows {
			cells, notes = light, lightNotes
		} else {
			r.Symbols = dark
		}
	}
	r.Notes = append(r.Notes, notes...)
	if err := r.text.CheckSize(cells.Rows, cells.Cols); err != nil {
		return err
	}
	r.note("%s", cells.Note)
	g, row := new(textgrid.Grid), make([]string, cells.Cols)
	for y := range cells.Rows {
		for x := range row {
			colour := &r.Symbols[cells.At(y, x)]
			row[x], colour.Count = colour.Symbol, colour.Count+1
		}
		if err := g.AddCells(row, r.text, func(int) source.Span { return r.text }); err != nil {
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
		r.note("No cell has %s in its middle, so that was left out.", strings.Join(missed, " or "))
	}
	r.Symbols = slices.DeleteFunc(r.Symbols, func(u legend.Use) bool { return u.Count == 0 && u.Meaning == 0 })
	l, err := r.levelOf(g)
	r.Pack = level.Single(l)
	return err
}

// findCells settles what the colours mean, since the cells are found by the walls.
func (r *reading) findCells(p *picture.Picture, lightWalls bool) (cells *picture.Cells, notes []string) {
	r.Symbols = nil
	for _, c := range p.Colours {
		r.Symbols = append(r.Symbols, legend.Use{Symbol: c.Name, Meaning: r.legend.Meaning(c.Name), Picture: swatch{image.NewUniform(c.RGBA)}})
	}
	notes = guess.Colours(r.Symbols, lightWalls)
	var isWall []bool
	for i, u := range r.Symbols {
		r.Symbols[i].Meaning = cmp.Or(u.Meaning, r.legend.Meaning(legend.Other))
		isWall = append(isWall, r.Symbols[i].Meaning == legend.Of(level.Wall))
	}
	return p.Cells(isWall), notes
}

// swatch is a small square of one colour.
type swatch struct{ *image.Uniform }

func (swatch) Bounds() image.Rectangle { return image.Rect(0, 0, 16, 16) }
