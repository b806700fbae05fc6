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
	Unjoined              // no one of those, but no snake holds them all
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
	c := &Conflict{Cause: Unjoined, Spots: t.required}
	if found.Cause == Crowded {
		c.Cause = Crowded
	}

	// Free each run of the blamed cells in turn, and leave it free if there is still no snake.
	const effort = 1 << 25
	trials := effort / (len(b.Kinds) * max(beam/16, 4))
	trial := b.Clone()
	var sw sweep.Sweeper
	for run := max(len(c.Spots)/2, 1); run > 0; run /= 2 {
		for i := 0; i < len(c.Spots) && trials > 0 && ctx.Err() == nil; trials-- {
			freed := c.Spots[i:min(i+run, len(c.Spots))]
			for _, s := range freed {
				trial.Kinds[s] = board.Free
			}
			if _, refuted := decide(ctx, &sw, trial, 2, 4*beam); refuted {
				c.Spots = slices.Delete(c.Spots, i, i+len(freed))
				continue
			}
			for _, s := range freed {
				trial.Kinds[s] = b.Kinds[s]
			}
			i += run
		}
	}
	return c
}
