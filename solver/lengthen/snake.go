package lengthen

import (
	"context"
	"slices"
	"time"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/room"
)

// snakeFit is how well the longest room answers a request.
type snakeFit uint8

const (
	snakeIsUseless snakeFit = iota
	snakeMayHelp            // the checker may accept it, and annealing can go on from there
	snakeIsBest             // only a start and an exit are drawn, and walls are not short
)

func (s *search) snakeFit(g *graph) snakeFit {
	free := 0
	for _, isFree := range g.free {
		if isFree {
			free++
		}
	}
	other := func(t level.Tile) bool {
		return !slices.Contains([]level.Tile{level.Floor, level.Wall, level.Start, level.Exit}, t)
	}
	switch {
	case g.tidy || g.maxWalls < free/3 || len(g.starts) > 1 || len(s.rules.Via) > 0:
		return snakeIsUseless
	case g.maxWalls < free || s.rules.Area != s.level.Bounds() || len(g.exits) > 1:
		return snakeMayHelp
	case slices.ContainsFunc(s.level.Drawn(), other) || slices.ContainsFunc(g.kept, func(at grid.Index) bool { return at != g.starts[0] }):
		return snakeMayHelp
	}
	return snakeIsBest
}

// trySnake has the designs of the room solver checked. It reports whether the last was proved the longest
// snake, and whether the best design is as long.
func (s *search) trySnake(ctx context.Context, g *graph, deadline time.Time) (proved, found bool) {
	try := func(d *room.Design) {
		walls := g.wallsBeside(d.Route)
		if len(walls) <= g.maxWalls && (s.rules.Area != s.level.Bounds() || s.results.wants(len(walls), d.Distance)) {
			_, _ = s.results.try(walls) // it keeps what passes
		}
	}
	var tried *room.Design
	options := room.Options{Area: s.rules.Area, Budget: max(time.Until(deadline), 1), Progress: func(p room.Progress) {
		if p.Best != tried {
			tried = p.Best
			try(tried)
		}
	}}
	best, err := room.Solve(ctx, s.level.With(s.rules.Starts[0], level.Start), options)
	if err != nil {
		return false, false
	}
	try(best)
	found = s.results.best().Distance() >= best.Distance
	return best.Proved && s.results.best().Distance() == best.Distance, found
}

// wallsBeside returns the free cells that touch a route. The floor behind them needs no walls.
func (g *graph) wallsBeside(route []level.Cell) (walls []level.Cell) {
	cells, left := g.Indexes(route), slices.Clone(g.free)
	for _, at := range cells {
		left[at] = false
	}
	for _, at := range cells {
		if g.Tiles[at] == level.Exit {
			continue
		}
		for _, beside := range g.Neighbours(at) {
			if left[beside] {
				left[beside], walls = false, append(walls, g.Cell(beside))
			}
		}
	}
	return walls
}
