// Package match pairs adventurers with ropes as if nobody were ever in the way.
package match

import (
	"slices"

	"mazewright/internal/base/budget"
	"mazewright/solver/escape/internal/floor"
)

// Pair is a rope for an adventurer, and the steps to it.
type Pair struct{ Rope, Steps int32 }

// Bound is the blind bound: the least that the longest walk of a pairing can be.
type Bound struct {
	Steps int32

	// The proof that Steps, if it is not 0, cannot be less. It is one of two things.
	// Group lists adventurers who have one rope too few within Steps-1.
	// Or else every rope is needed, and RemoteRope is Steps from the nearest adventurer.
	Group      []int32
	RemoteRope int32
}

// Match returns the blind bound and, by adventurer, a pairing within it whose walks add up to little.
// No area of f may hold more adventurers than ropes. The error is the meter's.
func Match(meter *budget.Meter, f *floor.Floor, bfs *floor.BFS, onBound func(steps int)) (Bound, []Pair, error) {
	bound := nearestBound(f, bfs)
	if meter.Err() != nil {
		return Bound{}, nil, meter.Err()
	}
	onBound(int(bound.Steps))
	near := nearby{meter: meter, floor: f, bfs: bfs, lists: make([]ropeList, len(f.Starts))}
	near.extend(2*bound.Steps + 8) // a guess at the blind bound; a wrong one only costs time
	pairs := raiseBound(meter, f, near.lists, &bound, onBound)
	near.extend(bound.Steps)
	if meter.Err() != nil {
		return Bound{}, nil, meter.Err()
	}

	choices := make([][]Pair, len(pairs))
	for a, list := range near.lists {
		choices[a] = list.within(bound.Steps)
		if pairs[a].Steps > list.radius {
			choices[a] = append(choices[a], pairs[a]) // so that everyone can still be given a rope
		}
	}
	return bound, leastTotal(meter, choices, len(f.Ropes)), meter.Err()
}

// nearestBound returns the bound that holds even if ropes or adventurers could be used twice.
func nearestBound(f *floor.Floor, bfs *floor.BFS) Bound {
	toRope := bfs.Distances(f.Ropes, f.Starts)
	steps := slices.Max(toRope)
	if len(f.Ropes) == len(f.Starts) {
		toAdventurer := bfs.Distances(f.Starts, f.Ropes)
		if most := slices.Max(toAdventurer); most > steps {
			return Bound{Steps: most, RemoteRope: int32(slices.Index(toAdventurer, most))}
		}
	}
	return Bound{Steps: steps, Group: []int32{int32(slices.Index(toRope, steps))}, RemoteRope: floor.None}
}

// walk says who gets somewhere, and in how many steps.
type walk struct{ adventurer, steps int32 }

var unreached = walk{floor.None, floor.Far}

// pairing is who has which rope.
type pairing struct {
	pairs  []Pair  // by adventurer
	owners []int32 // by rope
	takers []walk  // by rope: who would take it in the present search
}

func newPairing(adventurers, ropes int) pairing {
	return pairing{
		pairs:  slices.Repeat([]Pair{{Rope: floor.None}}, adventurers),
		owners: slices.Repeat([]int32{floor.None}, ropes),
		takers: slices.Repeat([]walk{unreached}, ropes),
	}
}

// shift gives a free rope to its taker, that one's old rope to its taker, and so on.
func (p *pairing) shift(rope int32) {
	for rope != floor.None {
		w := p.takers[rope]
		p.owners[rope] = w.adventurer
		rope, p.pairs[w.adventurer] = p.pairs[w.adventurer].Rope, Pair{rope, w.steps}
	}
}
