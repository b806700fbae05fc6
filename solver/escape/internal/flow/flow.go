// Package flow finds the fastest escape as a maximum flow through (cell, second) pairs,
// without ever building that network. docs/algorithms/escape.md has the method.
package flow

import (
	"cmp"

	"mazewright/internal/budget"
	"mazewright/internal/queue"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/match"
)

// Problem is an escape that is known to be possible, with a place to start from.
type Problem struct {
	Floor    *floor.Floor
	ToGoal   *floor.BFS   // finished
	BFS      *floor.BFS   // to work with
	Bound    int32        // a time that no plan beats
	Pairs    []match.Pair // by adventurer: the goal to try first
	Progress func(bound int32, routed int)
}

type solver struct {
	Problem
	*timetable
	router    *router
	augmenter *augmenter
	tidier    *tidier

	order   []int32      // the adventurers, in the order in which they are first routed
	horizon int32        // the second by which the flow's routes end; no plan is faster
	waiting []floor.Cell // the starts of those who have no route
}

// Solve returns each adventurer's route in a fastest escape, or the meter's error. If that takes longer
// than the problem's bound, it also returns the cut of a horizon one second shorter.
func Solve(meter *budget.Meter, p Problem) ([]floor.Route, floor.Cut, error) {
	s, err := newSolver(meter, p)
	if err != nil {
		return nil, floor.Cut{}, err
	}
	var cut floor.Cut
	s.routeDirectly()
	for s.augment(); len(s.waiting) > 0 && meter.Err() == nil; s.augment() {
		lacking := s.augmenter.secondsShort(s.waiting)
		if meter.Err() != nil {
			break // a cut that was left unfinished proves nothing, and the horizon is reported as a bound
		}
		s.horizon += lacking
		cut = floor.Cut{}
		if lacking == 1 {
			cut = s.augmenter.cut(s.waiting)
		} else if 3*len(s.waiting) > len(s.order) {
			s.routeDirectly() // with so many left over, that is quicker than augmenting, and fills queues in order
		}
	}
	s.tidier.tidy()
	routes := s.routes()
	if s.horizon > p.Bound && cut.Stranded == 0 && meter.Err() == nil {
		cut = s.cutOneSecondShort()
	}
	return routes, cut, meter.Err()
}

// Tidy returns the routes of a plan once nobody can do better alone, unless the meter stops.
func Tidy(meter *budget.Meter, f *floor.Floor, bfs *floor.BFS, routes []floor.Route) []floor.Route {
	s, err := newSolver(meter, Problem{Floor: f, BFS: bfs})
	if err != nil {
		return nil
	}
	for _, r := range routes {
		s.add(r)
	}
	s.tidier.tidy()
	return s.routes()
}

func newSolver(meter *budget.Meter, p Problem) (*solver, error) {
	table, err := newTimetable(meter, p.Floor)
	if err != nil {
		return nil, err
	}
	router := &router{timetable: table, goal: p.BFS, queue: queue.NewHeap(meter)}
	residual := &residual{timetable: table, guide: p.BFS, queue: queue.NewBuckets(meter)}
	s := &solver{
		Problem: p, timetable: table, router: router, horizon: p.Bound,
		augmenter: &augmenter{residual: residual, toGoal: p.ToGoal, ropeSeen: make([]bool, p.Floor.Ropes)},
		tidier: &tidier{timetable: table, router: router, residual: residual, bfs: p.BFS, visited: budget.Make[bool](meter, p.Floor.Size()),
			known: make([]knownRoute, int(p.Floor.Ropes)+len(p.Floor.Starts))},
	}
	// Those nearest to any goal go first, so that a queue fills from its front. In a large crowd, where
	// augmenting is dear, those with the least time to spare go first.
	s.order = floor.Order(len(p.Pairs), func(a, b int32) int {
		v, w, longer := p.Floor.Starts[a], p.Floor.Starts[b], cmp.Compare(p.Pairs[b].Steps, p.Pairs[a].Steps)
		if s.isLarge() {
			return cmp.Or(cmp.Compare(s.band(v), s.band(w)), longer)
		}
		return cmp.Or(cmp.Compare(p.ToGoal.Distance(v), p.ToGoal.Distance(w)), longer)
	})
	return s, meter.Err()
}

// routeDirectly begins a new flow with everyone who can get to their own goal around those before them.
func (s *solver) routeDirectly() {
	s.clear()
	s.waiting = s.waiting[:0]
	var r floor.Route
	for i := 0; i < len(s.order) && s.meter.Err() == nil; i++ {
		start, pair := s.Floor.Starts[s.order[i]], s.Pairs[s.order[i]]
		s.BFS.To(s.Floor.Goals[pair.Goal])
		steps := s.BFS.ExpandTo(start)
		r = s.router.best(start, costOf(s.horizon, never), r)
		if len(r) > 0 {
			s.tidier.known[s.add(r)] = knownRoute{start, r.End(), steps, s.version}
		} else {
			s.waiting = append(s.waiting, start)
		}
		s.Progress(s.horizon, i+1-len(s.waiting))
	}
}

// augment makes the flow a maximum.
func (s *solver) augment() {
	routed := len(s.order) - len(s.waiting)
	s.Progress(s.horizon, routed)
	s.waiting = s.augmenter.maximise(s.horizon, s.waiting, func() {
		routed++
		s.Progress(s.horizon, routed)
	})
}

// routes reads each adventurer's route from the timetable.
func (s *solver) routes() []floor.Route {
	adventurerAt := make(map[floor.Cell]int, len(s.Floor.Starts))
	for a, start := range s.Floor.Starts {
		adventurerAt[start] = a
	}
	routes := make([]floor.Route, len(s.Floor.Starts))
	var r floor.Route
	for i, d := range s.departures {
		if d.second != floor.None && s.meter.Err() == nil {
			r = s.trace(int32(i), r)
			legs := budget.Make[floor.Leg](s.meter, len(r))
			routes[adventurerAt[r.Start()]] = legs[:copy(legs, r)]
		}
	}
	return routes
}

// cutOneSecondShort takes the last to leave out of the flow, and returns the cut that keeps them out.
func (s *solver) cutOneSecondShort() floor.Cut {
	var late []floor.Cell
	for i, d := range s.departures {
		if d.second == s.horizon && s.meter.Err() == nil {
			r := s.trace(int32(i), nil)
			s.remove(r, int32(i))
			late = append(late, r.Start())
		}
	}
	return s.augmenter.cut(s.augmenter.maximise(s.horizon-1, late, func() {}))
}
