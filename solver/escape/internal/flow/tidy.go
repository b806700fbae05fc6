// Local search on a finished plan.

package flow

import (
	"cmp"
	"slices"

	"mazewright/solver/escape/internal/floor"
)

// tidier improves a complete flow until nobody trades places and nobody can do better alone.
// Every change lowers the sum of the routes' costs, so it comes to an end.
type tidier struct {
	*timetable
	router   *router
	residual *residual
	bfs      *floor.BFS // the goal of the router, and the guide of the residual search

	known    []knownRoute // by departure
	visited  []bool       // by cell
	old, new floor.Route
	cells    []floor.Cell
}

// knownRoute saves working out again what is known about the route to a departure.
type knownRoute struct {
	start, end floor.Cell
	steps      int32 // of the shortest walk between them
	bestAt     int   // the timetable's version when the route was last found to be the best
}

func (t *tidier) tidy() {
	var order []int32
	for version := -1; version != t.version && t.meter.Err() == nil; {
		t.stopTrading()
		version, order = t.version, order[:0]
		for i, d := range t.departures {
			if d.second != floor.None {
				order = append(order, int32(i))
			}
		}
		// Those in front go first, which makes way for those behind in the same pass.
		slices.SortFunc(order, func(a, b int32) int {
			x, y := t.departures[a], t.departures[b]
			return cmp.Or(cmp.Compare(t.band(x.cell), t.band(y.cell)), cmp.Compare(x.second, y.second), cmp.Compare(a, b))
		})
		for _, i := range order {
			if t.meter.Err() == nil {
				t.improve(i)
			}
		}
	}
}

// stopTrading makes any two who trade places both stay, and each go on as the other would have.
func (t *tidier) stopTrading() {
	for v := floor.Wall + 1; int(v) < t.floor.Size() && t.meter.Work(int(t.spans[v].len)); v++ {
		for i := 1; i < len(t.on(v)); i++ {
			s := t.on(v)[i]
			if t.on(v)[i-1].to+1 != s.from {
				continue
			}
			if other := t.stayAt(s.prev, s.from); other.from == s.from && other.prev == v {
				t.occupy(v, stay{s.from, s.to, v})
				t.occupy(s.prev, stay{other.from, other.to, s.prev})
				t.version++
				i--
			}
		}
	}
}

// improve looks for a better route than the one that ends in a departure, to its goal or a free one.
func (t *tidier) improve(departure int32) {
	t.old = t.trace(departure, t.old)
	known, start := &t.known[departure], t.old.Start()
	isKnown := known.start == start && known.end == t.old.End()
	returns := !(isKnown && known.steps == t.old.Moves()) && t.revisits(t.old)
	goals := t.goals(start)
	isBest := isKnown && len(goals) == 1 && (known.steps == t.old.Leaves() || known.bestAt == t.version)
	if isBest && !returns {
		return
	}

	t.bfs.To(goals...)
	steps := t.bfs.ExpandTo(start)
	if !isKnown && len(goals) == 1 {
		*known = knownRoute{start: start, end: t.old.End(), steps: steps}
	}
	t.remove(t.old, departure)
	if !isBest {
		t.new = t.router.best(start, routeCost(t.old), t.new)
		if len(t.new) > 0 {
			t.add(t.new)
			t.version++
			known.bestAt = t.version
			return
		}
	}
	if !returns || !t.removeReturn(t.old) {
		t.add(t.old)
		known.bestAt = t.version
	}
}

// goals returns the old route's goal, and the free ones that are no more steps from its start than it takes seconds.
func (t *tidier) goals(start floor.Cell) []floor.Cell {
	t.cells = append(t.cells[:0], t.old.End())
	if t.floor.NeedsEveryGoal() {
		return t.cells
	}
	t.bfs.From(start)
	for t.bfs.Radius() < t.old.Leaves() && t.bfs.Expand() {
	}
	for _, v := range t.bfs.Reached() {
		if goal := t.floor.GoalAt[v]; goal != floor.None && v != t.old.End() && t.isFree(goal) {
			t.cells = append(t.cells, v)
		}
	}
	return t.cells
}

// removeReturn looks for a way to do without a removed route that steps aside and back, by trading
// parts of routes with those whom it lets by. It reports whether it has routed the adventurer.
func (t *tidier) removeReturn(r floor.Route) bool {
	s := t.residual
	s.horizon, s.goals, s.weights = r.Leaves(), t.bfs, weights{steps: 1}
	s.seen.forget(t.timetable)
	s.begin(r.Start())
	for index := s.next(); index != floor.None; index = s.next() {
		if end := s.reaches.At(index); t.bfs.Distance(end.cell) == 0 && costOf(end.entered(), end.moves) < routeCost(r) {
			s.apply(index)
			return true
		}
		s.expand(index)
	}
	return false
}

// revisits reports whether r comes back to a cell that it has left.
func (t *tidier) revisits(r floor.Route) bool {
	found := false
	for _, leg := range r {
		found, t.visited[leg.Cell] = found || t.visited[leg.Cell], true
	}
	for _, leg := range r {
		t.visited[leg.Cell] = false
	}
	return found
}
