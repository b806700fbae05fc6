package pushes

import (
	"iter"
	"math/bits"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/crates"
)

// far is more pushes than any crate needs. A sum of them still fits an int32.
const far = 1 << 14

// board is what never changes in play. Its tables are by cell, and directions count as in [level.Directions].
type board struct {
	grid.Layout
	level     *level.Level
	offsets   [4]grid.Index
	rules     []*rule.Rule
	portals   []grid.Index // the end of the one that starts here, or grid.None
	stairs    []grid.Index // likewise
	stairEnds []grid.Index
	steps     []uint8      // a bit for each direction in which a crate might move
	drawn     []grid.Index // the crates

	slots   []int32      // the bit of each cell to which a crate might come, or -1
	cellOf  []grid.Index // by bit
	asDrawn position

	goals             []goal // the targets first
	targets           int
	groups            []group
	live              []bool // a crate here might come to a goal
	hasExit, hasReset bool
	hasJumps          bool    // portals or stairs
	toExit            []int32 // steps, with only walls in the way
	chamberOf         []int32 // the parts between doorways, which have 0
	roomOf            []*room // or nil
}

// goal is a place where a crate is of use.
type goal struct {
	at     grid.Index
	pushes []int32 // the fewest that bring a crate here from each slot, or far
}

func newBoard(m *budget.Meter, l *level.Level) *board {
	b := &board{Layout: grid.NewLayout(l.Rows(), l.Cols()), level: l, hasExit: l.HasExit()}
	b.offsets, b.drawn = b.Moves(), b.Indexes(l.Marks(level.Crate))
	b.stairEnds = b.Indexes(l.Marks(level.Stairs))
	b.hasReset = l.Has(func(r *rule.Rule) bool { return r.Resets })
	b.hasJumps = len(l.Marks(level.Portal))+len(l.Marks(level.Stairs)) > 0
	b.rules, b.steps = slices.Repeat([]*rule.Rule{level.Wall.Rule()}, b.Size()), make([]uint8, b.Size())
	b.portals, b.stairs = make([]grid.Index, b.Size()), make([]grid.Index, b.Size())
	for c := range l.Bounds().Cells() {
		at := b.Index(c)
		b.rules[at] = l.RuleAt(c)
		if end, ok := l.PortalEnd(c); ok {
			b.portals[at] = b.Index(end)
		}
		if end, ok := l.OtherEnd(c); ok {
			b.stairs[at] = b.Index(end)
		}
		for d, way := range level.Directions() {
			if crates.MayMove(l, c, way) {
				b.steps[at] |= 1 << d
			}
		}
	}

	b.slots = slices.Repeat([]int32{-1}, b.Size())
	for at, n := range b.spread(b.mayMove, b.drawn...) {
		if n < far {
			b.slots[at], b.cellOf = int32(len(b.cellOf)), append(b.cellOf, grid.Index(at))
		}
	}
	b.asDrawn = b.newPosition()
	for _, at := range b.drawn {
		b.asDrawn.flip(b.slots[at])
	}
	b.live = make([]bool, b.Size())
	for i, isLive := range crates.Live(l) {
		b.live[b.Index(level.Cell{Row: i / l.Cols(), Col: i % l.Cols()})] = isLive
	}
	targets := l.Where(func(r *rule.Rule) bool { return r.Target })
	others := l.Where(func(r *rule.Rule) bool { return crates.IsGoal(r) && !r.Target })
	b.goals, b.targets = b.goalsAt(m, b.Indexes(slices.Concat(targets, others)), b.mayHaveMoved), len(targets)
	b.toExit = b.spread(func(at grid.Index, d int) bool { return !b.rules[at+b.offsets[d]].Wall }, b.Indexes(l.Exits())...)
	b.findRooms()
	if b.chamberOf = crates.Chambers(m, l); m.Err() == nil {
		b.groups = b.findGroups()
	}
	return b
}

func (b *board) mayMove(at grid.Index, d int) bool { return b.steps[at]>>d&1 != 0 }

// mayHaveMoved reports whether a crate might have come from the neighbour in a direction.
func (b *board) mayHaveMoved(at grid.Index, d int) bool { return b.mayMove(at+b.offsets[d], d^1) }

// spread returns the fewest steps from some cells to each, or far. A step onto ice or a conveyor is free, so
// that backwards they count moves, or pushes, from below.
func (b *board) spread(mayStep func(at grid.Index, d int) bool, from ...grid.Index) []int32 {
	steps, queue := slices.Repeat([]int32{far}, b.Size()), slices.Clone(from)
	for _, at := range from {
		steps[at] = 0
	}
	for i := 0; i < len(queue); i++ {
		for d, offset := range b.offsets {
			at, n := queue[i], steps[queue[i]]
			if !b.rules[at+offset].Forces() {
				n = min(n+1, far-1)
			}
			if n < steps[at+offset] && mayStep(at, d) {
				steps[at+offset], queue = n, append(queue, at+offset)
			}
		}
	}
	return steps
}

func (b *board) goalsAt(m *budget.Meter, cells []grid.Index, mayStep func(at grid.Index, d int) bool) (goals []goal) {
	for _, at := range cells {
		g := goal{at, budget.Make[int32](m, len(b.cellOf))}
		if !m.Work(b.Size()) {
			break
		}
		steps := b.spread(mayStep, at)
		for slot, from := range b.cellOf {
			g.pushes[slot] = steps[from]
		}
		goals = append(goals, g)
	}
	return goals
}

// isBare reports whether walking onto a cell, and off it, can always be done and undone.
func (b *board) isBare(at grid.Index, r *rule.Rule) bool {
	return b.portals[at] == grid.None && r.Only(rule.Starts, rule.Target, rule.Presses)
}

// position is all of a state but the player's cell: the number of its world, then a bit for each slot with a crate.
type position []uint64

func (b *board) newPosition() position { return make(position, 1+(len(b.cellOf)+63)/64) }

func (p position) has(slot int32) bool { return slot >= 0 && p[1+slot>>6]>>(slot&63)&1 != 0 }

func (p position) flip(slot int32) { p[1+slot>>6] ^= 1 << (slot & 63) }

// count returns the number of crates that p shares with a set of slots.
func (p position) count(set position) (n int) {
	for i, word := range p {
		n += bits.OnesCount64(word & set[i])
	}
	return n
}

func (p position) slots() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range p[1:] {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
