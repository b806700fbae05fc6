package escape

import (
	"context"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
)

// SolveAsQueueing is [Solve] by the method for crowds that queue, however small the crowd.
func SolveAsQueueing(ctx context.Context, l *level.Level, options Options) (*Plan, error) {
	return solve(ctx, l, options, queueing{})
}

// RoughPlan returns the first plan that is made beside the search, of an escape that is possible.
func RoughPlan(l *level.Level) *Plan {
	s := &search{Options: Options{MemoryBudget: DefaultMemoryBudget}}
	s.floor, _ = feasibleFloor(budget.Endless(), l)
	s.distances, _ = floor.Measure(budget.Endless(), s.floor)
	s.seekFirstPlans(context.Background(), context.Background(), false)
	return <-s.first
}
