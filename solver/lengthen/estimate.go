// The estimate of a walk: the least sum of breadth-first searches along the known itineraries. It is never
// below the real walk, and the checker supplies another itinerary when it is above (constraint generation).

package lengthen

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/lengthen/check"
)

const (
	// noWalk is the length of a walk that cannot be made. A sum of two does not overflow.
	noWalk = 1 << 29
	// maxItineraries limits the cost of an estimate. The one that was last shortest longest ago makes way.
	maxItineraries = 8
	// copyRatio is how many cells of a table can be reset in a row for the cost of one at random.
	copyRatio = 8
)

// estimator holds a set of added walls, and estimates the walk round them.
type estimator struct {
	*graph
	meter  *budget.Meter
	walls  []grid.Index
	routes []*route // one for each itinerary; after [estimator.estimate], the shortest comes first

	blank   []int32 // by index: 0 if open, or else blocked
	parents []int32 // as blank, and then the cell that each was reached from
	queue   []grid.Index
	touched []grid.Index // the cells whose parents differ from blank
	lanes   laneSearch
}

// The parents that are no cell.
const (
	blocked = -1
	source  = -2
)

// route is a shortest walk along an itinerary.
type route struct {
	itinerary
	cells  []grid.Index // entered, in order
	ends   []int        // by leg: the moves up to its end
	length int
}

func newEstimator(g *graph, meter *budget.Meter, walks ...check.Walk) *estimator {
	e := &estimator{graph: g, meter: meter, blank: make([]int32, g.Size()), parents: make([]int32, g.Size())}
	e.queue = make([]grid.Index, g.Size())
	for at, t := range g.Tiles {
		if t == level.Wall {
			e.blank[at], e.parents[at] = blocked, blocked
		}
	}
	for _, w := range walks {
		e.learn(w)
	}
	return e
}

// learn adds the itinerary of a winning walk.
func (e *estimator) learn(w check.Walk) {
	it := e.itineraryOf(w, e.meter)
	if !slices.ContainsFunc(e.routes, func(r *route) bool { return r.equal(it) }) {
		e.routes = slices.Insert(e.routes[:min(len(e.routes), maxItineraries-1)], 0, &route{itinerary: it})
	}
}

func (e *estimator) isOpen(at grid.Index) bool { return e.blank[at] == 0 }

func (e *estimator) mark(at grid.Index, blank int32) {
	e.blank[at], e.parents[at] = blank, blank
	if e.lanes.cells != nil {
		e.resetLanes(at)
	}
}

func (e *estimator) add(walls ...grid.Index) {
	for _, at := range walls {
		e.mark(at, blocked)
	}
	e.walls = append(e.walls, walls...)
}

// remove takes out the wall with place i in the list, and puts the last in its place.
func (e *estimator) remove(i int) grid.Index {
	at, last := e.walls[i], len(e.walls)-1
	e.mark(at, 0)
	e.walls[i] = e.walls[last]
	e.walls = e.walls[:last]
	return at
}

// keep takes out all but the first n walls.
func (e *estimator) keep(n int) {
	for len(e.walls) > n {
		e.remove(len(e.walls) - 1)
	}
}

func (e *estimator) set(walls []grid.Index) {
	e.keep(0)
	e.add(walls...)
}

// estimate traces every route, and returns the least length or [noWalk].
func (e *estimator) estimate() int {
	for i, r := range e.routes {
		e.trace(r, e.search)
		if r.length < e.routes[0].length {
			copy(e.routes[1:], e.routes[:i])
			e.routes[0] = r
		}
	}
	return e.routes[0].length
}

// trace lays r afresh, by a search that fills in the parents of a leg.
func (e *estimator) trace(r *route, search func(*leg) (goal grid.Index)) {
	r.cells, r.ends, r.length = r.cells[:0], r.ends[:0], noWalk
	for i := range r.itinerary {
		l := &r.itinerary[i]
		if l.passes != nil {
			if slices.ContainsFunc(l.passes, func(at grid.Index) bool { return !e.isOpen(at) }) {
				return
			}
			r.cells, r.ends = append(r.cells, l.to[0]), append(r.ends, len(r.cells)+1)
			continue
		}
		at := search(l)
		if at == grid.None {
			return
		}
		first := len(r.cells)
		for at > 0 {
			r.cells, at = append(r.cells, at), e.parents[at]
		}
		slices.Reverse(r.cells[first:])
		r.ends = append(r.ends, len(r.cells))
	}
	r.length = len(r.cells)
}

// begin resets the parents for a leg, and returns the cells that its first move can enter.
func (e *estimator) begin(l *leg, queue []grid.Index) []grid.Index {
	if len(e.touched) > len(e.blank)/copyRatio {
		copy(e.parents, e.blank)
	} else {
		for _, at := range e.touched {
			e.parents[at] = e.blank[at]
		}
	}
	e.touched = append(e.touched[:0], l.shut...)
	for _, at := range l.shut {
		e.parents[at] = blocked
	}
	if len(l.to) == 1 {
		e.parents[l.to[0]] = e.blank[l.to[0]]
	}
	e.meter.Work(len(l.shut))
	for _, at := range l.from {
		for _, to := range e.Adjacent(at, grid.Forward, new([4]grid.Index)) {
			if e.parents[to] == 0 {
				e.parents[to], queue = source, append(queue, to)
			}
		}
	}
	return queue
}

// isGoal reports whether a leg ends on entering at.
func (g *graph) isGoal(l *leg, at grid.Index) bool {
	if len(l.to) == 1 {
		return at == l.to[0]
	}
	return len(l.to) > 1 && g.level.Rule(g.Tiles[at]).Wins
}

// search is a breadth-first search for a leg. Unlike [grid.BFS] it follows stairs, and it has no branch
// that depends on the walls, since mispredicting those would take most of its time.
func (e *estimator) search(l *leg) grid.Index {
	parents, queue, stride := e.parents, e.queue, e.Stride
	goal, n := grid.None, len(e.begin(l, queue[:0]))
	visit := func(at, to grid.Index) {
		parent, fresh := parents[to], 0
		if parent == 0 {
			parent, fresh = at, 1
		}
		parents[to], queue[n] = parent, to
		n += fresh
	}
	for i := 0; i < n; i++ {
		at := queue[i]
		if e.isGoal(l, at) {
			goal = at
			break
		}
		if listed := e.Listed(at, grid.Forward); listed != nil {
			for _, to := range listed {
				visit(at, to)
			}
			continue
		}
		visit(at, at+1)
		visit(at, at-stride)
		visit(at, at+stride)
		visit(at, at-1)
	}
	e.touched = append(e.touched, queue[:n]...)
	if !e.meter.Work(n) {
		return grid.None
	}
	return goal
}

// keepsReach reports whether all that must stay within reach does, if every door and gate is taken as open.
func (e *estimator) keepsReach() bool {
	missing := func(at grid.Index) bool { return e.parents[at] == 0 && !slices.Contains(e.starts, at) }
	if !slices.ContainsFunc(e.kept, func(at grid.Index) bool { return !slices.Contains(e.starts, at) }) {
		return true
	}
	everywhere := leg{from: e.starts}
	if e.exitsEndPlay {
		everywhere.shut = e.exits
	}
	e.search(&everywhere)
	return !slices.ContainsFunc(e.kept, missing)
}
