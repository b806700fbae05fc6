// The area graph's routes: a first one by the nearest key, then the beam search's order of keys.

package keys

import (
	"strings"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/grid"
	"mazewright/level"
	"mazewright/solver/internal/dungeon"
)

func (e *areaExplorer) route(timed *budget.Meter, from level.Cell, allowed barriers) dungeon.Route {
	allowed = e.explore(allowed, false).opened
	// The first route must come whatever the time, but only time makes it a good one.
	hurried := e.graph.explorer(timed, e.from).(*areaExplorer)
	n := exitCuts(hurried, allowed)
	required := n.required()
	enough := n.enough(required)
	if timed.Err() != nil {
		enough = e.search(rules{allowed: lettersOf(allowed), stopAtExit: true}).opened
	}
	p, doors := newPathfinder(newBoard(e.graph.level), e.meter), lettersOf(allowed)
	r := dungeon.Route{Moves: p.nearestKeyRoute(p.Index(from), doors, lettersOf(enough))}
	if doors == 0 {
		r.AtLeast = len(r.Moves)
	} else if c := hurried.newStopGraph(from, doors, lettersOf(required)); c != nil {
		var order []int32
		order, r.AtLeast = c.search(len(r.Moves))
		if order != nil {
			r.Moves = p.routeThrough(p.Index(from), doors, order)
		}
	}
	r.Found = e.meter.Err() == nil
	return r
}

// walker builds a route leg by leg.
type walker struct {
	pathfinder
	at            int32
	held, allowed level.Letters
	route         strings.Builder
}

// walkTo goes to the nearest goal, and reports whether there was one.
func (w *walker) walkTo(goal func(at int32) bool) bool {
	w.held |= w.keyAt(w.at)
	end := w.nearest(w.at, w.held&w.allowed, goal)
	if end == grid.None {
		return false
	}
	for _, next := range w.PathTo(end)[1:] {
		move, _ := w.Cell(w.at).Toward(w.Cell(next))
		w.route.WriteByte(byte(move))
		w.at, w.held = next, w.held|w.keyAt(next)
	}
	return true
}

// nearestKeyRoute always goes for the nearest of some keys that are enough, or the exit if nearer.
func (p pathfinder) nearestKeyRoute(from int32, allowed, enough level.Letters) string {
	w := &walker{pathfinder: p, at: from, allowed: allowed}
	wanted := func(at int32) bool { return p.isExit(at) || p.keyAt(at)&enough&^w.held != 0 }
	for !p.isExit(w.at) && w.walkTo(wanted) {
	}
	return w.route.String()
}

// routeThrough visits cells in order and then the nearest exit.
func (p pathfinder) routeThrough(from int32, allowed level.Letters, order []int32) string {
	w := &walker{pathfinder: p, at: from, allowed: allowed}
	for _, next := range order {
		w.walkTo(func(at int32) bool { return at == next })
	}
	w.walkTo(p.isExit)
	return w.route.String()
}
