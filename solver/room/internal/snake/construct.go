// Construction heuristics for a first snake.

package snake

import (
	"slices"

	"mazewright/internal/grid"
)

// roundsPerTurn is how long the router negotiates before the others have a go.
const roundsPerTurn = 4

// construct tries for a first snake: a thin one through the required cells, filled out in each of a few ways.
func (c *scheduler) construct() {
	thin := c.thinSnake(roundsPerTurn)
	if thin == nil {
		if c.width() > repeatableWidth {
			c.refuteNearTrouble()
		}
		if !c.over() { // the collector gets as much work as the router has had
			c.offer(c.collector().collect(c.meter.Steps()))
			c.rough = c.best()
		}
		return
	}
	c.show(thin)
	path := c.stretch(slices.Clone(thin), breadthFirst)
	c.offerGrown(path, lattice{slope: 1})
	c.offerGrown(path, lattice{slope: -1})
	if !c.over() {
		c.offer(c.fillOut(thin, farthestFirst))
	}
	c.rough = c.best()
}

func (c *scheduler) offerGrown(path []grid.Index, l lattice) {
	if c.ctx.Err() != nil && len(path) <= len(c.best()) {
		return
	}
	c.show(path)
	c.grow(path, l, 0, 0)
	c.offer(c.stretch(c.Trace(nil, c.open, path[0]), farthestFirst))
}

// fillOut lengthens a thin snake by depth-first walks, which suit mazes and halls better than growth alone.
func (c *draft) fillOut(thin []grid.Index, g searchOrder) []grid.Index {
	c.show(thin)
	path := c.stretch(c.rerouteLegs(thin, g), g)
	c.grow(path, c.randomLattice(), 0, 0)
	return c.Trace(nil, c.open, path[0])
}

// thinSnake negotiates for some rounds over a short snake through the required cells, and returns it once it is found.
// With at most one required cell, it is just one cell.
func (c *scheduler) thinSnake(rounds int) []grid.Index {
	if len(c.required) == 0 {
		return []grid.Index{c.seed}
	}
	if c.router == nil {
		c.router = newRouter(c.draft)
	}
	thin := c.router.negotiate(rounds)
	c.search.setTrouble(c.router.trouble)
	if thin != nil {
		c.router = nil
	}
	return thin
}
