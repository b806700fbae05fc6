// Whether a softlock exists, by abstraction and refinement. A greedy player, who takes all that they
// can, shows every place and set of opened locks that play can come to. A careless player there holds
// only the landmarks of that place. If the careless one can win after every final move, so can everyone
// between them. Where only the careless one fails, the search branches on the items that would save them.

package dungeon

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/tourbound"
)

// Softlock is as [engine.Engine.Softlock].
func (g *Graph) Softlock(m *budget.Meter, from level.Cell, effort engine.Effort) string {
	p := g.newProver(m, from, effort)
	p.search(tourbound.Far)
	return p.moves
}

// ShortestSoftlock is as [engine.Engine.ShortestSoftlock]. It looks near the start first, and twice as far each time.
func (g *Graph) ShortestSoftlock(m *budget.Meter, from level.Cell, known string) string {
	p := g.newProver(m, from, engine.Thorough)
	p.moves, p.distance = known, slices.Repeat([]int32{tourbound.Far}, len(g.vertices))
	for _, at := range slices.Backward(p.graph.flood.Run(grid.Forward, nil, g.cells.Index(from))) {
		for phase := range g.phases {
			p.distance[g.vertexAt(at, phase)] = p.graph.flood.Distance(at)
		}
	}
	for radius := 16; m.Err() == nil; radius *= 2 {
		p.search(min(radius, len(p.moves)))
		if len(p.moves) <= radius {
			break
		}
	}
	return p.moves
}

type prover struct {
	*searcher // the greedy player, who has no goal
	win       *searcher
	graph     *stopGraph
	from      level.Cell
	start     int32
	effort    engine.Effort
	landmarks []bitset      // by vertex: the items that everyone holds on entering it; nil if nobody does
	drops     map[edge]bool // the one-way edges after which someone may be unable to come back

	itemMarks  []bitset // by item: the landmarks that all its vertices share
	proofSteps int64    // spent on keysSuffice

	distance []int32 // by vertex: moves that no way there is below; nil if any way to get stuck will do
	limit    int     // only ways with fewer moves are wanted
	moves    string  // the best so far
}

func (g *Graph) newProver(m *budget.Meter, from level.Cell, effort engine.Effort) *prover {
	p := &prover{
		searcher: g.newSearcher(m, usual, g.endless()), win: g.newSearcher(m, usual, g.winning()),
		graph: g.newStopGraph(m, from, g.noItems()), from: from, start: g.Area(from), effort: effort,
	}
	if g.irreversible {
		p.findAllLandmarks()
		p.findDrops()
	}
	p.openPlentiful()
	return p
}

func (p *prover) shortest() bool { return p.distance != nil }

func (p *prover) done() bool { return p.moves != "" && !p.shortest() || p.meter.Err() != nil }

func (p *prover) findAllLandmarks() {
	nothing := p.noItems()
	if !p.meter.Reserve(int64(len(p.vertices)) * int64(24+8*len(nothing))) {
		return
	}
	possible := p.relax(p.start, nothing, none, true)
	p.landmarks = make([]bitset, len(p.vertices))
	for _, v := range p.queue {
		p.landmarks[v] = slices.Clone(possible)
	}
	for item := range possible.all() {
		if p.meter.Err() != nil {
			return
		}
		p.relax(p.start, nothing, item, true)
		for _, v := range p.queue {
			p.landmarks[v].remove(item)
		}
	}
	p.itemMarks = make([]bitset, p.count)
	for v, marks := range p.landmarks {
		if item := p.vertices[v].item; item != none && marks != nil {
			if p.itemMarks[item] != nil {
				marks = marks.intersect(p.itemMarks[item])
			}
			p.itemMarks[item] = marks
		}
	}
}

// findDrops leaves out the edges after which even a careless player can come back, or simply win.
// From the start they can come back to anywhere, by doing again what they did.
func (p *prover) findDrops() {
	p.drops = map[edge]bool{}
	for _, way := range p.oneWayEdges() {
		if p.meter.Err() != nil || p.landmarks[way.from] == nil || p.landmarks[way.to] == nil {
			continue
		}
		c := p.win.close(way.to, p.landmarks[way.from].union(p.landmarks[way.to]))
		if !c.met && !p.win.ahead.has(way.from) && !p.win.ahead.has(p.start) {
			p.drops[way] = true
		}
	}
}

// search visits the greedy player's closures that can win. It takes turns between depth first, since
// keys run out late, and breadth first, since a drop is worst while few locks are open.
func (p *prover) search(limit int) {
	p.limit = limit
	visited := map[string]bool{}
	visit := func(c closure) []closure {
		key := string(c.held.appendKey(p.key[:0], c.at))
		if visited[key] {
			return nil
		}
		visited[key] = true
		children := p.visit(c)
		p.meter.Reserve(int64(1+len(children)) * (entryBytes + int64(len(key)+4*len(c.moves))))
		return children
	}
	deep := visit(p.close(p.start, p.noItems()))
	wide := slices.Clone(deep)
	for len(deep)+len(wide) > 0 && !p.done() {
		if last := len(deep) - 1; last >= 0 {
			deep = append(deep[:last], visit(deep[last])...)
		}
		if len(wide) > 0 {
			wide = append(wide[1:], visit(wide[0])...)
		}
	}
}

// visit tries each final move from a closure, and returns the closures after it that can still win.
// The most wasteful, which is the likeliest to end badly, is last.
func (p *prover) visit(c closure) (children []closure) {
	if p.keysSuffice(c) {
		return nil
	}
	p.close(c.at, c.held)
	isNear := func(v int32) bool { return !p.shortest() || int(p.distance[v]) < p.limit }
	var fatal []int32
	won := newWinning(len(p.vertices))
	for _, move := range p.finalMoves(p.insiders, c.held) {
		most, ok := p.after(c.held, move.to)
		if !ok || !isNear(move.to) {
			continue
		}
		switch least := p.least(move, most); {
		case p.done() || won.covers(p.searcher, move.to, least):
		case p.winsOnCredit(move.to, least, most):
			won.set(p.searcher, move.to, least)
		case !p.refine(move.to, least, most):
			fatal = append(fatal, move.to)
		}
	}
	for moves := c.moves; len(moves) > 0; {
		to := moves[0]
		held, ok := p.after(c.held, to)
		if moves = moves[1:]; ok && isNear(to) && !slices.Contains(fatal, to) {
			children = append(children, p.close(to, held))
			moves = p.withoutSame(moves, c.held, to)
		}
	}
	slices.SortStableFunc(children, p.richestFirst)
	return children
}

// finalMoves returns the moves from some vertices that open a lock or are drops, with those of one cell together.
func (p *prover) finalMoves(from []int32, held bitset) (final []edge) {
	for _, v := range from {
		for _, w := range p.out.of(v) {
			if p.spends(held, w) || len(p.drops) > 0 && p.drops[edge{v, w}] {
				final = append(final, edge{v, w})
			}
		}
	}
	if p.phases > 1 {
		slices.SortStableFunc(final, func(a, b edge) int {
			return cmp.Or(int(p.vertices[a.to].cell-p.vertices[b.to].cell), int(p.vertices[a.from].cell-p.vertices[b.from].cell))
		})
	}
	return final
}

// winning remembers the last state that was found to win, and the vertices that can walk to it. With switches,
// that saves trying one door again in each phase.
type winning struct {
	held bitset
	at   marks
}

func newWinning(vertices int) *winning { return &winning{at: newMarks(vertices)} }

func (w *winning) set(s *searcher, at int32, held bitset) {
	if s.phases == 1 {
		return
	}
	w.held = held
	w.at.clear()
	w.at.add(at)
	for todo := []int32{at}; len(todo) > 0 && s.meter.Work(4); todo = todo[1:] {
		if need := s.needs[todo[0]]; need != open && (need == blocked || !held.has(need)) {
			continue
		}
		for _, u := range s.in.of(todo[0]) {
			if !w.at.has(u) {
				w.at.add(u)
				todo = append(todo, u)
			}
		}
	}
}

func (w *winning) covers(s *searcher, at int32, held bitset) bool {
	return w.at.has(at) && held.contains(w.held) && held.countIn(s.locks) == w.held.countIn(s.locks)
}

// least returns what the careless player holds after a move, where the greedy one holds most.
func (p *prover) least(move edge, most bitset) bitset {
	if len(p.drops) == 0 {
		return most // everyone can go back for what they left
	}
	return p.withLandmarks(most.intersect(p.locks)).union(p.landmarks[move.from]).union(p.landmarks[move.to])
}

// withLandmarks returns some locks, and the items that everyone holds who has opened them.
func (p *prover) withLandmarks(locks bitset) bitset {
	held := slices.Clone(locks)
	for item := range locks.all() {
		if p.itemMarks[item] != nil {
			held.addAll(p.itemMarks[item])
		}
	}
	return held
}

// refine looks for ways to get stuck on a vertex with at least some items and at most some others, both
// of which have the same locks. It reports whether a player who holds the most can win.
func (p *prover) refine(at int32, least, most bitset) bool {
	most = most.minus(p.derived) // they follow from the rest
	wins := func(held bitset) bool { return p.winsOnCredit(at, held, most) }
	if p.done() || wins(least) {
		return true
	}
	if !wins(most) {
		p.walk(p.searcherTo(at, most))
		return false
	}
	enough, s := slices.Clone(most), p.searcherTo(at, most)
	if p.shortest() {
		enough = p.walk(s)
	} else if !s.canMeet(p.start, p.noItems()) {
		enough = nil
	}
	if enough == nil {
		return true
	}
	// Whoever is stuck here lacks one of a least set of items with which the careless player would win.
	enough = enough.minus(p.derived).union(least)
	for _, spare := range []bitset{enough.intersect(p.smallKeys), enough.minus(p.smallKeys)} { // keys are alike, and branch most
		for item := range spare.minus(least).all() {
			enough.remove(item)
			if !wins(enough) {
				enough.add(item)
			}
		}
	}
	for item := range enough.minus(least).all() {
		fewer := slices.Clone(most)
		fewer.remove(item)
		p.refine(at, least, fewer)
		least = least.with(item)
	}
	return true
}

// winsOnCredit reports whether a player wins who holds some items, and has paid for their locks with keys among most.
func (p *prover) winsOnCredit(at int32, held, most bitset) bool {
	p.win.credit = most.intersect(p.smallKeys.union(p.locks))
	defer func() { p.win.credit = nil }()
	return p.win.canMeet(at, held)
}

// searcherTo returns a search for a vertex, by way of the locks among some items and with no other item.
func (p *prover) searcherTo(at int32, items bitset) *searcher {
	aim := p.endless()
	aim.at[at], aim.items = true, items.intersect(p.locks)
	others := p.span(0, p.count).minus(items)
	if p.plentiful != nil {
		others = others.minus(p.plentiful)
	}
	if here := p.vertices[at]; here.item != none && !here.isLock() {
		others.remove(here.item)
	}
	return p.newSearcher(p.meter, usual, aim).avoid(others)
}

// walk looks for real moves to the goal of s, and keeps them if they get stuck. If they do not, it returns
// the items that they take. There may be none, since the greedy player passes exits that would end play.
func (p *prover) walk(s *searcher) bitset {
	// Treasure only makes exits end play, and it is quicker to ignore that unless the route shows otherwise.
	for _, ignoreTreasure := range []bool{true, false} {
		r := s.newRouter(p.from, p.limit)
		r.graph, r.ignoreTreasure = p.graph, ignoreTreasure
		route := r.route(p.effort)
		if !route.Found && route.AtLeast < p.limit {
			route = r.widen(engine.Thorough)
		}
		if !route.Found {
			break
		}
		var states []play.State
		end, err := p.parts.Game().Follow(p.from, route.Moves, func(state play.State) { states = append(states, state) })
		if err != nil {
			continue
		}
		stuck := engine.FirstStuck(states, p.win.canWin)
		if stuck == len(states) {
			_, held := p.stateOf(end)
			return held
		}
		if p.meter.Err() == nil {
			p.moves, p.limit = route.Moves[:stuck], stuck
		}
		break
	}
	return nil
}
