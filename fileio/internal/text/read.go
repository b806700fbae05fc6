// Package text reads and writes the grids that people type or draw: text, spreadsheets, thin walls and pictures.
package text

import (
	"bytes"
	"cmp"
	"errors"
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
	"mazewright/level"
)

func Read(r *codec.Reading) error {
	if textgrid.IsDeclared(r.Text) {
		return readDeclared(r)
	}
	if codec.StartsJSON(r.Text) {
		if list, ok := codec.LoneList(r.Text); ok {
			r.Text = list
		}
	}
	return readMazes(r, func(r *codec.Reading) error {
		if _, ok := textgrid.FindList(r.Text); ok {
			return readList(r)
		}
		err := readGrid(r, textgrid.ReadPlain)
		if errors.Is(err, textgrid.ErrSecondStart) || err == nil && couldBeTerrain(r.Pack.At(0)) {
			r.OfferFormat("Moving AI map, with @ as a wall", codec.MovingAI)
		}
		return err
	})
}

func readList(r *codec.Reading) error {
	g, judges, err := textgrid.ReadList(r.Text, r.Legend)
	if err == nil && judges && r.Options.Format == 0 && g.Count("*") > 0 && (g.Count("space") == 0 || g.Count("#") > 0) {
		r.Format = codec.MazeWithKeys
	}
	if r.Format != codec.MazeWithKeys {
		r.LeaveOut("its rows as a list in code")
	}
	return takeGrid(r, g, err)
}

func couldBeTerrain(l *level.Level) bool {
	_, hasStart := l.Start()
	return hasStart && count(l, level.Wall)+count(l, level.Exit) == 0
}

// IsCSV tells "#",".","*" on each line from a list of rows by its lack of brackets.
func IsCSV(o *codec.Opening) bool {
	if list, ok := textgrid.FindList(o.Text); o.Legend.Meaning("comma") != "" || ok && bytes.ContainsAny(o.Text.Before(list).Text, "[{(") {
		return false
	}
	_, ok := textgrid.FindSeparator(o.Text, o.Legend)
	return ok
}

func ReadCSV(r *codec.Reading) error {
	if textgrid.IsDeclared(r.Text) {
		return readDeclared(r)
	}
	separator, _ := textgrid.FindSeparator(r.Text, r.Legend)
	if separator != separatorFor(r.Path) {
		r.LeaveOut("cells that are parted in another way than Mazewright's")
	}
	return readMazes(r, func(r *codec.Reading) error {
		return readGrid(r, func(text source.Span, named legend.Legend) (*textgrid.Grid, error) {
			return textgrid.ReadSheet(text, separator, named)
		})
	})
}

func separatorFor(path string) byte {
	if codec.Extension(path) == ".tsv" {
		return '\t'
	}
	return ','
}

func IsThinWalls(o *codec.Opening) bool {
	_, ok := o.Find(textgrid.StartsThinWalls)
	return ok
}

func ReadThinWalls(r *codec.Reading) error {
	return readMazes(r, func(r *codec.Reading) error { return readGrid(r, textgrid.ReadThinWalls) })
}

// readGrid reads again if the grid turns out to have a legend line, which may settle its shape.
func readGrid(r *codec.Reading, read func(source.Span, legend.Legend) (*textgrid.Grid, error)) error {
	g, err := read(r.Text, r.Legend)
	if err == nil && len(g.Legend) > 0 && (len(g.Doubts) > 0 || g.Legend.Meaning(legend.Margin) != "") {
		g, err = read(r.Text, r.Saved.With(slices.Concat(g.Legend, r.Options.Legend)...))
	}
	return takeGrid(r, g, err)
}

// readMazes reads the text as one maze or, failing that, as many.
func readMazes(r *codec.Reading, read func(*codec.Reading) error) error {
	whole := *r
	err := read(&whole)
	var pieces []source.Span
	if err != nil {
		pieces = textgrid.Split(r.Text, r.Legend)
	}
	if len(pieces) == 0 {
		*r = whole
		return err
	}
	if len(pieces) > level.MaxLevels {
		return pieces[level.MaxLevels].Limitf("this maze is past the limit of 1,000 levels in a pack; split the file")
	}
	var parts []*codec.Reading
	var failure error
	for _, piece := range pieces {
		part := *r
		part.Text, part.Notes, part.Doubts, part.InPack = piece, nil, nil, true
		// The other pieces are still read, so that the error can come with all of their symbols.
		failure = cmp.Or(failure, read(&part))
		parts = append(parts, &part)
	}
	return r.Join(parts, failure)
}
