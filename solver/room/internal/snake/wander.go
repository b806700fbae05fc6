package snake

import (
	"math"
	"slices"

	"mazewright/solver/room/internal/board"
)

// gait is the order in which a walk expands cells.
type gait uint8

const (
	direct   gait = iota // breadth first: a short route, which leaves the open space for growing into
	shy                  // depth first, far from the target or else near to its origin: it leaves little behind
	restless             // depth first and at random
	gaits
)

type frontierCell struct {
	spot  board.Spot
	depth int32
}

// walk finds cells that lead from one open cell to another without touching any other.
// With a target of 0 it leads to the deepest cell that it meets, and never fails.
func (c *canvas) walk(from, target board.Spot, g gait) (between []board.Spot, ok bool) {
	c.open[from], c.open[target] = false, false
	defer func() { c.open[from], c.open[target] = true, target != 0 }()

	c.claims.restart(from)
	deepest := frontierCell{spot: from}
	c.stack = append(c.stack[:0], deepest)
	for head := 0; head < len(c.stack) && !c.stopped(); {
		var at frontierCell
		if g == direct {
			at = c.stack[head]
			head++
		} else {
			at = pop(&c.stack)
		}
		if at.depth > deepest.depth {
			deepest = at
		}
		fresh := len(c.stack)
		for direction, step := range c.claims.steps {
			n := at.spot + step
			if n == target {
				return c.claims.branch(at.spot), true
			}
			if c.claims.by[n] == 0 && c.Kinds[n] == board.Free && !c.open[n] && c.Degree(c.open, n) == 0 {
				c.claims.claim(n, direction)
				c.stack = append(c.stack, frontierCell{n, at.depth + 1})
			}
		}
		if g != direct && len(c.stack) > fresh+1 {
			c.orderChoices(c.stack[fresh:], from, target, g)
		}
	}
	return c.claims.branch(deepest.spot), target == 0
}

// orderChoices puts the cell to try first at the end.
func (c *canvas) orderChoices(choices []frontierCell, from, target board.Spot, g gait) {
	last := len(choices) - 1
	pick := c.random.IntN(len(choices))
	choices[pick], choices[last] = choices[last], choices[pick]
	if g != shy {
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
func (c *canvas) stretch(path []board.Spot, g gait) []board.Spot {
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
func (c *canvas) reroute(path []board.Spot, i, j int, g gait, loss int) []board.Spot {
	old, from, target := path[i+1:j], path[i], board.Spot(0)
	if j < len(path) {
		target = path[j]
	}
	paint(c.open, old, false)
	fresh, ok := c.walk(from, target, g)
	if ok && len(fresh) > 0 {
		paint(c.open, fresh, true)
		before := board.Spot(0)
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
func (c *canvas) between(cells []board.Spot, previous, at, target board.Spot) []board.Spot {
	for {
		previous, at = at, c.Next(c.open, previous, at)
		if at == target {
			return cells
		}
		cells = append(cells, at)
	}
}

// rerouteLegs reroutes each run of free cells between two required ones.
func (c *canvas) rerouteLegs(path []board.Spot, g gait) []board.Spot {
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
// The heat is the loss of cells that it accepts on average.
func (c *canvas) rerouteSome(path []board.Spot, heat float64) []board.Spot {
	g := gait(c.random.IntN(int(gaits)))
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
	return c.reroute(path, i, j, g, int(heat*c.random.ExpFloat64()))
}
