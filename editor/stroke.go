package editor

import (
	"slices"

	"mazewright/level"
)

// stroke is what a tool does to each cell that it covers. It is a pure function of levels, so
// previews run it off the UI thread.
type stroke struct {
	base    *level.Level // as the gesture found it
	within  level.Rect   // where a bucket fill may spread
	tool    Tool
	ink     Ink
	erase   bool
	mirror  Mirror
	density Density
	pending pendingEnd
}

func (s stroke) name() string {
	if s.erase {
		return "Erase"
	}
	if s.placesPair() {
		return "Add " + s.ink.String()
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
	hasArrow := s.ink.Arrow() != 0 && !s.erase
	switch {
	case s.ink.Rule().Starts && !s.erase:
		// There is one start, so it follows the pointer and leaves no trail.
		s.mirror = Mirror{}
		return s.fill(s.base, blocks(level.Span(c, c)), s.ink)
	case s.placesPair():
		return s.addPair(anchor, c)
	case hasArrow && s.tool == Brush && previous != c:
		return s.pointAlong(sofar, previous, c)
	case hasArrow && anchor != c:
		s.ink = s.ink.pointing(heading(anchor, c))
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
	switch {
	case s.erase:
		return s.erased(l, drawn), nil
	case s.ink.IsMark():
		return s.addMarks(l, drawn)
	}
	return s.fill(l, drawn, s.ink)
}

// fill paints a shape and its mirror images, in each of which the ink is turned along.
func (s stroke) fill(l *level.Level, drawn shape, ink Ink) (*level.Level, error) {
	ready, images := l, s.mirror.images(l)
	tiles := make([]level.Tile, len(images))
	for i, image := range images {
		var err error
		if ready, tiles[i], err = ink.turned(image).On(ready); err != nil {
			return nil, err
		}
	}
	d := ready.Edit()
	for r, i := range s.mirror.reflect(l, drawn) {
		d.Fill(r, tiles[i])
	}
	if next := d.Level(); next != ready {
		return next, nil
	}
	return l, nil // a tile that is painted nowhere is not added
}

// pointAlong paints the line between two cells, with each cell's arrow pointing at the next.
func (s stroke) pointAlong(l *level.Level, from, to level.Cell) (_ *level.Level, err error) {
	for next := range line(from, to) {
		if arrow, ok := from.Toward(next.Min); ok && err == nil {
			l, err = s.fill(l, blocks(level.Span(from, next.Min)), s.ink.pointing(arrow))
		}
		from = next.Min
	}
	return l, err
}

// heading returns the direction that is nearest to that of the line between two cells.
func heading(from, to level.Cell) level.Direction {
	switch span := level.Span(from, to); {
	case span.Rows() > span.Cols() && to.Row < from.Row:
		return level.Up
	case span.Rows() > span.Cols():
		return level.Down
	case to.Col < from.Col:
		return level.Left
	}
	return level.Right
}

// erased takes the top layer off each cell: its marks if the gesture found any, and else its tile.
func (s stroke) erased(l *level.Level, drawn shape) *level.Level {
	marked := markedCells(s.base)
	d, covered := l.Edit(), newCellSet(l)
	for r := range s.mirror.reflect(l, drawn) {
		d.Fill(r, level.Floor)
		if len(marked) > 0 {
			for c := range r.Cells() {
				covered.add(c)
			}
		}
	}
	for _, c := range marked {
		d.Set(c, l.At(c))
	}
	return carryMarks(d.Level(), l, func(c level.Cell) (level.Cell, bool) { return c, !covered.has(c) })
}

func (s stroke) addMarks(l *level.Level, drawn shape) (*level.Level, error) {
	marks := l.Marks(s.ink.Mark)
	marked, seen := newCellSet(l, marks...), newCellSet(l)
	var added []level.Cell
	already := 0
	for r := range s.mirror.reflect(l, drawn) {
		for c := range r.Cells() {
			switch {
			case seen.has(c):
			case marked.has(c):
				already++
			default:
				added = append(added, c)
			}
			seen.add(c)
		}
	}
	if s.tool.fills() {
		added = s.toFill(l, added, already)
	}
	marks = slices.Concat(marks, added[:min(len(added), level.MaxMarks+1)])
	return l.WithMarks(s.ink.Mark, marks)
}
