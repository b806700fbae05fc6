// Beam search with iterative widening, which is exact once a pass drops nothing. Its states are the
// moments just after an item, and it keeps only those from which the goal can still be met.

package dungeon

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/queue"
	"mazewright/level"
	"mazewright/solver/internal/tourbound"
)

// Efforts are the widest beam to try.
const (
	Any      = 0 // no beam: the first route will do
	Quick    = 4
	Thorough = 1 << 24 // memory runs out first
)

// Route is the best that a search found. It holds even if the meter has stopped.
type Route struct {
	Found   bool
	Moves   string
	AtLeast int // no route has fewer moves
}

// Impossible reports whether it is proved that there is no route.
func (r Route) Impossible() bool { return r.AtLeast >= tourbound.Far }

// Route looks for the shortest way to win from a cell.
func (g *Graph) Route(m *budget.Meter, from level.Cell, allowed Barriers, effort int) Route {
	if m.Err() != nil {
		return Route{}
	}
	return g.newSearcher(m, Rules{Allowed: allowed}, g.winning()).newRouter(g.newStopGraph(m, from), tourbound.Far).route(effort)
}

// Tour looks for the shortest walk from a cell that takes every treasure and a key of each letter.
func (g *Graph) Tour(m *budget.Meter, from level.Cell) Route {
	aim := goal{slices.Repeat([]bool{true}, len(g.vertices)), slices.Clone(g.treasure)}
	aim.items[0] |= uint64(g.Keys)
	return g.newSearcher(m, Usual, aim).newRouter(g.newStopGraph(m, from), tourbound.Far).route(Thorough)
}

type state struct {
	held     bitset
	spot     int32
	moves    int32
	estimate int32 // moves, plus a lower bound on those to come
	parent   int32 // in router.expanded
	viable   bool  // it is known that the goal can still be met
}

// layer holds the states with one number of items.
type layer struct {
	states []state
	index  map[string]int32
}

type router struct {
	*searcher
	graph           *stopGraph
	bound           *bound
	first           state
	ignoreTreasure  bool  // it makes no new states, and exits never end play while there is any
	floor           int32 // no route has fewer moves
	stored, charged int   // states of this pass, and of the largest

	width    int
	layers   []layer
	expanded []state
	dropped  int32 // the least estimate that did not fit in this pass

	best      int32
	bestChain []state

	distance, previous []int32 // by spot, during one expansion
	touched            marks
	frontier           *queue.Heap
}

// newRouter returns a search for routes with fewer moves than limit.
func (s *searcher) newRouter(graph *stopGraph, limit int) *router {
	spots := len(graph.stops) * int(s.phases)
	return &router{
		searcher: s, graph: graph, best: int32(limit), width: 1, frontier: queue.NewHeap(budget.Endless()),
		distance: make([]int32, spots), previous: make([]int32, spots), touched: newMarks(spots),
	}
}

func (r *router) route(effort int) Route {
	r.first = state{held: r.useless(), parent: none}
	if here := r.vertices[r.graph.vertexOn(0)]; here.kind == pickup {
		r.first.held.add(here.item)
	}
	if r.ignoreTreasure {
		r.first.held.addAll(r.treasure)
	}
	switch {
	case r.meets(r.first):
		return Route{Found: true}
	case !r.isViable(&r.first) && r.meter.Err() == nil:
		return Route{AtLeast: tourbound.Far}
	case r.best == tourbound.Far:
		r.descend(r.first)
	}
	if len(r.bestChain) == 2 && r.meter.Err() == nil { // the goal is nearer than any item that could help
		r.floor = r.best
	}
	return r.widen(effort)
}

// widen goes on with wider beams.
func (r *router) widen(effort int) Route {
	if r.bound == nil && r.floor < r.best && effort != Any && r.meter.Err() == nil {
		r.bound = r.newBound(r.graph, r.first.held)
		if r.meter.Err() == nil {
			r.first.estimate = r.bound.movesLeft(r.first)
			r.floor = r.first.estimate
		}
	}
	for ; r.floor < r.best && r.width <= effort && r.meter.Err() == nil; r.width *= 4 {
		// The exact bound is worth a table of about as many sets as the search has states.
		if r.width >= 64 {
			r.bound.Solve(16 * r.width)
		}
		if r.pass() {
			r.floor = max(r.floor, r.dropped)
		}
	}
	route := Route{Found: r.bestChain != nil, AtLeast: int(min(r.floor, r.best))}
	if route.Found {
		route.Moves = r.movesOfBest()
	}
	return route
}

// useless returns the keys that open nothing and are not asked for. A search holds them from the
// outset, so that they make no new states.
func (s *searcher) useless() bitset {
	useless, anyLock := s.letters.minus(s.goal.items), false
	for _, need := range s.needs {
		anyLock = anyLock || need >= level.LetterCount
		if need >= 0 {
			useless.remove(need)
		}
	}
	if !anyLock {
		useless.addAll(s.smallKeys)
	}
	return useless
}

func (r *router) meets(st state) bool {
	return r.goal.at[r.graph.vertexOn(st.spot)] && st.held.contains(r.goal.items)
}

func (r *router) isViable(st *state) bool {
	st.viable = st.viable || r.canMeet(r.graph.vertexOn(st.spot), st.held)
	return st.viable
}

// expand is Dijkstra's algorithm. It hands to visit, nearest first and until that returns false, each
// state that has one more item or meets the goal.
func (r *router) expand(from state, parent int32, visit func(state) bool) {
	r.touched.clear()
	r.touched.add(from.spot)
	r.distance[from.spot] = from.moves
	r.frontier.Clear()
	r.frontier.Push(int64(from.moves), from.spot)
	exitsEndPlay := from.held.contains(r.treasure) && !(r.ignoreTreasure && r.treasure.count() > 0)
	for r.frontier.Len() > 0 {
		moves, spot := r.frontier.Pop()
		if int32(moves) > r.distance[spot] {
			continue
		}
		here := r.vertices[r.graph.vertexOn(spot)]
		next := state{held: from.held, spot: spot, moves: int32(moves), parent: parent}
		isNew := here.item != none && !from.held.has(here.item)
		if isNew {
			next.held = from.held.with(here.item)
		}
		if isNew || r.meets(next) {
			if !visit(next) {
				return
			}
		} else if here.kind != exit || !exitsEndPlay {
			r.relaxHops(spot, from.held)
		}
	}
}

func (r *router) relaxHops(from int32, held bitset) {
	hops := r.graph.hopsFrom(from)
	if !r.graph.meter.Work(1 + len(hops)) {
		r.frontier.Clear()
		return
	}
	hasKey := r.inHand(held) > 0
	for _, h := range hops {
		to, moves := r.graph.arrive(from, h), r.distance[from]+h.moves
		if r.touched.has(to) && moves >= r.distance[to] {
			continue
		}
		need := r.needs[r.graph.vertexOn(to)]
		if need == open || need >= 0 && held.has(need) || need >= level.LetterCount && hasKey {
			r.touched.add(to)
			r.distance[to], r.previous[to] = moves, from
			r.frontier.Push(int64(moves), to)
		}
	}
}

// descend finds a first route, by always going to the nearest item that leaves the goal within reach.
func (r *router) descend(st state) {
	for going := true; going; {
		r.expanded, going = append(r.expanded, st), false
		r.expand(st, int32(len(r.expanded)-1), func(next state) bool {
			if r.meets(next) {
				r.record(next)
				return false
			}
			going = r.isViable(&next)
			st = next
			return !going
		})
	}
}

// pass reports whether it got to the end before time or memory ran out.
func (r *router) pass() bool {
	r.expanded, r.dropped, r.stored = r.expanded[:0], r.best, 0
	r.layers = make([]layer, len(r.itemCells)+1)
	r.layers[r.first.held.count()].states = []state{r.first}
	for i := range r.layers {
		r.trim(&r.layers[i])
		r.bound.Forget()
		for _, st := range r.layers[i].states {
			if st.estimate < r.best {
				r.expanded = append(r.expanded, st)
				r.expand(st, int32(len(r.expanded)-1), r.offer)
			}
		}
		r.layers[i] = layer{}
		if r.meter.Err() != nil {
			return false
		}
	}
	return true
}

func (r *router) offer(st state) bool {
	switch {
	case st.moves >= r.best:
		return false
	case r.meets(st):
		r.record(st)
		return false
	}
	l := &r.layers[st.held.count()]
	r.key = st.held.appendKey(r.key[:0], st.spot)
	if i, ok := l.index[string(r.key)]; ok {
		if old := &l.states[i]; st.moves < old.moves {
			old.estimate, old.moves, old.parent = old.estimate-old.moves+st.moves, st.moves, st.parent
		}
		return true
	}
	st.estimate = st.moves + r.bound.movesLeft(st)
	if st.estimate >= r.best {
		return true
	}
	r.stored++
	if r.stored > r.charged {
		r.charged = r.stored
		r.meter.Reserve(2*entryBytes + 2*int64(len(r.key)))
	}
	if l.index == nil {
		l.index = map[string]int32{}
	}
	l.index[string(r.key)], l.states = int32(len(l.states)), append(l.states, st)
	if len(l.states) > 3*r.width {
		r.trim(l)
		for i, st := range l.states {
			l.index[string(st.held.appendKey(r.key[:0], st.spot))] = int32(i)
		}
	}
	return true
}

// trim keeps the best viable states that fit. Among equals, the one that has walked farther is surer.
func (r *router) trim(l *layer) {
	slices.SortFunc(l.states, func(a, b state) int {
		return cmp.Or(int(a.estimate-b.estimate), int(b.moves-a.moves), int(a.spot-b.spot), slices.Compare(a.held, b.held))
	})
	kept := l.states[:0]
	for _, st := range l.states {
		if len(kept) == r.width || st.estimate >= r.best || r.meter.Err() != nil {
			r.dropped = min(r.dropped, st.estimate)
			break
		}
		if r.isViable(&st) {
			kept = append(kept, st)
		}
	}
	l.states = kept
	clear(l.index)
}

func (r *router) record(last state) {
	r.best, r.bestChain = last.moves, []state{last}
	for i := last.parent; i != none; i = r.expanded[i].parent {
		r.bestChain = append(r.bestChain, r.expanded[i])
	}
}

// movesOfBest expands each state of the best chain again, to learn the way to the next.
func (r *router) movesOfBest() string {
	r.graph.meter = budget.Endless()
	defer func() { r.graph.meter = r.meter }()
	var spots []int32 // from the last to the first, like the chain
	for i, from := range r.bestChain[1:] {
		to := r.bestChain[i].spot
		r.expand(from, none, func(st state) bool { return st.spot != to })
		for spot := to; spot != from.spot; spot = r.previous[spot] {
			spots = append(spots, spot)
		}
	}
	spots = append(spots, 0)
	slices.Reverse(spots)
	return r.graph.movesAlong(spots)
}
