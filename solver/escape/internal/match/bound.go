// Bottleneck assignment by augmenting paths, with Hall's theorem as its proof.

package match

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// manyAdventurers is the size of crowd above which it pays to pair most of it at once.
const manyAdventurers = 2000

// raiseBound pairs everyone, raising the bound only when that is proved necessary, and returns the pairs.
func raiseBound(meter *budget.Meter, f *floor.Floor, near *nearby, order []int32, bound *Bound, onBound func(steps int32)) []Pair {
	s := boundSearch{pairing: newPairing(f), meter: meter, lists: near.lists, bound: bound}
	pair := func(a int32) {
		if s.pairs[a].Goal == floor.None && meter.Err() == nil {
			s.pair(a)
			onBound(bound.Steps)
		}
	}
	listed := slices.MaxFunc(near.lists, func(a, b goalList) int { return cmp.Compare(a.radius, b.radius) }).radius
	// Whoever the lists cannot pair usually raises the bound. If not, the lists are too short to tell.
	for stopEarly := true; len(f.Starts) > manyAdventurers && bound.Steps <= listed && meter.Err() == nil; {
		before := bound.Steps
		near = near.reaching(before)
		s.lists = near.lists
		stuck := s.fill(meter, within(s.lists, before), stopEarly)
		for i := 0; i < len(stuck) && bound.Steps == before; i++ {
			pair(stuck[i])
		}
		if len(stuck) == 0 || !stopEarly {
			break
		}
		stopEarly = bound.Steps > before
	}
	for _, a := range order {
		pair(a)
	}
	return s.pairs
}

// boundSearch finds augmenting paths of the pairing. It looks for goals in the adventurers' lists
// and, where those do not reach as far as the bound, by walking the floor itself. A cell remembers
// only the nearest walker, since that one can walk on to wherever the others could. So memory
// follows the cells, however many pairs are within reach of each other.
type boundSearch struct {
	pairing
	meter *budget.Meter
	lists []goalList
	bound *Bound

	free     int32   // the free goal that ends the search, once it is found
	group    []int32 // the adventurer to pair, then the owners of the goals found
	unread   []int32 // of the group, those whose lists are to be read
	covered  []int32 // those whose lists were read, and reach the bound
	walkers  []int32 // those whose lists were read and fall short, and who have yet to set out
	rereadAt int32   // the least bound at which a covered list has more to say

	walks    []walk       // by cell: the shortest walk from the group
	touched  []floor.Cell // a queue of the cells whose walk has changed
	frontier []floor.Cell // cells where a walk stopped for want of steps
}

// pair gives an adventurer a goal, moving others to other goals as needed.
func (s *boundSearch) pair(adventurer int32) {
	s.group, s.unread = append(s.group[:0], adventurer), append(s.unread[:0], adventurer)
	s.covered, s.walkers, s.touched, s.frontier = s.covered[:0], s.walkers[:0], s.touched[:0], s.frontier[:0]
	s.free, s.rereadAt = floor.None, floor.Far
	stuck := 0
	for s.free == floor.None && s.meter.Work(1) {
		switch {
		case len(s.unread) > 0:
			s.readLists()
		case len(s.walkers) > 0:
			s.startWalks()
		default:
			stuck = len(s.group)
			s.raise()
		}
	}
	if s.meter.Err() != nil {
		return
	}
	if stuck > 0 {
		s.bound.Group, s.bound.RemoteRope = slices.Clone(s.group[:stuck]), floor.None
	}
	s.shift(s.free)
	for _, a := range s.group {
		s.takers[s.pairs[a].Goal] = unreached // between them, they now own every goal that was found
	}
	for _, v := range s.touched {
		s.walks[v] = unreached
	}
}

// found notes the first walk to a goal, and reports whether the goal is free.
func (s *boundSearch) found(goal int32, w walk) bool {
	s.takers[goal] = w
	owner := s.owners[goal]
	if owner == floor.None {
		s.free = goal
		return true
	}
	s.group, s.unread = append(s.group, owner), append(s.unread, owner)
	return false
}

func (s *boundSearch) readLists() {
	limit := s.bound.Steps
	for i := 0; i < len(s.unread) && s.meter.Work(leastListed); i++ {
		a := s.unread[i]
		list := s.lists[a]
		for _, p := range list.goals {
			if p.Steps > limit {
				s.rereadAt = min(s.rereadAt, p.Steps)
				break
			}
			if s.takers[p.Goal].adventurer == floor.None && s.found(p.Goal, walk{a, p.Steps}) {
				return
			}
		}
		if list.radius < limit {
			s.walkers = append(s.walkers, a)
		} else {
			s.covered, s.rereadAt = append(s.covered, a), min(s.rereadAt-1, list.radius)+1
		}
	}
	s.unread = s.unread[:0]
}

// startWalks walks from the starts of the walkers.
func (s *boundSearch) startWalks() {
	if s.walks == nil {
		s.walks = budget.Filled(s.meter, s.floor.Size(), unreached)
		if s.walks == nil {
			return
		}
		s.walks[floor.Wall].steps = 0 // so that no walk is shorter
	}
	head := len(s.touched)
	s.touched = budget.Grow(s.meter, s.touched, len(s.walkers))
	for _, a := range s.walkers {
		s.walks[s.floor.Starts[a]] = walk{a, 0}
		s.touched = append(s.touched, s.floor.Starts[a])
	}
	s.walkers = s.walkers[:0]
	s.spread(head)
}

// raise allows one more step, when the group has been shown to have too few goals without it.
func (s *boundSearch) raise() {
	head := len(s.touched)
	s.touched = budget.Grow(s.meter, s.touched, len(s.frontier))
	for _, v := range s.frontier {
		if s.walks[v].steps == s.bound.Steps {
			s.touched = append(s.touched, v)
		}
	}
	s.frontier = s.frontier[:0]
	s.bound.Steps++
	if s.bound.Steps == s.rereadAt {
		s.unread, s.covered, s.rereadAt = s.covered, s.unread, floor.Far
	}
	s.spread(head)
}

// spread extends the walks queued from head on, until they end or find a free goal.
func (s *boundSearch) spread(head int) {
	walks, limit := s.walks, s.bound.Steps
	for ; head < len(s.touched) && s.meter.Work(1); head++ {
		v := s.touched[head]
		w := walks[v]
		if goal := s.floor.GoalAt[v]; goal != floor.None && s.takers[goal] == unreached && s.found(goal, w) {
			return
		}
		if w.steps == limit {
			s.frontier = append(budget.Grow(s.meter, s.frontier, 1), v)
			continue
		}
		w.steps++
		touched := budget.Grow(s.meter, s.touched, 4)
		for _, n := range &s.floor.Next[v] {
			if walks[n].steps > w.steps {
				walks[n] = w
				touched = append(touched, n)
			}
		}
		s.touched = touched
	}
}
