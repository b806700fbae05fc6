// Package static relaxes an escape to a flow without time, in which each cell passes no more
// adventurers than it has useful seconds. That gives a lower bound, and lanes along which a first
// plan is scheduled. The flow is found by Dinic's method, with cells split into an entry and an exit node.
package static

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// Flow carries every adventurer to a goal, and says how many take each move.
type Flow struct {
	Bound int32     // no plan is faster
	Cut   floor.Cut // one second short of Bound; empty if distance alone sets Bound

	meter  *budget.Meter
	floor  *floor.Floor
	moves  []counts     // by cell: how many make each move
	load   []int32      // by cell: how many pass
	unused []int32      // by cell: the seconds for which it is too early or too late to be of use
	free   []floor.Cell // the goals that can take another
	taken  []bool       // by goal

	level []int32 // by node: the steps to a free goal, from 1; 0 if unreached or exhausted
	queue []node
	path  []node

	isRough bool // its cells have no limits, and its schedule should be quick to make, rather than short
}

type counts = [len(floor.Moves{})]int32

// node is 2v for the entry to cell v, and 2v + 1 for the way out of it.
type node = int32

func newFlow(meter *budget.Meter, f *floor.Floor) (*Flow, error) {
	return &Flow{
		meter: meter, floor: f, free: slices.Clone(f.Goals), taken: make([]bool, len(f.Goals)),
		moves: budget.Make[counts](meter, f.Size()),
		load:  budget.Make[int32](meter, f.Size()), unused: budget.Make[int32](meter, f.Size()),
		level: budget.Make[int32](meter, 2*f.Size()), queue: budget.Make[node](meter, 2*f.Size()),
	}, meter.Err()
}

// Solve returns the flow of the least horizon that has one, or the meter's error.
// The escape must be possible. onBound is told of each bound that is proved.
func Solve(meter *budget.Meter, f *floor.Floor, d floor.Distances, onBound func(seconds int32)) (*Flow, error) {
	s, err := newFlow(meter, f)
	if err != nil {
		return nil, err
	}
	for v := range floor.Cell(f.Size()) {
		s.unused[v] = int32(min(floor.Far, int64(d.FromStart.Distance(v))+int64(d.ToGoal.Distance(v))))
	}
	waiting := slices.Clone(f.Starts)
	slices.SortFunc(waiting, func(v, w floor.Cell) int { return int(d.ToGoal.Distance(w) - d.ToGoal.Distance(v)) })
	s.Bound = d.ToGoal.Distance(waiting[0])
	for len(waiting) > 0 && meter.Err() == nil {
		onBound(s.Bound)
		stuck := s.findLevels(waiting)
		if stuck == len(waiting) {
			s.raiseBound(stuck)
		} else {
			waiting = slices.DeleteFunc(waiting, s.augment)
		}
	}
	return s, meter.Err()
}

func (s *Flow) hasRoom(v floor.Cell) bool { return s.load[v] <= s.Bound-s.unused[v] || s.isRough }

// findLevels searches the residual network backwards from the free goals, and returns how many of
// the waiting it does not reach.
func (s *Flow) findLevels(waiting []floor.Cell) int {
	f, level, queue := s.floor, s.level, s.queue[:0]
	clear(level)
	level[2*floor.Wall+1] = -1
	s.free = slices.DeleteFunc(s.free, func(v floor.Cell) bool { return s.taken[f.GoalAt[v]] })
	for _, v := range s.free {
		level[2*v+1], queue = 1, append(queue, 2*v+1)
	}
	for i := 0; i < len(queue) && s.meter.Work(1); i++ {
		x := queue[i]
		v, next := x>>1, level[x]+1
		if x&1 == 0 {
			if s.load[v] > 0 && level[x+1] == 0 {
				level[x+1], queue = next, append(queue, x+1)
			}
			for _, u := range f.Sources(v) {
				if level[2*u+1] == 0 {
					level[2*u+1], queue = next, append(queue, 2*u+1)
				}
			}
			continue
		}
		if level[x-1] == 0 && s.hasRoom(v) {
			level[x-1], queue = next, append(queue, x-1)
		}
		if s.load[v] > 0 {
			for move, u := range &f.Next[v] {
				if s.moves[v][move] > 0 && level[2*u] == 0 {
					level[2*u], queue = next, append(queue, 2*u)
				}
			}
		}
	}
	stuck := 0
	for _, v := range waiting {
		if level[2*v] == 0 {
			stuck++
		}
	}
	return stuck
}

// raiseBound lengthens the horizon by what a minimum cut proves necessary: each further second lets
// one more through each of its cells. It stops a second short, so that the last cut explains the bound.
func (s *Flow) raiseBound(stuck int) {
	passes, width := map[floor.Cell]int32{}, 0
	for v := floor.Wall + 1; int(v) < s.floor.Size(); v++ {
		if s.level[2*v] == 0 && s.level[2*v+1] != 0 && s.unused[v] != floor.Far {
			width++
			if s.load[v] > 0 {
				passes[v] = s.load[v]
			}
		}
	}
	s.Cut = floor.NewCut(stuck, passes)
	s.Bound += int32(max(1, (stuck-1)/max(1, width)))
}

// augment sends one adventurer down the levels to a free goal, if that can still be done.
func (s *Flow) augment(start floor.Cell) bool {
	s.path = append(s.path[:0], 2*start)
	for len(s.path) > 0 && s.level[2*start] > 0 && s.meter.Work(1) {
		x := s.path[len(s.path)-1]
		if goal := s.floor.GoalAt[x>>1]; s.level[x] == 1 && !s.taken[goal] {
			s.taken[goal] = !s.floor.IsExit(goal)
			s.apply()
			return true
		}
		if y := s.descend(x); y != 0 {
			s.path = append(budget.Grow(s.meter, s.path, 1), y)
		} else {
			s.level[x], s.path = 0, s.path[:len(s.path)-1]
		}
	}
	return false
}

// descend returns a node on the level below x to which more can flow, or 0.
// Of those it takes the least used, which spreads the crowd over many lanes.
func (s *Flow) descend(x node) node {
	v, below := x>>1, s.level[x]-1
	if below == 0 {
		return 0
	}
	if x&1 == 0 {
		for side, u := range s.floor.Sources(v) {
			if s.level[2*u+1] == below && s.moves[u][floor.Opposite(side)] > 0 {
				return 2*u + 1
			}
		}
		if s.level[x+1] == below && s.hasRoom(v) {
			return x + 1
		}
		return 0
	}
	if s.level[x-1] == below && s.load[v] > 0 {
		return x - 1
	}
	best := floor.Wall
	for _, u := range &s.floor.Next[v] {
		if s.level[2*u] == below && (best == floor.Wall || s.load[u] < s.load[best]) {
			best = u
		}
	}
	return 2 * best
}

func (s *Flow) apply() {
	for i, y := range s.path[1:] {
		x := s.path[i]
		switch v, u := x>>1, y>>1; {
		case v == u:
			s.load[v] += y - x
		case x&1 == 1:
			s.moves[v][slices.Index(s.floor.Next[v][:], u)]++
		default:
			s.moves[u][slices.Index(s.floor.Next[u][:], v)]--
		}
	}
}
