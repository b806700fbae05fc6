package advice

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
)

// Loss is an exit, and the escape without it.
type Loss struct {
	escape.ExitUse
	Tried  bool // whether the fields below are known
	Traps  bool // not everyone can leave without it
	Time   int  // no plan without it is faster
	Proved bool // that a plan takes just so long
}

// Describe says what the loss costs a plan.
func (s Loss) Describe(w escape.Wording, plan *escape.Plan) string {
	switch {
	case !s.Tried:
		return "Its loss was not worked out"
	case s.Traps:
		return "Without it, not everyone can leave"
	case !s.Proved:
		return "Without it, at least " + w.Time(s.Time)
	case s.Time <= plan.Time:
		return "Without it, no slower"
	}
	return fmt.Sprintf("Without it, %s (%s more)", w.Time(s.Time), w.Seconds(s.Time-plan.Time))
}

func (s Loss) cost() int {
	if s.Traps {
		return math.MaxInt
	}
	return s.Time
}

// Losses solves l again without each exit of its plan, the busiest first, until the budget is spent.
// It returns them all, the dearest first, and publishes the list so far after each.
func Losses(ctx context.Context, l *level.Level, plan *escape.Plan, budget time.Duration, publish func([]Loss)) []Loss {
	var losses []Loss
	for _, exit := range plan.Exits(l) {
		loss := Loss{ExitUse: exit}
		if exit.Adventurers == 0 {
			loss.Tried, loss.Time, loss.Proved = true, plan.LowerBound, plan.Proved()
		}
		losses = append(losses, loss)
	}
	sorted := func() []Loss {
		return slices.SortedStableFunc(slices.Values(losses), func(a, b Loss) int { return cmp.Compare(b.cost(), a.cost()) })
	}
	for i, began := 0, time.Now(); i < len(losses) && time.Since(began) < budget && ctx.Err() == nil; i++ {
		loss := &losses[i]
		if loss.Tried {
			continue
		}
		after, err := escape.Solve(ctx, withoutExit(l, loss.Cells), escape.Options{Budget: budget / time.Duration(min(len(losses), 4))})
		if err == nil {
			loss.Tried, loss.Time, loss.Proved = true, max(after.LowerBound, plan.LowerBound), after.Proved()
		} else if kind := outcome.KindOf(err); kind == outcome.Impossible || kind == outcome.Lacking {
			loss.Tried, loss.Traps = true, true
		}
		publish(sorted())
	}
	return sorted()
}

// withoutExit walls an exit up, as blocking it does. A cell that someone starts on becomes floor, so that nobody is left out.
func withoutExit(l *level.Level, cells []level.Cell) *level.Level {
	var blocks []level.Rect
	for _, c := range cells {
		blocks = append(blocks, level.Span(c, c))
	}
	blocked, standing := escape.Block(l, blocks)
	draft := blocked.Edit()
	for _, c := range standing {
		draft.Set(c, level.Floor)
	}
	without, _ := draft.Level().WithMarks(level.Adventurer, l.Marks(level.Adventurer)) // it is l's own list
	return without
}
