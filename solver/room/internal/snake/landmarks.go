package snake

import (
	"slices"

	"mazewright/solver/room/internal/board"
)

// landmarks holds every cell's distance from a few cells that lie far apart. No way between two cells is shorter
// than the difference of their distances, which in a maze says far more than the gap between them.
type landmarks [][]int32

// findLandmarks begins at the seed, and takes each next landmark as far from the others as it can.
func (c *canvas) findLandmarks(count int) landmarks {
	var found landmarks
	for from := c.seed; len(found) < count && c.ctx.Err() == nil; {
		moves, order := c.depths(&c.poller, []board.Spot{from})
		furthest := int32(0)
		for _, at := range order {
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

// depths returns, by spot, 1 + the moves from the nearest source, or 0; and the cells reached, nearest first.
// It takes over the list of sources.
func (t *task) depths(p *poller, sources []board.Spot) (depth []int32, order []board.Spot) {
	depth, order = make([]int32, len(t.Kinds)), slices.Grow(sources, t.Rows*t.Cols)
	for _, s := range sources {
		depth[s] = 1
	}
	for i := 0; i < len(order) && !p.stopped(); i++ {
		for _, step := range t.Steps() {
			if n := order[i] + step; depth[n] == 0 && t.Kinds[n] != board.Blocked {
				depth[n] = depth[order[i]] + 1
				order = append(order, n)
			}
		}
	}
	return depth, order
}
