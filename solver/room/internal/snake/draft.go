package snake

import (
	"context"
	"math/rand/v2"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/room/internal/board"
)

// draft is a snake being worked on. Since a snake never touches itself, its open cells alone give its order.
type draft struct {
	*instance
	ctx    context.Context
	meter  *budget.Meter
	random *rand.Rand
	open   []bool
	prizes []bool // by index: worth more than other cells; usually nil
	tree   searchTree
	stack  []frontierCell
}

func newDraft(ctx context.Context, t *instance, seed uint64) *draft {
	return &draft{
		instance: t, ctx: ctx, meter: budget.New(ctx, budget.Unlimited), random: rand.New(rand.NewPCG(seed, 0)),
		open: make([]bool, len(t.Kinds)), tree: newSearchTree(t.Board),
	}
}

// show makes path the only open cells.
func (c *draft) show(path []grid.Index) {
	clear(c.open)
	paint(c.open, path, true)
}

func (c *draft) randomCell() level.Cell {
	return c.extent.Min.Add(level.Cell{Row: c.random.IntN(c.extent.Rows()), Col: c.random.IntN(c.extent.Cols())})
}

// searchTree is a search tree in which each cell belongs to the first neighbour that was expanded.
// Every branch of such a tree is a snake, in whatever order the cells are expanded: a cell that touched an
// earlier one of its branch would have been claimed by that one.
type searchTree struct {
	steps   [4]grid.Index
	by      []uint8 // by index: 0 if unclaimed, else 1 + the direction in which it was entered
	claimed []grid.Index
}

func newSearchTree(b *board.Board) searchTree {
	return searchTree{steps: b.Steps(), by: make([]uint8, len(b.Kinds))}
}

// restart empties the tree, but for its root.
func (c *searchTree) restart(root grid.Index) {
	for _, s := range c.claimed {
		c.by[s] = 0
	}
	c.claimed = c.claimed[:0]
	c.claim(root, 0)
}

func (c *searchTree) claim(s grid.Index, direction int) {
	c.by[s] = uint8(direction + 1)
	c.claimed = append(c.claimed, s)
}

// branch returns the cells after the root, up to and including tip.
func (c *searchTree) branch(tip grid.Index) []grid.Index {
	var cells []grid.Index
	for ; tip != c.claimed[0]; tip -= c.steps[c.by[tip]-1] {
		cells = append(cells, tip)
	}
	slices.Reverse(cells)
	return cells
}

// gap returns the moves between two spots on an empty board.
func (t *instance) gap(a, b grid.Index) int32 {
	return abs(a/t.Stride-b/t.Stride) + abs(a%t.Stride-b%t.Stride)
}

func abs(n int32) int32 { return max(n, -n) }
