// A first snake by prize-collecting annealing.

package snake

import (
	"slices"

	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// collector looks for a first snake from the other side than the router does: its snake is always sound,
// but may miss stops, which count as prizes. That suits winding levels with many stops, where the router's
// legs are long and its order is hard to find.
type collector struct {
	*draft
	goal    *instance
	path    []grid.Index
	moves   int
	sweeper sweep.Sweeper
}

const (
	prizeWorth         = 200 // how many plain cells a stop counts for
	collectTemperature = 300 // at the start of each cooling
	coolingMoves       = 4000
	insertAttempts     = 3
)

var insertWindow = windowSize{9, 13, 128}

func newCollector(from *draft) *collector {
	relaxed := *from.instance
	relaxed.Board, relaxed.required = from.Clone(), from.ends
	c := &collector{draft: newDraft(from.ctx, &relaxed, 2), goal: from.instance}
	c.prizes = make([]bool, len(c.Kinds))
	for _, s := range from.required {
		if c.Kinds[s] != board.End {
			c.Kinds[s], c.prizes[s] = board.Free, true
		}
	}
	c.path = []grid.Index{c.seed}
	c.show(c.path)
	if len(c.ends) == 2 {
		between, _ := c.walk(c.ends[0], c.ends[1], breadthFirst)
		c.path = slices.Concat(c.ends[:1], between, c.ends[1:])
	}
	c.path = c.fillOut(c.path, farthestFirst)
	return c
}

// collect works until it has taken the given steps in all, and returns a snake through all stops as soon as it has one.
func (c *collector) collect(steps int64) []grid.Index {
	for c.meter.Steps() < steps && c.meter.Work(1) {
		if c.meetsGoal(c.path) {
			return slices.Clone(c.path)
		}
		c.moves++
		if c.moves%coolingMoves == 0 && c.insertMissing() {
			return slices.Clone(c.path)
		}
		c.path = c.rerouteSome(c.path, collectTemperature*(1-float64(c.moves%coolingMoves)/coolingMoves))
	}
	return nil
}

// insertMissing sweeps a window round each missing stop, for as long as that brings in some more.
// It reports whether the goal is then met.
func (c *collector) insertMissing() bool {
	ends := [2]grid.Index{c.path[0], c.path[len(c.path)-1]}
	var w window
	for misses := 0; misses < insertAttempts && c.ctx.Err() == nil; {
		misses++
		for _, stop := range c.goal.required {
			if !c.open[stop] && c.ctx.Err() == nil && w.frameAround(c.draft, c.Cell(stop), insertWindow, ends) && c.insert(&w, stop, &ends) {
				misses = 0
			}
		}
	}
	c.path = c.Trace(c.path[:0], c.open, ends[0])
	return c.meetsGoal(c.path)
}

// insert redraws the window through the stop and through all that it already holds, if it can.
func (c *collector) insert(w *window, stop grid.Index, ends *[2]grid.Index) bool {
	for i, kind := range w.problem.Kinds {
		if s := w.view.Index(i/w.view.Cols, i%w.view.Cols); s == stop && kind == board.Blocked {
			return false
		} else if s == stop || c.open[s] {
			w.problem.Kinds[i] = max(kind, c.goal.Kinds[s])
		}
	}
	c.meter.Work(len(w.problem.Kinds) * insertWindow.beam / 4)
	result, _ := c.sweeper.Run(c.ctx, &w.problem, sweep.Options{Beam: insertWindow.beam, MinCells: 1, Seed: c.random.Uint64()})
	if result.Cells > 0 {
		*ends = w.draw(c.draft, result.Open, *ends)
	}
	return result.Cells > 0
}

// meetsGoal reports whether the path, which is open, is a snake of the instance with all its stops.
func (c *collector) meetsGoal(path []grid.Index) bool {
	return c.goal.Kinds[path[0]].MayEnd() && c.goal.Kinds[path[len(path)-1]].MayEnd() &&
		!slices.ContainsFunc(c.goal.required, func(s grid.Index) bool { return !c.open[s] })
}

// worth is what some cells of the snake count for.
func (c *draft) worth(cells []grid.Index) int {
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
