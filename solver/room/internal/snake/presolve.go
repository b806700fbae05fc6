// Presolve: constraint propagation on degrees, and a counting bound.

package snake

import (
	"context"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/room/internal/board"
)

// instance is a board, less the cells that no snake can use, with what is known about it.
type instance struct {
	*board.Board
	required []grid.Index
	ends     []grid.Index // the End cells
	seed     grid.Index   // a cell of the most promising part of the board
	extent   level.Rect   // holds all cells that are not blocked
	usable   int          // how many those are
	steps    int          // between two of them
	bound    int          // no snake has more cells
}

// presolve reduces a copy of b in linear time. A conflict tells where that broke down, which
// [explain] turns into cells to blame. It returns neither result if ctx ends first.
func presolve(ctx context.Context, b *board.Board) (*instance, *Conflict) {
	t, meter := plainInstance(b), budget.New(ctx, budget.Unlimited)
	conflict := t.propagate()
	if conflict == nil {
		conflict = t.blockPockets(meter)
	}
	if conflict == nil && meter.Err() == nil {
		conflict = t.splitIntoBlocks(meter)
	}
	if conflict != nil || ctx.Err() != nil {
		return nil, conflict
	}
	t.count()
	return t, nil
}

// plainInstance copies b, and reduces nothing.
func plainInstance(b *board.Board) *instance {
	t := &instance{Board: b.Clone(), bound: b.Rows * b.Cols}
	t.seed = grid.Index(max(slices.Index(b.Kinds, board.Free), 0))
	for s, kind := range b.Kinds {
		if kind.Required() {
			t.required = append(t.required, grid.Index(s))
		}
		if kind == board.End {
			t.ends = append(t.ends, grid.Index(s))
		}
	}
	return t
}

func (t *instance) freeEnds() int { return 2 - len(t.ends) }

// propagate follows what each required cell forces on its neighbours, and blocks the cells that it rules out.
func (t *instance) propagate() *Conflict {
	if len(t.required) == 0 {
		return nil
	}
	onSnake := make([]bool, len(t.Kinds))
	for _, s := range t.required {
		onSnake[s] = true
	}
	pending := slices.Clone(t.required)
	for len(pending) > 0 {
		s := pop(&pending)
		if !onSnake[s] {
			continue
		}
		var undecided []grid.Index
		for _, step := range t.Steps() {
			if !onSnake[s+step] && t.Kinds[s+step] != board.Blocked {
				undecided = append(undecided, s+step)
			}
		}
		least, most := t.degreeRange(s)
		degree := t.Degree(onSnake, s)
		switch {
		case degree > most:
			return &Conflict{Crowded, []grid.Index{s}}
		case degree+len(undecided) < least:
			return &Conflict{Unjoined, []grid.Index{s}}
		case degree < most && degree+len(undecided) > least:
			continue
		}
		for _, n := range undecided {
			if degree == most {
				t.Kinds[n] = board.Blocked
			} else {
				onSnake[n] = true
			}
			pending = append(pending, n, n-t.Stride, n-1, n+1, n+t.Stride)
		}
	}
	s, found := t.findLoop(onSnake)
	if found {
		return &Conflict{Crowded, []grid.Index{s}}
	}
	return nil
}

// degreeRange says how many neighbours on the snake a cell of it can have.
func (t *instance) degreeRange(s grid.Index) (least, most int) {
	switch {
	case t.Kinds[s] == board.End:
		return 1, 1
	case t.Kinds[s] == board.Through || t.freeEnds() == 0:
		return 2, 2
	}
	return 1, 2
}

// findLoop returns a cell on a loop of the open cells, none of which has three neighbours. It clears those on no loop.
func (t *instance) findLoop(open []bool) (grid.Index, bool) {
	var chain []grid.Index
	for s := range grid.Index(len(open)) {
		if open[s] && t.Degree(open, s) < 2 {
			chain = t.Trace(chain[:0], open, s)
			paint(open, chain, false)
		}
	}
	s := slices.Index(open, true)
	return grid.Index(s), s >= 0
}

// count finds the extent, and bounds the cells by the waste between cells that are already blocked.
func (t *instance) count() {
	first, last := level.Cell{Row: t.Rows, Col: t.Cols}, level.Cell{}
	for c := range t.Bounds().Cells() {
		s := t.Index(c)
		if t.Kinds[s] == board.Blocked {
			continue
		}
		t.usable++
		for _, earlier := range [2]grid.Index{s - 1, s - t.Stride} {
			if t.Kinds[earlier] != board.Blocked {
				t.steps++
			}
		}
		first = level.Cell{Row: min(first.Row, c.Row), Col: min(first.Col, c.Col)}
		last = level.Cell{Row: c.Row, Col: max(last.Col, c.Col)}
	}
	t.extent = level.Span(first, last)
	sides := 4*t.usable - t.steps       // that touch a usable cell
	t.bound = min(t.bound, (sides-1)/3) // a snake of n cells touches 3n + 1 sides
}

// isMaze reports whether the board is wide, but has few loops for its size.
func (t *instance) isMaze() bool {
	const cellsPerLoop = 8
	return t.width() > repeatableWidth && cellsPerLoop*(t.steps-t.usable) < t.usable
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

func paint(open []bool, spots []grid.Index, value bool) {
	for _, s := range spots {
		open[s] = value
	}
}
