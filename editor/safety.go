package editor

import (
	"context"

	"mazewright/level"
	"mazewright/render"
	"mazewright/solver"
	"mazewright/solver/keys"
)

// Safety is whether play from the level's start can get stuck. Its parts arrive one by one: the
// state, a shorter way to get stuck, and the repairs.
type Safety struct {
	*keys.Safety
	Repairs *keys.Repairs // nil if the start is safe, or is meant to get stuck
}

// Route is a walkthrough, ready to be drawn.
type Route struct {
	Walkthrough *keys.Walkthrough
	Runs        []level.Rect
}

func newRoute(w *keys.Walkthrough) Route {
	if w == nil {
		return Route{}
	}
	return Route{w, render.Runs(w.Cells())}
}

func studySafety(ctx context.Context, l *level.Level, publish func(Safety)) (s Safety, err error) {
	start, err := solver.StartOf(l)
	if err == nil {
		s.Safety, err = keys.CheckSafety(ctx, l, start, solver.SafetyBudget)
	}
	if err != nil || s.State == keys.Safe || s.State == keys.CanGetStuck && l.Info().Expect.MayGetStuck {
		return s, err
	}
	// The shortest way to get stuck is mostly found at once, but must not hold up the repairs when it is not.
	for _, part := range []func(){
		func() { s.Safety, err = s.Shorten(ctx, solver.RouteBudget/10) },
		func() { s.Repairs, err = keys.FindRepairs(ctx, l, start, solver.RepairCount, solver.SafetyBudget/2) },
		func() { s.Safety, err = s.Shorten(ctx, solver.RouteBudget) },
	} {
		publish(s)
		part()
		if err != nil {
			return Safety{}, err
		}
	}
	return s, nil
}

// IsPuzzle reports whether l is won by its targets alone, as in Sokoban.
func IsPuzzle(l *level.Level) bool { return l.HasGoal() && !l.HasExit() }

func solvePuzzle(ctx context.Context, l *level.Level, _ func(Route)) (Route, error) {
	a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Walkthrough})
	if err != nil {
		return Route{}, err
	}
	return newRoute(a.Walkthrough.Value), a.Walkthrough.Err
}

func findTour(ctx context.Context, l *level.Level, _ func(Route)) (Route, error) {
	a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Tour})
	if err != nil {
		return Route{}, err
	}
	return newRoute(a.Tour.Value), a.Tour.Err
}
