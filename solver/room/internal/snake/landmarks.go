// Landmark lower bounds for A* (ALT, Goldberg and Harrelson).

package snake

import "mazewright/internal/grid"

// landmarks holds every cell's distance from a few cells that lie far apart. No way between two cells is shorter
// than the difference of their distances, which in a maze says far more than the gap between them.
type landmarks []*grid.BFS

// findLandmarks begins at the seed, and takes each next landmark as far from the others as it can.
func (c *draft) findLandmarks(count int) landmarks {
	var found landmarks
	for from := c.seed; len(found) < count && c.ctx.Err() == nil; {
		search, furthest := grid.NewBFS(c.Layout, c.meter), 0
		found = append(found, search)
		for _, at := range search.Flood(c.Passable, from) {
			nearest := search.Distance(at)
			for _, other := range found {
				nearest = min(nearest, other.Distance(at))
			}
			if nearest > furthest {
				from, furthest = at, nearest
			}
		}
	}
	return found
}

// apart returns a number of moves that any way between two cells takes.
func (l landmarks) apart(a, b grid.Index) (moves int32) {
	for _, from := range l {
		moves = max(moves, abs(int32(from.Distance(a)-from.Distance(b))))
	}
	return moves
}
