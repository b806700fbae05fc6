// Least-cost assignment by the Hungarian method.

package match

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/queue"
	"mazewright/solver/escape/internal/floor"
)

// leastTotal returns a pairing with the fewest steps in all. Each adventurer's choices are in order of
// steps. In a large crowd it leaves out those who would need a long chain of exchanges.
func leastTotal(meter *budget.Meter, f *floor.Floor, choices [][]Pair) pairing {
	const exchangesInAll, leastExchanges = 1 << 22, 64
	s := totalSearch{
		pairing: newPairing(f), meter: meter, queue: queue.NewBuckets(meter), limit: max(leastExchanges, exchangesInAll/len(choices)),
		choices: choices, costs: slices.Repeat([]goalCost{{extra: floor.Far}}, len(f.Goals)),
	}
	for a := 0; a < len(choices) && meter.Err() == nil; a++ {
		s.pair(int32(a))
	}
	return s.pairing
}

type totalSearch struct {
	pairing
	meter   *budget.Meter
	queue   *queue.Buckets
	choices [][]Pair
	limit   int        // on the exchanges that one search tries
	costs   []goalCost // by goal

	offered   []int32 // the goals that the present search has reached
	free      int32   // the cheapest of those that are free
	freeExtra int32
}

type goalCost struct {
	price int32 // with prices added to the steps, everyone already has their best choice
	extra int32 // the least that it costs the present search to take this goal
}

// pair gives an adventurer a goal by the cheapest chain of exchanges.
func (s *totalSearch) pair(adventurer int32) {
	s.queue.Clear()
	s.offered, s.freeExtra = s.offered[:0], floor.Far
	s.offer(adventurer, 0)
	tried := 0
	for s.queue.Len() > 0 && tried < s.limit && s.meter.Work(leastListed) {
		extra, goal := s.queue.Pop()
		if extra >= s.freeExtra {
			break
		}
		if cost, owner := s.costs[goal], s.owners[goal]; extra == cost.extra {
			tried++
			s.offer(owner, extra-cost.price-s.pairs[owner].Steps)
		}
	}
	isFound := tried < s.limit && s.meter.Work(len(s.offered))
	for _, goal := range s.offered {
		if isFound {
			s.costs[goal].price += max(0, s.freeExtra-s.costs[goal].extra)
		}
		s.costs[goal].extra = floor.Far
	}
	if isFound {
		s.shift(s.free)
	}
}

// offer lets an adventurer bid for each of its choices.
func (s *totalSearch) offer(adventurer, base int32) {
	costs := s.costs
	for _, choice := range s.choices[adventurer] {
		extra := base + choice.Steps
		if extra >= s.freeExtra {
			return // the rest are no nearer
		}
		cost := &costs[choice.Goal]
		extra += cost.price
		if extra >= min(s.freeExtra, cost.extra) {
			continue
		}
		if cost.extra == floor.Far {
			s.offered = append(s.offered, choice.Goal)
		}
		cost.extra, s.takers[choice.Goal] = extra, walk{adventurer, choice.Steps}
		if s.owners[choice.Goal] == floor.None {
			s.free, s.freeExtra = choice.Goal, extra
		} else {
			s.queue.Push(extra, choice.Goal)
		}
	}
}
