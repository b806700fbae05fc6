// Bounds and conflicts from the block-cut tree (biconnected components).

package snake

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
)

// A block is a largest set of cells that no single cell parts. Blocks meet at such single cells and form
// a tree, and a snake, which cannot pass a cell twice, runs along one chain of that tree.

// branch sums up what hangs from a cell in the tree of blocks.
type branch struct {
	moves    int32      // no route from the cell into the branch is longer
	required grid.Index // one of the required cells in it, or 0
	holdsEnd bool
}

// blockSearch sums up the tree of blocks, from the leaves to the root.
type blockSearch struct {
	*instance
	meter    *budget.Meter
	forest   *grid.Forest
	below    []branch     // by node, counted from the root
	longest  int32        // moves, over all chains of the component
	deadEnds []grid.Index // required cells in branches that hold no End; each takes up a free end
}

// splitIntoBlocks sets the bound and the seed, and blocks the cells that lie off every chain that a snake could take.
func (t *instance) splitIntoBlocks(meter *budget.Meter) *Conflict {
	s := &blockSearch{instance: t, meter: meter, forest: grid.NewForest(t.Layout, t.Rows*t.Cols)}
	if len(t.required) > 0 {
		return s.fromRequired()
	}
	t.bound = 0
	for root := range grid.Index(len(t.Kinds)) {
		if t.Kinds[root] == board.Blocked || s.forest.Number[root] != 0 {
			continue
		}
		if !s.explore(root) {
			return nil
		}
		if cells := int(s.longest) + 1; cells > t.bound {
			t.bound, t.seed = cells, root
		}
	}
	if t.bound < 2 {
		return &Conflict{Cause: NoRoom}
	}
	return nil
}

func (s *blockSearch) fromRequired() *Conflict {
	s.seed = s.required[0]
	if len(s.ends) > 0 {
		s.seed = s.ends[0]
	}
	if !s.explore(s.seed) {
		return nil
	}
	parted := []grid.Index{s.seed}
	for _, spot := range s.required {
		if s.forest.Number[spot] == 0 {
			parted = append(parted, spot)
		}
	}
	s.bound = int(s.longest) + 1
	if len(s.ends) > 0 {
		s.bound = int(s.below[0].moves) + 1
	}
	switch {
	case len(parted) > 1:
		return &Conflict{Parted, parted}
	case len(s.deadEnds) > s.freeEnds():
		slices.Sort(s.deadEnds)
		return &Conflict{DeadEnd, s.deadEnds}
	case s.bound < 2:
		return &Conflict{NoRoom, s.required}
	}
	for spot, number := range s.forest.Number {
		if number == 0 {
			s.Kinds[spot] = board.Blocked
		}
	}
	return nil
}

// explore closes the blocks of root's component. It reports false if it was stopped.
func (s *blockSearch) explore(root grid.Index) bool {
	first := int32(len(s.forest.Nodes))
	s.forest.Grow(root, func(at grid.Index) bool { return s.Kinds[at] != board.Blocked && s.meter.Work(1) })
	nodes := s.forest.Nodes[first:]
	s.below, s.longest = make([]branch, len(nodes)), 0
	waiting := make([]int32, 0, len(nodes)) // nodes that are in no block yet, in falling order
	for n := int32(len(nodes)) - 1; n > 0 && s.meter.Work(1); n-- {
		waiting = append(waiting, n)
		if node := nodes[n]; node.Low >= node.Parent {
			outside := len(waiting)
			for outside > 0 && first+waiting[outside-1] < node.End {
				outside--
			}
			s.closeBlock(&s.below[node.Parent-first], nodes, waiting[outside:])
			waiting = waiting[:outside]
		}
	}
	return s.meter.Err() == nil
}

// closeBlock hangs a block from the cell at its top, which is not among the members.
func (s *blockSearch) closeBlock(top *branch, nodes []grid.Node, members []int32) {
	// A block with a loop cannot be all open.
	across := int32(max(len(members)-1, 1))
	var deepest, second int32
	var own, beneath grid.Index
	holdsEnd := false
	for _, n := range members {
		cell, below := nodes[n].Cell, s.below[n]
		deepest, second = max(deepest, below.moves), max(second, min(deepest, below.moves))
		holdsEnd = holdsEnd || below.holdsEnd || s.Kinds[cell] == board.End
		beneath = max(beneath, below.required)
		if s.Kinds[cell].Required() {
			own = max(own, cell)
		}
	}
	if own != 0 && beneath == 0 && !holdsEnd {
		s.deadEnds = append(s.deadEnds, own)
	}
	top.required = max(top.required, own, beneath)
	top.holdsEnd = top.holdsEnd || holdsEnd
	if !holdsEnd && s.freeEnds() == 0 {
		for _, n := range members {
			s.Kinds[nodes[n].Cell] = board.Blocked
		}
		return
	}
	s.longest = max(s.longest, across+deepest+max(second, top.moves))
	top.moves = max(top.moves, across+deepest)
}
