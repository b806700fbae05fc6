package fileio

import (
	"bytes"
	"cmp"
	"errors"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/level"
)

func readText(r *reading) error {
	if startsJSON(r.text) {
		if list, ok := loneList(r.text); ok {
			r.text = list
		}
	}
	return r.readMazes(func(r *reading) error {
		if _, ok := textgrid.FindList(r.text); ok {
			return r.readList()
		}
		err := r.takeGrid(textgrid.ReadPlain(r.text, r.legend))
		if errors.Is(err, textgrid.ErrSecondStart) || err == nil && couldBeTerrain(r.Pack.At(0)) {
			r.offerFormat("Moving AI map, with @ as a wall", MovingAI)
		}
		return err
	})
}

func (r *reading) readList() error {
	g, judges, err := textgrid.ReadList(r.text)
	if err == nil && judges && r.options.Format == 0 && g.Count("*") > 0 && (g.Count("space") == 0 || g.Count("#") > 0) {
		r.Format = MazeWithKeys
	}
	if r.Format != MazeWithKeys {
		r.leaveOut("its rows as a list in code")
	}
	return r.takeGrid(g, err)
}

func couldBeTerrain(l *level.Level) bool {
	_, hasStart := l.Start()
	return hasStart && count(l, level.Wall)+count(l, level.Exit) == 0
}

// isCSV tells "#",".","*" on each line from a list of rows by its lack of brackets.
func isCSV(o *opening) bool {
	if list, ok := textgrid.FindList(o.text); o.legend.Meaning("comma") != 0 || ok && bytes.ContainsAny(o.text.Before(list).Text, "[{(") {
		return false
	}
	_, ok := textgrid.FindSeparator(o.text, o.legend)
	return ok
}

func readCSV(r *reading) error {
	separator, _ := textgrid.FindSeparator(r.text, r.legend)
	if separator != separatorFor(r.path) {
		r.leaveOut("cells that are parted in another way than Mazewright's")
	}
	return r.readMazes(func(r *reading) error { return r.takeGrid(textgrid.ReadSheet(r.text, separator, r.legend)) })
}

func separatorFor(path string) byte {
	if extension(path) == ".tsv" {
		return '\t'
	}
	return ','
}

func isThinWalls(o *opening) bool {
	_, ok := o.find(textgrid.StartsThinWalls)
	return ok
}

func readThinWalls(r *reading) error {
	return r.readMazes(func(r *reading) error { return r.takeGrid(textgrid.ReadThinWalls(r.text)) })
}

// readMazes reads the text as one maze or, failing that, as many.
func (r *reading) readMazes(read func(*reading) error) error {
	whole := *r
	err := read(&whole)
	var pieces []source.Span
	if err != nil {
		pieces = textgrid.Split(r.text, r.legend)
	}
	if len(pieces) == 0 {
		*r = whole
		return err
	}
	if len(pieces) > level.MaxLevels {
		return pieces[level.MaxLevels].Limitf("this maze is past the limit of 1,000 levels in a pack; split the file")
	}
	var parts []*reading
	var failure error
	for _, piece := range pieces {
		part := *r
		part.text, part.Notes, part.inPack = piece, nil, true
		// The other pieces are still read, so that the error can come with all of their symbols.
		failure = cmp.Or(failure, read(&part))
		parts = append(parts, &part)
	}
	return r.join(parts, failure)
}
