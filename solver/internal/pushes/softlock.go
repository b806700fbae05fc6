// Softlocks: first one that the relaxation can prove, and failing that the graph of all regions, searched
// backwards from the wins.

package pushes

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
)

// Softlock is as [engine.Engine.Softlock].
func (e *Engine) Softlock(m *budget.Meter, from level.Cell, _ engine.Effort) string {
	q, state := e.ask(m, play.Variant{}), e.begin(from)
	const crateMoves = 64 // how far to go out of the way to strand a crate
	var moves string
	if !q.hasReset {
		moves = q.tryLosing(state, func(p position, _ grid.Index) uint64 { return uint64(q.spare(p)) },
			search{skips: q.isOld(1), order: func(n node, p position) int32 { return n.moves + crateMoves*q.spare(p) }})
	}
	if moves == "" {
		moves = q.tryLosing(state, func(p position, _ grid.Index) uint64 { return p[0] }, search{skips: q.isOld(1), order: byMoves})
	}
	if moves == "" && !q.hasReset {
		moves = q.tryLosing(state, q.tilesLeft, search{skips: q.spansChambers, order: byMoves})
	}
	if moves == "" {
		moves = q.firstLoss(state, false)
	}
	return moves
}

// ShortestSoftlock is as [engine.Engine.ShortestSoftlock].
func (e *Engine) ShortestSoftlock(m *budget.Meter, from level.Cell, known string) string {
	defer m.Lend()()
	q := e.ask(m, play.Variant{})
	if e.hasReset { // most states can win then, and one graph shows it for all
		if moves := q.firstLoss(e.begin(from), true); moves != "" {
			return moves
		}
		return known
	}
	s := q.newSearch(search{order: byMoves, counts: true, keepsLost: true}).begin(e.begin(from))
	for id := s.next(); id != 0 && int(s.least) < len(known); id = s.next() {
		if p, player := s.at(id); !q.won(p, player) {
			if s.expand(id); q.find(q.unpack(p, player), endless).Impossible {
				return string(s.movesTo(id))
			}
		}
	}
	return known
}

// tryLosing asks the relaxation about the first state of each kind that a short search meets. If one is lost, it
// returns the moves up to the first that loses. It returns "" if that comes to nothing.
func (q *question) tryLosing(state play.State, kindOf func(position, grid.Index) uint64, options search) string {
	const searchSteps, winSteps, mostDoubts = 1 << 23, 1 << 21, 2
	defer q.meter.Lend()()
	options.keepsLost = true
	s, tried, doubts := q.newSearch(options).begin(state), map[uint64]bool{}, 0
	end := q.meter.Steps() + searchSteps
	if q.hasReset {
		end -= searchSteps * 7 / 8
	}
	for id := s.next(); id != 0 && q.meter.Steps() < end && doubts < mostDoubts; id = s.next() {
		p, player := s.at(id)
		if q.won(p, player) {
			continue
		}
		s.expand(id)
		kind := kindOf(p, player)
		if tried[kind] {
			continue
		}
		tried[kind] = true
		for isLost := q.isLost(q.unpack(p, player)); isLost && s.nodes[id].parent != 0; id = s.nodes[id].parent {
			route := q.find(q.unpack(s.at(s.nodes[id].parent)), q.meter.Steps()+winSteps)
			if route.Found {
				return string(s.movesTo(id))
			}
			if isLost = route.Impossible; !isLost {
				doubts++
			}
		}
	}
	return ""
}

// spansChambers passes over states in which crates have moved in more than one chamber.
func (b *board) spansChambers(p position, _ node) bool {
	chamber := int32(0)
	for slot := range p.slots() {
		if here := b.chamberOf[b.cellOf[slot]]; !b.asDrawn.has(slot) && here != 0 {
			if chamber != 0 && here != chamber || !slices.ContainsFunc(b.drawn, func(at grid.Index) bool { return b.chamberOf[at] == here }) {
				return true
			}
			chamber = here
		}
	}
	return false
}

// spare counts the crates that might still come to a goal, or where there is none, that might still move.
func (b *board) spare(p position) (n int32) {
	for slot := range p.slots() {
		if at := b.cellOf[slot]; b.live[at] || len(b.goals) == 0 && b.steps[at] != 0 {
			n++
		}
	}
	return n
}

// tilesLeft hashes the goals, and the cells that are not bare, from which frozen crates do not wall the player off.
func (q *question) tilesLeft(p position, player grid.Index) (hash uint64) {
	var frozen []grid.Index
	for slot := range p.slots() {
		if at := q.cellOf[slot]; q.isFrozen(p, at, false, new(bool)) {
			frozen = append(frozen, at)
		}
	}
	if len(frozen) == 0 {
		return 0
	}
	q.meter.Work(q.Size())
	for at, steps := range q.spread(func(at grid.Index, d int) bool {
		return !q.rules[at+q.offsets[d]].Wall && !slices.Contains(frozen, at+q.offsets[d])
	}, player) {
		if steps < far && len(q.rules[at].Clauses) > 0 {
			hash = mix(hash, uint64(at))
		}
	}
	return hash
}

// firstLoss visits every state, and returns moves whose last loses the game, or "". With counts they are the fewest.
func (q *question) firstLoss(state play.State, counts bool) (moves string) {
	defer q.meter.Lend()()
	g, wins := q.newGraph(search{counts: counts, visits: true}, state), map[int32]uint64{}
	for id := g.next(); id != 0; id = g.next() {
		if q.won(g.at(id)) {
			wins[id] = 1
		} else {
			g.expand(id)
		}
	}
	canWin := g.reaches(wins)
	if q.meter.Err() != nil {
		return ""
	}
	first, fewest := int32(0), 0
	try := func(id int32, then string) {
		if n := int(g.nodes[id].moves) + len(then); first == 0 || n < fewest {
			first, fewest, moves = id, n, then
		}
	}
	for id := 1; id < len(canWin); id++ {
		if canWin[id] == 0 {
			try(int32(id), "")
		}
	}
	for _, c := range g.calls {
		var winning uint64
		for i, id := range c.nodes {
			winning |= canWin[id] << i
		}
		for _, t := range c.traps {
			if t.ends&winning == 0 {
				try(c.from, t.moves)
			}
		}
	}
	return string(g.movesTo(first)) + moves
}

// graph is a search of every state that keeps the ways between them.
type graph struct {
	*search
	links  []link  // from 1
	lastTo []int32 // by node, the last link that leads to it
}

type link struct{ from, previous int32 }

func (q *question) newGraph(options search, state play.State) *graph {
	g := &graph{links: make([]link, 1)}
	options.order, options.keepsLost = byMoves, true
	options.linked = func(from, to int32) {
		for int(to) >= len(g.lastTo) {
			g.lastTo = append(budget.Grow(q.meter, g.lastTo, 1), 0)
		}
		g.links = append(budget.Grow(q.meter, g.links, 1), link{from, g.lastTo[to]})
		g.lastTo[to] = int32(len(g.links) - 1)
	}
	g.search = q.newSearch(options).begin(state)
	return g
}

// reaches returns, for each node, the union of the bits of the ends to which it leads. No way goes on from an end.
func (g *graph) reaches(ends map[int32]uint64) []uint64 {
	bits := budget.Make[uint64](g.meter, len(g.nodes))
	if bits == nil {
		return nil
	}
	var changed []int32
	for id, bit := range ends {
		bits[id], changed = bit, append(changed, id)
	}
	for len(changed) > 0 && g.meter.Work(4) {
		to := changed[0]
		changed = changed[1:]
		for at := g.lastTo[to]; at != 0; at = g.links[at].previous {
			if from := g.links[at].from; bits[to]&^bits[from] != 0 && ends[from] == 0 {
				bits[from], changed = bits[from]|bits[to], append(changed, from)
			}
		}
	}
	return bits
}
