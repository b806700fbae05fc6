// Breadth-first search over states of play, and a backward search from the wins.

package plain

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
)

// Game is play, perhaps with more to remember.
type Game[S comparable] interface {
	Step(s S, move level.Direction) (S, play.Obstacle)
	Won(s S) bool
}

// State is a pointer to the state of a [Game], which holds one of play.
type State[S comparable] interface {
	*S
	Base() *play.State
}

// Node numbers a state from 1, in the order in which a search meets them.
type Node int32

// NoNode stands for no state.
const NoNode Node = 0

// Search visits the states that play can come to, nearest first.
type Search[S comparable, P State[S]] struct {
	game    Game[S]
	meter   *budget.Meter
	bounds  level.Rect
	layers  []layer[S]
	layerOf map[S]int32 // by a state without its cell
	nodes   []node
	edges   []edge // from 1; nil unless they are kept
	visited Node
	scratch S // so that no state escapes to the heap
}

// layer holds the states that differ only in their cell.
type layer[S comparable] struct {
	state S
	pages []*page // by cell/pageSize, since with crates or ice a layer has few of a large level's cells
}

const pageSize = 32

type page [pageSize]Node

type node struct {
	layer, cell int32
	parent      Node
	lastEdge    int32 // of those that lead here
	move        level.Direction
}

type edge struct {
	from     Node
	previous int32
	move     level.Direction
}

// NewSearch returns a search from some states. It needs the edges for [Search.Softlock].
func NewSearch[S comparable, P State[S]](m *budget.Meter, l *level.Level, game Game[S], keepEdges bool, from ...S) *Search[S, P] {
	x := &Search[S, P]{game: game, meter: m, bounds: l.Bounds(), layerOf: map[S]int32{}, nodes: make([]node, 1)}
	if keepEdges {
		x.edges = make([]edge, 1)
	}
	for _, s := range from {
		if m.Err() == nil {
			x.number(s, NoNode, 0)
		}
	}
	return x
}

// Find goes on to the next state that passes a test, and returns it. It returns [NoNode] once all are
// visited, or if the meter stops.
func (x *Search[S, P]) Find(test func(S) bool) Node {
	for int(x.visited)+1 < len(x.nodes) && x.meter.Work(16) {
		x.visited++
		n, s := x.visited, x.State(x.visited)
		for _, move := range level.Moves() {
			next, obstacle := x.game.Step(s, move)
			if obstacle != play.None {
				continue
			}
			if to := x.number(next, n, move); x.edges != nil {
				x.edges = append(budget.Grow(x.meter, x.edges, 1), edge{n, x.nodes[to].lastEdge, move})
				x.nodes[to].lastEdge = int32(len(x.edges) - 1)
			}
		}
		if test(s) {
			return n
		}
	}
	return NoNode
}

// number returns the node of s, and adds s if it is new.
func (x *Search[S, P]) number(s S, parent Node, move level.Direction) Node {
	x.scratch = s
	base := P(&x.scratch).Base()
	cell := base.Cell.Row*x.bounds.Cols() + base.Cell.Col
	base.Cell = level.Cell{}
	in := x.nodes[parent].layer
	if parent == NoNode || x.layers[in].state != x.scratch {
		var known bool
		if in, known = x.layerOf[x.scratch]; !known {
			const entryBytes = 100
			in = int32(len(x.layers))
			pages := x.bounds.Rows()*x.bounds.Cols()/pageSize + 1
			x.meter.Reserve(int64(entryBytes + base.Size() + 8*pages))
			x.layerOf[x.scratch], x.layers = in, append(budget.Grow(x.meter, x.layers, 1), layer[S]{x.scratch, make([]*page, pages)})
		}
	}
	p := &x.layers[in].pages[cell/pageSize]
	if *p == nil {
		x.meter.Reserve(4 * pageSize)
		*p = new(page)
	}
	n := &(*p)[cell%pageSize]
	if *n == NoNode {
		*n, x.nodes = Node(len(x.nodes)), append(budget.Grow(x.meter, x.nodes, 1), node{layer: in, cell: int32(cell), parent: parent, move: move})
	}
	return *n
}

// State returns the state of a node.
func (x *Search[S, P]) State(n Node) S {
	cell, cols := int(x.nodes[n].cell), x.bounds.Cols()
	x.scratch = x.layers[x.nodes[n].layer].state
	P(&x.scratch).Base().Cell = level.Cell{Row: cell / cols, Col: cell % cols}
	return x.scratch
}

// WalkTo returns the fewest moves to a node, and the state that they begin in.
func (x *Search[S, P]) WalkTo(n Node) (from S, moves string) {
	var back []byte
	for ; x.nodes[n].parent != NoNode; n = x.nodes[n].parent {
		back = append(back, byte(x.nodes[n].move))
	}
	slices.Reverse(back)
	return x.State(n), string(back)
}

// Softlock returns the fewest moves whose last leads from a state that can win to one that cannot, or "".
// Every state must have been visited.
func (x *Search[S, P]) Softlock() (from S, moves string) {
	canWin := make([]bool, len(x.nodes))
	var winners []Node
	for n := Node(1); n <= x.visited && x.meter.Work(1); n++ {
		if canWin[n] = x.game.Won(x.State(n)); canWin[n] {
			winners = append(winners, n)
		}
	}
	for i := 0; i < len(winners) && x.meter.Work(1); i++ {
		for e := x.nodes[winners[i]].lastEdge; e != 0; e = x.edges[e].previous {
			if before := x.edges[e].from; !canWin[before] {
				canWin[before], winners = true, append(winners, before)
			}
		}
	}
	first := edge{from: Node(len(x.nodes))}
	for n, at := range x.nodes {
		for e := at.lastEdge; !canWin[n] && e != 0; e = x.edges[e].previous {
			if before := x.edges[e].from; canWin[before] && before <= first.from {
				first = x.edges[e]
			}
		}
	}
	if first.move == 0 || x.meter.Err() != nil {
		return from, ""
	}
	from, moves = x.WalkTo(first.from)
	return from, moves + string(rune(first.move))
}
