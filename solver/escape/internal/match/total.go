// Least-cost assignment by the Hungarian method.

package match

import (
	"slices"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/queue"
	"mazewright/solver/escape/internal/floor"
)

// leastTotal returns the pairing with the fewest steps in all. Each adventurer's choices are in
// order of steps, and between them they must allow a pairing.
func leastTotal(meter *budget.Meter, choices [][]Pair, ropes int) []Pair {
	s := totalSearch{
		pairing: newPairing(len(choices), ropes), meter: meter, queue: queue.NewBuckets(meter),
		choices: choices, costs: slices.Repeat([]ropeCost{{extra: floor.Far}}, ropes),
	}
	for a := 0; a < len(choices) && meter.Err() == nil; a++ {
		s.pair(int32(a))
	}
	return s.pairs
}

type totalSearch struct {
	pairing
	meter   *budget.Meter
	queue   *queue.Buckets
	choices [][]Pair
	costs   []ropeCost // by rope

	offered   []int32 // the ropes that the present search has reached
	free      int32   // the cheapest of those that are free
	freeExtra int32
}

type ropeCost struct {
	price int32 // with prices added to the steps, everyone already has their best choice
	extra int32 // the least that it costs the present search to take this rope
}

// pair gives an adventurer a rope by the cheapest chain of exchanges.
func (s *totalSearch) pair(adventurer int32) {
	s.queue.Clear()
	s.offered, s.freeExtra = s.offered[:0], floor.Far
	s.offer(adventurer, 0)
	for s.queue.Len() > 0 && s.meter.Work(leastListed) {
		extra, rope := s.queue.Pop()
		if extra >= s.freeExtra {
			break
		}
		if cost, owner := s.costs[rope], s.owners[rope]; extra == cost.extra {
			s.offer(owner, extra-cost.price-s.pairs[owner].Steps)
		}
	}
	if !s.meter.Work(len(s.offered)) {
		return
	}
	for _, rope := range s.offered {
		cost := &s.costs[rope]
		cost.price += max(0, s.freeExtra-cost.extra)
		cost.extra = floor.Far
	}
	s.shift(s.free)
}

// offer lets an adventurer bid for each of its choices.
func (s *totalSearch) offer(adventurer, base int32) {
	costs := s.costs
	for _, choice := range s.choices[adventurer] {
		extra := base + choice.Steps
		if extra >= s.freeExtra {
			return // the rest are no nearer
		}
		cost := &costs[choice.Rope]
		extra += cost.price
		if extra >= min(s.freeExtra, cost.extra) {
			continue
		}
		if cost.extra == floor.Far {
			s.offered = append(s.offered, choice.Rope)
		}
		cost.extra, s.takers[choice.Rope] = extra, walk{adventurer, choice.Steps}
		if s.owners[choice.Rope] == floor.None {
			s.free, s.freeExtra = choice.Rope, extra
		} else {
			s.queue.Push(extra, choice.Rope)
		}
	}
}
