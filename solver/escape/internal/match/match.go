// Package match pairs adventurers with goals as if nobody were ever in the way.
package match

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// Pair is a goal for an adventurer, and the steps to it.
type Pair struct{ Goal, Steps int32 }

// Bound is the blind bound: the least that the longest walk of a pairing can be.
type Bound struct {
	Steps int32

	// The proof that Steps, if it is not 0, cannot be less. It is one of two things.
	// Group lists adventurers who have no exit, and one rope too few, within Steps-1.
	// Or else every rope is needed, and RemoteRope is Steps from the nearest adventurer.
	Group      []int32
	RemoteRope int32
}

// Match returns the blind bound and, by adventurer, a pairing within it whose walks add up to little.
// The escape must be possible. The error is the meter's.
func Match(meter *budget.Meter, f *floor.Floor, d floor.Distances, bfs *floor.BFS, onBound func(steps int32)) (Bound, []Pair, error) {
	bound := nearestBound(f, d)
	onBound(bound.Steps)
	near := newNearby(meter, f, bfs, 1)
	near.extend(guessBound(bound.Steps))
	pairs := raiseBound(meter, f, near, farthestFirst(f, d), &bound, onBound)
	near.extend(bound.Steps)
	if meter.Err() != nil {
		return Bound{}, nil, meter.Err()
	}

	choices := within(near.lists, bound.Steps)
	for a, list := range near.lists {
		if pairs[a].Steps > list.radius {
			choices[a] = append(choices[a], pairs[a]) // so that everyone can still be given a goal
		}
	}
	short := leastTotal(meter, f, choices)
	short.fill(meter, choices, false)
	return bound, short.pairs, meter.Err()
}

// BoundOnly is [Match] without the pairing, and is quicker for a crowd that is far from its goals.
func BoundOnly(meter *budget.Meter, f *floor.Floor, d floor.Distances, onBound func(steps int32)) (Bound, error) {
	bound := nearestBound(f, d)
	s := boundSearch{pairing: newPairing(f), meter: meter, lists: slices.Repeat([]goalList{{radius: -1}}, len(f.Starts)), bound: &bound}
	direct := descent{labels: budget.Make[int32](meter, f.Size())}
	copy(direct.labels, d.ToGoal.Table())
	for _, a := range farthestFirst(f, d) {
		if meter.Err() != nil {
			break
		}
		pair, ok := direct.nearest(&s, f.Starts[a])
		if ok {
			s.give(a, pair)
		} else {
			s.pair(a)
			onBound(bound.Steps)
		}
	}
	return bound, meter.Err()
}

// farthestFirst orders the adventurers so that those with the fewest choices are paired first.
func farthestFirst(f *floor.Floor, d floor.Distances) []int32 {
	return floor.Order(len(f.Starts), func(a, b int32) int {
		return cmp.Compare(d.ToGoal.Distance(f.Starts[b]), d.ToGoal.Distance(f.Starts[a]))
	})
}

// nearestBound returns the bound that holds even if goals or adventurers could be used twice.
func nearestBound(f *floor.Floor, d floor.Distances) Bound {
	farthest := func(cells []floor.Cell, by *floor.BFS) (index, steps int32) {
		v := slices.MaxFunc(cells, func(v, w floor.Cell) int { return cmp.Compare(by.Distance(v), by.Distance(w)) })
		return int32(slices.Index(cells, v)), by.Distance(v)
	}
	adventurer, steps := farthest(f.Starts, d.ToGoal)
	if rope, most := farthest(f.Goals, d.FromStart); f.NeedsEveryGoal() && most > steps {
		return Bound{Steps: most, RemoteRope: rope}
	}
	return Bound{Steps: steps, Group: []int32{adventurer}, RemoteRope: floor.None}
}

// walk says who gets somewhere, and in how many steps.
type walk struct{ adventurer, steps int32 }

var unreached = walk{floor.None, floor.Far}

// pairing is who has which goal.
type pairing struct {
	floor  *floor.Floor
	pairs  []Pair  // by adventurer
	owners []int32 // by goal; an exit never has one
	takers []walk  // by goal: who would take it in the present search

	choosers []int32 // the table of [pairing.invert], kept for its next call
}

func newPairing(f *floor.Floor) pairing {
	return pairing{
		floor:  f,
		pairs:  slices.Repeat([]Pair{{Goal: floor.None}}, len(f.Starts)),
		owners: slices.Repeat([]int32{floor.None}, len(f.Goals)),
		takers: slices.Repeat([]walk{unreached}, len(f.Goals)),
	}
}

// shift gives a free goal to its taker, that one's old goal to its taker, and so on.
func (p *pairing) shift(goal int32) {
	for goal != floor.None {
		w := p.takers[goal]
		next := p.pairs[w.adventurer].Goal
		p.give(w.adventurer, Pair{goal, w.steps})
		goal = next
	}
}

func (p *pairing) give(adventurer int32, pair Pair) {
	p.pairs[adventurer] = pair
	if !p.floor.IsExit(pair.Goal) {
		p.owners[pair.Goal] = adventurer
	}
}
