package snake

import (
	"slices"
	"time"

	"mazewright/solver/room/internal/board"
)

// roundsPerTurn is how long the router negotiates before a sweep may have a go.
const roundsPerTurn = 16

// construct tries for a first snake: a thin one through the required cells, filled out in each of a few ways.
func (c *campaign) construct() {
	thin := c.thinSnake(roundsPerTurn)
	if thin == nil {
		c.lookForPocket()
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

// lookForPocket tries to prove that the stops which trouble the router cannot be met.
func (c *campaign) lookForPocket() {
	if c.freeEnds() > 0 {
		return
	}
	suspects := slices.DeleteFunc(slices.Clone(c.router.trouble), func(s board.Spot) bool { return c.cleared[s] })
	for _, s := range suspects {
		c.cleared[s] = true
	}
	if stop, found := c.pocketed(suspects); found {
		c.conflict = &Conflict{Pocket, []board.Spot{stop}}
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

// explore looks for a better course on the large scale: which rooms to pass, and the stops in which order.
// Rough snakes are compared with each other, since a polished one would beat them whatever its course.
func (c *campaign) explore() {
	duration := c.turn() * time.Duration(1+min(c.tours/3, 32))
	path := c.best()
	switch c.tours++; {
	case c.tours%3 == 0:
		path = c.freshSnake(duration)
	case c.tours%3 == 2 && c.rough != nil:
		path = c.rough
	}
	if path == nil {
		return
	}
	wasBest := len(path) == len(c.best())
	path = c.anneal(path, duration)
	c.offer(path)
	if wasBest && c.tours > 1 || len(path) <= len(c.rough) {
		return
	}
	c.rough = path
	for len(path) < len(c.best()) && c.ctx.Err() == nil {
		before := len(path)
		path = c.polisher.polish(path, grades[1], duration)
		if stillBehind := len(c.best()) - len(path); stillBehind > 4*(len(path)-before) {
			return
		}
		c.offer(path)
	}
}

// freshSnake returns a snake that owes nothing to the earlier ones, or nil if the time is too short.
func (c *campaign) freshSnake(duration time.Duration) []board.Spot {
	for until := time.Now().Add(duration); c.ctx.Err() == nil && time.Now().Before(until); {
		thin := c.thinSnake(1)
		if thin == nil {
			continue
		}
		if s := c.Spot(c.randomCell()); len(c.required) == 0 && c.Kinds[s] == board.Free {
			thin[0] = s
		}
		if path := c.fillOut(thin, shy+gait(c.random.IntN(2))); len(path) > 1 {
			return path
		}
	}
	return nil
}

// anneal reroutes parts of the path for the given time, accepting smaller and smaller losses, and returns the longest.
func (c *canvas) anneal(path []board.Spot, duration time.Duration) []board.Spot {
	longest := path
	path = slices.Clone(path)
	c.show(path)
	firstHeat := float64(int(1) << c.random.IntN(7))
	began := time.Now()
	for spent := time.Duration(0); spent < duration && c.ctx.Err() == nil; spent = time.Since(began) {
		if path = c.rerouteSome(path, firstHeat*(1-spent.Seconds()/duration.Seconds())); len(path) > len(longest) {
			longest = slices.Clone(path)
		}
	}
	return longest
}
