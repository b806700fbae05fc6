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

	known    []knownRoute // by rope
	old, new route
	cells    []floor.Cell
}

// knownRoute saves working out again what is known about the route to a rope.
type knownRoute struct {
	start  floor.Cell
	steps  int32 // of the shortest walk from that start
	bestAt int   // the timetable's version when the route was last found to be the best
}

func (t *tidier) tidy() {
	var ropes []int32
	for version := -1; version != t.version && t.meter.Err() == nil; {
		t.stopTrading()
		version, ropes = t.version, ropes[:0]
		for rope, leaves := range t.leaves {
			if leaves != floor.None {
				ropes = append(ropes, int32(rope))
			}
		}
		// Those in front go first, which makes way for those behind in the same pass.
		slices.SortFunc(ropes, func(a, b int32) int { return cmp.Or(cmp.Compare(t.leaves[a], t.leaves[b]), cmp.Compare(a, b)) })
		for _, rope := range ropes {
			if t.meter.Err() == nil {
				t.improve(rope)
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

// improve looks for a better route for the user of a rope, to that rope or a spare one.
func (t *tidier) improve(rope int32) {
	t.old = t.trace(rope, t.old)
	known, start := &t.known[rope], t.old.start()
	isKnown := known.start == start
	goals := t.goals(start)
	isBest := isKnown && len(goals) == 1 && (known.steps == t.old.leaves() || known.bestAt == t.version)
	returns := !(isKnown && known.steps == t.old.moves()) && t.old.revisits()
	if isBest && !returns {
		return
	}

	t.bfs.Start(goals...)
	steps := t.bfs.ExpandTo(start)
	if !isKnown && len(goals) == 1 {
		*known = knownRoute{start: start, steps: steps}
	}
	t.remove(t.old)
	if !isBest {
		t.new = t.router.best(start, t.old.cost(), t.new)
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

// goals returns the old route's rope, and the spare ones that are no more steps from its start than it takes seconds.
func (t *tidier) goals(start floor.Cell) []floor.Cell {
	t.cells = append(t.cells[:0], t.old.end())
	if len(t.floor.Ropes) == len(t.floor.Starts) {
		return t.cells
	}
	t.bfs.Start(start)
	for t.bfs.Radius() < t.old.leaves() && t.bfs.Expand() {
	}
	for _, v := range t.bfs.Reached() {
		if rope := t.floor.RopeAt[v]; rope != floor.None && t.leaves[rope] == floor.None {
			t.cells = append(t.cells, v)
		}
	}
	return t.cells
}

// removeReturn looks for a way to do without a removed route that steps aside and back, by trading
// parts of routes with those whom it lets by. It reports whether it has routed the adventurer.
func (t *tidier) removeReturn(r route) bool {
	s := t.residual
	s.horizon, s.ropes, s.weights = r.leaves(), t.bfs, weights{steps: 1}
	s.seen.forget(t.timetable)
	s.begin(r.start())
	for index := s.next(); index != floor.None; index = s.next() {
		if end := s.reaches[index]; t.bfs.Distance(end.cell) == 0 && costOf(end.entered(), end.moves) < r.cost() {
			s.apply(index)
			return true
		}
		s.expand(index)
	}
	return false
}

// revisits reports whether r comes back to a cell that it has left.
func (r route) revisits() bool {
	visited := make(map[floor.Cell]bool, len(r))
	for _, leg := range r {
		visited[leg.Cell] = true
	}
	return len(visited) < len(r)
}
