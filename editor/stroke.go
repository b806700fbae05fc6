package editor

import (
	"slices"

	"mazewright/level"
)

// Mirror says across which middle lines of the level the tools repeat what they draw.
type Mirror struct{ LeftRight, TopBottom bool }

// reflect returns the part of a shape that is on l, with its mirror images.
func (m Mirror) reflect(l *level.Level, drawn shape) shape {
	across := func(r level.Rect) level.Rect {
		r.Min.Col, r.Max.Col = l.Cols()-r.Max.Col, l.Cols()-r.Min.Col
		return r
	}
	down := func(r level.Rect) level.Rect {
		r.Min.Row, r.Max.Row = l.Rows()-r.Max.Row, l.Rows()-r.Min.Row
		return r
	}
	return func(yield func(level.Rect) bool) {
		for r := range drawn {
			r = r.Intersect(l.Bounds())
			if !yield(r) ||
				m.LeftRight && !yield(across(r)) ||
				m.TopBottom && !yield(down(r)) ||
				m.LeftRight && m.TopBottom && !yield(across(down(r))) {
				return
			}
		}
	}
}

// stroke is what a tool does to each cell that it covers. It is a pure function of levels, so
// previews run it off the UI thread.
type stroke struct {
	base   *level.Level // as the gesture found it
	within level.Rect   // where a bucket fill may spread
	tool   Tool
	ink    Ink
	erase  bool
	mirror Mirror
}

func (s stroke) name() string {
	if s.erase {
		return "Erase"
	}
	switch s.tool {
	case Bucket:
		return "Fill with " + s.ink.String()
	case Line:
		return "Line of " + s.ink.String()
	case Rectangle, FilledRectangle:
		return "Rectangle of " + s.ink.String()
	}
	return "Paint " + s.ink.String()
}

// draw returns the level after the pointer went from anchor to previous, leaving sofar, and then on to c.
func (s stroke) draw(sofar *level.Level, anchor, previous, c level.Cell) (*level.Level, error) {
	if s.ink.Tile == level.Start && !s.erase {
		// There is one start, so it follows the pointer and leaves no trail.
		return s.base.With(c, level.Start), nil
	}
	switch s.tool {
	case Bucket:
		return s.cover(s.base, region(s.base, anchor, s.within))
	case Line:
		return s.cover(s.base, line(anchor, c))
	case Rectangle:
		return s.cover(s.base, outline(anchor, c))
	case FilledRectangle:
		return s.cover(s.base, blocks(level.Span(anchor, c)))
	}
	return s.cover(sofar, line(previous, c))
}

func (s stroke) cover(l *level.Level, drawn shape) (*level.Level, error) {
	drawn = s.mirror.reflect(l, drawn)
	switch {
	case s.erase:
		return s.rubOut(l, drawn), nil
	case s.ink.IsMark():
		return s.addMarks(l, drawn)
	}
	d := l.Edit()
	for r := range drawn {
		d.Fill(r, s.ink.Tile)
	}
	return d.Level(), nil
}

// rubOut takes the top layer off each cell: its marks if the gesture found any, and else its tile.
func (s stroke) rubOut(l *level.Level, drawn shape) *level.Level {
	marked := slices.Concat(s.base.Marks(level.Adventurer), s.base.Marks(level.Rope))
	d, rubbed := l.Edit(), newCellSet(l)
	for r := range drawn {
		d.Fill(r, level.Floor)
		if len(marked) > 0 {
			for c := range r.Cells() {
				rubbed.add(c)
			}
		}
	}
	for _, c := range marked {
		d.Set(c, l.At(c))
	}
	return carryMarks(d.Level(), l, func(c level.Cell) (level.Cell, bool) { return c, !rubbed.has(c) })
}

func (s stroke) addMarks(l *level.Level, drawn shape) (*level.Level, error) {
	marks := l.Marks(s.ink.Mark)
	marked := newCellSet(l, marks...)
	avoidWalls := s.tool == Bucket || s.tool == FilledRectangle
	for r := range drawn {
		for c := range r.Cells() {
			if !marked.has(c) && len(marks) <= level.MaxMarks && !(avoidWalls && l.At(c) == level.Wall) {
				marked.add(c)
				marks = append(marks, c)
			}
		}
	}
	return l.WithMarks(s.ink.Mark, marks)
}
