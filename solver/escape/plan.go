package escape

import (
	"bytes"

	"mazewright/internal/base/budget"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/flow"
)

// Plan is a fastest escape. Nobody in it trades places. Given the others' routes, nobody could
// leave sooner, or as soon with fewer moves, by their own rope or a spare one.
type Plan struct {
	Time       int     // the second at which the last adventurer leaves
	BlindBound int     // what Time would be if adventurers could share cells
	Routes     []Route // in the order of the level's adventurers
	Limit      Limit   // why no plan is faster
}

// Route is one adventurer's part in a [Plan].
type Route struct {
	spots []floor.Spot // by second, up to the one of leaving
}

func newRoutes(meter *budget.Meter, f *floor.Floor, legs [][]flow.Leg) ([]Route, error) {
	routes := make([]Route, len(legs))
	for a, route := range legs {
		spots := budget.Make[floor.Spot](meter, int(route[len(route)-1].To)+1)
		if meter.Err() != nil {
			return nil, meter.Err()
		}
		for _, leg := range route {
			for second := leg.From; second <= leg.To; second++ {
				spots[second] = f.Spots[leg.Cell]
			}
		}
		routes[a] = Route{spots}
	}
	return routes, nil
}

// Start returns the cell on which the adventurer begins.
func (r Route) Start() level.Cell { return r.At(0) }

// Rope returns the cell of the rope by which the adventurer leaves.
func (r Route) Rope() level.Cell { return r.At(r.Leaves()) }

// Leaves returns the last second at which the adventurer is in the level, on its rope.
func (r Route) Leaves() int { return len(r.spots) - 1 }

// At returns the adventurer's cell at a second, in constant time.
// Before 0 that is its start, and after [Route.Leaves] its rope.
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
