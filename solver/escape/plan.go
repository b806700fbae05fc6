package escape

import (
	"bytes"
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
)

// Plan is an escape in which nobody trades places. Given the others' routes, nobody in a proved plan could
// leave sooner, or as soon with fewer moves, by their own rope, a spare one or an exit. That is not
// promised for a large crowd that queues, where it would cost many times the search.
type Plan struct {
	Time       int     // the second at which the last adventurer leaves
	LowerBound int     // no plan is faster; it is Time unless the search was cut short
	BlindBound int     // what Time would be if adventurers could share cells; 0 if the search was cut short
	Routes     []Route // in the order of the level's adventurers
	Limit      Limit   // why no plan is faster
}

// Proved reports whether no plan is faster.
func (p *Plan) Proved() bool { return p.LowerBound == p.Time }

// interimPlan returns a plan of a search that has not ended.
func interimPlan(w Wording, routes []Route, bound int) *Plan {
	last := slices.MaxFunc(routes, func(a, b Route) int { return a.Leaves() - b.Leaves() })
	return &Plan{Time: last.Leaves(), LowerBound: bound, Routes: routes, Limit: unfinished(w, bound)}
}

// Route is one adventurer's part in a [Plan].
type Route struct {
	spots  []floor.Spot // by second, up to the one of leaving
	stairs []int32      // the seconds from which it takes stairs or a portal
}

func newRoutes(meter *budget.Meter, f *floor.Floor, found []floor.Route) ([]Route, error) {
	routes := make([]Route, len(found))
	for a, legs := range found {
		r := Route{spots: budget.Make[floor.Spot](meter, int(legs.Leaves())+1)}
		if meter.Err() != nil {
			return nil, meter.Err()
		}
		for i, leg := range legs {
			for second := leg.From; second <= leg.To; second++ {
				r.spots[second] = f.Spots[leg.Cell]
			}
			if i+1 < len(legs) && slices.Index(f.Next[leg.Cell][:], legs[i+1].Cell) == floor.Stairs {
				r.stairs = append(r.stairs, leg.To)
			}
		}
		routes[f.Listed[a]] = r
	}
	return routes, nil
}

// Start returns the cell on which the adventurer begins.
func (r Route) Start() level.Cell { return r.At(0) }

// Rope returns the cell of the rope or exit by which the adventurer leaves.
func (r Route) Rope() level.Cell { return r.At(r.Leaves()) }

// Leaves returns the last second at which the adventurer is in the level, on its rope or exit.
func (r Route) Leaves() int { return len(r.spots) - 1 }

// At returns the adventurer's cell at a second, in constant time.
// Before 0 that is its start, and after [Route.Leaves] the cell that it left by.
func (r Route) At(second int) level.Cell { return r.spots[max(0, min(second, r.Leaves()))].Cell() }

// Walks returns the routes as the judge writes them. Each has Time + 1 moves: the walk, then P to the end.
func (p *Plan) Walks() []Walk {
	walks := make([]Walk, len(p.Routes))
	for a, r := range p.Routes {
		moves := bytes.Repeat([]byte{leaveMove}, p.Time+1)
		for second := range r.Leaves() {
			moves[second] = stayMove
			if d, moved := r.At(second).Toward(r.At(second + 1)); moved {
				moves[second] = byte(d)
			}
		}
		for _, second := range r.stairs {
			moves[second] = byte(level.TakeStairs)
		}
		walks[a] = Walk{r.Start(), r.Rope(), string(moves)}
	}
	return walks
}

// Remaining returns, for each second from 0 to Time, how many adventurers have not left by its end.
// The last number is 0.
func (p *Plan) Remaining() []int {
	remaining := make([]int, p.Time+1)
	for _, r := range p.Routes {
		if r.Leaves() > 0 {
			remaining[r.Leaves()-1]++
		}
	}
	for second := p.Time - 1; second >= 0; second-- {
		remaining[second] += remaining[second+1]
	}
	return remaining
}

// Congestion says for how many seconds each cell is occupied during a plan.
type Congestion struct {
	cols    int
	seconds []int32
	most    int
}

// Congestion counts the seconds for which each cell is occupied. Keep the result: it takes a pass over the plan.
func (p *Plan) Congestion() Congestion {
	var c Congestion
	rows := 0
	for _, r := range p.Routes {
		for _, s := range r.spots {
			rows, c.cols = max(rows, int(s.Row)+1), max(c.cols, int(s.Col)+1)
		}
	}
	c.seconds = make([]int32, rows*c.cols)
	for _, r := range p.Routes {
		for _, s := range r.spots {
			i := int(s.Row)*c.cols + int(s.Col)
			c.seconds[i]++
			c.most = max(c.most, int(c.seconds[i]))
		}
	}
	return c
}

// At returns the seconds for which a cell is occupied: 0 if nobody is ever on it.
func (c Congestion) At(cell level.Cell) int {
	i := cell.Row*c.cols + cell.Col
	if cell.Row < 0 || cell.Col < 0 || cell.Col >= c.cols || i >= len(c.seconds) {
		return 0
	}
	return int(c.seconds[i])
}

// Max returns the seconds for which the busiest cell is occupied.
func (c Congestion) Max() int { return c.most }
