// Shelf packing: groups of maps go side by side in rows, with wall between them.

package world

import (
	"math"
	"slices"

	"mazewright/fileio/internal/tilemap"
	"mazewright/internal/words"
	"mazewright/level"
)

// box is a group of maps with the block that they take up, by their present origins.
type box struct {
	maps  []*tilemap.Map
	block level.Rect
	at    level.Cell // in the level
}

// arrange sets the origins of the maps. They keep their order, so that people can find them, unless only the tallest first will fit.
func (w *World) arrange(reader *tilemap.Reader) error {
	var boxes []*box
	cells, widest := 0, 0
	for _, group := range w.groups {
		b := &box{maps: group}
		for i, m := range group {
			own, err := reader.Bounds(m)
			if err != nil {
				return err
			}
			first, last := own.Min.Add(m.Origin), own.Last().Add(m.Origin)
			if i > 0 {
				first = level.Cell{Row: min(first.Row, b.block.Min.Row), Col: min(first.Col, b.block.Min.Col)}
				last = level.Cell{Row: max(last.Row, b.block.Last().Row), Col: max(last.Col, b.block.Last().Col)}
			}
			b.block = level.Span(first, last)
		}
		if err := w.Place.CheckSize(b.block.Rows(), b.block.Cols()); err != nil {
			return err
		}
		boxes, cells, widest = append(boxes, b), cells+b.block.Rows()*b.block.Cols(), max(widest, b.block.Cols())
	}
	const gap, shape = 2, 3 // with what is wasted on the shelves, that makes the level a little wider than it is high
	if width := min(max(widest, int(math.Sqrt(shape*float64(cells)))), level.MaxSide); !shelve(boxes, width, gap) {
		slices.SortStableFunc(boxes, func(a, b *box) int { return b.block.Rows() - a.block.Rows() })
		if !shelve(boxes, level.MaxSide, 1) {
			return w.Place.Limitf("side by side, the world's %s (%s) are past the limit of %dx%[3]d cells in a level; check a part of the game at a time",
				words.Count(w.count, "map"), words.Count(cells, "cell"), level.MaxSide)
		}
	}
	for _, b := range boxes {
		for _, m := range b.maps {
			m.Origin = m.Origin.Sub(b.block.Min).Add(b.at)
		}
	}
	return nil
}

// shelve places the boxes in rows of some width, and reports whether a level can be that high.
func shelve(boxes []*box, width, gap int) bool {
	var next level.Cell
	bottom := 0
	for _, b := range boxes {
		if next.Col+b.block.Cols() > width {
			next = level.Cell{Row: bottom + gap}
		}
		b.at, bottom = next, max(bottom, next.Row+b.block.Rows())
		next.Col += b.block.Cols() + gap
	}
	return bottom <= level.MaxSide
}
