// Package match pairs adventurers with ropes as if nobody were ever in the way.
package match

import (
	"slices"

	"mazewright/solver/escape/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// Pair is the rope that an adventurer is given.
type Pair struct{ Rope, Steps int32 }

// Bound is the blind bound: the least that the longest walk of a pairing can be.
type Bound struct {
	Steps int32
	Pairs []Pair // by adventurer; none has more than Steps

	// The proof that Steps, if it is not 0, cannot be less. It is one of two things.
	// Group lists adventurers who have one rope too few within Steps-1, the one left out first.
	// Or else every rope is needed, and RemoteRope is Steps from the nearest adventurer.
	Group      []int32
	RemoteRope int32
}

// BlindBound computes the bound. No area of f may hold more adventurers than ropes.
// It takes memory in proportion to the cells, however many pairs are within reach of each other.
func BlindBound(meter *budget.Meter, f *floor.Floor, wave *floor.Wave) (Bound, error) {
	b := nearestBound(f, wave)
	const bytesPerCell = 8
	if !meter.Reserve(bytesPerCell * int64(f.Size())) {
		return b, meter.Err()
	}
	s := boundSearch{
		meter: meter, floor: f, bound: &b,
		owner:  floor.Filled(len(f.Ropes), floor.None),
		finder: slices.Repeat([]walk{unreached}, len(f.Ropes)),
		walks:  slices.Repeat([]walk{unreached}, f.Size()),
	}
	s.walks[floor.Wall].steps = 0
	for a := 0; a < len(f.Starts) && meter.Err() == nil; a++ {
		s.pair(int32(a))
	}
	return b, meter.Err()
}

// nearestBound returns the bound that holds even if ropes can be shared, with nobody paired yet.
func nearestBound(f *floor.Floor, wave *floor.Wave) Bound {
	b := Bound{Pairs: slices.Repeat([]Pair{{Rope: floor.None}}, len(f.Starts)), RemoteRope: floor.None}
	toRope := wave.Distances(f.Ropes, f.Starts)
	b.Steps = slices.Max(toRope)
	b.Group = []int32{int32(slices.Index(toRope, b.Steps))}
	if len(f.Ropes) == len(f.Starts) {
		toAdventurer := wave.Distances(f.Starts, f.Ropes)
		if most := slices.Max(toAdventurer); most > b.Steps {
			b.Steps, b.Group, b.RemoteRope = most, nil, int32(slices.Index(toAdventurer, most))
		}
	}
	return b
}

// walk says who gets somewhere, and in how many steps.
type walk struct{ adventurer, steps int32 }

var unreached = walk{floor.None, floor.Far}

// boundSearch finds augmenting paths of the pairing on the floor itself. A cell remembers only the
// nearest adventurer of the group, since that one can walk on to wherever the others could.
type boundSearch struct {
	meter *budget.Meter
	floor *floor.Floor
	bound *Bound
	owner []int32 // by rope

	group   []int32      // the adventurer to pair, then the owners of the ropes found
	finder  []walk       // by rope: the walk that first found it
	walks   []walk       // by cell: the shortest walk from the group
	touched []floor.Cell // a queue of the cells whose walk has changed
	rim     []floor.Cell // cells where a walk stopped for want of steps
}

// pair gives an adventurer a rope, moving others to other ropes and raising the bound as needed.
func (s *boundSearch) pair(adventurer int32) {
	s.group, s.touched, s.rim = append(s.group[:0], adventurer), s.touched[:0], s.rim[:0]
	setOut, stuck := 0, 0
	free := int32(floor.None)
	for free == floor.None && s.meter.Err() == nil {
		head := len(s.touched)
		if setOut < len(s.group) {
			s.touched = budget.Grow(s.meter, s.touched, len(s.group)-setOut)
			for _, a := range s.group[setOut:] {
				s.walks[s.floor.Starts[a]] = walk{a, 0}
				s.touched = append(s.touched, s.floor.Starts[a])
			}
			setOut = len(s.group)
		} else {
			stuck = len(s.group)
			s.raise()
		}
		free = s.spread(head)
	}
	if stuck > 0 {
		s.bound.Group, s.bound.RemoteRope = slices.Clone(s.group[:stuck]), floor.None
	}
	for rope := free; rope != floor.None; {
		w := s.finder[rope]
		s.owner[rope] = w.adventurer
		rope, s.bound.Pairs[w.adventurer] = s.bound.Pairs[w.adventurer].Rope, Pair{rope, w.steps}
	}
	for _, v := range s.touched {
		s.walks[v] = unreached
		if rope := s.floor.RopeAt[v]; rope != floor.None {
			s.finder[rope] = unreached
		}
	}
}

// raise allows one more step, and queues the walks that can use it.
func (s *boundSearch) raise() {
	s.touched = budget.Grow(s.meter, s.touched, len(s.rim))
	for _, v := range s.rim {
		if s.walks[v].steps == s.bound.Steps {
			s.touched = append(s.touched, v)
		}
	}
	s.rim = s.rim[:0]
	s.bound.Steps++
}

// spread extends the walks queued from head on, and returns the first free rope that they find, or None.
func (s *boundSearch) spread(head int) int32 {
	walks, limit := s.walks, s.bound.Steps
	for ; head < len(s.touched) && s.meter.Work(1); head++ {
		v := s.touched[head]
		w := walks[v]
		if rope := s.floor.RopeAt[v]; rope != floor.None && s.finder[rope] == unreached {
			s.finder[rope] = w
			if s.owner[rope] == floor.None {
				return rope
			}
			s.group = append(s.group, s.owner[rope])
		}
		if w.steps == limit {
			s.rim = append(budget.Grow(s.meter, s.rim, 1), v)
			continue
		}
		w.steps++
		if cap(s.touched)-len(s.touched) < 4 {
			s.touched = budget.Grow(s.meter, s.touched, 4)
		}
		for _, n := range &s.floor.Next[v] {
			if walks[n].steps > w.steps {
				walks[n] = w
				s.touched = append(s.touched, n)
			}
		}
	}
	return floor.None
}
