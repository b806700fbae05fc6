// Package flow finds the fastest escape as a maximum flow through (cell, second) pairs,
// without ever building that network. docs/algorithms/escape.md has the method.
package flow

import (
	"cmp"
	"slices"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/queue"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/match"
)

// Problem is an escape that is known to be possible, with a place to start from.
type Problem struct {
	Floor    *floor.Floor
	BFS      *floor.BFS   // to work with
	Bound    int32        // a time that no plan beats
	Pairs    []match.Pair // by adventurer: the rope to try first
	Progress func(bound, routed int)
}

// Solution is a fastest escape.
type Solution struct {
	Time   int32
	Routes [][]Leg // by adventurer
	Cut    Cut     // one second short of Time; empty if Time is the problem's bound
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

// Solve returns a fastest escape, or the meter's error.
func Solve(meter *budget.Meter, p Problem) (Solution, error) {
	s, err := newSolver(meter, p)
	if err != nil {
		return Solution{}, err
	}
	var cut Cut
	s.routeDirectly()
	for s.augment(); len(s.waiting) > 0 && meter.Err() == nil; s.augment() {
		lacking := s.augmenter.secondsShort(s.waiting)
		s.horizon += lacking
		cut = Cut{}
		if lacking == 1 {
			cut = s.augmenter.cut(s.waiting)
		} else if 3*len(s.waiting) > len(s.order) {
			s.routeDirectly() // with so many left over, that is quicker than augmenting, and fills queues in order
		}
	}
	s.tidier.tidy()
	routes := s.routes()
	if s.horizon > p.Bound && cut.Stranded == 0 && meter.Err() == nil {
		cut = s.cutOneSecondShort(routes)
	}
	return Solution{s.horizon, routes, cut}, meter.Err()
}

func newSolver(meter *budget.Meter, p Problem) (*solver, error) {
	table, err := newTimetable(meter, p.Floor)
	if err != nil {
		return nil, err
	}
	allRopes, err := floor.NewBFS(meter, p.Floor)
	if err != nil {
		return nil, err
	}
	toRope := allRopes.Distances(p.Floor.Ropes, p.Floor.Starts)
	router := &router{timetable: table, goal: p.BFS, queue: queue.NewHeap(meter)}
	residual := &residual{timetable: table, guide: p.BFS, queue: queue.NewBuckets(meter)}
	s := &solver{
		Problem: p, timetable: table, router: router, horizon: p.Bound,
		augmenter: &augmenter{residual: residual, allRopes: allRopes, ropeSeen: make([]bool, len(p.Floor.Ropes))},
		tidier:    &tidier{timetable: table, router: router, residual: residual, bfs: p.BFS, known: make([]knownRoute, len(p.Floor.Ropes))},
	}
	for a := range p.Pairs {
		s.order = append(s.order, int32(a))
	}
	// Those nearest to any rope go first, so that a queue fills from its front.
	slices.SortFunc(s.order, func(a, b int32) int {
		return cmp.Or(cmp.Compare(toRope[a], toRope[b]), cmp.Compare(p.Pairs[b].Steps, p.Pairs[a].Steps), cmp.Compare(a, b))
	})
	return s, meter.Err()
}

// routeDirectly begins a new flow with everyone who can get to their own rope around those before them.
func (s *solver) routeDirectly() {
	s.clear()
	s.waiting = s.waiting[:0]
	var r route
	for i := 0; i < len(s.order) && s.meter.Err() == nil; i++ {
		start, pair := s.Floor.Starts[s.order[i]], s.Pairs[s.order[i]]
		s.BFS.Start(s.Floor.Ropes[pair.Rope])
		steps := s.BFS.ExpandTo(start)
		r = s.router.best(start, costOf(s.horizon, never), r)
		if len(r) > 0 {
			s.add(r)
			s.tidier.known[pair.Rope] = knownRoute{start: start, steps: steps, bestAt: s.version}
		} else {
			s.waiting = append(s.waiting, start)
		}
		s.Progress(int(s.horizon), i+1-len(s.waiting))
	}
}

// augment makes the flow a maximum.
func (s *solver) augment() {
	routed := len(s.order) - len(s.waiting)
	s.Progress(int(s.horizon), routed)
	s.waiting = s.augmenter.maximise(s.horizon, s.waiting, func() {
		routed++
		s.Progress(int(s.horizon), routed)
	})
}

// routes reads each adventurer's route from the timetable.
func (s *solver) routes() [][]Leg {
	adventurerAt := make(map[floor.Cell]int, len(s.Floor.Starts))
	for a, start := range s.Floor.Starts {
		adventurerAt[start] = a
	}
	routes := make([][]Leg, len(s.Floor.Starts))
	var r route
	for rope, leaves := range s.leaves {
		if leaves != floor.None && s.meter.Err() == nil {
			r = s.trace(int32(rope), r)
			legs := budget.Make[Leg](s.meter, len(r))
			routes[adventurerAt[r.start()]] = legs[:copy(legs, r)]
		}
	}
	return routes
}

// cutOneSecondShort takes the last to leave out of the flow, and returns the cut that keeps them out.
func (s *solver) cutOneSecondShort(routes [][]Leg) Cut {
	var late []floor.Cell
	for _, legs := range routes {
		if r := route(legs); r.leaves() == s.horizon && s.meter.Work(len(r)) {
			s.remove(r)
			late = append(late, r.start())
		}
	}
	return s.augmenter.cut(s.augmenter.maximise(s.horizon-1, late, func() {}))
}
