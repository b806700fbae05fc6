// The area graph's routes: a first one by the nearest key, then the beam search's order of keys.

package keys

import (
	"slices"
	"strings"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/internal/dungeon"
)

func (e *areaExplorer) route(timed *budget.Meter, from level.Cell, allowed barriers) dungeon.Route {
	allowed = e.explore(allowed, false).opened
	// The first route must come whatever the time, but only time makes it a good one.
	hurried := e.graph.explorer(timed, e.from).(*areaExplorer)
	n := exitCuts(timed, hurried, allowed)
	required := n.required()
	enough := n.enough(required)
	if timed.Err() != nil {
		enough = e.search(rules{allowed: lettersOf(allowed), stopAtExit: true}).opened
	}
	p, doors := newPathfinder(newBoard(e.graph.level), e.meter), lettersOf(allowed)
	grace := newQuota(e.meter, graceSteps)
	isLate := func() bool { return !timed.Work(len(p.Reached())) && grace.spent() }
	r := dungeon.Route{Moves: p.nearestKeyRoute(p.Index(from), doors, lettersOf(enough), isLate)}
	if doors == 0 {
		r.AtLeast = len(r.Moves)
	} else {
		var order []int32
		order, r.AtLeast = hurried.shorterOrder(from, doors, lettersOf(required), len(r.Moves))
		if order != nil { // this costs about as much as the first route, which came in time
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
// Each leg may search the whole board, so once it is late it walls up most of that.
func (p pathfinder) nearestKeyRoute(from int32, allowed, enough level.Letters, isLate func() bool) string {
	w := &walker{pathfinder: p, at: from, allowed: allowed}
	wanted := func(at int32) bool { return p.isExit(at) || p.keyAt(at)&enough&^w.held != 0 }
	for walledUp := false; w.walkTo(wanted) && !p.isExit(w.at); {
		if !walledUp && isLate() {
			w.keepOneWayOut()
			walledUp, enough = true, allowed
		}
	}
	return w.route.String()
}

// keepOneWayOut walls up all but the branches of a search tree that lead to an exit, and to the keys
// of the doors on those branches. It takes one pass.
func (w *walker) keepOneWayOut() {
	parent := make([]grid.Index, len(w.Tiles))
	var keyCell [level.LetterCount]grid.Index  // None for a key that is held already
	var locked [level.LetterCount][]grid.Index // doors that wait for their key
	held, queue := w.held&w.allowed, []grid.Index{w.at}
	parent[w.at] = w.at
	for ; !w.isExit(queue[0]); queue = queue[1:] {
		at := queue[0]
		for l := range (w.keyAt(at) & w.allowed &^ held).All() {
			held, keyCell[l], queue = held.With(l), at, append(queue, locked[l]...)
		}
		for _, next := range w.Neighbours(at) {
			switch t := w.Tiles[next]; {
			case parent[next] != grid.None:
			case w.passes(next, held):
				parent[next], queue = at, append(queue, next)
			case t.IsDoor():
				parent[next], locked[t.Letter()] = at, append(locked[t.Letter()], next)
			}
		}
	}
	kept := slices.Repeat([]level.Tile{level.Wall}, len(w.Tiles))
	for ends := queue[:1]; len(ends) > 0; ends = ends[1:] {
		for at := ends[0]; at != grid.None && kept[at] == level.Wall; at = parent[at] {
			kept[at] = w.Tiles[at]
			if kept[at].IsDoor() {
				ends = append(ends, keyCell[kept[at].Letter()])
			}
		}
	}
	copy(w.Tiles, kept)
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
