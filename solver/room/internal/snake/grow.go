// Greedy growth by local detours.

package snake

import (
	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
)

// A snake grows by pushes: one of its cells becomes wall, and it goes round the far side of that cell.
// Pushing a corner again and again drives a finger along a diagonal: two staircases with a line of wall
// between them. Fingers on every sixth diagonal fill open space at two cells in three, which is the limit.
const fingerPitch = 6

// lattice is a choice of the diagonals along which fingers are driven first.
type lattice struct {
	slope grid.Index // 1 or -1
	phase grid.Index
}

func (c *draft) randomLattice() lattice {
	return lattice{slope: 2*c.random.Int32N(2) - 1, phase: c.random.Int32N(fingerPitch)}
}

// grower pushes cells until none gives way.
type grower struct {
	*draft
	lattice
	anchors     [2]grid.Index // stay open
	first, rest []grid.Index  // cells to push: those on the lattice, and the others
}

// grow lengthens the snake from the given cells of it, in time linear in the space that it fills.
// The anchors, the ends and the required cells stay. It reports whether anything changed.
func (c *draft) grow(cells []grid.Index, l lattice, anchor1, anchor2 grid.Index) (grown bool) {
	g := grower{draft: c, lattice: l, anchors: [2]grid.Index{anchor1, anchor2}}
	g.enqueue(cells)
	for len(g.first)+len(g.rest) > 0 && c.meter.Work(1) {
		queue := &g.first
		if len(g.first) == 0 {
			queue = &g.rest
		}
		grown = g.push(pop(queue), true) || grown
	}
	return grown
}

func (g *grower) enqueue(cells []grid.Index) {
	for _, s := range cells {
		if (s/g.Stride+g.slope*(s%g.Stride)+g.phase)%fingerPitch == 0 {
			g.first = append(g.first, s)
		} else {
			g.rest = append(g.rest, s)
		}
	}
}

func (g *grower) movable(s grid.Index) bool {
	return g.Kinds[s] == board.Free && s != g.anchors[0] && s != g.anchors[1]
}

// push reports whether pushing p made the snake longer. With mayIdle, the first of two pushes may gain nothing.
func (g *grower) push(p grid.Index, mayIdle bool) bool {
	if !g.open[p] || !g.movable(p) {
		return false
	}
	first := g.Next(g.open, 0, p)
	second := g.Next(g.open, first, p)
	if second == 0 {
		return false
	}
	a, b := first-p, second-p
	if a != -b {
		return g.divert(p, first, second, []grid.Index{p + a - b, p - b, p - a - b, p - a, p + b - a}, mayIdle)
	}
	side := g.Stride + 1 - abs(a)
	return g.divert(p, first, second, []grid.Index{first + side, p + side, second + side}, false) ||
		g.divert(p, first, second, []grid.Index{first - side, p - side, second - side}, false)
}

// divert leads the snake from a to b along the arc instead of through p, if that is sound and longer.
func (g *grower) divert(p, a, b grid.Index, arc []grid.Index, mayIdle bool) bool {
	tip := arc[len(arc)/2]
	if g.open[tip] || g.Kinds[tip] == board.Blocked {
		return false
	}
	// If the snake already comes by way of the arc's first cell, it has no more need of a; and so for b.
	cut := append(make([]grid.Index, 0, 3), p)
	if g.open[arc[0]] {
		cut, arc = append(cut, a), arc[1:]
	}
	if g.open[arc[len(arc)-1]] {
		cut, arc = append(cut, b), arc[:len(arc)-1]
	}
	idle := len(arc) == len(cut)
	if len(arc) < len(cut) || idle && !mayIdle {
		return false
	}
	for _, s := range cut {
		if !g.movable(s) {
			return false
		}
	}
	paint(g.open, cut, false)
	if g.isClear(arc) {
		paint(g.open, arc, true)
		if !idle || g.push(tip, false) {
			g.enqueue(arc)
			return true
		}
		paint(g.open, arc, false)
	}
	paint(g.open, cut, true)
	return false
}

// isClear reports whether the arc may be opened: it touches the snake once at each end, and nowhere else.
func (g *grower) isClear(arc []grid.Index) bool {
	for i, s := range arc {
		touches := 0
		if i == 0 || i == len(arc)-1 {
			touches = 1
		}
		if g.Kinds[s] == board.Blocked || g.open[s] || g.Degree(g.open, s) != touches {
			return false
		}
	}
	return true
}
