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

// Softlock is as [engine.Engine.Softlock]. The moves always end in a state that is proved lost. Where the one before
// is too hard to settle, the game may have been lost sooner.
func (e *Engine) Softlock(m *budget.Meter, from level.Cell, _ engine.Effort) string {
	q, state := e.ask(m, play.Variant{}), e.begin(from)
	const crateMoves, steps = 64, 1 << 23 // how far to go out of the way to strand a crate, and the length of a try
	var moves string
	if !q.hasReset {
		moves = q.tryLosing(state, steps, func(p position, _ grid.Index) uint64 { return uint64(q.spare(p)) },
			search{skips: q.isOld(1, false), order: func(n node, p position) int32 { return n.moves + crateMoves*q.spare(p) }})
	}
	if moves == "" {
		moves = q.tryLosing(state, steps/8, func(p position, _ grid.Index) uint64 { return p[0] }, search{skips: q.isOld(1, false), order: byMoves})
	}
	if moves == "" && !q.hasReset {
		moves = q.tryLosing(state, steps, q.tilesLeft, search{skips: q.movesMany, order: byMoves})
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
			const winSteps = 1 << 24
			s.expand(id)
			if route := q.find(q.unpack(p, player), m.Steps()+winSteps); route.Impossible {
				return string(s.movesTo(id))
			} else if !route.Found {
				m.GiveUp() // nothing further can be proved shortest
			}
		}
	}
	return known
}

// tryLosing asks the relaxation about the first state of each kind that a short search meets. If one is lost, it
// returns the moves up to the first that it can prove so. Otherwise it returns "".
func (q *question) tryLosing(state play.State, steps int64, kindOf func(position, grid.Index) uint64, options search) string {
	defer q.meter.Lend()()
	options.keepsLost = true
	s, tried := q.newSearch(options).begin(state), map[uint64]bool{}
	for end, id := q.meter.Steps()+steps, s.next(); id != 0 && q.meter.Steps() < end; id = s.next() {
		p, player := s.at(id)
		if q.won(p, player) {
			continue
		}
		s.expand(id)
		if kind := kindOf(p, player); !tried[kind] {
			if tried[kind] = true; id == 1 || !q.isLost(q.unpack(p, player)) || q.meter.Err() != nil {
				continue
			}
			const winSteps = 1 << 22
			for before := s.nodes[id].parent; before != 1 && q.find(q.unpack(s.at(before)), q.meter.Steps()+winSteps).Impossible; {
				id, before = before, s.nodes[before].parent
			}
			return string(s.movesTo(id))
		}
	}
	return ""
}

// movesMany passes over states in which more than two crates have moved, or two in different chambers. Two are enough
// to freeze each other in front of a doorway.
func (b *board) movesMany(p position, _ node) bool {
	moved, chamber := 0, int32(0)
	for _, at := range b.drawn {
		if !p.has(b.slots[at]) {
			if moved++; moved > 2 || moved == 2 && b.chamberOf[at] != chamber {
				return true
			}
			chamber = b.chamberOf[at]
		}
	}
	for slot := range p.slots() {
		if !b.asDrawn.has(slot) && b.chamberOf[b.cellOf[slot]] != chamber {
			return true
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
	type trapKey struct {
		*visit
		winning uint64
	}
	traps := map[trapKey]string{}
	for _, c := range g.calls {
		if first != 0 && int(g.nodes[c.node].moves) >= fewest {
			break // they come nearest first
		}
		var winning uint64
		for end, id := range c.to {
			winning |= end * canWin[id]
		}
		key := trapKey{c.visit, winning}
		if _, known := traps[key]; !known {
			traps[key] = c.trap(winning)
		}
		if traps[key] != "" {
			try(c.node, traps[key])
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
