// Package tourbound bounds the length of a walk that must visit some landmarks and then end. The
// bound is the larger of the longest chain of landmarks that must come in order, and Held and Karp's
// spanning tree with penalties. Where the order leaves few sets of landmarks, their dynamic program
// replaces both.
package tourbound

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/internal/smallset"
)

// Far is the distance to what cannot be reached. It is safe to add up a few.
const Far = 1 << 25

// fine is the number of parts into which penalties divide a move.
const fine = 16

const most = smallset.Size

// Problem gives distances from stops, of which the start is the first. A landmark may lie on several.
type Problem struct {
	Landmarks smallset.Set
	Before    [most]smallset.Set // those that must be visited earlier; the relation is transitive
	To        [most][]int32      // by stop: to the nearest copy
	ToEnd     []int32            // by stop
	At        []smallset.Set     // by stop: the landmarks on it
}

// Bound answers for the states of one search.
type Bound struct {
	Problem
	meter   *budget.Meter
	leg     [most][most]int32       // from a landmark to another
	between [most][most]int32       // the same, as the links of a tree
	exact   map[smallset.Set][]next // by the set that is left; nil until Solve succeeds
	last    [most]int               // from a landmark to the end; Far if another must follow it
	chain   [most]int               // from a landmark, through those that must follow it, to the end
	penalty [most]int
	trees   map[smallset.Set]int // results of span
	spread  bool                 // some landmark is any way from the start, so a tree may have a length
}

// New takes time quadratic in the landmarks for each of 200 rounds of penalties.
func New(m *budget.Meter, p Problem) *Bound {
	b := &Bound{Problem: p, meter: m, trees: map[smallset.Set]int{}}
	b.measure()
	b.tunePenalties(p.Landmarks &^ p.At[0])
	return b
}

func (b *Bound) measure() {
	for l := range b.Landmarks.All() {
		b.last[l], b.spread = Far, b.spread || b.To[l][0] > 0
		for other := range b.Landmarks.All() {
			b.between[l][other] = Far
		}
	}
	for stop, here := range b.At {
		for l := range (here & b.Landmarks).All() {
			b.last[l] = min(b.last[l], int(b.ToEnd[stop]))
			for other := range b.Landmarks.All() {
				b.between[l][other] = min(b.between[l][other], b.To[other][stop])
			}
		}
	}
	b.chain, b.leg = b.last, b.between
	latestFirst := slices.SortedFunc(b.Landmarks.All(), func(x, y int) int { return b.Before[y].Len() - b.Before[x].Len() })
	for _, l := range latestFirst {
		for earlier := range b.Before[l].All() {
			b.chain[earlier] = max(b.chain[earlier], int(b.leg[earlier][l])+b.chain[l])
			b.last[earlier], b.between[l][earlier] = Far, Far
		}
	}
	// Two are never visited one after the other if a third must come between them.
	for l := range b.Landmarks.All() {
		for middle := range b.Before[l].All() {
			for earlier := range b.Before[middle].All() {
				b.between[earlier][l] = Far
			}
		}
	}
	// A tree's links have no direction, so each costs the cheaper of its two.
	for l := range b.Landmarks.All() {
		for other := range b.Landmarks.All() {
			b.between[l][other] = min(b.between[l][other], b.between[other][l])
		}
	}
}

// tunePenalties climbs the bound for the start, by making landmarks dearer while the tree meets them
// more than twice and cheaper while it meets them once.
func (b *Bound) tunePenalties(left smallset.Set) {
	const rounds = 200
	if left == 0 || !b.spread {
		return
	}
	var best, step int
	var bestPenalty [most]int
	for round := range rounds {
		var degree [most]int
		entry, first := b.enter(0, left)
		degree[first]++
		value := entry + b.span(left, &degree)
		if round == 0 {
			step = value/(4*left.Len()) + 1
		}
		if value > best {
			best, bestPenalty = value, b.penalty
		}
		for l := range left.All() {
			b.penalty[l] += step * (degree[l] - 2)
		}
		step = max(step*31/32, 1)
	}
	b.penalty = bestPenalty
}

// enter returns the cheapest landmark that can be visited next, and its penalised cost.
func (b *Bound) enter(stop int32, left smallset.Set) (cost, first int) {
	cost = Far * fine
	for l := range left.All() {
		if c := int(b.To[l][stop])*fine + b.penalty[l]; c < cost && b.Before[l]&left == 0 {
			cost, first = c, l
		}
	}
	return cost, first
}

// span returns the penalised cost of the lightest tree on some landmarks and one link to the end, less
// the penalties that a path through them pays. It adds each one's links to degree. This is Prim's algorithm.
func (b *Bound) span(left smallset.Set, degree *[most]int) (total int) {
	type link struct {
		to, from uint8
		cost     int32
	}
	var buffer [most]link
	outside := buffer[:0]
	end, toEnd := 0, 2*Far*fine
	for l := range left.All() {
		outside = append(outside, link{to: uint8(l), cost: 2 * Far * fine})
		total -= 2 * b.penalty[l]
		if cost := b.last[l]*fine + b.penalty[l]; cost < toEnd {
			end, toEnd = l, cost
		}
	}
	b.meter.Work(len(outside) * len(outside) / 4)
	degree[end]++
	total += toEnd
	for nearest := 0; ; {
		added := outside[nearest].to
		outside[nearest] = outside[len(outside)-1]
		outside = outside[:len(outside)-1]
		if len(outside) == 0 {
			return total
		}
		nearest = 0
		for i := range outside {
			o := &outside[i]
			if cost := int(b.between[added][o.to])*fine + b.penalty[added] + b.penalty[o.to]; cost < int(o.cost) {
				o.cost, o.from = int32(cost), added
			}
			if o.cost < outside[nearest].cost {
				nearest = i
			}
		}
		total += int(outside[nearest].cost)
		degree[outside[nearest].to]++
		degree[outside[nearest].from]++
	}
}

// next is a landmark that may be visited next, and the fewest moves from there on.
type next struct{ landmark, rest int32 }

// Solve makes the bound exact for the landmarks, unless that takes more than a number of their sets.
func (b *Bound) Solve(mostSets int) {
	if b.exact != nil || b.Landmarks&^b.At[0] == 0 {
		return
	}
	table := map[smallset.Set][]next{}
	var solve func(left smallset.Set) []next
	solve = func(left smallset.Set) []next {
		ways, known := table[left]
		if known || len(table) > mostSets || !b.meter.Work(4*left.Len()) {
			return ways
		}
		for l := range left.All() {
			if b.Before[l]&left != 0 {
				continue
			}
			rest := int32(b.last[l])
			if others := left.Without(l); others != 0 {
				rest = Far
				for _, way := range solve(others) {
					rest = min(rest, b.leg[l][way.landmark]+way.rest)
				}
			}
			ways = append(ways, next{int32(l), rest})
		}
		table[left] = ways
		return ways
	}
	solve(b.Landmarks &^ b.At[0])
	const bytesPerSet = 160
	if len(table) <= mostSets && b.meter.Reserve(int64(len(table))*bytesPerSet) {
		b.exact = table
	}
}

// MovesLeft returns a number of moves that a walk from a stop, with some landmarks left, cannot beat.
func (b *Bound) MovesLeft(stop int32, left smallset.Set) int32 {
	if ways, ok := b.exact[left]; ok {
		moves := int32(Far)
		for _, way := range ways {
			moves = min(moves, b.To[way.landmark][stop]+way.rest)
		}
		return moves
	}
	moves := int(b.ToEnd[stop])
	for l := range left.All() {
		moves = max(moves, int(b.To[l][stop])+b.chain[l])
	}
	if left != 0 && b.spread {
		tree, ok := b.trees[left]
		if !ok {
			tree = b.span(left, new([most]int))
			b.trees[left] = tree
		}
		entry, _ := b.enter(stop, left)
		moves = max(moves, (entry+tree+fine-1)/fine)
	}
	return int32(min(moves, Far))
}

// Forget drops what was remembered about sets of landmarks that the search has passed.
func (b *Bound) Forget() { clear(b.trees) }
