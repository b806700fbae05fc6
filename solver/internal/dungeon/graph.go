// Package dungeon answers questions of play on any level, where keys may be spent and moves may not
// be undone. It searches states of a graph in which each reversible region is one vertex.
//
// Every search takes a meter. Once that has stopped, a result means nothing unless it says otherwise.
package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/smallset"
)

// none stands for no vertex, item or stop.
const none = -1

// Barriers is a set of things that can be kept shut: the doors of each letter, by its number, then
// [Gates], then each lock in reading order.
type Barriers = smallset.Set

// The barriers that are no letter.
const (
	Gates     = level.LetterCount // all that are shut at first
	FirstLock = Gates + 1
	LastLock  = smallset.Size - 1 // stands for all further locks too
)

// kind is what entering a vertex takes or gives.
type kind uint8

const (
	plain      kind = iota
	pickup          // gives its item
	door            // needs its item
	lock            // spends a small key, unless its item is held: the lock is open
	openedGate      // a gate that is shut at first, while it stands open
	shutGate        // any gate while it stands shut
	exit
)

type vertex struct {
	kind    kind
	barrier int8       // or none
	item    int32      // or none
	cell    grid.Index // unless it is plain
}

// Graph is a level in which levers, gates, arrows and stairs have become directed edges. A place is a
// cell and a position of the gates; a vertex is a set of places that reach each other by entering
// only plain ones. An item is a letter, a small key, a treasure or the opening of a lock.
// A Graph never changes, so goroutines may share it.
type Graph struct {
	digraph
	vertices   []vertex
	candidates []int32 // by vertex

	level    *level.Level
	grid     *grid.Grid
	stairs   []grid.Index // by cell: the other end; nil if there are no stairs
	phases   int32        // positions of the gates: 2 if there is a lever
	nodeOf   []int32      // by cell: its region of floor, or a number of its own; 0 for a wall
	regions  int32        // the first nodes
	vertexOf []int32      // by node*phases + phase

	itemCells                           []grid.Index // by item, past the letters
	letters, smallKeys, locks, treasure bitset
	irreversible                        bool // some edge has no edge back

	Barriers Barriers      // those that are drawn
	Keys     level.Letters // those that are drawn
}

// New returns the graph of l in time linear in its cells, or nil if the meter stops.
func New(m *budget.Meter, l *level.Level) *Graph {
	if m.Err() != nil {
		return nil
	}
	g := &Graph{level: l, grid: grid.New(l), phases: 1, itemCells: make([]grid.Index, level.LetterCount)}
	tiles := g.grid.Tiles
	if ends := l.Marks(level.Stairs); len(ends) > 0 {
		g.stairs = make([]grid.Index, len(tiles))
		for i, end := range ends {
			g.stairs[g.grid.Index(end)] = g.grid.Index(ends[i^1])
		}
	}
	g.nodeOf, g.regions = grid.Components(g.grid.Layout, m, func(at grid.Index) bool { return tiles[at] == level.Floor })
	var special []grid.Index
	for at, t := range tiles {
		if t != level.Floor && t != level.Wall {
			special = append(special, grid.Index(at))
			g.nodeOf[at] = g.regions + int32(len(special))
		}
		if t == level.Lever {
			g.phases = 2
		}
	}
	const bytesPerPlace = 200
	places := int((1 + g.regions + int32(len(special))) * g.phases)
	if !m.Reserve(int64(places)*bytesPerPlace) || !m.Work(places) {
		return nil
	}
	described := slices.Repeat([]vertex{{barrier: none, item: none}}, places)
	for _, at := range special {
		g.describe(at, described[g.nodeOf[at]*g.phases:][:g.phases])
	}
	g.sortItems()
	g.contract(described, g.placeEdges(special))
	g.candidates = make([]int32, len(g.vertices))
	for at, t := range tiles {
		if t == level.Floor {
			g.candidates[g.vertexAt(grid.Index(at), 0)]++
		}
	}
	return g
}

// describe fills in a cell's place in each phase.
func (g *Graph) describe(at grid.Index, places []vertex) {
	v, t := vertex{barrier: none, item: none, cell: at}, g.grid.Tiles[at]
	if t.Kind().Lettered {
		v.item = int32(t.Letter())
	} else if t.Rule().Once {
		v.item, g.itemCells = int32(len(g.itemCells)), append(g.itemCells, at)
	}
	switch {
	case t.IsDoor():
		v.kind, v.barrier = door, int8(t.Letter())
	case t == level.Lock:
		v.kind, v.barrier = lock, int8(min(FirstLock+(g.Barriers>>FirstLock).Len(), LastLock))
	case t.IsKey():
		v.kind, g.Keys = pickup, g.Keys.With(t.Letter())
	case v.item != none:
		v.kind = pickup
	case t == level.GateShut:
		v.kind, v.barrier = openedGate, Gates
	case t == level.Exit:
		v.kind = exit
	}
	if v.barrier != none {
		g.Barriers = g.Barriers.With(int(v.barrier))
	}
	for phase := range places {
		places[phase] = v
		if t == level.GateShut && phase == 0 || t == level.GateOpen && phase == 1 {
			places[phase].kind = shutGate
		}
	}
}

func (g *Graph) sortItems() {
	g.letters, g.smallKeys, g.locks, g.treasure = g.noItems(), g.noItems(), g.noItems(), g.noItems()
	g.letters[0] = uint64(level.AllLetters)
	sets := map[level.Tile]bitset{level.SmallKey: g.smallKeys, level.Lock: g.locks, level.Treasure: g.treasure}
	for item := level.LetterCount; item < len(g.itemCells); item++ {
		sets[g.grid.Tiles[g.itemCells[item]]].add(int32(item))
	}
}

func (g *Graph) noItems() bitset { return make(bitset, len(g.itemCells)/64+1) }

// placeEdges lists the moves onto and off the cells that are not floor, and those on stairs.
func (g *Graph) placeEdges(special []grid.Index) (edges []edge) {
	exitsEndPlay := g.treasure.count() == 0
	add := func(from, to grid.Index) {
		if from == grid.None || to == grid.None || exitsEndPlay && g.grid.Tiles[from] == level.Exit {
			return
		}
		for phase := range g.phases {
			edges = append(edges, edge{g.nodeOf[from]*g.phases + phase, g.nodeOf[to]*g.phases + g.phaseOn(to, phase)})
		}
	}
	for _, at := range special {
		for _, to := range g.adjacent(at, forward) {
			add(at, to)
		}
		for _, from := range g.adjacent(at, backward) {
			if g.grid.Tiles[from] == level.Floor {
				add(from, at)
			}
		}
	}
	for _, end := range g.level.Marks(level.Stairs) {
		if at := g.grid.Index(end); g.nodeOf[at] != 0 {
			add(at, g.adjacent(at, forward)[4])
		}
	}
	return edges
}

// contract merges the plain places that reach each other.
func (g *Graph) contract(places []vertex, edges []edge) {
	var count int32
	g.vertexOf, count = newDigraph(len(places), edges).components(func(p int32) bool { return places[p].kind == plain })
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

// oneWayEdges returns the edges that have no edge back, but for those onto an exit that ends play.
func (g *Graph) oneWayEdges() (edges []edge) {
	back, exitsEndPlay := newMarks(len(g.vertices)), g.treasure.count() == 0
	for v := range int32(len(g.vertices)) {
		back.clear()
		for _, u := range g.in.of(v) {
			back.add(u)
		}
		for _, w := range g.out.of(v) {
			if !back.has(w) && (g.vertices[w].kind != exit || !exitsEndPlay) {
				edges = append(edges, edge{v, w})
			}
		}
	}
	return edges
}

// phaseOn returns the position of the gates after entering a cell.
func (g *Graph) phaseOn(at grid.Index, phase int32) int32 {
	if g.grid.Tiles[at] == level.Lever {
		return 1 - phase
	}
	return phase
}

func (g *Graph) vertexAt(at grid.Index, phase int32) int32 {
	return g.vertexOf[g.nodeOf[at]*g.phases+phase]
}

// Candidates returns the number of floor cells from which play begins in a vertex.
func (g *Graph) Candidates(vertex int) int { return int(g.candidates[vertex]) }

// Vertex returns the vertex in which play from a cell of the grid begins.
func (g *Graph) Vertex(c level.Cell) int32 { return g.vertexAt(g.grid.Index(c), 0) }

// stateOf returns the vertex and the items of a moment of play.
func (g *Graph) stateOf(game *play.Game, s play.State) (int32, bitset) {
	held, phase := g.noItems(), int32(0)
	for l := range level.AllLetters.All() {
		if game.Held(s, level.Key(l).Rule().Effects[0].Item) > 0 {
			held.add(int32(l))
		}
	}
	for item := level.LetterCount; item < len(g.itemCells); item++ {
		if game.Used(s, g.grid.Cell(g.itemCells[item])) {
			held.add(int32(item))
		}
	}
	if game.Held(s, "lever") > 0 {
		phase = 1
	}
	return g.vertexAt(g.grid.Index(s.Cell), phase), held
}
