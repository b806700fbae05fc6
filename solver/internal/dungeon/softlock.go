// Whether a softlock exists, by abstraction and refinement. A greedy player, who takes all that they
// can, shows every place and set of opened locks that play can come to. A careless player there holds
// only the landmarks of that place. If the careless one can always win, so can everyone between them.
// Where only the careless one fails, the search is repeated without each item that would save them.

package dungeon

import (
	"cmp"
	"slices"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/play"
	"mazewright/level"
)

// Softlock returns moves from a solvable cell whose last leaves the player stuck, if there are any.
func (g *Graph) Softlock(m *budget.Meter, from level.Cell) (moves string, found bool) {
	p := &prover{win: g.newSearcher(m, Usual, g.winning()), from: from, start: g.Vertex(from), tried: map[string]bool{}}
	p.search(g.noItems())
	if p.found {
		states := g.statesAlong(from, p.moves)
		return p.moves[:min(len(p.moves), g.FirstStuck(m, play.New(g.level), states))], true
	}
	if p.unsure {
		return g.ShortestSoftlock(m, from)
	}
	return "", false
}

func (g *Graph) statesAlong(from level.Cell, moves string) (states []play.State) {
	_, err := play.New(g.level).Follow(from, moves, func(s play.State) { states = append(states, s) })
	if err != nil {
		panic("a search broke the rules: " + err.Error())
	}
	return states
}

type prover struct {
	win   *searcher
	from  level.Cell
	start int32
	tried map[string]bool // the sets of items that were avoided

	found  bool
	moves  string
	unsure bool // a stuck state was met that no play seems to come to, since it lies past an exit
}

// greedyPlay is one enumeration of a greedy player's closures.
type greedyPlay struct {
	*prover
	*searcher
	avoided   bitset
	landmarks []bitset      // by vertex: the items that everyone holds on entering it
	drops     map[edge]bool // the one-way edges after which someone may be unable to come back
	visited   map[string]bool
}

func (p *prover) search(avoided bitset) {
	key := string(avoided.appendKey(nil, 0))
	if p.found || p.tried[key] {
		return
	}
	p.tried[key] = true
	g := p.win.Graph
	e := &greedyPlay{prover: p, searcher: g.newSearcher(p.win.meter, Usual, g.endless()).avoid(avoided), avoided: avoided, visited: map[string]bool{}}
	if g.irreversible {
		e.findLandmarks()
		e.findDrops()
	}
	e.visit(p.start, g.noItems())
}

func (e *greedyPlay) findLandmarks() {
	nothing := e.noItems()
	if !e.meter.Reserve(int64(len(e.vertices)) * int64(24+8*len(nothing))) {
		return
	}
	possible := e.relax(e.start, nothing, none, true)
	e.landmarks = make([]bitset, len(e.vertices))
	for _, v := range e.queue {
		e.landmarks[v] = slices.Clone(possible)
	}
	for item := range possible.all() {
		if e.meter.Err() != nil {
			return
		}
		e.relax(e.start, nothing, item, true)
		for _, v := range e.queue {
			e.landmarks[v].remove(item)
		}
	}
}

// findDrops leaves out the edges after which even a careless player can come back, or simply win.
// From the start they can come back to anywhere, by doing again what they did.
func (e *greedyPlay) findDrops() {
	e.drops = map[edge]bool{}
	for _, way := range e.oneWayEdges() {
		if e.meter.Err() != nil || e.landmarks[way.from] == nil || e.landmarks[way.to] == nil {
			continue
		}
		c := e.win.close(way.to, e.landmarks[way.from].union(e.landmarks[way.to]))
		if !c.met && !e.win.ahead.has(way.from) && !e.win.ahead.has(e.start) {
			e.drops[way] = true
		}
	}
}

// visit goes on from the state just after a move.
func (e *greedyPlay) visit(entry int32, held bitset) {
	c := e.close(entry, held)
	key := string(c.held.appendKey(e.key[:0], c.at))
	if e.found || e.visited[key] || !e.meter.Reserve(entryBytes+int64(len(key))) {
		return
	}
	e.visited[key] = true
	insiders := slices.Clone(e.insiders)
	switch {
	case !e.win.canMeet(c.at, c.held):
		e.walkTo(entry, c.held)
		return
	case len(e.drops) > 0:
		for _, v := range insiders {
			for _, w := range e.out.of(v) {
				if e.spends(c.held, w) || e.drops[edge{v, w}] {
					e.tryCarelessly(c.held, edge{v, w})
				}
			}
		}
	case e.avoided.count() == 0 && e.keysSuffice(c):
		return
	}
	type child struct {
		entry        int32
		held         bitset
		inHand, gain int
	}
	var children []child
	for _, to := range c.moves {
		if held, ok := e.after(c.held, to); ok {
			all := e.close(to, held).held
			children = append(children, child{to, held, e.inHand(all), all.count()})
		}
	}
	// The most wasteful move is the likeliest to end badly.
	slices.SortStableFunc(children, func(a, b child) int { return cmp.Or(a.inHand-b.inHand, a.gain-b.gain) })
	for _, next := range children {
		e.visit(next.entry, next.held)
	}
}

// tryCarelessly makes a move with as little as anyone could hold where the greedy player holds most.
func (e *greedyPlay) tryCarelessly(most bitset, move edge) {
	most, ok := e.after(most, move.to)
	if !ok || e.found || e.meter.Err() != nil {
		return
	}
	opened := most.intersect(e.locks)
	least := e.landmarks[move.from].union(e.landmarks[move.to]).union(opened)
	for item := range opened.all() {
		least.addAll(e.landmarksOfLock(item))
	}
	wins := func(held bitset) bool {
		e.win.credit = credit{most.intersect(e.smallKeys), opened.count()}
		defer func() { e.win.credit = credit{} }()
		return e.win.canMeet(move.to, held)
	}
	if wins(least) {
		return
	}
	if !wins(most) {
		e.walkTo(move.to, most)
		return
	}
	// Whoever is stuck here lacks one of a least set of items with which the careless player would win.
	enough := slices.Clone(most)
	for item := range most.minus(least).all() {
		enough.remove(item)
		if !wins(enough) {
			enough.add(item)
		}
	}
	for item := range enough.minus(least).all() {
		if e.meter.Err() == nil {
			e.search(e.avoided.with(item))
		}
	}
}

func (e *greedyPlay) landmarksOfLock(item int32) bitset {
	a, b := e.landmarks[e.vertexAt(e.itemCells[item], 0)], e.landmarks[e.vertexAt(e.itemCells[item], e.phases-1)]
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	}
	return a.intersect(b)
}

// walkTo looks for real moves to a stuck state: to its vertex, by its locks and with no other items.
func (e *greedyPlay) walkTo(at int32, held bitset) {
	aim := e.endless()
	aim.at[at], aim.items = true, held.intersect(e.locks)
	others := e.letters.union(e.smallKeys).union(e.locks).union(e.treasure).minus(held)
	if here := e.vertices[at]; here.kind == pickup {
		others.remove(here.item)
	}
	route := e.newSearcher(e.meter, Usual, aim).avoid(others).route(e.from, Quick)
	e.found, e.moves, e.unsure = route.Found && e.meter.Err() == nil, route.Moves, true
}
