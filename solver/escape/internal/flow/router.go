// Safe-interval path planning (Phillips and Likhachev): A* over the free gaps of cells.

package flow

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/queue"
	"mazewright/solver/escape/internal/floor"
)

// router finds one adventurer's best route between the stays of all the others: the one that
// leaves earliest, and among those the one with the fewest moves. It is A* over free gaps.
type router struct {
	*timetable
	goal *floor.BFS // expanded from the goals to aim for, at least as far as the start

	limit    cost // only routes that cost less are wanted
	arrivals []arrival
	gaps     notes[gapNote]
	queue    *queue.Heap
	current  cost    // the estimate of the arrival being expanded
	ties     []int32 // arrivals with that same estimate, which need no sorting
}

// cost orders routes by their second of leaving, then by their moves.
type cost int64

func costOf(second, moves int32) cost { return cost(second)<<32 + cost(moves) }

func routeCost(r floor.Route) cost { return costOf(r.Leaves(), r.Moves()) }

// arrival is one way of getting into a gap.
type arrival struct {
	cell          floor.Cell
	gap           int32
	second, moves int32
	parent        int32
}

// gapNote prunes arrivals that are neither earlier nor shorter than another in the same gap.
type gapNote struct {
	second, moves int32 // of the best arrival queued
	expanded      int32 // the fewest moves of those expanded, none of which is later than one to come
}

var blankGap = gapNote{never, never, never}

// best returns the best route from start to a source of the goal, in the space of buffer.
// The route is empty if none costs less than limit.
func (r *router) best(start floor.Cell, limit cost, buffer floor.Route) floor.Route {
	r.limit, r.current = limit, -1
	r.arrivals, r.ties = r.arrivals[:0], r.ties[:0]
	r.queue.Clear()
	r.gaps.forget(r.timetable)
	if r.meter.Err() != nil {
		return buffer[:0]
	}
	r.arrive(arrival{cell: start, gap: r.spans[start].first, parent: floor.None}, r.goal.AtLeast(start))
	for r.meter.Work(4) {
		var index int32
		if last := len(r.ties) - 1; last >= 0 {
			index, r.ties = r.ties[last], r.ties[:last]
		} else if r.queue.Len() > 0 {
			var key int64
			key, index = r.queue.Pop()
			r.current = cost(key)
		} else {
			break
		}
		a := r.arrivals[index]
		if r.goal.Distance(a.cell) == 0 {
			return r.routeTo(index, buffer)
		}
		if note := r.gaps.at(a.gap, blankGap); a.moves < note.expanded {
			note.expanded = a.moves
			r.expand(index)
		}
	}
	return buffer[:0]
}

// expand moves from an arrival into each gap next door that is open before its own gap closes.
func (r *router) expand(index int32) {
	a := r.arrivals[index]
	closes := r.stays[a.gap].from
	for _, n := range &r.floor.Next[a.cell] {
		if n == floor.Wall {
			continue
		}
		left := r.goal.AtLeast(n)
		latest := min(closes, int32(r.limit>>32)-left)
		if a.second >= latest {
			continue
		}
		gap := r.find(n, a.second+1)
		for second := a.second + 1; second <= latest; gap++ {
			s := r.stays[gap]
			if second < s.from {
				r.arrive(arrival{n, gap, second, a.moves + 1, index}, left)
			}
			second = s.to + 1
		}
	}
}

func (r *router) arrive(a arrival, stepsLeft int32) {
	estimate := costOf(a.second+stepsLeft, a.moves+stepsLeft)
	note := r.gaps.at(a.gap, blankGap)
	if estimate >= r.limit || a.moves >= note.expanded || a.second >= note.second && a.moves >= note.moves {
		return
	}
	if costOf(a.second, a.moves) < costOf(note.second, note.moves) {
		note.second, note.moves = a.second, a.moves
	}
	index := int32(len(r.arrivals))
	r.arrivals = append(budget.Grow(r.meter, r.arrivals, 1), a)
	if estimate == r.current {
		r.ties = append(budget.Grow(r.meter, r.ties, 1), index)
	} else {
		r.queue.Push(int64(estimate), index)
	}
}

func (r *router) routeTo(index int32, buffer floor.Route) floor.Route {
	legs := budget.Grow(r.meter, buffer[:0], int(r.arrivals[index].moves)+1)
	for to := r.arrivals[index].second; index != floor.None; {
		a := r.arrivals[index]
		legs = append(legs, floor.Leg{Cell: a.cell, From: a.second, To: to})
		index, to = a.parent, a.second-1
	}
	slices.Reverse(legs)
	return legs
}
