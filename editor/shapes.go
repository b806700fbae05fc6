package editor

import (
	"iter"

	"mazewright/level"
)

// cellSet is a set of a level's cells, a bit each.
type cellSet struct {
	bits []uint64
	cols int
}

func newCellSet(l *level.Level, cells ...level.Cell) cellSet {
	s := cellSet{make([]uint64, l.Rows()*l.Cols()/64+1), l.Cols()}
	for _, c := range cells {
		s.add(c)
	}
	return s
}

func (s cellSet) has(c level.Cell) bool {
	at := c.Row*s.cols + c.Col
	return s.bits[at/64]>>(at%64)&1 != 0
}

func (s cellSet) add(c level.Cell) {
	at := c.Row*s.cols + c.Col
	s.bits[at/64] |= 1 << (at % 64)
}

// line yields the cells from a to b. Each shares a side with the last, so that a line of floor can
// be walked.
func line(a, b level.Cell) iter.Seq[level.Cell] {
	return func(yield func(level.Cell) bool) {
		span := level.Span(a, b)
		rows, cols := span.Rows()-1, span.Cols()-1
		vertical, horizontal := level.Down, level.Right
		if b.Row < a.Row {
			vertical = level.Up
		}
		if b.Col < a.Col {
			horizontal = level.Left
		}
		for c, down, across := a, 0, 0; yield(c) && c != b; {
			if (2*across+1)*rows < (2*down+1)*cols {
				c, across = c.Step(horizontal), across+1
			} else {
				c, down = c.Step(vertical), down+1
			}
		}
	}
}

// outline yields the cells along the inside edge of r.
func outline(r level.Rect) iter.Seq[level.Cell] {
	return func(yield func(level.Cell) bool) {
		for row := r.Min.Row; row < r.Max.Row; row++ {
			stride := max(1, r.Cols()-1)
			if row == r.Min.Row || row == r.Max.Row-1 {
				stride = 1
			}
			for col := r.Min.Col; col < r.Max.Col; col += stride {
				if !yield(level.Cell{Row: row, Col: col}) {
					return
				}
			}
		}
	}
}

// region yields the cells of within that are joined to from by cells with the same tile.
func region(l *level.Level, from level.Cell, within level.Rect) iter.Seq[level.Cell] {
	return func(yield func(level.Cell) bool) {
		if !within.Contains(from) {
			return
		}
		tile, seen := l.At(from), newCellSet(l, from)
		for wave, next := []level.Cell{from}, []level.Cell(nil); len(wave) > 0; wave, next = next, wave[:0] {
			for _, c := range wave {
				if !yield(c) {
					return
				}
				for _, d := range level.Directions() {
					if n := c.Step(d); within.Contains(n) && l.At(n) == tile && !seen.has(n) {
						seen.add(n)
						next = append(next, n)
					}
				}
			}
		}
	}
}
