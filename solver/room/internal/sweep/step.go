// One step of broken-profile (plug) dynamic programming.

package sweep

import (
	"context"
	"math/bits"

	"mazewright/internal/budget"
)

// state is a frontier, and the least waste with which it can be reached.
type state struct {
	open   uint64 // by column: the last settled cell is open
	plugs  uint64 // by column: the snake goes on downwards; and rightPlug
	links  links
	parent uint32 // the state at the end of the row before
	waste  uint16
	bound  uint16 // the waste, plus the heuristic
}

// rightPlug is set when the snake goes on from the last settled cell to the next.
const rightPlug = 1 << MaxCols

// step is the settling of one cell, for all states of a layer.
//
// A layer is sorted by its frontier symbols, with the newest column most significant. States that differ
// only in the column being settled are thus neighbours, and only such a group can have equal children.
// Listing the children by their new symbol sorts the next layer, so no large hash table is ever needed.
type step struct {
	col     uint
	site    site
	moves   [symbols][symbols]moves // by the symbols above and to the left
	limit   int32                   // the most waste worth keeping
	mayStop bool                    // no required cell lies ahead
	salt    uint64                  // breaks ties

	plugEntry int    // what a plug to the right adds to an entry; 0 if it leaves the strip
	strip     *strip // holds the cell
	table     *table
	others    []stripTable
}

type stripTable struct {
	strip *strip
	table *table
}

// worker expands a share of a layer.
type worker struct {
	children [symbols][]state
	slots    []uint32 // finds equal children within a group
	finished []state
	lost     int32 // the least bound of a child that did not fit in a word
	least    int32 // no child has a lower bound
	ranking
	_ [64]byte // keeps workers off each other's cache lines
}

func (w *worker) expand(ctx context.Context, st *step, layer []state) {
	for s := range w.children {
		w.children[s] = w.children[s][:0]
	}
	w.finished, w.lost, w.least = w.finished[:0], infinite, infinite
	meter := budget.New(ctx, budget.Unlimited)
	for n := 0; len(layer) > 0 && meter.Work(n); layer = layer[n:] {
		n = st.groupSize(layer)
		w.expandGroup(st, layer[:n])
	}
}

// groupSize counts the leading states that agree outside the column being settled.
func (st *step) groupSize(layer []state) int {
	rest := ^(uint64(1)<<(st.col&63) | rightPlug)
	open, plugs := layer[0].open, layer[0].plugs
	n := 1
	for n < len(layer) && ((layer[n].open^open)|(layer[n].plugs^plugs))&rest == 0 {
		n++
	}
	return n
}

func (w *worker) expandGroup(st *step, group []state) {
	col := st.col & 63
	bit := uint64(1) << col
	open, plugs := group[0].open&^bit, group[0].plugs&^(bit|rightPlug)
	position := uint(st.site.portsAhead) + uint(bits.OnesCount64(plugs&(bit-1)))
	leftOpen, leftDown := symbol(open<<1>>col&1), plugs<<1>>col&1 == 1

	others := costToGo{0, infinite, infinite}
	for _, o := range st.others {
		others = others.plus(o.strip.costToGo(o.table, o.strip.pattern(open, plugs)))
	}
	pattern := st.strip.pattern(open, plugs)
	digit := st.strip.pattern(bit, 0)

	var starts [symbols]int
	for s := range starts {
		starts[s] = len(w.children[s])
	}
	for i := range group {
		parent := &group[i]
		up := symbol(parent.open>>col&1 + parent.plugs>>col&1)
		endsLeft := int(st.site.endsOwed) - parent.links.singles()
		for _, m := range st.moves[up][leftOpen+symbol(parent.plugs>>MaxCols)].all() {
			ends := endsLeft - int(m.freeEnd)
			if ends < 0 {
				continue
			}
			entry := pattern + int(m.down)*digit + int(m.right)*st.plugEntry
			future := st.strip.lookup(st.table, entry, 0) + others[ends]
			for here := 1; here <= ends; here++ {
				future = min(future, st.strip.lookup(st.table, entry, here)+others[ends-here])
			}
			waste := parent.waste + uint16(m.waste)
			bound := int32(waste) + future
			if bound > st.limit {
				continue
			}
			w.least = min(w.least, bound)
			child := state{
				open:   open | uint64(m.down+1)>>1<<col,
				plugs:  plugs | uint64(m.down)>>1<<col | uint64(m.right)<<MaxCols,
				parent: parent.parent, waste: waste, bound: uint16(bound),
			}
			var result moveResult
			child.links, result = parent.links.after(m, position)
			switch {
			case result == growing:
				// Two plugs that go down side by side will join, so they must not belong to one piece.
				if m.down != plug || !leftDown || child.links>>(2*(position-1)&63)&15 != opening|closing<<2 {
					w.children[m.down] = append(w.children[m.down], child)
				}
			case result == finished && child.links == 0 && st.mayStop:
				w.finished = append(w.finished, child)
			case result == overflowed:
				w.lost = min(w.lost, bound)
			}
		}
	}
	if len(group) > 1 {
		for s, start := range starts {
			if len(w.children[s]) > start+1 {
				w.children[s] = w.children[s][:start+w.merge(w.children[s][start:], st.salt)]
			}
		}
	}
}

// merge moves the best of each set of equal children to the front, and returns how many those are.
func (w *worker) merge(children []state, salt uint64) int {
	const fewEnoughToScan = 8
	kept := 0
	if len(children) <= fewEnoughToScan {
		for i := range children {
			twin := 0
			for twin < kept && !children[twin].sameFuture(&children[i]) {
				twin++
			}
			kept = absorb(children, twin, i, kept, salt)
		}
		return kept
	}
	size := bits.Len(uint(len(children))) + 1
	w.slots = resized(w.slots, 1<<size)
	clear(w.slots)
	for i := range children {
		slot := (uint64(children[i].links) ^ children[i].plugs) * golden >> (64 - size)
		for w.slots[slot] != 0 && !children[w.slots[slot]-1].sameFuture(&children[i]) {
			slot = (slot + 1) & (1<<size - 1)
		}
		if w.slots[slot] == 0 {
			w.slots[slot] = uint32(kept + 1)
		}
		kept = absorb(children, int(w.slots[slot]-1), i, kept, salt)
	}
	return kept
}

// absorb lets child i take the place twin, if that is new or holds a worse state. It returns the new count.
func absorb(children []state, twin, i, kept int, salt uint64) int {
	old, child := &children[twin], &children[i]
	if twin == kept {
		*old = *child
		return kept + 1
	}
	if child.waste < old.waste || child.waste == old.waste && (uint64(child.parent)+uint64(child.links)+salt)*golden>>63 == 1 {
		*old = *child
	}
	return kept
}

// sameFuture compares two children of one group that have the same new symbol.
func (s *state) sameFuture(t *state) bool { return s.links == t.links && s.plugs == t.plugs }

// golden is 2⁶⁴ divided by the golden ratio. Multiplying by it mixes a word into its high bits.
const golden = 0x9e37_79b9_7f4a_7c15
