package check

import (
	"context"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

var errUnsettled = &outcome.Failure{
	Kind:   outcome.OverBudget,
	Reason: "the level has too many states of play to settle its shortest walk; try fewer keys, treasures or checkpoints",
}

// canDelegate reports whether the solver of key mazes, which compresses the states, can answer for these rules.
func (c *Checker) canDelegate() bool {
	const fewStarts = 32
	return len(c.rules.Via) == 0 && len(c.rules.Starts) <= fewStarts &&
		!slices.ContainsFunc(c.rules.Starts, func(start level.Cell) bool { return !c.level.Kind(c.level.At(start)).Candidate })
}

// delegate surveys l by that solver.
func delegate(ctx context.Context, l *level.Level, starts []level.Cell) (found survey, err error) {
	const untilCancelled = time.Hour
	prepared, err := keys.Prepare(ctx, l)
	if err != nil {
		return found, err
	}
	var reaches []*keys.Reach
	for _, from := range starts {
		reach, err := prepared.Reach(ctx, from)
		if err != nil {
			return found, err
		}
		reaches = append(reaches, reach)
		walk, err := prepared.Walkthrough(ctx, from, untilCancelled)
		if outcome.KindOf(err) == outcome.Impossible {
			continue
		}
		if err != nil {
			return found, err
		}
		if !walk.Shortest {
			return found, errUnsettled
		}
		if l.IsDungeon() && !found.softlock {
			safety, err := keys.CheckSafety(ctx, l, from, untilCancelled)
			if err != nil {
				return found, err
			}
			found.softlock = safety.State == keys.CanGetStuck
		}
		if found.win == nil || len(walk.Route) < len(found.win.Moves) {
			found.win = &Walk{from, walk.Route}
		}
	}
	found.reaches = func(c level.Cell) bool {
		return slices.ContainsFunc(reaches, func(r *keys.Reach) bool { return r.Has(c) })
	}
	return found, nil
}
