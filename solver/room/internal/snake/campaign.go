package snake

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

const (
	// repeatableWidth is the widest board that is left to sweeps alone, whose results do not depend on timing.
	repeatableWidth = 12
	// widestBeam is more than fits in memory for any board.
	widestBeam = 1 << 22
)

// campaign shares the time of a search between its methods.
type campaign struct {
	*canvas
	search   *Search
	router   *router
	polisher *polisher
	sweeper  sweep.Sweeper
	beam     int // of the last sweep
	sweeps   int
}

func newCampaign(ctx context.Context, s *Search, t *task) *campaign {
	return &campaign{canvas: newCanvas(ctx, t, 1), search: s}
}

// method is a way to improve the best snake, with its record so far.
type method struct {
	name  string
	step  func()
	debt  float64 // the time that it has taken, at the rates that applied; the method with the least goes next
	rate  float64 // rises while it gains nothing
	worst float64 // the highest rate
}

func (c *campaign) over() bool {
	best, bound := c.search.Best()
	return len(best) >= bound || bound < 2 || c.ctx.Err() != nil
}

func (c *campaign) best() []board.Spot {
	best, _ := c.search.Best()
	return best
}

var Debug = os.Getenv("ROOMDEBUG") != ""

func (c *campaign) run() {
	t0 := time.Now()
	c.construct()
	if Debug {
		fmt.Println("construct", len(c.best()), c.search.bound, time.Since(t0))
	}
	if c.sweepable() && c.width() <= repeatableWidth {
		for !c.over() {
			c.sweep()
		}
		return
	}
	c.boundByStrips()
	methods := []*method{{name: "polish", step: c.polish, rate: 1, worst: 4}, {name: "reroute", step: c.reroute, rate: 1, worst: 32}}
	if c.sweepable() {
		methods = slices.Insert(methods, 0, &method{name: "sweep", step: c.sweep, rate: 1, worst: 1})
	}
	for !c.over() {
		m := slices.MinFunc(methods, func(a, b *method) int { return int(a.debt - b.debt) })
		before, began := len(c.best()), time.Now()
		m.step()
		if len(c.best()) > before {
			m.rate = 1
			if Debug {
				fmt.Println(m.name, len(c.best()), c.search.bound, time.Since(t0), c.beam, c.polisher != nil && true)
			}
		} else {
			m.rate = min(2*m.rate, m.worst)
		}
		m.debt += m.rate * float64(time.Since(began))
	}
}

// turn is how long a method that can stop at any time works before the next has its go.
// It grows with the board, since each turn ends by copying the snake.
func (c *campaign) turn() time.Duration {
	return 10*time.Millisecond + time.Duration(c.area())*100*time.Nanosecond
}

// construct tries for a first snake: a thin one through the required cells, grown in a few ways.
func (c *campaign) construct() {
	thin := []board.Spot{c.seed}
	if len(c.required) > 0 {
		if c.router == nil {
			c.router = newRouter(c.canvas)
		}
		const rounds = 8
		thin = c.router.negotiate(rounds)
		if c.search.blame(c.router.trouble); thin == nil {
			return
		}
		c.router = nil
	}
	c.show(thin)
	path := c.stretch(slices.Clone(thin), direct)
	for _, slope := range []board.Spot{1, -1} {
		c.show(path)
		c.grow(path, lattice{slope: slope}, 0, 0)
		c.search.offer(c.stretch(c.Trace(nil, c.open, path[0]), shy), c.bound)
	}
	c.show(thin)
	c.search.offer(c.stretch(c.rerouteLegs(thin, shy), shy), c.bound)
}

// boundByStrips lowers the bound of a board that is too large to sweep, if that can be done in a moment.
func (c *campaign) boundByStrips() {
	const effort, mostCells = 1 << 24, 1 << 18
	if c.sweepable() || c.area() > mostCells || c.over() {
		return
	}
	p, _ := c.whole(0)
	if bound, ok := sweep.Bound(c.ctx, p, effort/c.area()); ok {
		c.search.offer(nil, bound)
	}
}

// sweep sweeps the whole board, from another side and with a wider beam each time.
func (c *campaign) sweep() {
	c.beam = min(max(firstBeam, 2*c.beam), widestBeam)
	o := sweep.Options{Beam: c.beam, MinCells: max(len(c.best())+1, 2), Seed: uint64(c.sweeps)}
	c.search.offer(c.sweepWhole(c.ctx, &c.sweeper, board.Turn(c.sweeps%board.Turns), o))
	c.sweeps++
}

func (c *campaign) polish() {
	if c.best() == nil {
		c.construct()
		return
	}
	if c.polisher == nil {
		c.polisher = newPolisher(c.canvas)
	}
	c.search.offer(c.polisher.polish(c.best(), c.turn()), c.bound)
}

func (c *campaign) reroute() {
	path := slices.Clone(c.best())
	if path == nil {
		c.construct()
		return
	}
	c.show(path)
	for until := time.Now().Add(c.turn()); c.ctx.Err() == nil && time.Now().Before(until); {
		path = c.rerouteSome(path)
	}
	c.search.offer(path, c.bound)
}
