// Refutation by backtracking (DPLL): the cells round one stop are decided one by one, and propagation and
// blocks close each case.

package snake

import (
	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
)

// refuter looks for a local reason why a board has no snake. Unlike the sweep, it does not mind the board's width.
type refuter struct {
	meter *budget.Meter
	focus grid.Index
	cases int // that it may still open
}

// refute reports whether it has proved that b has no snake.
func (r *refuter) refute(b *board.Board) bool {
	r.cases--
	if r.cases < 0 || r.meter.Err() != nil {
		return false
	}
	t := plainInstance(b)
	if t.propagate() != nil || t.splitIntoBlocks(r.meter) != nil {
		return true
	}
	next := r.undecided(t)
	if next == grid.None {
		return false
	}
	for _, kind := range []board.Kind{board.Visit, board.Blocked} {
		t.Kinds[next] = kind
		if !r.refute(t.Board) {
			return false
		}
	}
	return true
}

// refuteNearTrouble spends as much work as the router has had on one of the stops that it cannot join.
func (c *scheduler) refuteNearTrouble() {
	const mostCases = 1 << 12
	trouble := c.router.trouble
	cases := min(int(c.meter.Steps()-c.refuterSteps)/len(c.Kinds), mostCases)
	if len(trouble) == 0 || cases < c.refuterCases {
		return
	}
	c.refuterSteps, c.refuterCases = c.meter.Steps(), min(c.refuterCases+c.refuterCases/8+1, mostCases)
	r := refuter{budget.New(c.ctx, budget.Unlimited), trouble[c.random.IntN(len(trouble))], cases}
	attempt := r
	if attempt.refute(c.Board) {
		c.refuter = &r
		c.search.offer(nil, 1)
	}
}

// undecided returns the free cell beside a required one that is nearest to the focus.
func (r *refuter) undecided(t *instance) (nearest grid.Index) {
	for _, s := range t.required {
		for _, n := range t.Neighbours(s) {
			if t.Kinds[n] == board.Free && (nearest == grid.None || t.gap(n, r.focus) < t.gap(nearest, r.focus)) {
				nearest = n
			}
		}
	}
	return nearest
}
