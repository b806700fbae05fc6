// Package flow finds the fastest escape as a maximum flow through (cell, second) pairs,
// without ever building that network. docs/algorithms/escape.md has the method.
package flow

import (
	"cmp"
	"slices"

	"mazewright/solver/escape/internal/budget"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/match"
	"mazewright/solver/escape/internal/queue"
)

var Order, Rebuild = 0, 1

// Problem is an escape that is known to be possible, with a place to start from.
type Problem struct {
	Floor    *floor.Floor
	Wave     *floor.Wave  // to work with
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
	meter     *budget.Meter
	table     *timetable
	router    *router
	augmenter *augmenter
	order     []int32      // the adventurers, in the order in which they are routed
	waiting   []floor.Cell // the starts of those who have no route
	proved    int32        // the best lower bound so far
}

// Solve returns a fastest escape, or the meter's error.
func Solve(meter *budget.Meter, p Problem) (Solution, error) {
	table, err := newTimetable(meter, p.Floor)
	if err != nil {
		return Solution{}, err
	}
	s := solver{
		Problem: p, meter: meter, table: table, order: routingOrder(p), proved: p.Bound,
		router:    &router{timetable: table, goal: p.Wave, queue: queue.New(meter)},
		augmenter: &augmenter{timetable: table, ropeSeen: make([]bool, len(p.Floor.Ropes))},
	}
	var cut Cut
	horizon := p.Bound
	s.routeDirectly(horizon)
	for s.maximise(horizon); len(s.waiting) > 0 && meter.Err() == nil; s.maximise(horizon) {
		cut = Cut{len(s.waiting), s.augmenter.cutCells()}
		perSecond := max(1, s.augmenter.narrowest())
		s.proved = horizon + int32((len(s.waiting)+perSecond-1)/perSecond)
		// Stopping one second short of the new bound means that the last cut is the one at Time-1.
		jump := max(1, s.proved-1-horizon)
		horizon += jump
		if Rebuild > 0 && jump > int32(Rebuild) {
			s.routeDirectly(horizon)
		}
	}
	if Rebuild == 2 && horizon > p.Bound {
		s.routeDirectly(horizon)
		s.maximise(horizon)
	}
	if meter.Err() != nil {
		return Solution{}, meter.Err()
	}
	t := tidier{router: s.router, hasSpares: len(p.Floor.Ropes) > len(p.Floor.Starts), straight: make([]walk, len(p.Floor.Ropes))}
	for a, pair := range p.Pairs {
		t.straight[pair.Rope] = walk{p.Floor.Starts[a], pair.Steps}
	}
	t.tidy()
	return Solution{horizon, s.routes(), cut}, meter.Err()
}

// routingOrder puts those nearest to any rope first, so that a queue fills from its front.
func routingOrder(p Problem) []int32 {
	toRope := p.Wave.Distances(p.Floor.Ropes, p.Floor.Starts)
	order := make([]int32, len(toRope))
	for a := range order {
		order[a] = int32(a)
	}
	slices.SortFunc(order, func(a, b int32) int {
		if Order == 1 {
			return cmp.Or(cmp.Compare(p.Pairs[b].Steps, p.Pairs[a].Steps), cmp.Compare(a, b))
		}
		return cmp.Or(cmp.Compare(toRope[a], toRope[b]), cmp.Compare(p.Pairs[b].Steps, p.Pairs[a].Steps), cmp.Compare(a, b))
	})
	return order
}

// routeDirectly begins a new flow with everyone who can get to their own rope around those before them.
func (s *solver) routeDirectly(horizon int32) {
	s.table.clear()
	s.waiting = s.waiting[:0]
	var r route
	for i, a := range s.order {
		if s.meter.Err() != nil {
			return
		}
		start := s.Floor.Starts[a]
		s.Wave.Start(s.Floor.Ropes[s.Pairs[a].Rope])
		s.Wave.SpreadTo(start)
		if r = s.router.best(start, costOf(horizon, never), r); len(r) > 0 {
			s.table.lay(r)
		} else {
			s.waiting = append(s.waiting, start)
		}
		s.Progress(int(s.proved), i+1-len(s.waiting))
	}
}

// maximise routes as many of the waiting as can leave within the horizon.
func (s *solver) maximise(horizon int32) {
	Stats.Horizons++
	s.augmenter.horizon = horizon
	for len(s.waiting) > 0 && s.meter.Err() == nil && s.augmenter.sweep(s.waiting) > 0 {
		s.waiting = slices.DeleteFunc(s.waiting, s.table.isRouted)
		s.Progress(int(s.proved), len(s.order)-len(s.waiting))
	}
}

// routes reads each adventurer's route from the timetable.
func (s *solver) routes() [][]Leg {
	adventurerAt := make(map[floor.Cell]int, len(s.Floor.Starts))
	for a, start := range s.Floor.Starts {
		adventurerAt[start] = a
	}
	routes := make([][]Leg, len(s.Floor.Starts))
	var r route
	for rope, leaves := range s.table.leaves {
		if leaves != floor.None && s.meter.Err() == nil {
			r = s.table.trace(int32(rope), r)
			const bytesPerLeg = 12
			s.meter.Reserve(bytesPerLeg * int64(len(r)))
			routes[adventurerAt[r.start()]] = slices.Clone(r)
		}
	}
	return routes
}
