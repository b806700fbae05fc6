// A first route by the nearest-neighbour rule: breadth-first search from cell to cell, to the nearest item
// that leaves the goal within reach, again and again. It looks no farther than it must, so it is quick at any size.

package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/internal/engine"
)

// arrival is a place that a leg has come to.
type arrival struct {
	place  int32 // cell*phases + phase
	parent int32 // in the list of arrivals
}

type walker struct {
	*router
	arrivals []arrival
	visited  bitset // by place
}

func (r *router) nearestFirst(held bitset) engine.Route {
	w := walker{router: r, visited: budget.Make[uint64](r.meter, len(r.nodeOf)*int(r.phases)/64+1)}
	start := r.cells.Index(r.from)
	var moves []byte
	for legs, at := 1, start*r.phases+r.phaseOn(start, 0); r.meter.Err() == nil; legs++ {
		end := w.leg(at, held)
		if end == none {
			break
		}
		at, moves = w.arrivals[end].place, w.appendMoves(moves, end)
		v := r.vertexAt(at/r.phases, at%r.phases)
		if held = r.gain(held, v); r.goal.at[v] && held.contains(r.goal.items) {
			route := engine.Route{Found: true, Moves: string(moves)}
			if legs == 1 && len(r.cells.added) == 0 { // the goal is nearer than any item that could help
				route.AtLeast = len(moves)
			}
			return route
		}
	}
	return engine.Route{}
}

// leg returns the first arrival that meets the goal, or gains an item after which it can be met; or none.
func (w *walker) leg(from int32, held bitset) int32 {
	for _, a := range w.arrivals {
		w.visited.remove(a.place)
	}
	w.arrivals = append(w.arrivals[:0], arrival{from, none})
	w.visited.add(from)
	tiles, phases, exitsEndPlay := w.cells.Tiles, w.phases, w.exitsEndPlay(held)
	var around [4]grid.Index
	for i := int32(0); int(i) < len(w.arrivals) && w.meter.Work(1); i++ {
		at, phase := w.arrivals[i].place, int32(0)
		if phases > 1 {
			at, phase = at/phases, at%phases
		}
		if tiles[at] != level.Floor {
			if v := w.vertexAt(at, phase); w.isNew(held, v) || exitsEndPlay && w.vertices[v].exit {
				continue
			}
		}
		for _, to := range w.cells.Adjacent(at, grid.Forward, &around) {
			place, v := to*phases+phase, int32(none)
			if tiles[to] == level.Wall {
				continue
			}
			if tiles[to] != level.Floor || w.nodeOf[to] != w.nodeOf[at] {
				place, v = to*phases+w.phaseOn(to, phase), w.vertexAt(to, w.phaseOn(to, phase))
			}
			if w.visited.has(place) || v != none && !w.mayEnter(held, v) {
				continue
			}
			w.visited.add(place)
			w.arrivals = append(budget.Grow(w.meter, w.arrivals, 1), arrival{place, i})
			if v != none && w.endsLeg(v, held) {
				return int32(len(w.arrivals) - 1)
			}
		}
	}
	return none
}

func (w *walker) endsLeg(v int32, held bitset) bool {
	next := w.gain(held, v)
	return w.goal.at[v] && next.contains(w.goal.items) ||
		w.isNew(held, v) && !(w.vertices[v].exit && w.exitsEndPlay(next)) && w.stillMeets(v, next)
}

func (w *walker) appendMoves(moves []byte, end int32) []byte {
	first := len(moves)
	for a := w.arrivals[end]; a.parent != none; a = w.arrivals[a.parent] {
		moves = w.cells.appendMove(moves, w.arrivals[a.parent].place/w.phases, a.place/w.phases)
	}
	slices.Reverse(moves[first:])
	return moves
}
