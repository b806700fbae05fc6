// The annealing move: part of a snake is replaced by a branch of a search tree.

package snake

import (
	"math"
	"slices"

	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
)

// searchOrder is the order in which a walk expands cells.
type searchOrder uint8

const (
	breadthFirst     searchOrder = iota // a short route, which leaves the open space for growing into
	farthestFirst                       // depth first, far from the target or else near to its origin: it leaves little behind
	randomDepthFirst                    // depth first and at random
	searchOrders
)

type frontierCell struct {
	spot  grid.Index
	depth int32
}

// walk finds cells that lead from one open cell to another without touching any other.
// With a target of 0 it leads to the deepest cell that it meets, and never fails.
func (c *draft) walk(from, target grid.Index, g searchOrder) (between []grid.Index, ok bool) {
	c.open[from], c.open[target] = false, false
	defer func() { c.open[from], c.open[target] = true, target != 0 }()

	c.tree.restart(from)
	deepest := frontierCell{spot: from}
	c.stack = append(c.stack[:0], deepest)
	for head := 0; head < len(c.stack) && c.meter.Work(1); {
		var at frontierCell
		if g == breadthFirst {
			at = c.stack[head]
			head++
		} else {
			at = pop(&c.stack)
		}
		if at.depth > deepest.depth {
			deepest = at
		}
		fresh := len(c.stack)
		for direction, step := range c.tree.steps {
			n := at.spot + step
			if n == target {
				return c.tree.branch(at.spot), true
			}
			if c.tree.by[n] == 0 && c.Kinds[n] == board.Free && !c.open[n] && c.Degree(c.open, n) == 0 {
				c.tree.claim(n, direction)
				c.stack = append(c.stack, frontierCell{n, at.depth + 1})
			}
		}
		if g != breadthFirst && len(c.stack) > fresh+1 {
			c.orderChoices(c.stack[fresh:], from, target, g)
		}
	}
	return c.tree.branch(deepest.spot), target == 0
}

// orderChoices puts the cell to try first at the end.
func (c *draft) orderChoices(choices []frontierCell, from, target grid.Index, g searchOrder) {
	last := len(choices) - 1
	pick := c.random.IntN(len(choices))
	choices[pick], choices[last] = choices[last], choices[pick]
	if g != farthestFirst {
		return
	}
	slices.SortStableFunc(choices, func(a, b frontierCell) int {
		if target == 0 {
			return int(c.gap(b.spot, from) - c.gap(a.spot, from))
		}
		return int(c.gap(a.spot, target) - c.gap(b.spot, target))
	})
}

// stretch leads each free end of the path, which is open, as far on as it can go.
func (c *draft) stretch(path []grid.Index, g searchOrder) []grid.Index {
	for range 2 {
		if tip := path[len(path)-1]; c.Kinds[tip] != board.End || len(path) == 1 {
			tail, _ := c.walk(tip, 0, g)
			paint(c.open, tail, true)
			path = append(path, tail...)
		}
		slices.Reverse(path)
	}
	return path
}

// reroute takes out the free cells between path[i] and path[j], walks from one to the other afresh, grows the
// new part, and keeps it unless it is more than loss cells shorter.
// If j is len(path), the end is free and goes wherever the walk does.
func (c *draft) reroute(path []grid.Index, i, j int, g searchOrder, loss int) []grid.Index {
	old, from, target := path[i+1:j], path[i], grid.Index(0)
	if j < len(path) {
		target = path[j]
	}
	paint(c.open, old, false)
	fresh, ok := c.walk(from, target, g)
	if ok && len(fresh) > 0 {
		paint(c.open, fresh, true)
		before := grid.Index(0)
		if i > 0 {
			before = path[i-1]
		}
		if c.grow(fresh, c.randomLattice(), from, target) {
			fresh = c.between(fresh[:0], before, from, target)
		}
		if c.worth(fresh)+loss >= c.worth(old) {
			return slices.Replace(path, i+1, j, fresh...)
		}
		paint(c.open, fresh, false)
	}
	paint(c.open, old, true)
	return path
}

// between appends the open cells that follow previous and then at, up to the target or the end of the snake.
func (c *draft) between(cells []grid.Index, previous, at, target grid.Index) []grid.Index {
	for {
		previous, at = at, c.Next(c.open, previous, at)
		if at == target {
			return cells
		}
		cells = append(cells, at)
	}
}

// rerouteLegs reroutes each run of free cells between two required ones.
func (c *draft) rerouteLegs(path []grid.Index, g searchOrder) []grid.Index {
	for j := len(path) - 1; j > 0 && c.ctx.Err() == nil; {
		i := j - 1
		for i > 0 && c.Kinds[path[i]] == board.Free {
			i--
		}
		path, j = c.reroute(path, i, j, g, 0), i
	}
	return path
}

// rerouteSome reroutes a random part of the path. Every scale of part is about as likely.
// The temperature is the loss of cells that it accepts on average.
func (c *draft) rerouteSome(path []grid.Index, temperature float64) []grid.Index {
	g := searchOrder(c.random.IntN(int(searchOrders)))
	if c.random.IntN(16) == 0 {
		slices.Reverse(path)
	}
	span := 2 + int(math.Pow(float64(len(path)), c.random.Float64()))
	i := max(c.random.IntN(len(path)+span-2)-span+1, 0)
	j := i + 1
	for j < min(i+span, len(path)) && c.Kinds[path[j]] == board.Free {
		j++
	}
	if i == len(path)-1 && c.Kinds[path[i]] == board.End {
		return path
	}
	return c.reroute(path, i, j, g, int(temperature*c.random.ExpFloat64()))
}
