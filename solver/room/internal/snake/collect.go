package snake

import (
	"slices"

	"mazewright/solver/room/internal/board"
)

// collector looks for a first snake from the other side than the router does: its snake is always sound,
// but may miss stops, which count as prizes. That suits winding levels with many stops, where the router's
// legs are long and its order is hard to find.
type collector struct {
	*canvas
	goal  *task
	path  []board.Spot
	moves int
}

const (
	prizeWorth   = 200 // how many plain cells a stop counts for
	collectHeat  = 300 // at the start of each cooling
	coolingMoves = 4000
)

func newCollector(from *canvas) *collector {
	relaxed := *from.task
	relaxed.Board, relaxed.required = from.Clone(), from.ends
	c := &collector{canvas: newCanvas(from.ctx, &relaxed, 2), goal: from.task}
	c.prizes = make([]bool, len(c.Kinds))
	for _, s := range from.required {
		if c.Kinds[s] != board.End {
			c.Kinds[s], c.prizes[s] = board.Free, true
		}
	}
	c.path = []board.Spot{c.seed}
	c.show(c.path)
	if len(c.ends) == 2 {
		between, _ := c.walk(c.ends[0], c.ends[1], direct)
		c.path = slices.Concat(c.ends[:1], between, c.ends[1:])
	}
	c.path = c.fillOut(c.path, shy)
	return c
}

// collect makes the given number of moves, and returns a snake through all stops as soon as it has one.
func (c *collector) collect(moves int) []board.Spot {
	for ; moves > 0 && c.ctx.Err() == nil; moves-- {
		if c.meetsGoal(c.path) {
			return slices.Clone(c.path)
		}
		c.moves++
		c.path = c.rerouteSome(c.path, collectHeat*(1-float64(c.moves%coolingMoves)/coolingMoves))
	}
	return nil
}

// meetsGoal reports whether the path, which is open, is a snake of the task with all its stops.
func (c *collector) meetsGoal(path []board.Spot) bool {
	return c.goal.Kinds[path[0]].MayEnd() && c.goal.Kinds[path[len(path)-1]].MayEnd() &&
		!slices.ContainsFunc(c.goal.required, func(s board.Spot) bool { return !c.open[s] })
}

// worth is what some cells of the snake count for.
func (c *canvas) worth(cells []board.Spot) int {
	worth := len(cells)
	if c.prizes != nil {
		for _, s := range cells {
			if c.prizes[s] {
				worth += prizeWorth
			}
		}
	}
	return worth
}
