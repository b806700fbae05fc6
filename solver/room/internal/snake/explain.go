// A small conflict by a deletion filter.

package snake

import (
	"context"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// Cause is a reason why a board has no snake.
type Cause uint8

// The causes.
const (
	NoRoom   Cause = iota // no two cells can be the ends
	Parted                // required cells are not connected
	Crowded               // required cells force a fork or a loop
	DeadEnd               // too many required cells lie in dead ends
	Pocket                // a required cell lies behind a neck too narrow to pass twice
	Unjoined              // none of those, but no snake holds them all
)

// Conflict is a proof that a board has no snake, with the cells to blame.
type Conflict struct {
	Cause Cause
	Cells []grid.Index
}

// proof is the method that showed a conflict, which may show it again with fewer cells.
type proof struct {
	refutes func(*board.Board) bool
	cost    int // roughly, for each cell of the board
}

// bySweep takes the beam that proved a conflict, or 0 if presolve did.
func bySweep(ctx context.Context, beam int) proof {
	var sweeper sweep.Sweeper
	return proof{func(b *board.Board) bool {
		_, refuted := decide(ctx, &sweeper, b, 2, 4*beam)
		return refuted
	}, max(beam/16, 4)}
}

func byRefuter(r refuter) proof {
	return proof{func(b *board.Board) bool {
		attempt := r
		return attempt.refute(b)
	}, 4 * r.cases}
}

// explain restates a conflict in terms of the board as it was given, and blames as few cells as it can in a short time.
func explain(ctx context.Context, b *board.Board, found *Conflict, by proof) *Conflict {
	t := plainInstance(b)
	plain := t.splitIntoBlocks(budget.New(ctx, budget.Unlimited))
	if plain != nil {
		return plain
	}
	if found.Cause == Pocket {
		return found
	}
	c := &Conflict{Cause: Unjoined, Cells: t.required}
	if found.Cause == Crowded {
		c.Cause = Crowded
	}

	const effort, nearby = 1 << 25, 16
	e := conflictFinder{ctx: ctx, board: b, trial: b.Clone(), proof: by, trials: max(effort/(len(b.Kinds)*by.cost), 2)}
	if len(found.Cells) > 0 && len(c.Cells) > nearby {
		slices.SortStableFunc(c.Cells, func(a, b grid.Index) int { return int(t.gap(a, found.Cells[0]) - t.gap(b, found.Cells[0])) })
		if e.tryFree(c.Cells[nearby:]) {
			c.Cells = c.Cells[:nearby]
		}
		slices.Sort(c.Cells)
	}
	for run := max(len(c.Cells)/2, 1); run > 0; run /= 2 {
		for i := 0; i < len(c.Cells); {
			if j := min(i+run, len(c.Cells)); e.tryFree(c.Cells[i:j]) {
				c.Cells = slices.Delete(c.Cells, i, j)
			} else {
				i = j
			}
		}
	}
	return c
}

// conflictFinder frees required cells of a board without a snake, for as long as it still has none.
type conflictFinder struct {
	ctx          context.Context
	board, trial *board.Board
	proof
	trials int
}

// tryFree frees the cells, and reports true, if it can prove that they are not needed for the conflict.
func (e *conflictFinder) tryFree(spots []grid.Index) bool {
	e.trials--
	if e.trials < 0 || e.ctx.Err() != nil {
		return false
	}
	for _, s := range spots {
		e.trial.Kinds[s] = board.Free
	}
	if e.refutes(e.trial) {
		return true
	}
	for _, s := range spots {
		e.trial.Kinds[s] = e.board.Kinds[s]
	}
	return false
}
