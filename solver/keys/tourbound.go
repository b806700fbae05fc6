// Held and Karp's spanning-tree bound for the travelling salesman, with precedence chains.

package keys

import (
	"slices"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/grid"
	"mazewright/level"
)

// fine is the number of parts into which penalties divide a move.
const fine = 16

// tourBound bounds the moves, other than over counted bridges, of a walk that takes the remaining
// required keys and leaves. It is the larger of two bounds: the longest chain of keys that must
// come in order, and Held and Karp's spanning tree with penalties.
type tourBound struct {
	meter    *budget.Meter
	before   [level.LetterCount]level.Letters
	toKey    [level.LetterCount][]int32 // by stop: to the nearest copy
	toExit   []int32                    // by stop
	between  [level.LetterCount][level.LetterCount]int32
	last     [level.LetterCount]int32 // from a key to an exit; far if another key must follow it
	chain    [level.LetterCount]int32 // from a key, through keys that must follow it, to an exit
	penalty  [level.LetterCount]int32
	known    map[level.Letters]int32 // results of span
	hasLoops bool
}

// newTourBound returns nil if time runs out.
func newTourBound(c *stopGraph, f *grid.Forest, counted []bool) *tourBound {
	t := &tourBound{meter: c.meter, before: c.before, known: map[level.Letters]int32{}}
	distance := make([]int32, len(f.Nodes))
	measure := func(isSource func(cell int32) bool) []int32 {
		c.spread(f, counted, isSource, distance)
		byStop := make([]int32, len(c.stops))
		for i, s := range c.stops {
			byStop[i] = distance[f.Number[s.cell]]
		}
		return byStop
	}
	t.toExit = measure(c.nextToExit)
	for i := range t.toExit {
		t.toExit[i]++
	}
	for l := range c.required.All() {
		if !c.meter.Work(len(f.Nodes)) {
			return nil
		}
		t.toKey[l] = measure(func(cell int32) bool { return c.stopAt[cell] != 0 && c.stops[c.stopAt[cell]-1].keys.Has(l) })
	}
	t.measureKeys(c)
	t.tunePenalties(c.required &^ c.stops[0].keys)
	return t
}

// spread fills distance, by forest number, with the moves to the nearest source. Counted bridges are free.
func (c *stopGraph) spread(f *grid.Forest, counted []bool, isSource func(cell int32) bool, distance []int32) {
	var now, next []int32
	for n := range int32(len(f.Nodes)) {
		distance[n] = far
		if n > 0 && isSource(f.Nodes[n].Cell) {
			distance[n], now = 0, append(now, n)
		}
	}
	for moves := int32(0); len(now) > 0; moves, now, next = moves+1, next, now[:0] {
		for i := 0; i < len(now); i++ {
			n := now[i]
			for _, cell := range c.Neighbours(f.Nodes[n].Cell) {
				m := f.Number[cell]
				switch {
				case m == 0 || distance[m] <= moves:
				case counted[max(m, n)] && f.Nodes[max(m, n)].Parent == min(m, n):
					distance[m], now = moves, append(now, m)
				case distance[m] > moves+1:
					distance[m], next = moves+1, append(next, m)
				}
			}
		}
	}
}

func (t *tourBound) measureKeys(c *stopGraph) {
	for l := range c.required.All() {
		t.last[l] = far
		for other := range c.required.All() {
			t.between[l][other] = far
		}
	}
	for i, s := range c.stops {
		for l := range (s.keys & c.required).All() {
			t.last[l] = min(t.last[l], t.toExit[i])
			for other := range c.required.All() {
				t.between[l][other] = min(t.between[l][other], t.toKey[other][i])
				t.hasLoops = t.hasLoops || t.toKey[other][0] > 0
			}
		}
	}
	t.chain = t.last
	latestFirst := slices.SortedFunc(c.required.All(), func(a, b level.Letter) int { return t.before[b].Len() - t.before[a].Len() })
	for _, l := range latestFirst {
		for earlier := range t.before[l].All() {
			t.chain[earlier] = max(t.chain[earlier], t.between[earlier][l]+t.chain[l])
			t.last[earlier] = far
		}
	}
	// Two keys are never taken one after the other if a third must come between them.
	for l := range c.required.All() {
		for middle := range t.before[l].All() {
			for earlier := range t.before[middle].All() {
				t.between[earlier][l], t.between[l][earlier] = far, far
			}
		}
	}
}

// tunePenalties climbs the bound for the start, by making keys dearer while the tree meets them
// more than twice and cheaper while it meets them once.
func (t *tourBound) tunePenalties(left level.Letters) {
	const rounds = 200
	if left == 0 || !t.hasLoops {
		return
	}
	var best int32
	var bestPenalty [level.LetterCount]int32
	var step int32
	for round := range rounds {
		var degree [level.LetterCount]int32
		entry, first := t.enter(0, left)
		degree[first]++
		value := entry + t.span(left, &degree)
		if round == 0 {
			step = value/int32(4*left.Len()) + 1
		}
		if value > best {
			best, bestPenalty = value, t.penalty
		}
		for l := range left.All() {
			t.penalty[l] += step * (degree[l] - 2)
		}
		step = max(step*31/32, 1)
	}
	t.penalty = bestPenalty
}

// enter returns the cheapest key that can be taken next, and its penalised cost.
func (t *tourBound) enter(stop int32, left level.Letters) (cost int32, first level.Letter) {
	cost = far * fine
	for l := range left.All() {
		if c := t.toKey[l][stop]*fine + t.penalty[l]; c < cost && t.before[l]&left == 0 {
			cost, first = c, l
		}
	}
	return cost, first
}

// span returns the penalised cost of the lightest tree on the keys and one link to an exit, less
// the penalties that a path through them pays. It adds each key's links to degree.
func (t *tourBound) span(left level.Letters, degree *[level.LetterCount]int32) (total int32) {
	type candidate struct {
		key, via level.Letter
		cost     int32
	}
	var buffer [level.LetterCount]candidate
	outside := buffer[:0]
	exit := candidate{cost: 2 * far * fine}
	for l := range left.All() {
		outside = append(outside, candidate{key: l, cost: 2 * far * fine})
		total -= 2 * t.penalty[l]
		if cost := t.last[l]*fine + t.penalty[l]; cost < exit.cost {
			exit = candidate{key: l, cost: cost}
		}
	}
	t.meter.Work(len(outside) * len(outside) / 2)
	degree[exit.key]++
	total += exit.cost
	for nearest := 0; ; {
		added := outside[nearest].key
		outside[nearest] = outside[len(outside)-1]
		outside = outside[:len(outside)-1]
		if len(outside) == 0 {
			return total
		}
		nearest = 0
		for i := range outside {
			o := &outside[i]
			if cost := t.between[added][o.key]*fine + t.penalty[added] + t.penalty[o.key]; cost < o.cost {
				o.cost, o.via = cost, added
			}
			if o.cost < outside[nearest].cost {
				nearest = i
			}
		}
		total += outside[nearest].cost
		degree[outside[nearest].key]++
		degree[outside[nearest].via]++
	}
}

func (t *tourBound) movesLeft(stop int32, left level.Letters) int32 {
	moves := t.toExit[stop]
	for l := range left.All() {
		moves = max(moves, t.toKey[l][stop]+t.chain[l])
	}
	if left == 0 || !t.hasLoops {
		return moves
	}
	tree, ok := t.known[left]
	if !ok {
		tree = t.span(left, new([level.LetterCount]int32))
		t.known[left] = tree
	}
	entry, _ := t.enter(stop, left)
	return max(moves, (entry+tree+fine-1)/fine)
}
