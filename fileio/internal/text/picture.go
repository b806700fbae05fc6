package text

import (
	"cmp"
	"image"
	"slices"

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
	cells, colours, notes := findCells(p, r.Legend, false)
	// Light lines on a dark ground are walls, if that explains the picture with fewer cells.
	if !cells.Lines && len(p.Colours) == 2 {
		if light, lightColours, lightNotes := findCells(p, r.Legend, true); light.Lines && light.Rows < cells.Rows {
			cells, colours, notes = light, lightColours, lightNotes
		}
	}
	if done, err := readPlan(r, p, cells, colours); done {
		return err
	}
	if p.Rounded {
		r.Note("The picture has many shades, so each was taken for the nearest pure colour.")
	}
	r.Symbols, r.Notes = colours, append(r.Notes, notes...)
	if err := r.Text.CheckSize(cells.Rows, cells.Cols); err != nil {
		return err
	}
	r.Note("%s", cells.Note)
	sayWhatIsOutside(r, cells.Outside)
	halfWall := legend.Either("gap", "Some walls are drawn only in part, and may be doorways.", floor, "It is open", wall, "It is wall")
	err = takeCells(r, cells.Rows, cells.Cols, func(row, col int) int {
		if cells.Side > 0 || !cells.IsHalfWall(row, col) {
			return cells.At(row, col)
		}
		if len(halfWall.Cells) < legend.MaxDoubtCells {
			halfWall.Cells = append(halfWall.Cells, level.Cell{Row: row, Col: col})
		}
		meaning := cmp.Or(r.Legend.Meaning(halfWall.Symbol), floor)
		return max(0, slices.IndexFunc(colours, func(u legend.Use) bool { return u.Meaning == meaning }))
	})
	if len(halfWall.Cells) > 0 && r.Legend.Meaning(halfWall.Symbol) == "" {
		r.Doubt(halfWall)
	}
	for i, u := range r.Symbols {
		if u.Count == 0 && u.Meaning != wall && u.Meaning != floor && u.Meaning != legend.Nothing && (u.Meaning != "" || cells.Shows(i)) {
			r.Doubt(legend.Doubt{Symbol: u.Symbol, Message: "No cell has " + u.Symbol + " in its middle, so what is drawn in it was left out.",
				Answers: []legend.Answer{{Title: "It is decoration", Entries: legend.Legend{{Symbol: u.Symbol, Meaning: legend.Nothing}}}}})
		}
	}
	r.Symbols = slices.DeleteFunc(r.Symbols, func(u legend.Use) bool { return u.Count == 0 && u.Meaning == "" })
	return err
}

var floor, wall = legend.Of(level.Floor), legend.Of(level.Wall)

// takeCells makes the level in which each cell has the one of r.Symbols that at picks.
func takeCells(r *codec.Reading, rows, cols int, at func(row, col int) int) error {
	g, row := new(textgrid.Grid), make([]string, cols)
	for y := range rows {
		for x := range row {
			colour := &r.Symbols[at(y, x)]
			row[x], colour.Count = colour.Symbol, colour.Count+1
		}
		if err := g.AddCells(row, r.Text, func(int) source.Span { return r.Text }); err != nil {
			return err
		}
	}
	l, err := levelOf(r, g)
	r.Pack = level.Single(l)
	return err
}

func sayWhatIsOutside(r *codec.Reading, outside picture.Outside) {
	switch outside {
	case picture.Margin:
		r.Note("A margin was cut off.")
	case picture.Caption:
		r.Note("What stands apart from the maze was taken for a caption, and cut off.")
	case picture.LikeFloor:
		r.Doubt(legend.Either(legend.Margin, "The maze has no outer wall, so what is round it may be a margin, or floor.",
			wall, "It is a margin", floor, "It is floor"))
	case picture.LikeWalls:
		r.Doubt(legend.Either(legend.Margin, "What stands outside the maze's outer wall may be more of it, or a caption.",
			floor, "It is part of the maze", wall, "It is a caption"))
	}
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
	return p.Cells(isWall, named.Meaning(legend.Margin)), colours, notes
}

// swatch is a small square of one colour.
type swatch struct{ *image.Uniform }

func (swatch) Bounds() image.Rectangle { return image.Rect(0, 0, 16, 16) }
