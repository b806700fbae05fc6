// Breadth-first search, and connected components by repeated search.

package grid

import (
	"slices"
	"sort"

	"mazewright/internal/budget"
)

// Unreached is the distance of a cell that a search did not reach.
const Unreached = -1

// Passable reports whether a search may step between two neighbours. It must refuse the margin.
type Passable func(from, to Index) bool

// BFS is a breadth-first search that can be run again and again, each time at a cost that depends
// only on what it reaches. It holds 4 bytes a cell, and 4 more for each that it reaches.
type BFS struct {
	moves   [4]Index
	meter   *budget.Meter
	depth   []int32 // by index: 0 if unreached, or else 1 + the distance
	reached []Index
	open    Passable
}

// NewBFS returns a search that ends early once meter has stopped.
func NewBFS(g Layout, meter *budget.Meter) *BFS {
	return &BFS{moves: g.Moves(), meter: meter, depth: make([]int32, g.Size())}
}

// Flood reaches all that it can from the sources, and returns it as [BFS.Reached] does.
func (b *BFS) Flood(open Passable, sources ...Index) []Index {
	b.Find(open, nil, sources...)
	return b.reached
}

// Find returns the goal that is nearest to the sources, or [None].
func (b *BFS) Find(open Passable, goal func(Index) bool, sources ...Index) Index {
	for _, at := range b.reached {
		b.depth[at] = 0
	}
	b.open, b.reached = open, b.reached[:0]
	for _, at := range sources {
		if b.depth[at] == 0 {
			b.depth[at], b.reached = 1, append(b.reached, at)
		}
	}
	depth := b.depth
	for i := 0; i < len(b.reached) && b.meter.Work(1); i++ {
		at := b.reached[i]
		if goal != nil && goal(at) {
			return at
		}
		for _, move := range &b.moves {
			if next := at + move; depth[next] == 0 && open(at, next) {
				depth[next], b.reached = depth[at]+1, append(b.reached, next)
			}
		}
	}
	return None
}

// Reached returns the cells of the last search, nearest first. The next search overwrites them.
func (b *BFS) Reached() []Index { return b.reached }

// Distance returns the steps from the last search's sources, or [Unreached].
func (b *BFS) Distance(at Index) int { return int(b.depth[at]) - 1 }

// PathTo returns a shortest path from a source to a cell that was reached, both included. It is the one by which
// the search first came there, so it prefers moves in the order of [Layout.Moves].
func (b *BFS) PathTo(at Index) []Index {
	path := make([]Index, b.depth[at])
	for i := len(path) - 1; i > 0; i-- {
		path[i] = at
		first := sort.Search(len(b.reached), func(j int) bool { return b.depth[b.reached[j]] >= int32(i) })
		nearer := b.reached[first:]
		at = nearer[slices.IndexFunc(nearer, func(from Index) bool { return slices.Contains(b.moves[:], at-from) && b.open(from, at) })]
	}
	path[0] = at
	return path
}

// Components labels the connected parts of the open cells from 1, in reading order, and returns the
// labels by index and their count. The margin must not be open. It takes linear time.
func Components(g Layout, meter *budget.Meter, open func(Index) bool) (labels []int32, count int32) {
	labels = make([]int32, g.Size())
	moves := g.Moves()
	var stack []Index
	for seed := range Index(len(labels)) {
		if labels[seed] != 0 || !open(seed) {
			continue
		}
		count++
		labels[seed], stack = count, append(stack[:0], seed)
		for len(stack) > 0 && meter.Work(1) {
			at := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, move := range &moves {
				if next := at + move; labels[next] == 0 && open(next) {
					labels[next], stack = count, append(stack, next)
				}
			}
		}
	}
	return labels, count
}
