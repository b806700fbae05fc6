// Beam search with iterative widening, which is exact once a pass drops nothing. Its states are the
// moments just after an item, and it keeps only those from which the goal can still be met.

package dungeon

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/queue"
	"mazewright/level"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/tourbound"
)

// Route is as [engine.Engine.Route].
func (g *Graph) Route(m *budget.Meter, from level.Cell, allowed engine.Set, known engine.Route, effort engine.Effort) engine.Route {
	if m.Err() != nil {
		return known
	}
	r := g.newSearcher(m, rules{allowed: allowed}, g.winning()).newRouter(from, tourbound.Far)
	r.endsOnExit = true
	r.keep(known)
	return r.route(effort)
}

// Tour is as [engine.Engine.Tour].
func (g *Graph) Tour(m *budget.Meter, from level.Cell) engine.Route {
	aim := goal{slices.Repeat([]bool{true}, len(g.vertices)), slices.Clone(g.treasure)}
	for _, t := range g.parts.Lasting() {
		if item := g.gained[t]; item != none {
			aim.items.add(item)
			continue
		}
		count := slices.Index(g.switches.items, g.level.Rule(t).Effects[0].Item)
		for i, v := range g.vertices {
			aim.at[i] = aim.at[i] && g.switches.phases[v.phase][count] > 0
		}
	}
	return g.newSearcher(m, usual, aim).newRouter(from, tourbound.Far).route(engine.Thorough)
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
	from            level.Cell
	graph           *stopGraph
	bound           *bound
	first           state
	endsOnExit      bool  // and not, as a tour may, in a dead end
	ignoreTreasure  bool  // it makes no new states, and exits never end play while there is any
	floor           int32 // no route has fewer moves
	stored, charged int   // states of this pass, and of the largest

	width    int
	layers   []layer
	expanded []state
	dropped  int32 // the least estimate that did not fit in this pass

	known     engine.Route // from before the beam
	best      int32
	bestChain []state

	distance, previous []int32 // by spot, during one expansion
	touched            marks
	frontier           *queue.Heap
}

// newRouter returns a search for routes with fewer moves than limit.
func (s *searcher) newRouter(from level.Cell, limit int) *router {
	return &router{searcher: s, from: from, best: int32(limit), width: 1}
}

func (r *router) keep(known engine.Route) {
	if known.Found {
		r.known, r.best, r.floor = known, int32(len(known.Moves)), int32(known.AtLeast)
	}
}

func (r *router) route(effort engine.Effort) engine.Route {
	start := r.Area(r.from)
	r.first = state{held: r.gain(r.useless(), start), parent: none}
	if r.ignoreTreasure {
		r.first.held.addAll(r.treasure)
	}
	r.derive(r.first.held)
	switch {
	case r.goal.at[start] && r.first.held.contains(r.goal.items):
		return engine.Route{Found: true}
	case !r.known.Found && !r.canMeet(start, r.first.held) && r.meter.Err() == nil:
		return engine.Route{AtLeast: tourbound.Far, Impossible: true}
	case r.best == tourbound.Far:
		r.keep(r.nearestFirst(r.first.held))
	}
	r.first.viable = true
	return r.widen(effort)
}

// widen goes on with wider beams.
func (r *router) widen(effort engine.Effort) engine.Route {
	if r.bound == nil && r.floor < r.best && effort != engine.Any && r.meter.Err() == nil {
		r.prepare()
	}
	for ; r.floor < r.best && r.width <= int(effort) && r.meter.Err() == nil; r.width *= 4 {
		// The exact bound is worth a table of about as many sets as the search has states.
		if r.width >= 64 {
			r.bound.Solve(16 * r.width)
		}
		if r.pass() {
			r.floor = max(r.floor, r.dropped)
		}
	}
	route := r.known
	if r.bestChain != nil {
		route = engine.Route{Found: true, Moves: r.movesOfBest()}
	}
	route.AtLeast = int(min(r.floor, r.best))
	route.Impossible = route.AtLeast >= tourbound.Far
	return route
}

// prepare builds what the beam needs, and a first route does not.
func (r *router) prepare() {
	r.bound = r.findLandmarks(r.Area(r.from), r.first.held)
	if r.graph == nil {
		required := r.noItems()
		for _, item := range r.bound.items {
			if r.endsOnExit {
				required.add(item)
			}
		}
		r.graph = r.newStopGraph(r.meter, r.from, required)
	}
	spots := len(r.graph.stops) * int(r.phases)
	if !r.meter.Reserve(12 * int64(spots)) {
		return
	}
	r.distance, r.previous, r.touched = make([]int32, spots), make([]int32, spots), newMarks(spots)
	r.frontier, r.first.spot = queue.NewHeap(budget.Endless()), r.graph.first
	r.first.held, _ = r.gainOn(r.first.held, r.first.spot)
	if r.bound.measure(r.searcher, r.graph); r.meter.Err() == nil {
		r.first.moves = r.graph.detour
		r.first.estimate = r.first.moves + r.bound.movesLeft(r.first)
		r.floor = max(r.floor, r.first.estimate)
	}
}

// useless returns the items that open nothing and are not asked for. A search holds them from the
// outset, so that they make no new states.
func (s *searcher) useless() bitset {
	wanted, spent := s.goal.items.union(s.treasure).union(s.locks), make([]bool, len(s.currencies))
	for v, need := range s.needs {
		if need >= 0 {
			wanted.add(need)
		}
		if need >= 0 && s.vertices[v].isLock() {
			spent[s.vertices[v].currency] = true
		}
	}
	for i, c := range s.currencies {
		if spent[i] {
			c.keys.addItemsTo(wanted)
		}
	}
	for _, c := range s.conditions {
		for _, counter := range c.counters {
			if wanted.has(c.item) {
				counter.addItemsTo(wanted)
			}
		}
	}
	return s.span(0, s.count).minus(wanted)
}

// gain returns held with the item of a vertex, or held itself if that is nothing new.
func (s *searcher) gain(held bitset, v int32) bitset {
	if !s.isNew(held, v) {
		return held
	}
	return s.derive(held.with(s.vertices[v].item))
}

// gainOn is gain for a spot, with its errand, and reports whether that is anything new.
func (r *router) gainOn(held bitset, spot int32) (bitset, bool) {
	v, items := r.graph.vertexOn(spot), r.graph.stops[r.graph.stopOf(spot)].errand.items
	if items == nil || held.contains(items) {
		return r.gain(held, v), r.isNew(held, v)
	}
	return r.derive(r.gain(held, v).union(items)), true
}

func (s *searcher) isNew(held bitset, v int32) bool {
	return s.vertices[v].item != none && !held.has(s.vertices[v].item)
}

// exitsEndPlay reports whether a player who holds some items can go no farther than an exit.
func (r *router) exitsEndPlay(held bitset) bool {
	return held.contains(r.treasure) && !(r.ignoreTreasure && r.treasure.count() > 0)
}

// stillMeets reports whether the goal can be met from a state that follows one from which it could.
func (r *router) stillMeets(v int32, held bitset) bool {
	return !r.irreversible && len(r.currencies) == 0 && !r.vertices[v].exit || r.canMeet(v, held)
}

func (r *router) meets(st state) bool {
	return r.goal.at[r.graph.vertexOn(st.spot)] && st.held.contains(r.goal.items)
}

func (r *router) isViable(st *state) bool {
	st.viable = st.viable || r.stillMeets(r.graph.vertexOn(st.spot), st.held)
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
	exitsEndPlay := r.exitsEndPlay(from.held)
	for r.frontier.Len() > 0 {
		moves, spot := r.frontier.Pop()
		if int32(moves) > r.distance[spot] {
			continue
		}
		here := r.graph.vertexOn(spot)
		held, isNew := r.gainOn(from.held, spot)
		next := state{held: held, spot: spot, moves: int32(moves), parent: parent}
		if isNew || r.meets(next) {
			isEnd := r.vertices[here].exit && r.exitsEndPlay(next.held) && !r.meets(next)
			if !isEnd && !visit(next) {
				return
			}
		} else if !r.vertices[here].exit || !exitsEndPlay {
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
	for _, h := range hops {
		to, moves := r.graph.arrive(from, h), r.distance[from]+h.moves
		if r.touched.has(to) && moves >= r.distance[to] {
			continue
		}
		if r.mayEnter(held, r.graph.vertexOn(to)) {
			r.touched.add(to)
			r.distance[to], r.previous[to] = moves, from
			r.frontier.Push(int64(moves), to)
		}
	}
}

// pass reports whether it got to the end before time or memory ran out.
func (r *router) pass() bool {
	r.expanded, r.dropped, r.stored = r.expanded[:0], r.best, 0
	r.layers = make([]layer, r.count+1)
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
	r.graph.setMeter(budget.Endless())
	defer r.graph.setMeter(r.meter)
	var spots []int32 // from the last to the first, like the chain
	for i, from := range r.bestChain[1:] {
		to := r.bestChain[i].spot
		r.expand(from, none, func(st state) bool { return st.spot != to })
		for spot := to; spot != from.spot; spot = r.previous[spot] {
			spots = append(spots, spot)
		}
	}
	spots = append(spots, r.graph.first)
	slices.Reverse(spots)
	return r.graph.movesAlong(spots)
}
