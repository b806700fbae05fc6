package editor

import (
	"iter"
	"slices"

	"mazewright/level"
)

// Mirror says across which middle lines of the level the tools repeat what they draw.
type Mirror struct{ LeftRight, TopBottom bool }

// reflect yields the cells that are on l, each with its mirror images.
func (m Mirror) reflect(l *level.Level, cells iter.Seq[level.Cell]) iter.Seq[level.Cell] {
	return func(yield func(level.Cell) bool) {
		for c := range cells {
			if !l.Contains(c) {
				continue
			}
			far := level.Cell{Row: l.Rows() - 1 - c.Row, Col: l.Cols() - 1 - c.Col}
			if !yield(c) ||
				m.LeftRight && !yield(level.Cell{Row: c.Row, Col: far.Col}) ||
				m.TopBottom && !yield(level.Cell{Row: far.Row, Col: c.Col}) ||
				m.LeftRight && m.TopBottom && !yield(far) {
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
		return s.cover(s.base, region(s.base, c, s.within))
	case Line:
		return s.cover(s.base, line(anchor, c))
	case Rectangle:
		return s.cover(s.base, outline(level.Span(anchor, c)))
	case FilledRectangle:
		return s.cover(s.base, level.Span(anchor, c).Intersect(s.base.Bounds()).Cells())
	}
	return s.cover(sofar, line(previous, c))
}

func (s stroke) cover(l *level.Level, cells iter.Seq[level.Cell]) (*level.Level, error) {
	cells = s.mirror.reflect(l, cells)
	switch {
	case s.erase:
		return s.rubOut(l, cells), nil
	case s.ink.IsMark():
		return s.addMarks(l, cells)
	}
	d := l.Edit()
	for c := range cells {
		d.Set(c, s.ink.Tile)
	}
	return d.Level(), nil
}

// rubOut takes the top layer off each cell: its marks if the gesture found any, and else its tile.
func (s stroke) rubOut(l *level.Level, cells iter.Seq[level.Cell]) *level.Level {
	marks := slices.Concat(s.base.Marks(level.Adventurer), s.base.Marks(level.Rope))
	marked, rubbed := newCellSet(l, marks...), newCellSet(l)
	d := l.Edit()
	for c := range cells {
		if rubbed.add(c); !marked.has(c) {
			d.Set(c, level.Floor)
		}
	}
	return carryMarks(d.Level(), l, func(c level.Cell) (level.Cell, bool) { return c, !rubbed.has(c) })
}

func (s stroke) addMarks(l *level.Level, cells iter.Seq[level.Cell]) (*level.Level, error) {
	marks := l.Marks(s.ink.Mark)
	marked := newCellSet(l, marks...)
	avoidWalls := s.tool == Bucket || s.tool == FilledRectangle
	for c := range cells {
		if marked.has(c) || avoidWalls && l.At(c) == level.Wall {
			continue
		}
		marked.add(c)
		if marks = append(marks, c); len(marks) > level.MaxMarks {
			break
		}
	}
	return l.WithMarks(s.ink.Mark, marks)
}
