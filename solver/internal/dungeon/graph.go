// Package dungeon is the engine for levels where keys are counted and spent, switches open gates, and moves
// cannot always be undone. It searches states of a graph in which each reversible region is one vertex.
// docs/algorithms/dungeons.md works through an example.
package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
)

// none stands for no vertex, item or stop.
const none = -1

// vertex says what entering it takes and gives.
type vertex struct {
	item     int32 // that it gives, or none; that of a lock is its being open
	need     int32 // the item that must be held, or none
	cell     grid.Index
	phase    int16
	currency int16 // that a lock spends, or none
	barrier  int8  // or none
	shut     bool  // by a switch
	exit     bool
}

var plainVertex = vertex{item: none, need: none, currency: none, barrier: none}

func (v vertex) isPlain() bool {
	return v.item == none && v.need == none && v.barrier == none && !v.shut && !v.exit
}

func (v vertex) isLock() bool { return v.currency != none }

// Graph is a level in which switches, directions, stairs and portals have become directed edges. A place is a
// cell and a phase of the switches; a vertex is a set of places that reach each other by entering only plain ones.
type Graph struct {
	digraph
	*items
	vertices   []vertex
	candidates []int32 // by vertex

	parts    *engine.Parts
	level    *level.Level
	cells    *cells
	switches *switches
	phases   int32
	nodeOf   []int32      // by cell: its region of floor, or a number of its own; 0 for a wall
	regions  int32        // the first nodes
	special  []grid.Index // the cells of the other nodes
	changes  [][]int32    // by node: as [actor.next]
	vertexOf []int32      // by node*phases + phase

	irreversible bool // some edge has no edge back
}

// New returns the graph of a level that the engine accepts, in time linear in its places.
func New(m *budget.Meter, parts *engine.Parts) *Graph {
	l, all := parts.Level, usesOf(parts.Level)
	g := &Graph{parts: parts, level: l, switches: newSwitches(l, all)}
	g.phases, g.cells = int32(len(g.switches.phases)), newCells(m, l, all)
	if m.Err() != nil {
		return g
	}
	tiles := g.cells.Tiles
	g.nodeOf, g.regions = grid.Components(g.cells.Layout, m, func(at grid.Index) bool { return tiles[at] == level.Floor })
	g.nodeOf = append(g.nodeOf, make([]int32, len(tiles)-len(g.nodeOf))...)
	for at, t := range tiles {
		if t != level.Floor && t != level.Wall {
			g.special = append(g.special, grid.Index(at))
			g.nodeOf[at] = g.regions + int32(len(g.special))
		}
	}
	const bytesPerPlace = 200
	nodes := 1 + int(g.regions) + len(g.special)
	if places := nodes * int(g.phases); !m.Reserve(int64(places)*bytesPerPlace) || !m.Work(places) {
		return g
	}
	g.items, g.changes = newItems(l, g.switches), make([][]int32, nodes)
	places := slices.Repeat([]vertex{plainVertex}, nodes*int(g.phases))
	for i := range places {
		places[i].phase = int16(i % int(g.phases))
	}
	for _, at := range g.special {
		g.describe(at, places[g.nodeOf[at]*g.phases:][:g.phases])
	}
	g.contract(places, g.placeEdges(places))
	g.countCandidates(nodes)
	return g
}

// describe fills in a cell's place in each phase.
func (g *Graph) describe(at grid.Index, places []vertex) {
	c, role := g.cells.real(at)
	t, a := g.level.At(c), g.switches.actorAt(g.level, c)
	v := plainVertex
	v.cell, v.need, v.barrier = at, g.needed[t], int8(g.parts.BarrierAt(c))
	switch role {
	case laterEntry:
		v.need = g.gainedAt(g.level, c)
	case itself, passage:
		v.item, v.exit = g.gainedAt(g.level, c), role == itself && g.level.Rule(t).Wins
		if v.item != none && g.locks.has(v.item) {
			v.currency = g.currencyOf[t]
		}
		if a != nil {
			g.changes[g.nodeOf[at]] = a.next
		}
	}
	isJudgedHere := a != nil && (role == threshold || role != laterEntry && a.next == nil)
	for phase := range places {
		v.phase, v.shut = int16(phase), isJudgedHere && a.shut[phase]
		if places[phase] = v; isJudgedHere && a.wants[phase] != none {
			places[phase].need = a.wants[phase]
		}
	}
}

// placeEdges lists the steps onto and off the cells that are not floor, and those by stairs.
func (g *Graph) placeEdges(places []vertex) (edges []edge) {
	exitsEndPlay, tiles := g.treasure.count() == 0, g.cells.Tiles
	add := func(from, to grid.Index) {
		if g.nodeOf[from] == 0 || g.nodeOf[to] == 0 || exitsEndPlay && places[g.nodeOf[from]*g.phases].exit {
			return
		}
		for phase := range g.phases {
			edges = append(edges, edge{g.nodeOf[from]*g.phases + phase, g.nodeOf[to]*g.phases + g.phaseOn(to, phase)})
		}
	}
	var around [4]grid.Index
	edges = make([]edge, 0, 2*len(around)*len(g.special)*int(g.phases))
	for _, at := range slices.Concat(g.special, g.cells.Indexes(g.level.Marks(level.Stairs))) {
		for _, to := range g.cells.Adjacent(at, grid.Forward, &around) {
			add(at, to)
		}
		for _, from := range g.cells.Adjacent(at, grid.Backward, &around) {
			if tiles[from] == level.Floor {
				add(from, at)
			}
		}
	}
	return edges
}

// contract merges the plain places that reach each other.
func (g *Graph) contract(places []vertex, edges []edge) {
	var count int32
	g.vertexOf, count = newDigraph(len(places), edges).components(func(p int32) bool { return places[p].isPlain() })
	g.vertices = make([]vertex, count)
	for p, v := range g.vertexOf {
		g.vertices[v] = places[p]
	}
	for i, e := range edges {
		edges[i] = edge{g.vertexOf[e.from], g.vertexOf[e.to]}
	}
	g.digraph = newDigraph(len(g.vertices), edges)
	g.irreversible = len(g.oneWayEdges()) > 0
}

func (g *Graph) countCandidates(nodes int) {
	var counts [256]int32
	for _, t := range g.level.Drawn() {
		if g.level.Kind(t).Candidate {
			counts[t] = 1
		}
	}
	byNode := make([]int32, nodes)
	for r := range g.level.Rows() {
		row := g.nodeOf[g.cells.Index(level.Cell{Row: r}):]
		for c, t := range []byte(g.level.Row(r)) {
			byNode[row[c]] += counts[t]
		}
	}
	g.candidates = make([]int32, len(g.vertices))
	for node, n := range byNode {
		g.candidates[g.vertexOf[int32(node)*g.phases]] += n
	}
}

// oneWayEdges returns the edges that have no edge back, but for those onto an exit that ends play.
func (g *Graph) oneWayEdges() (edges []edge) {
	back, exitsEndPlay := newMarks(len(g.vertices)), g.treasure.count() == 0
	for v := range int32(len(g.vertices)) {
		back.clear()
		for _, u := range g.in.of(v) {
			back.add(u)
		}
		for _, w := range g.out.of(v) {
			if !back.has(w) && (!g.vertices[w].exit || !exitsEndPlay) {
				edges = append(edges, edge{v, w})
			}
		}
	}
	return edges
}

// phaseOn returns the phase after entering a cell.
func (g *Graph) phaseOn(at grid.Index, phase int32) int32 {
	if next := g.changes[g.nodeOf[at]]; next != nil {
		return next[phase]
	}
	return phase
}

func (g *Graph) vertexAt(at grid.Index, phase int32) int32 {
	return g.vertexOf[g.nodeOf[at]*g.phases+phase]
}

// Candidates is as [engine.Surveyor.Candidates]. An area is a vertex.
func (g *Graph) Candidates(vertex int) int { return int(g.candidates[vertex]) }

// Area is as [engine.Surveyor.Area].
func (g *Graph) Area(c level.Cell) int32 {
	at := g.cells.Index(c)
	return g.vertexAt(at, g.phaseOn(at, 0))
}

// stateOf returns the vertex and the items of a moment of play.
func (g *Graph) stateOf(s play.State) (int32, bitset) {
	game := g.parts.Game()
	held := g.heldIn(game, s)
	phase := g.switches.phaseOf(game, s, func(purse rule.Item) int { return g.given[purse].count(held) })
	return g.vertexAt(g.cells.Index(s.Cell), phase), held
}
