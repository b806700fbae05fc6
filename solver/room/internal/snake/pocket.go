package snake

import (
	"slices"

	"mazewright/solver/room/internal/board"
)

// A pocket is a part of the board that holds neither end, and whose only ways out are two cells side by side.
// A snake would have to enter by one and leave by the other, and so touch itself.

// pocketed returns one of the stops that lies in a pocket, if it finds one in a short time. Both ends must be fixed.
func (c *canvas) pocketed(stops []board.Spot) (board.Spot, bool) {
	effort := 1<<22 + 4*c.area()
	for _, stop := range stops {
		if c.Kinds[stop] == board.End {
			continue
		}
		// Any neck lies across every way to an end, so one way is enough to search along.
		end := c.reachEnd(stop, 0, 0, &effort)
		if end == 0 {
			break
		}
		for _, u := range c.claims.branch(end) {
			for _, step := range c.claims.steps {
				v := u + step
				if v == stop || c.Kinds[v] == board.Blocked || !c.isNeck(u, v) {
					continue
				}
				if c.reachEnd(stop, u, v, &effort) == 0 {
					return stop, effort > 0
				}
			}
		}
	}
	return 0, false
}

// isNeck reports whether two neighbours have wall on two separate sides of them.
func (t *task) isNeck(u, v board.Spot) bool {
	along := v - u
	across := t.Stride + 1 - abs(along)
	ring := [...]board.Spot{
		u - along, u - along + across, u + across, v + across, v + along + across,
		v + along, v + along - across, v - across, u - across, u - along - across,
	}
	walls := 0
	for i, s := range ring {
		if t.Kinds[s] == board.Blocked && t.Kinds[ring[(i+1)%len(ring)]] != board.Blocked {
			walls++
		}
	}
	return walls >= 2
}

// reachEnd searches breadth first from a cell, round u and v, and returns the first end that it meets.
// It returns 0 if there is none, or if it has used up the effort.
func (c *canvas) reachEnd(from, u, v board.Spot, effort *int) board.Spot {
	c.claims.restart(from)
	for i := 0; i < len(c.claims.claimed); i++ {
		at := c.claims.claimed[i]
		if slices.Contains(c.ends, at) {
			return at
		}
		if *effort--; *effort <= 0 || c.stopped() {
			*effort = 0
			break
		}
		for direction, step := range c.claims.steps {
			if n := at + step; c.claims.by[n] == 0 && c.Kinds[n] != board.Blocked && n != u && n != v {
				c.claims.claim(n, direction)
			}
		}
	}
	return 0
}
