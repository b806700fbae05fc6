package escape

import (
	"context"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/static"
)

// isLarge reports whether even a flow without time would take seconds, if cells had limits.
func (s *search) isLarge() bool { return len(s.floor.Starts) > 20_000 }

// seekFirstPlans schedules flows without time beside the search, which does not depend on them: a rough one,
// and then, if asked, one that keeps to the cells' limits. It stops with ctx. Once timed has ended it stops too,
// but not before it has done the work of a rough plan for the largest crowd, however busy the machine.
func (s *search) seekFirstPlans(ctx, timed context.Context, refine bool) {
	const graceSteps = 40_000_000
	s.first = make(chan *Plan, 2)
	schedule := func(find func(*budget.Meter) (*static.Flow, error)) {
		meter := budget.New(ctx, s.MemoryBudget/2).Until(timed, graceSteps)
		lanes, err := find(meter)
		if err != nil {
			return
		}
		found, err := lanes.Schedule()
		if err != nil {
			return
		}
		if routes, err := newRoutes(meter, s.floor, found); err == nil {
			s.first <- interimPlan(s.wording, routes, int(lanes.Bound))
		}
	}
	go func() {
		defer close(s.first)
		schedule(func(m *budget.Meter) (*static.Flow, error) { return static.Rough(m, s.floor, s.distances) })
		if refine {
			schedule(func(m *budget.Meter) (*static.Flow, error) {
				return static.Solve(m, s.floor, s.distances, func(int32) {})
			})
		}
	}()
}

// endFirstPlans takes what seekFirstPlans has found, and stops it. If asked, it waits for a plan while there is none.
func (s *search) endFirstPlans(wait bool, stop context.CancelFunc) {
	if s.first == nil {
		return
	}
	if wait && s.latest.Best == nil {
		s.offer(<-s.first)
	}
	stop()
	for plan := range s.first {
		s.offer(plan)
	}
}
