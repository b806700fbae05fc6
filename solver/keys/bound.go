// A lower bound on a route from its forced crossings of bridges.

package keys

import (
	"cmp"
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/internal/smallset"
	"mazewright/solver/internal/tourbound"
)

// mostBridges limits the cost of one bound. Any others are counted as ordinary steps.
const mostBridges = 128

// bound gives a number of moves that play from a state still needs. A route's moves are split into
// those over bridges, the steps that are the only link between two parts of the level, and the
// rest. Each kind has its own lower bound, and the two add up.
type bound struct {
	required level.Letters
	bridges  []bridge
	rank     []int32 // by stop: the stops with keys that precede it in the forest
	tour     *tourbound.Bound
	// after gives the keys that cannot be taken before some key of a set, seven letters at a time.
	after [4][128]level.Letters
}

// bridge stands for all bridges that part the keys and exits in the same way. Side 0 has the start.
type bridge struct {
	partition
	moves int32
}

type partition struct {
	first, end int32            // the ranks of the stops on side 1
	keys       [2]level.Letters // required keys whose every copy is on that side
	exit       [2]bool
}

// newBound returns nil if time runs out.
func newBound(c *stopGraph) *bound {
	b := &bound{required: c.required, rank: make([]int32, len(c.stops))}
	for l := range c.required.All() {
		for earlier := range c.before[l].All() {
			for set := range b.after[earlier/7] {
				if set>>(earlier%7)&1 != 0 {
					b.after[earlier/7][set] |= only(l)
				}
			}
		}
	}
	f := c.newForest()
	f.Grow(c.stops[0].cell, func(at grid.Index) bool { return c.Tiles[at] != level.Wall && !c.isExit(at) })
	if !c.meter.Work(len(f.Nodes)) {
		return nil
	}
	b.tour = c.newTourBound(f, b.findBridges(c, f))
	if b.tour == nil {
		return nil
	}
	return b
}

// findBridges returns, by forest number, whether the step from a cell to its parent is counted here.
func (b *bound) findBridges(c *stopGraph, f *grid.Forest) (counted []bool) {
	// Prefix counts in forest order tell what any subtree holds.
	ranks, exits := make([]int32, len(f.Nodes)+1), make([]int32, len(f.Nodes)+1)
	var copies [level.LetterCount][]int32 // ranks, ascending
	for n := 1; n < len(f.Nodes); n++ {
		ranks[n+1], exits[n+1] = ranks[n], exits[n]
		if c.nextToExit(f.Nodes[n].Cell) {
			exits[n+1]++
		}
		if index := c.stopAt[f.Nodes[n].Cell] - 1; index == 0 || index > 0 && c.stops[index].keys != 0 {
			b.rank[index] = ranks[n]
			for l := range c.stops[index].keys.All() {
				copies[l] = append(copies[l], ranks[n])
			}
			ranks[n+1]++
		}
	}
	partitionAt := func(n int) (p partition, isBridge bool) {
		node := f.Nodes[n]
		inside := exits[node.End] - exits[n]
		p.exit = [2]bool{inside < exits[len(f.Nodes)], inside > 0}
		if ranks[n] < ranks[node.End] {
			p.first, p.end = ranks[n], ranks[node.End]
		}
		return p, node.Parent != 0 && int(node.Low) == n && (p.end > 0 || !p.exit[0])
	}
	moves := map[partition]int32{}
	for n := 1; n < len(f.Nodes); n++ {
		if p, isBridge := partitionAt(n); isBridge {
			moves[p]++
			if moves[p] == 1 {
				b.bridges = append(b.bridges, bridge{partition: p})
			}
		}
	}
	slices.SortStableFunc(b.bridges, func(x, y bridge) int { return cmp.Compare(moves[y.partition], moves[x.partition]) })
	for len(b.bridges) > mostBridges {
		delete(moves, b.bridges[len(b.bridges)-1].partition)
		b.bridges = b.bridges[:len(b.bridges)-1]
	}
	for i := range b.bridges {
		br := &b.bridges[i]
		br.moves = moves[br.partition]
		for l := range c.required.All() {
			from, _ := slices.BinarySearch(copies[l], br.first)
			to, _ := slices.BinarySearch(copies[l], br.end)
			switch to - from {
			case 0:
				br.keys[0] |= only(l)
			case len(copies[l]):
				br.keys[1] |= only(l)
			}
		}
	}
	counted = make([]bool, len(f.Nodes))
	for n := 1; n < len(f.Nodes); n++ {
		p, isBridge := partitionAt(n)
		counted[n] = isBridge && moves[p] > 0
	}
	return counted
}

func (b *bound) movesLeft(stop int32, held level.Letters) int32 {
	left, rank := b.required&^held, b.rank[stop]
	moves := b.tour.MovesLeft(stop, smallset.Set(left))
	for i := range b.bridges {
		br := &b.bridges[i]
		side := 0
		if br.first <= rank && rank < br.end {
			side = 1
		}
		// The fewest crossings come from taking all that can be taken on a side before leaving it.
		here, there := left&br.keys[side], left&br.keys[1-side]
		for there != 0 {
			here, there, side = there, here&b.blockedBy(there), 1-side
			moves += br.moves
		}
		if !br.exit[side] {
			moves += br.moves
		}
	}
	return moves
}

func (b *bound) blockedBy(keys level.Letters) level.Letters {
	return b.after[0][keys&127] | b.after[1][keys>>7&127] | b.after[2][keys>>14&127] | b.after[3][keys>>21&127]
}

// newTourBound bounds the moves other than those over counted bridges. It returns nil if time runs out.
func (c *stopGraph) newTourBound(f *grid.Forest, counted []bool) *tourbound.Bound {
	distance := make([]int32, len(f.Nodes))
	measure := func(isSource func(cell int32) bool, extra int32) []int32 {
		c.spread(f, counted, isSource, distance)
		byStop := make([]int32, len(c.stops))
		for i, s := range c.stops {
			byStop[i] = distance[f.Number[s.cell]] + extra
		}
		return byStop
	}
	p := tourbound.Problem{Landmarks: smallset.Set(c.required), ToEnd: measure(c.nextToExit, 1)}
	for _, s := range c.stops {
		p.At = append(p.At, smallset.Set(s.keys))
	}
	for l := range p.Landmarks.All() {
		if !c.meter.Work(len(f.Nodes)) {
			return nil
		}
		p.Before[l] = smallset.Set(c.before[l])
		p.To[l] = measure(func(cell int32) bool { return c.stopAt[cell] != 0 && p.At[c.stopAt[cell]-1].Has(l) }, 0)
	}
	return tourbound.New(c.meter, p)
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
