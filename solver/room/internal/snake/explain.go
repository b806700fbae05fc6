package snake

import (
	"context"
	"slices"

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
	Spots []board.Spot
}

// explain restates a conflict in terms of the board as it was given, and blames as few cells as it can in
// a short time. The beam is the one that proved the conflict, or 0 if that took no sweep.
func explain(ctx context.Context, b *board.Board, found *Conflict, beam int) *Conflict {
	t := plainTask(b)
	if plain := t.splitIntoBlocks(ctx); plain != nil {
		return plain
	}
	if found.Cause == Pocket {
		return found
	}
	c := &Conflict{Cause: Unjoined, Spots: t.required}
	if found.Cause == Crowded {
		c.Cause = Crowded
	}

	const effort, nearby = 1 << 25, 16
	e := excuser{ctx: ctx, board: b, trial: b.Clone(), beam: 4 * beam, trials: max(effort/(len(b.Kinds)*max(beam/16, 4)), 2)}
	if len(found.Spots) > 0 && len(c.Spots) > nearby {
		slices.SortStableFunc(c.Spots, func(a, b board.Spot) int { return int(t.gap(a, found.Spots[0]) - t.gap(b, found.Spots[0])) })
		if e.excuse(c.Spots[nearby:]) {
			c.Spots = c.Spots[:nearby]
		}
		slices.Sort(c.Spots)
	}
	for run := max(len(c.Spots)/2, 1); run > 0; run /= 2 {
		for i := 0; i < len(c.Spots); {
			if j := min(i+run, len(c.Spots)); e.excuse(c.Spots[i:j]) {
				c.Spots = slices.Delete(c.Spots, i, j)
			} else {
				i = j
			}
		}
	}
	return c
}

// excuser frees required cells of a board without a snake, for as long as it still has none.
type excuser struct {
	ctx          context.Context
	board, trial *board.Board
	beam, trials int
	sweeper      sweep.Sweeper
}

// excuse frees the cells, and reports true, if it can prove that they are not needed for the conflict.
func (e *excuser) excuse(spots []board.Spot) bool {
	if e.trials--; e.trials < 0 || e.ctx.Err() != nil {
		return false
	}
	for _, s := range spots {
		e.trial.Kinds[s] = board.Free
	}
	if _, refuted := decide(e.ctx, &e.sweeper, e.trial, 2, e.beam); refuted {
		return true
	}
	for _, s := range spots {
		e.trial.Kinds[s] = e.board.Kinds[s]
	}
	return false
}
