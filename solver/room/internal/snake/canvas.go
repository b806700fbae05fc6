package snake

import (
	"context"
	"math/rand/v2"
	"slices"

	"mazewright/level"
	"mazewright/solver/room/internal/board"
)

// canvas is a snake being worked on. Since a snake never touches itself, its open cells alone give its order.
type canvas struct {
	*task
	poller
	random *rand.Rand
	open   []bool
	prizes []bool // by spot: worth more than other cells; usually nil
	claims claims
	stack  []frontierCell
}

func newCanvas(ctx context.Context, t *task, seed uint64) *canvas {
	return &canvas{
		task: t, poller: poller{ctx: ctx}, random: rand.New(rand.NewPCG(seed, 0)),
		open: make([]bool, len(t.Kinds)), claims: newClaims(t.Board),
	}
}

// show makes path the only open cells.
func (c *canvas) show(path []board.Spot) {
	clear(c.open)
	paint(c.open, path, true)
}

func (c *canvas) randomCell() level.Cell {
	return c.extent.Min.Add(level.Cell{Row: c.random.IntN(c.extent.Rows()), Col: c.random.IntN(c.extent.Cols())})
}

// claims is a search tree in which each cell belongs to the first neighbour that was expanded.
// Every branch of such a tree is a snake, in whatever order the cells are expanded: a cell that touched an
// earlier one of its branch would have been claimed by that one.
type claims struct {
	steps   [4]board.Spot
	by      []uint8 // by spot: 0 if unclaimed, else 1 + the direction in which it was entered
	claimed []board.Spot
}

func newClaims(b *board.Board) claims {
	return claims{steps: b.Steps(), by: make([]uint8, len(b.Kinds))}
}

// restart empties the tree, but for its root.
func (c *claims) restart(root board.Spot) {
	for _, s := range c.claimed {
		c.by[s] = 0
	}
	c.claimed = c.claimed[:0]
	c.claim(root, 0)
}

func (c *claims) claim(s board.Spot, direction int) {
	c.by[s] = uint8(direction + 1)
	c.claimed = append(c.claimed, s)
}

// branch returns the cells after the root, up to and including tip.
func (c *claims) branch(tip board.Spot) []board.Spot {
	var cells []board.Spot
	for ; tip != c.claimed[0]; tip -= c.steps[c.by[tip]-1] {
		cells = append(cells, tip)
	}
	slices.Reverse(cells)
	return cells
}

// gap returns the moves between two spots on an empty board.
func (t *task) gap(a, b board.Spot) int32 {
	return abs(a/t.Stride-b/t.Stride) + abs(a%t.Stride-b%t.Stride)
}

func abs(n int32) int32 { return max(n, -n) }
