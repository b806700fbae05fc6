package snake

import (
	"context"

	"mazewright/solver/room/internal/board"
)

// A block is a largest set of cells that no single cell parts. Blocks meet at such single cells and form
// a tree, and a snake, which cannot pass a cell twice, runs along one chain of that tree.

// branch sums up what hangs from a cell in the tree of blocks.
type branch struct {
	moves    int32      // no route from the cell into the branch is longer
	required board.Spot // one of the required cells in it, or 0
	holdsEnd bool
}

// visit is a cell that the depth-first search has met, but not yet put in a block.
type visit struct {
	spot      board.Spot
	parent    int32 // its place in the stack
	low       int32 // the earliest place that its descendants touch
	direction uint8 // the next to try
	below     branch
}

// blockSearch is Tarjan's search for blocks, without recursion.
type blockSearch struct {
	*task
	poller
	place    []int32 // by spot: 0 if not met, else 1 + its place in the stack while it is there
	stack    []visit
	longest  int32        // moves, over all chains of the component
	deadEnds []board.Spot // required cells in branches that hold no End; each takes up a free end
}

// splitIntoBlocks sets the bound and the seed, and blocks the cells that lie off every chain that a snake could take.
func (t *task) splitIntoBlocks(ctx context.Context) *Conflict {
	s := &blockSearch{task: t, poller: poller{ctx: ctx}, place: make([]int32, len(t.Kinds))}
	s.stack = make([]visit, 0, t.Rows*t.Cols)
	if len(t.required) > 0 {
		return s.fromRequired()
	}
	t.bound = 0
	for root := range board.Spot(len(t.Kinds)) {
		if t.Kinds[root] == board.Blocked || s.place[root] != 0 {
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
	parted := []board.Spot{s.seed}
	for _, spot := range s.required {
		if s.place[spot] == 0 {
			parted = append(parted, spot)
		}
	}
	s.bound = int(s.longest) + 1
	if len(s.ends) > 0 {
		s.bound = int(s.stack[0].below.moves) + 1
	}
	switch {
	case len(parted) > 1:
		return &Conflict{Parted, parted}
	case len(s.deadEnds) > s.freeEnds():
		return &Conflict{DeadEnd, s.deadEnds}
	case s.bound < 2:
		return &Conflict{NoRoom, s.required}
	}
	for spot, place := range s.place {
		if place == 0 {
			s.Kinds[spot] = board.Blocked
		}
	}
	return nil
}

// explore searches the component of root, which it leaves alone on the stack. It reports false if it was stopped.
func (s *blockSearch) explore(root board.Spot) bool {
	steps := s.Steps()
	s.stack, s.place[root], s.longest = append(s.stack[:0], visit{spot: root}), 1, 0
	for at := int32(0); !s.stopped(); {
		v := &s.stack[at]
		next := board.Spot(0)
		for ; v.direction < 4 && next == 0; v.direction++ {
			n := v.spot + steps[v.direction]
			switch {
			case s.Kinds[n] == board.Blocked:
			case s.place[n] == 0:
				next = n
			default:
				// A cell that has left the stack lay above this one, so it cannot lower the mark.
				v.low = min(v.low, s.place[n]-1)
			}
		}
		switch parent := v.parent; {
		case next != 0:
			place := int32(len(s.stack))
			s.stack, s.place[next] = append(s.stack, visit{spot: next, parent: at, low: at}), place+1
			at = place
		case at == 0:
			return true
		case v.low >= parent:
			s.closeBlock(&s.stack[parent].below, s.stack[at:])
			s.stack, at = s.stack[:at], parent
		default:
			s.stack[parent].low, at = min(s.stack[parent].low, v.low), parent
		}
	}
	return false
}

// closeBlock hangs a block from the cell at its top, which is not among the members.
func (s *blockSearch) closeBlock(top *branch, members []visit) {
	// A block with a loop cannot be all open.
	across := int32(max(len(members)-1, 1))
	var deepest, second int32
	var own, beneath board.Spot
	holdsEnd := false
	for i := range members {
		m := &members[i]
		deepest, second = max(deepest, m.below.moves), max(second, min(deepest, m.below.moves))
		holdsEnd = holdsEnd || m.below.holdsEnd || s.Kinds[m.spot] == board.End
		beneath = max(beneath, m.below.required)
		if s.Kinds[m.spot].Required() {
			own = m.spot
		}
	}
	if own != 0 && beneath == 0 && !holdsEnd {
		s.deadEnds = append(s.deadEnds, own)
	}
	top.required = max(top.required, own, beneath)
	top.holdsEnd = top.holdsEnd || holdsEnd
	if !holdsEnd && s.freeEnds() == 0 {
		for i := range members {
			s.Kinds[members[i].spot] = board.Blocked
		}
		return
	}
	s.longest = max(s.longest, across+deepest+max(second, top.moves))
	top.moves = max(top.moves, across+deepest)
}
