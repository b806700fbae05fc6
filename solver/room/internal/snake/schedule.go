// Stride scheduling of the methods, weighted by what they have gained.

package snake

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

const (
	// Boards up to this size are left to sweeps alone.
	repeatableWidth, repeatableLength = 12, 100
	// widestBeam is more than fits in memory for any board.
	widestBeam = 1 << 22
)

// scheduler shares the time of a search between its methods.
type scheduler struct {
	*draft
	search   *Search
	polisher *polisher

	sweeper   sweep.Sweeper
	beam      int // of the last sweep
	sweeps    int
	sweepTime time.Duration

	refuter      *refuter // has proved that there is no snake; or nil
	refuterSteps int64    // of the meter, at its last attempt
	refuterCases int      // the fewest that its next attempt is worth making with

	router     *router           // nil unless it is part way through a route
	collector  func() *collector // makes it on the first call
	rough      []grid.Index      // the longest snake that has not been polished
	annealings int               // calls of annealNext
}

func newScheduler(ctx context.Context, s *Search, t *instance) *scheduler {
	c := newDraft(ctx, t, 1)
	return &scheduler{
		draft: c, search: s, polisher: newPolisher(c),
		collector: sync.OnceValue(func() *collector { return newCollector(c) }),
	}
}

func (c *scheduler) over() bool {
	best, bound := c.search.Best()
	return len(best) >= bound || bound < 2 || c.ctx.Err() != nil
}

func (c *scheduler) best() []grid.Index {
	best, _ := c.search.Best()
	return best
}

func (c *scheduler) offer(path []grid.Index) { c.search.offer(path, c.bound) }

func (c *scheduler) run() {
	if c.width() <= repeatableWidth && c.area() <= c.width()*repeatableLength {
		for !c.over() { // without a look at the clock, so that every run takes the same course
			if c.best() == nil {
				c.construct()
			}
			if !c.over() {
				c.sweep()
			}
		}
		return
	}
	began := time.Now()
	c.construct()
	if c.isMaze() && !c.over() {
		c.boundMaze()
	}
	methods := c.methods()
	for bounded := c.sweepable(); !c.over(); {
		switch {
		case c.sweepable() && c.sweepTime.Seconds() <= c.sweepShare()*time.Since(began).Seconds():
			c.sweep()
		case c.best() == nil:
			c.construct()
		case !bounded:
			c.boundByStrips()
			bounded = true
		default:
			c.improve(methods)
		}
	}
}

// sweepShare is the part of the time that goes to sweeps of the whole board. On a wide one they
// seldom reach the end, and on a long one their beam grows slowly. In a maze few corridors cross a row,
// so the width does not count.
func (c *scheduler) sweepShare() float64 {
	const wide, large = 24, 1000
	switch {
	case c.width() > wide && !c.isMaze():
		return 0.15
	case c.area() > large:
		return 0.5
	}
	return 0.8
}

// sweep sweeps the whole board, from another side and with a wider beam each time.
func (c *scheduler) sweep() {
	began := time.Now()
	growth := 2
	if c.isMaze() {
		growth = 4 // its sweeps fill the beam in few rows, so their time grows slowly
	}
	c.beam = min(max(firstBeam, growth*c.beam), widestBeam)
	o := sweep.Options{Beam: c.beam, MinCells: max(len(c.best())+1, 2), Seed: uint64(c.sweeps)}
	c.search.offer(c.sweepWhole(c.ctx, &c.sweeper, board.Turn(c.sweeps%board.Turns), o))
	c.sweeps++
	c.sweepTime += time.Since(began)
}

// boundMaze lowers the bound in a moment, by the methods that suit corridors.
func (c *scheduler) boundMaze() {
	const effort, mostPasses, fewestPasses = 1 << 20, 300, 8
	meter := budget.New(c.ctx, budget.Unlimited)
	bound := c.junctionBound(meter)
	if passes := min(effort/c.usable, mostPasses); bound >= c.bound && passes >= fewestPasses {
		bound = c.diffusionBound(meter, passes)
	}
	c.search.offer(nil, bound)
}

// boundByStrips lowers the bound of a board that is too large to sweep, if that can be done in a moment.
func (c *scheduler) boundByStrips() {
	const effort, mostCells = 1 << 24, 1 << 18
	if c.area() > mostCells {
		return
	}
	p, _ := c.whole(0)
	bound, ok := sweep.Bound(c.ctx, p, effort/c.area())
	if ok {
		c.search.offer(nil, bound)
	}
}

// method is a way to lengthen the best snake, with its record so far.
type method struct {
	step        func()
	yield       float64 // cells gained in a second, lately
	virtualTime float64 // seconds taken, weighted by how poor the yield was; the method with the least goes next
}

func (c *scheduler) methods() []*method {
	methods := []*method{{step: c.annealNext}}
	for i, g := range windowSizes {
		methods = append(methods, &method{
			step:        func() { c.offer(c.polisher.polish(c.best(), g, c.turn())) },
			virtualTime: float64(i*i) * c.turn().Seconds(), // the slower sizes join in later
		})
	}
	return methods
}

// improve gives one method a turn. Those that gain most get most time, but none is starved.
func (c *scheduler) improve(methods []*method) {
	const negligibleYield, mostWeight = 2, 16
	m := slices.MinFunc(methods, func(a, b *method) int { return cmp.Compare(a.virtualTime, b.virtualTime) })
	before, began := len(c.best()), time.Now()
	m.step()
	seconds := max(time.Since(began), c.turn()).Seconds()
	m.yield = (m.yield + float64(len(c.best())-before)/seconds) / 2
	top := slices.MaxFunc(methods, func(a, b *method) int { return cmp.Compare(a.yield, b.yield) })
	m.virtualTime += seconds * min((top.yield+negligibleYield)/(m.yield+negligibleYield), mostWeight)
}

// turn is how long a method works before the next has its go.
// It grows with the board, since each turn begins and ends by copying the snake.
func (c *scheduler) turn() time.Duration {
	return 10*time.Millisecond + time.Duration(c.area())*100*time.Nanosecond
}
