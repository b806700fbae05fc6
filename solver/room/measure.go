package room

import (
	"context"
	"slices"

	"mazewright/level"
	"mazewright/solver/outcome"
)

// Measure returns a shortest route from the level's start to its nearest exit, with doors open.
// The distance is one less than the route's length.
//
// The error is ctx's, or an [outcome.Failure]: Lacking without a start or an exit, and Impossible if walls part them.
func Measure(ctx context.Context, l *level.Level) ([]level.Cell, error) {
	start, hasStart := l.Start()
	var exit []level.Cell
	for c := range l.Find(level.Exit) {
		exit = append(exit, c)
		break
	}
	switch {
	case !hasStart && exit == nil:
		return nil, lacking("Draw a start and an exit to measure the distance between them.")
	case !hasStart:
		return nil, lacking("Draw a start to measure its distance from the exit.")
	case exit == nil:
		return nil, lacking("Draw an exit to measure its distance from the start.")
	}
	w := newWalk(l, l.Bounds())
	goal, found, err := w.spread(ctx, []level.Cell{start}, func(c level.Cell) bool { return l.At(c) == level.Exit })
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, &outcome.Failure{
			Kind: outcome.Impossible, Reason: "Walls part the start from the exit.", Cells: append(exit, start),
		}
	}
	return w.routeTo(goal), nil
}

func lacking(reason string, cells ...level.Cell) error {
	return &outcome.Failure{Kind: outcome.Lacking, Reason: reason, Cells: cells}
}

// walk is a breadth-first search over a block of a level, with doors open.
type walk struct {
	block  level.Rect
	stride int32
	steps  []int32 // 0 for an open cell not yet reached, barred, or 1 + the distance; inside a barred margin
}

const barred = -1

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

// bar keeps the walk out of a block.
func (w *walk) bar(block level.Rect) {
	for c := range block.Cells() {
		w.steps[w.index(c)] = barred
	}
}

// distance returns the moves to c, if the walk has reached it.
func (w *walk) distance(c level.Cell) (int, bool) {
	steps := w.steps[w.index(c)]
	return int(steps) - 1, steps > 0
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
			if visited++; visited%(1<<16) == 0 && ctx.Err() != nil {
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
