package solver

import (
	"context"
	"time"

	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// standingBudget is short, since a pack may have a thousand levels.
const standingBudget = 500 * time.Millisecond

// Standing is how a level plays from its start, for a list of levels. It is zero without a start or an exit.
type Standing struct {
	State     keys.StartState
	Unsettled bool // the budget ran out before State was known
	Steps     int  // of a winning route, or 0
	Shortest  bool // whether that is proved shortest
}

// StandingOf works out the standing of l. Its only error is the context's.
func StandingOf(ctx context.Context, l *level.Level) (s Standing, err error) {
	a := &analyzer{Analysis: &Analysis{Level: l}, ctx: ctx, request: Request{Budget: standingBudget}}
	safety := a.safety(nil, RouteBudget, 0)
	s.Unsettled = outcome.KindOf(safety.Err) == outcome.OverBudget
	if safety.Value != nil {
		s.State = safety.Value.State
	}
	if s.Unsettled || s.State > keys.Unwinnable {
		if route := a.walkthrough(nil).Value; route != nil {
			s.Steps, s.Shortest = len(route.Route), route.Shortest
		}
	}
	return s, ctx.Err()
}

// Verdict names a state. While the reading of its level is in doubt, nothing is proved of that.
func Verdict(state keys.StartState, inDoubt bool) string {
	if state == keys.Safe && inDoubt {
		return "safe as read"
	}
	return state.String()
}
