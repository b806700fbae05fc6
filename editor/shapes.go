package editor

import (
	"iter"
	"slices"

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

// shape is the cells that a tool covers, as blocks, so that a large area costs a copy for each row.
type shape = iter.Seq[level.Rect]

func blocks(rects ...level.Rect) shape { return slices.Values(rects) }

// line goes from a to b. Each cell shares a side with the last, so that a line of floor can be walked.
func line(a, b level.Cell) shape {
	return func(yield func(level.Rect) bool) {
		span := level.Span(a, b)
		rows, cols := span.Rows()-1, span.Cols()-1
		vertical, horizontal := level.Down, level.Right
		if b.Row < a.Row {
			vertical = level.Up
		}
		if b.Col < a.Col {
			horizontal = level.Left
		}
		for c, down, across := a, 0, 0; yield(level.Span(c, c)) && c != b; {
			if (2*across+1)*rows < (2*down+1)*cols {
				c, across = c.Step(horizontal), across+1
			} else {
				c, down = c.Step(vertical), down+1
			}
		}
	}
}

// outline is the four sides of the rectangle with corners a and b.
func outline(a, b level.Cell) shape {
	across, down := level.Cell{Row: a.Row, Col: b.Col}, level.Cell{Row: b.Row, Col: a.Col}
	return blocks(level.Span(a, across), level.Span(across, b), level.Span(a, down), level.Span(down, b))
}

// region is the cells of within that are joined to from by cells with the same tile.
func region(l *level.Level, from level.Cell, within level.Rect) shape {
	return func(yield func(level.Rect) bool) {
		if !within.Contains(from) {
			return
		}
		tile, seen := byte(l.At(from)), newCellSet(l)
		// runAt widens a cell to its whole run in its row. A run is known by its first cell.
		runAt := func(c level.Cell) level.Rect {
			run, row := level.Span(c, c), l.Row(c.Row)
			for run.Min.Col > within.Min.Col && row[run.Min.Col-1] == tile {
				run.Min.Col--
			}
			for run.Max.Col < within.Max.Col && row[run.Max.Col] == tile {
				run.Max.Col++
			}
			return run
		}
		queue := []level.Rect{runAt(from)}
		seen.add(queue[0].Min)
		for ; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			run := queue[0]
			for _, r := range [...]int{run.Min.Row - 1, run.Max.Row} {
				for c := (level.Cell{Row: r, Col: run.Min.Col}); c.Col < run.Max.Col && within.Contains(c); c.Col++ {
					if l.Row(r)[c.Col] != tile {
						continue
					}
					next := runAt(c)
					c.Col = next.Max.Col
					if !seen.has(next.Min) {
						seen.add(next.Min)
						queue = append(queue, next)
					}
				}
			}
		}
	}
}
