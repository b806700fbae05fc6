package room

import (
	"context"
	"slices"

	"mazewright/level"
)

// walk is a breadth-first search over a block of a level, with doors open.
type walk struct {
	block  level.Rect
	stride int32
	steps  []int32 // 0 for an open cell not yet reached, barred, or 1 + the distance; inside a barred margin
}

const barred = -1

// pollEvery is how many cells are handled between looks at the context.
const pollEvery = 1 << 15

func newWalk(l *level.Level, block level.Rect) *walk {
	w := &walk{block: block, stride: int32(block.Cols() + 2)}
	w.steps = slices.Repeat([]int32{barred}, (block.Rows()+2)*int(w.stride))
	for r := block.Min.Row; r < block.Max.Row; r++ {
		steps := w.steps[w.index(level.Cell{Row: r, Col: block.Min.Col}):]
		for i, tile := range []byte(l.Row(r)[block.Min.Col:block.Max.Col]) {
			if level.Tile(tile) != level.Wall {
				steps[i] = 0
			}
		}
	}
	return w
}

func (w *walk) index(c level.Cell) int32 {
	c = c.Sub(w.block.Min)
	return int32(c.Row+1)*w.stride + int32(c.Col+1)
}

func (w *walk) cell(i int32) level.Cell {
	return w.block.Min.Add(level.Cell{Row: int(i/w.stride) - 1, Col: int(i%w.stride) - 1})
}

// outsideWalk returns a walk over all of the level but the area.
func outsideWalk(l *level.Level, area level.Rect) *walk {
	w := newWalk(l, l.Bounds())
	for r := area.Min.Row; r < area.Max.Row; r++ {
		first := int(w.index(level.Cell{Row: r, Col: area.Min.Col}))
		for i := range area.Cols() {
			w.steps[first+i] = barred
		}
	}
	return w
}

// distance returns the moves to c, if the walk has reached it.
func (w *walk) distance(c level.Cell) (int, bool) {
	steps := w.steps[w.index(c)]
	return int(steps) - 1, steps > 0
}

// flood walks from the sources over all cells not yet reached.
func (w *walk) flood(ctx context.Context, sources ...level.Cell) error {
	_, _, err := w.spread(ctx, sources, nil)
	return err
}

// spread walks from the sources over cells not yet reached, until it meets a goal. A nil isGoal accepts none.
func (w *walk) spread(ctx context.Context, sources []level.Cell, isGoal func(level.Cell) bool) (goal level.Cell, found bool, err error) {
	var ring, next []int32
	for _, c := range sources {
		if i := w.index(c); w.steps[i] == 0 {
			w.steps[i] = 1
			ring = append(ring, i)
		}
	}
	for visited := 0; len(ring) > 0; ring, next = next, ring[:0] {
		for _, i := range ring {
			if visited++; visited%pollEvery == 0 && ctx.Err() != nil {
				return goal, false, ctx.Err()
			}
			if isGoal != nil && isGoal(w.cell(i)) {
				return w.cell(i), true, nil
			}
			for _, j := range [4]int32{i - w.stride, i - 1, i + 1, i + w.stride} {
				if w.steps[j] == 0 {
					w.steps[j] = w.steps[i] + 1
					next = append(next, j)
				}
			}
		}
	}
	return goal, false, nil
}

// routeTo returns a shortest route from a source to a cell that the walk has reached.
func (w *walk) routeTo(goal level.Cell) []level.Cell {
	i := w.index(goal)
	route := make([]level.Cell, w.steps[i])
	for n := len(route) - 1; n >= 0; n-- {
		route[n] = w.cell(i)
		for _, j := range [4]int32{i - w.stride, i - 1, i + 1, i + w.stride} {
			if w.steps[j] == int32(n) {
				i = j
				break
			}
		}
	}
	return route
}
