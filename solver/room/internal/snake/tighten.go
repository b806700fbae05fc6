package snake

import (
	"context"
	"slices"

	"mazewright/level"
	"mazewright/solver/room/internal/board"
)

// task is a board, less the cells that no snake can use, with what is known about it.
type task struct {
	*board.Board
	required []board.Spot
	ends     []board.Spot // the End cells
	seed     board.Spot   // a cell of the most promising part of the board
	extent   level.Rect   // holds all cells that are not blocked
	usable   int          // how many those are
	bound    int          // no snake has more cells
}

// newTask studies a copy of b in linear time. A conflict tells where the study broke down, which
// [explain] turns into cells to blame. It returns neither result if ctx ends first.
func newTask(ctx context.Context, b *board.Board) (*task, *Conflict) {
	t := plainTask(b)
	if conflict := t.propagate(); conflict != nil {
		return nil, conflict
	}
	if conflict := t.blockPockets(ctx); conflict != nil || ctx.Err() != nil {
		return nil, conflict
	}
	if conflict := t.splitIntoBlocks(ctx); conflict != nil || ctx.Err() != nil {
		return nil, conflict
	}
	t.count()
	return t, nil
}

// plainTask copies b, and studies nothing.
func plainTask(b *board.Board) *task {
	t := &task{Board: b.Clone(), required: b.Required(), bound: b.Rows * b.Cols}
	t.seed = board.Spot(max(slices.Index(b.Kinds, board.Free), 0))
	for _, s := range t.required {
		if b.Kinds[s] == board.End {
			t.ends = append(t.ends, s)
		}
	}
	return t
}

func (t *task) freeEnds() int { return 2 - len(t.ends) }

// propagate follows what each required cell forces on its neighbours, and blocks the cells that it rules out.
func (t *task) propagate() *Conflict {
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
		var undecided []board.Spot
		for _, step := range t.Steps() {
			if !onSnake[s+step] && t.Kinds[s+step] != board.Blocked {
				undecided = append(undecided, s+step)
			}
		}
		least, most := t.degreeRange(s)
		degree := t.Degree(onSnake, s)
		switch {
		case degree > most:
			return &Conflict{Crowded, []board.Spot{s}}
		case degree+len(undecided) < least:
			return &Conflict{Unjoined, []board.Spot{s}}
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
	if s, found := t.findLoop(onSnake); found {
		return &Conflict{Crowded, []board.Spot{s}}
	}
	return nil
}

// degreeRange says how many neighbours on the snake a cell of it can have.
func (t *task) degreeRange(s board.Spot) (least, most int) {
	switch {
	case t.Kinds[s] == board.End:
		return 1, 1
	case t.Kinds[s] == board.Through || t.freeEnds() == 0:
		return 2, 2
	}
	return 1, 2
}

// findLoop returns a cell on a loop of the open cells, none of which has three neighbours. It clears those on no loop.
func (t *task) findLoop(open []bool) (board.Spot, bool) {
	var chain []board.Spot
	for s := range board.Spot(len(open)) {
		if open[s] && t.Degree(open, s) < 2 {
			chain = t.Trace(chain[:0], open, s)
			paint(open, chain, false)
		}
	}
	s := slices.Index(open, true)
	return board.Spot(s), s >= 0
}

// count finds the extent, and bounds the cells by the waste between cells that are already blocked.
func (t *task) count() {
	first, last := level.Cell{Row: t.Rows, Col: t.Cols}, level.Cell{}
	sides := 0 // that touch a usable cell
	for row := range t.Rows {
		s := t.Spot(level.Cell{Row: row})
		for col := range t.Cols {
			if t.Kinds[s] != board.Blocked {
				t.usable++
				sides += 2
				if t.Kinds[s-1] == board.Blocked {
					sides++
				}
				if t.Kinds[s-t.Stride] == board.Blocked {
					sides++
				}
				first = level.Cell{Row: min(first.Row, row), Col: min(first.Col, col)}
				last = level.Cell{Row: row, Col: max(last.Col, col)}
			}
			s++
		}
	}
	t.extent = level.Span(first, last)
	t.bound = min(t.bound, (sides-1)/3) // a snake of n cells touches 3n + 1 sides
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

func paint(open []bool, spots []board.Spot, value bool) {
	for _, s := range spots {
		open[s] = value
	}
}

// poller looks at a context now and then, since a look costs more than a step of most loops here.
type poller struct {
	ctx   context.Context
	steps int // a measure of the work done, which does not depend on the clock
}

func (p *poller) stopped() bool {
	p.steps++
	return p.steps%(1<<12) == 0 && p.ctx.Err() != nil
}
