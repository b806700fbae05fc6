// The first route by greedy best-first search, and the shortest by A*, or in Sokoban by Dijkstra's algorithm
// from both ends.

package pushes

import (
	"slices"

	"mazewright/internal/grid"
	"mazewright/level/play"
	"mazewright/solver/crates"
	"mazewright/solver/internal/engine"
)

// find returns some route. It gives up once the meter has counted up to end.
func (q *question) find(state play.State, end int64) (best engine.Route) {
	if q.game.Won(state) {
		return engine.Route{Found: true}
	}
	if q.isLost(state) {
		return engine.Route{Impossible: q.meter.Err() == nil}
	}
	defer q.meter.Lend()()
	isDone, ended := func() bool { return best.Found || q.meter.Steps() >= end }, false
	if q.sokoban {
		for r := q.hurry(state, 64, &best); !isDone() && !ended; {
			ended = !r.step()
		}
	} else {
		ended = q.widen(1<<14, 1, func(width uint64) func() bool {
			return race{best: &best, forward: q.newSearch(search{order: q.promise(), skips: q.isOld(width, false)}).begin(state)}.step
		}, isDone)
	}
	best.Impossible = ended && !best.Found && q.meter.Err() == nil
	return best
}

// hurry begins a search of Sokoban from both ends, in which a push left to make counts as so many moves made.
func (q *question) hurry(state play.State, haste int32, best *engine.Route) race {
	order := func(goals func(position) []goal) func(node, position) int32 {
		return func(n node, p position) int32 {
			if pushes := q.pushesTo(goals(p), p, far); pushes < far {
				return n.moves + haste*pushes
			}
			return lost
		}
	}
	origins := q.goalsAt(q.meter, q.Indexes(q.game.Crates(state)), q.mayMove)
	forward := q.newSearch(search{order: order(q.targetsRound)}).begin(state)
	return race{forward, q.pull(search{order: order(func(position) []goal { return origins })}), best}
}

// promise orders a search for any route elsewhere: by the pushes left to make, the things left to use, and the way
// to an exit.
func (q *question) promise() func(node, position) int32 {
	const unmet = 32 // pushes, for a goal that a win may do without
	var goals []goal
	return func(n node, p position) int32 {
		w := &q.worlds[p[0]]
		goals = append(goals[:0], q.needed...)
		for _, g := range q.goals[q.targets:] {
			if !q.rules[g.at].Hole || !w.bare[g.at] {
				goals = append(goals, g)
			}
		}
		return n.moves + 8*q.pushesTo(goals, p, unmet) + 64*w.unused + 2*(q.toExit[n.player]%far)
	}
}

// shorten improves a route until it is proved shortest, or the meter stops.
func (q *question) shorten(state play.State, best engine.Route) engine.Route {
	defer q.meter.Lend()()
	if q.sokoban {
		q.shortenSokoban(state, &best)
		return best
	}
	d := q.measure(state)
	left, _ := d.movesLeft(q.pack(state, q.newPosition()), q.Index(state.Cell))
	best.AtLeast = max(best.AtLeast, int(left))
	guess := func(haste int32, skips filter) func() bool {
		r := race{best: &best, forward: q.newSearch(search{order: q.estimate(d, haste, &best), counts: true, skips: skips}).begin(state)}
		before := len(best.Moves)
		return func() bool { return r.step() && len(best.Moves) == before }
	}
	const mostHaste = 4
	firstTurn := int64(1 << 20)
	if slices.ContainsFunc(q.roomOf, func(r *room) bool { return r != nil }) {
		firstTurn = 1 << 26 // the proof seldom fails here
	} else if len(q.goals) > 0 { // a route that does one room at a time is quick to find, and seldom much too long
		for haste := int32(mostHaste); haste > 0 && !best.Shortest(); haste /= 2 {
			takeBack, end, isOld := q.meter.Lend(), q.meter.Steps()+1<<24, q.isOld(1, true)
			for step := guess(haste, func(p position, n node) bool { return q.strays(p) || isOld(p, n) }); q.meter.Steps() < end && step(); {
			}
			takeBack()
		}
		firstTurn = 1 << 25
	}
	q.widen(firstTurn, 2, func(width uint64) func() bool {
		if width == 0 {
			return race{best: &best, forward: q.newSearch(search{order: q.estimate(d, 0, &best), counts: true, visits: true}).begin(state)}.prove
		}
		return guess(mostHaste, q.isOld(width, true))
	}, func() bool { return best.Shortest() })
	return best
}

// strays reports whether a crate has been pushed to a doorway or a dead cell, or work is half done in two chambers.
func (b *board) strays(p position) bool {
	for slot := range p.slots() {
		if at := b.cellOf[slot]; !b.asDrawn.has(slot) && (!b.live[at] || b.chamberOf[at] == 0 && !crates.IsGoal(b.rules[at])) {
			return true
		}
	}
	halfDone := 0
	for _, g := range b.groups {
		if p.count(g.goals) < g.size && slices.ContainsFunc(g.crates, func(slot int32) bool { return !p.has(slot) }) {
			halfDone++
		}
	}
	return halfDone > 1
}

func (q *question) shortenSokoban(state play.State, best *engine.Route) {
	const turn = 1 << 24
	r := race{q.newSearch(search{order: byMoves, counts: true}).begin(state), q.pull(search{order: byMoves, counts: true}), best}
	r.forward.skips, r.backward.skips = r.isTooLong(r.backward), r.isTooLong(r.forward)
	for end := q.meter.Steps() + turn; q.meter.Steps() < end && r.prove(); {
	}
	if !best.Shortest() { // the proof may fail, so take a little more care over the route
		takeBack, end, before := q.meter.Lend(), q.meter.Steps()+turn/2, best.Moves
		for guess := q.hurry(state, 4, best); q.meter.Steps() < end && best.Moves == before && guess.step(); {
		}
		takeBack()
	}
	for !best.Shortest() && r.prove() {
		if r.isHopeless() {
			q.meter.GiveUp()
		}
	}
}

// isHopeless reports whether a proof has a quarter of the states that fit in memory, and is not half as deep as the
// route is long. The states grow so fast that the other three quarters would add only about a third.
func (r race) isHopeless() bool {
	const manyStates = 1 << 19
	return len(r.forward.nodes)+len(r.backward.nodes) > manyStates && 2*r.best.AtLeast < len(r.best.Moves)
}

// estimate orders A*, by a number of moves that no win through a node can beat. With haste, each push that
// the gates still ask for adds so many moves, and the number is a guess.
func (q *question) estimate(d *distances, haste int32, best *engine.Route) func(node, position) int32 {
	return func(n node, p position) int32 {
		left, pushes := d.movesLeft(p, grid.Index(n.player))
		if int(n.moves+left) >= len(best.Moves) {
			return beaten
		}
		return n.moves + left + haste*pushes
	}
}

// pull begins a search backwards from the win, in which the player stands beside any target.
func (q *question) pull(options search) *search {
	options.pulls = true
	s, p := q.newSearch(options), q.newPosition()
	for _, g := range q.needed {
		p.flip(q.slots[g.at])
	}
	for _, g := range q.needed {
		for _, at := range q.Neighbours(g.at) {
			if q.worlds[0].bare[at] && !p.has(q.slots[at]) {
				s.add(p, node{player: uint16(at)}, grid.None)
			}
		}
	}
	return s
}

// race is a search forwards, and perhaps one backwards to meet it.
type race struct {
	forward, backward *search
	best              *engine.Route
}

// step expands a node of the search that has fewer waiting, and reports whether there was one.
func (r race) step() bool {
	s, other := r.forward, r.backward
	if other != nil && other.open.Len() < s.open.Len() {
		s, other = other, s
	}
	id := s.next()
	if id == 0 {
		return false
	}
	p, player := s.at(id)
	if other == nil && s.won(p, player) {
		r.keep(s.movesTo(id))
		return true
	}
	met, fewest := int32(0), int32(len(r.best.Moves))
	for o := other.first(p); o > 0; o = other.nodes[o].sibling {
		walk := s.region.steps[other.nodes[o].player]
		if moves := s.nodes[id].moves + walk + other.nodes[o].moves; walk >= 0 && (moves < fewest || !r.best.Found && met == 0) {
			met, fewest = o, moves
		}
	}
	if s.expand(id); met != 0 {
		if s == r.backward {
			id, met = met, id
		}
		_, from := r.forward.at(id)
		_, to := r.backward.at(met)
		if r.backward.nodes[met].parent == 0 {
			to = from
		}
		r.keep(slices.Concat(r.forward.movesTo(id), s.walk(p, from, to), r.backward.movesFrom(met)))
	}
	return true
}

// prove is step for searches that count moves and pass over nothing. It raises the route's lower bound, and
// reports whether there is more to do.
func (r race) prove() bool {
	isOpen, least := r.step(), int(r.forward.least)
	if r.forward.meter.Err() != nil {
		return false
	}
	if r.backward != nil {
		least += int(r.backward.least)
	}
	if !isOpen {
		least = len(r.best.Moves)
	}
	r.best.AtLeast = max(r.best.AtLeast, min(least, len(r.best.Moves)))
	return !r.best.Shortest()
}

func (r race) keep(moves []byte) {
	if !r.best.Found || len(moves) < len(r.best.Moves) {
		r.best.Found, r.best.Moves = true, string(moves)
	}
}

// isTooLong passes over states that cannot beat the best route: the other search has not come to them, so the
// rest takes more moves than that has covered.
func (r race) isTooLong(other *search) filter {
	return func(p position, n node) bool {
		return int(n.moves+other.least)+1 >= len(r.best.Moves) && other.first(p) == 0
	}
}
