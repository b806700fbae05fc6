package snake

import (
	"slices"

	"mazewright/solver/room/internal/board"
)

// roundsPerTurn is how long the router negotiates before the others have a go.
const roundsPerTurn = 4

// construct tries for a first snake: a thin one through the required cells, filled out in each of a few ways.
func (c *campaign) construct() {
	thin := c.thinSnake(roundsPerTurn)
	if thin == nil {
		c.collect()
		return
	}
	c.show(thin)
	path := c.stretch(slices.Clone(thin), direct)
	c.offerGrown(path, lattice{slope: 1})
	c.offerGrown(path, lattice{slope: -1})
	if !c.over() {
		c.offer(c.fillOut(thin, shy))
	}
	c.rough = c.best()
}

// collect gives the collector as much work as the router has had.
func (c *campaign) collect() {
	if !c.over() {
		c.offer(c.collector().collect(c.steps))
		c.rough = c.best()
	}
}

func (c *campaign) offerGrown(path []board.Spot, l lattice) {
	if c.ctx.Err() != nil && len(path) <= len(c.best()) {
		return
	}
	c.show(path)
	c.grow(path, l, 0, 0)
	c.offer(c.stretch(c.Trace(nil, c.open, path[0]), shy))
}

// fillOut lengthens a thin snake by depth-first walks, which suit mazes and halls better than growth alone.
func (c *canvas) fillOut(thin []board.Spot, g gait) []board.Spot {
	c.show(thin)
	path := c.stretch(c.rerouteLegs(thin, g), g)
	c.grow(path, c.randomLattice(), 0, 0)
	return c.Trace(nil, c.open, path[0])
}

// thinSnake negotiates for some rounds over a short snake through the required cells, and returns it once it is found.
// With at most one required cell, it is just one cell.
func (c *campaign) thinSnake(rounds int) []board.Spot {
	if len(c.required) == 0 {
		return []board.Spot{c.seed}
	}
	if c.router == nil {
		c.router = newRouter(c.canvas, c.tours > 0)
	}
	thin := c.router.negotiate(rounds)
	if c.search.blame(c.router.trouble); thin != nil {
		c.router = nil
	}
	return thin
}
