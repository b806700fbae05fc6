package snake

import "mazewright/solver/room/internal/board"

// landmarks holds every cell's distance from a few cells that lie far apart. No way between two cells is shorter
// than the difference of their distances, which in a maze says far more than the gap between them.
type landmarks [][]int32

// findLandmarks begins at the seed, and takes each next landmark as far from the others as it can.
func (c *canvas) findLandmarks(count int) landmarks {
	var found landmarks
	for from := c.seed; len(found) < count && c.ctx.Err() == nil; {
		moves := make([]int32, len(c.Kinds))
		c.claims.restart(from)
		furthest := int32(0)
		for i := 0; i < len(c.claims.claimed) && !c.stopped(); i++ {
			at := c.claims.claimed[i]
			for direction, step := range c.claims.steps {
				if n := at + step; c.claims.by[n] == 0 && c.Kinds[n] != board.Blocked {
					c.claims.claim(n, direction)
					moves[n] = moves[at] + 1
				}
			}
			nearest := moves[at]
			for _, other := range found {
				nearest = min(nearest, other[at])
			}
			if nearest > furthest {
				from, furthest = at, nearest
			}
		}
		found = append(found, moves)
	}
	return found
}

// apart returns a number of moves that any way between two cells takes.
func (l landmarks) apart(a, b board.Spot) (moves int32) {
	for _, from := range l {
		moves = max(moves, abs(from[a]-from[b]))
	}
	return moves
}
