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

	Puzzle      bool // it has targets and no exit, so its steps are called moves
	MayGetStuck bool // which is meant, so State is CanGetStuck for any level that can be won
}

// IsPlayed reports whether l is a game with one start, rather than a maze whose starts are to be counted.
func IsPlayed(l *level.Level) bool {
	_, hasStart := l.Start()
	return hasStart && l.IsDungeon()
}

// StandingOf works out the standing of l. Its only error is the context's.
func StandingOf(ctx context.Context, l *level.Level) (s Standing, err error) {
	a := &analyzer{Analysis: &Analysis{Level: l}, ctx: ctx, request: Request{Budget: standingBudget}}
	s.Puzzle, s.MayGetStuck = l.HasGoal() && !l.HasExit(), l.Info().Expect.MayGetStuck
	if s.MayGetStuck {
		a.request.Budget = RouteBudget
		route := a.walkthrough(nil)
		s.Unsettled = outcome.KindOf(route.Err) == outcome.OverBudget
		if route.Value != nil {
			s.State, s.Steps, s.Shortest = keys.CanGetStuck, len(route.Value.Route), route.Value.Shortest
		} else if outcome.KindOf(route.Err) == outcome.Impossible {
			s.State = keys.Unwinnable
		}
		return s, ctx.Err()
	}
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
