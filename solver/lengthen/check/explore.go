// Breadth-first search over every state of play, and a backward search from the wins for softlocks.

package check

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/level/play"
)

// survey is what play can come to on one level.
type survey struct {
	win      *Walk // a shortest winning walk; nil if there is none
	softlock bool
	stuck    *Walk // a way into the softlock, if one is known
	reaches  func(level.Cell) bool
}

// explorer numbers the states from 1, in the order in which it meets them.
type explorer struct {
	game    *Game
	meter   *budget.Meter
	layers  []layer
	layerOf map[State]int32 // by a state without its cell
	nodes   []node
	edges   []edge // from 1; kept only where there may be a softlock
	reached []bool // by cell
}

// layer holds the states that differ only in their cell.
type layer struct {
	state   State
	numbers []int32 // by cell
}

type node struct {
	layer, cell int32
	parent      int32
	lastEdge    int32 // of those that lead here
	move        level.Direction
}

type edge struct {
	from, previous int32
	move           level.Direction
}

// explore surveys the game from the starts. The result means nothing if the meter stops.
func explore(meter *budget.Meter, game *Game, starts []level.Cell) survey {
	l := game.Play.Level()
	x := &explorer{
		game: game, meter: meter, layerOf: map[State]int32{},
		nodes: make([]node, 1), edges: make([]edge, 1), reached: make([]bool, l.Rows()*l.Cols()),
	}
	for _, c := range starts {
		if s, ok := game.Begin(c); ok && meter.Err() == nil {
			x.number(s, 0, 0)
		}
	}
	irreversible := l.IsDungeon()
	var wins []int32
	for n := int32(1); int(n) < len(x.nodes) && meter.Work(8); n++ {
		s := x.state(n)
		if game.Won(s) {
			wins = append(wins, n)
		}
		for _, move := range level.Moves() {
			next, obstacle := game.Step(s, move)
			if obstacle != play.None {
				continue
			}
			to := x.number(next, n, move)
			if irreversible {
				x.edges = append(budget.Grow(meter, x.edges, 1), edge{n, x.nodes[to].lastEdge, move})
				x.nodes[to].lastEdge = int32(len(x.edges) - 1)
			}
		}
	}
	reached := x.reached // so that the result does not hold on to the states
	found := survey{reaches: func(c level.Cell) bool { return reached[c.Row*l.Cols()+c.Col] }}
	if len(wins) > 0 && meter.Err() == nil {
		found.win = x.walkTo(wins[0])
		found.stuck = x.findSoftlock(wins)
		found.softlock = found.stuck != nil
	}
	return found
}

// number returns the number of s, and adds s if it is new.
func (x *explorer) number(s State, parent int32, move level.Direction) int32 {
	cell := int32(s.Cell.Row*x.game.Play.Level().Cols() + s.Cell.Col)
	s.Cell = level.Cell{}
	in := x.nodes[parent].layer
	if parent == 0 || x.layers[in].state != s {
		var known bool
		in, known = x.layerOf[s]
		if !known {
			in = int32(len(x.layers))
			x.meter.Reserve(4 * int64(len(x.reached)))
			x.layerOf[s], x.layers = in, append(x.layers, layer{s, make([]int32, len(x.reached))})
		}
	}
	number := &x.layers[in].numbers[cell]
	if *number == 0 {
		*number, x.reached[cell] = int32(len(x.nodes)), true
		x.nodes = append(budget.Grow(x.meter, x.nodes, 1), node{layer: in, cell: cell, parent: parent, move: move})
	}
	return *number
}

func (x *explorer) state(n int32) State {
	s, cell, cols := x.layers[x.nodes[n].layer].state, int(x.nodes[n].cell), x.game.Play.Level().Cols()
	s.Cell = level.Cell{Row: cell / cols, Col: cell % cols}
	return s
}

func (x *explorer) walkTo(n int32) *Walk {
	var moves []byte
	for ; x.nodes[n].parent != 0; n = x.nodes[n].parent {
		moves = append(moves, byte(x.nodes[n].move))
	}
	slices.Reverse(moves)
	return &Walk{x.state(n).Cell, string(moves)}
}

// findSoftlock returns a walk whose last move leads from a state that can win to one that cannot, or nil.
func (x *explorer) findSoftlock(wins []int32) *Walk {
	canWin := make([]bool, len(x.nodes))
	for _, n := range wins {
		canWin[n] = true
	}
	for i := 0; i < len(wins) && x.meter.Work(1); i++ {
		for e := x.edges[x.nodes[wins[i]].lastEdge]; e.from != 0; e = x.edges[e.previous] {
			if !canWin[e.from] {
				canWin[e.from], wins = true, append(wins, e.from)
			}
		}
	}
	for n, at := range x.nodes {
		for e := x.edges[at.lastEdge]; !canWin[n] && e.from != 0; e = x.edges[e.previous] {
			if canWin[e.from] {
				stuck := x.walkTo(e.from)
				stuck.Moves += string(rune(e.move))
				return stuck
			}
		}
	}
	return nil
}
