// The closure of a state: everything that the player can take and still come back. It is a strongly
// connected component that grows, found by one forward and one backward search that run together.

package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/internal/smallset"
)

// What a vertex needs, if that is no item.
const (
	open    = -1
	blocked = -2
)

// Rules change what opens, to ask what a barrier is for.
type Rules struct {
	Allowed Barriers // all others stay shut
	Free    Barriers // open without a key or lever, if they are allowed
}

// Usual is the rules of play.
var Usual = Rules{Allowed: smallset.Full}

// goal is to stand on one of some vertices with some items.
type goal struct {
	at    []bool // by vertex
	items bitset
}

// searcher plays under fixed rules towards one goal, and remembers the states that it has settled.
type searcher struct {
	*Graph
	meter *budget.Meter
	goal  goal
	needs []int32 // by vertex: open, blocked, or the item that must be held to enter it freely
	// lastTreasure, if set, is taken only by a move of its own, and exits may be passed only until then.
	// Otherwise they may always be passed, which is right when the goal is to win.
	lastTreasure int32
	credit       credit
	winners      []bool      // by vertex, or nil: play from it with nothing is known to meet the goal
	entered      func(int32) // or nil: is told of the vertices that play comes to
	settled      map[string]bool

	seen, ahead, inside, listed marks
	queue, stack, insiders      []int32
	waiting                     [level.LetterCount][]int32 // doors, for their key
	key                         []byte
}

// credit says that some number of small keys were taken from a set, without saying which.
type credit struct {
	keys  bitset
	count int
}

func (g *Graph) newSearcher(m *budget.Meter, rules Rules, aim goal) *searcher {
	n := len(g.vertices)
	s := &searcher{
		Graph: g, meter: m, goal: aim, needs: make([]int32, n), lastTreasure: none, settled: map[string]bool{},
		seen: newMarks(n), ahead: newMarks(n), inside: newMarks(n), listed: newMarks(n),
	}
	m.Work(n)
	for i, v := range g.vertices {
		switch isBarrier := v.barrier != none; {
		case isBarrier && !rules.Allowed.Has(int(v.barrier)):
			s.needs[i] = blocked
		case isBarrier && rules.Free.Has(int(v.barrier)):
			s.needs[i] = open
		case v.kind == shutGate:
			s.needs[i] = blocked
		case v.kind == door, v.kind == lock:
			s.needs[i] = v.item
		default:
			s.needs[i] = open
		}
	}
	return s
}

// winning is the goal of play.
func (g *Graph) winning() goal {
	aim := goal{make([]bool, len(g.vertices)), g.treasure}
	for i, v := range g.vertices {
		aim.at[i] = v.kind == exit
	}
	return aim
}

// endless is a goal that is never met.
func (g *Graph) endless() goal { return goal{make([]bool, len(g.vertices)), g.noItems()} }

// avoid walls off the cells of some items.
func (s *searcher) avoid(items bitset) *searcher {
	for i, v := range s.vertices {
		if (v.kind == pickup || v.kind == lock) && items.has(v.item) {
			s.needs[i] = blocked
		}
	}
	return s
}

// inHand returns the small keys that are held and not spent.
func (s *searcher) inHand(held bitset) int {
	return held.countIn(s.smallKeys) + s.owed(held) - held.countIn(s.locks)
}

// owed returns the keys of the credit that are not among those held.
func (s *searcher) owed(held bitset) int {
	if s.credit.count == 0 {
		return 0
	}
	return max(0, s.credit.count-held.countIn(s.credit.keys))
}

// closure stands for all the states that differ only by moves that can be undone.
type closure struct {
	at    int32 // the least of its vertices
	held  bitset
	met   bool    // the goal can be met with no further lock; the other fields are then incomplete
	moves []int32 // where the moves lead that cannot be undone: out of it, or into a lock
}

// close returns the closure of a state, in time linear in what it can reach. Until the next call,
// ahead holds those vertices, and inside and insiders the closure's own.
func (s *searcher) close(at int32, held bitset) closure {
	c := closure{at: at, held: slices.Clone(held)}
	s.begin(at)
	s.ahead.clear()
	s.ahead.add(at)
	s.inside.clear()
	s.insiders = s.insiders[:0]
	s.join(&c, at)
	if s.meter.Err() != nil {
		return c
	}
	mayBeWinner := s.winners != nil && held.countIn(s.locks) == 0
	atGoal, steps := false, 0
	for i := 0; i < len(s.queue) && !c.met; i++ {
		v := s.queue[i]
		next := s.leaving(v, c.held)
		for _, w := range next {
			if s.inside.has(w) && !s.inside.has(v) {
				s.join(&c, v)
			}
			if !s.seen.has(w) && s.meet(w, c.held) {
				s.ahead.add(w)
			}
		}
		if s.entered != nil {
			s.entered(v)
		}
		atGoal, steps = atGoal || s.goal.at[v], steps+1+len(next)
		c.met = atGoal && c.held.contains(s.goal.items) || mayBeWinner && s.winners[v]
	}
	s.meter.Work(2*steps + len(held))
	if !c.met {
		c.moves = s.movesOut(c.held)
	}
	return c
}

// begin starts a forward search.
func (s *searcher) begin(at int32) {
	s.seen.clear()
	s.seen.add(at)
	s.queue = append(s.queue[:0], at)
	for l := range s.waiting {
		s.waiting[l] = s.waiting[l][:0]
	}
}

// meet queues a vertex that the forward search has come next to, and reports whether it is open.
func (s *searcher) meet(w int32, held bitset) bool {
	s.seen.add(w)
	need := s.needs[w]
	if need == open || need >= 0 && held.has(need) {
		s.queue = append(s.queue, w)
		return true
	}
	if uint32(need) < level.LetterCount {
		s.waiting[need] = append(s.waiting[need], w)
	}
	return false
}

// take adds a vertex's item to held, and returns the doors that waited for it, now queued.
func (s *searcher) take(v int32, held bitset) (doors []int32) {
	if here := s.vertices[v]; here.kind == pickup && !held.has(here.item) {
		held.add(here.item)
		if here.item < level.LetterCount {
			doors = s.waiting[here.item]
			s.queue = append(s.queue, doors...)
		}
	}
	return doors
}

// join adds to the closure a vertex that leads into it, and all those ahead that lead to that.
func (s *searcher) join(c *closure, v int32) {
	s.inside.add(v)
	s.insiders = append(s.insiders, v)
	for i := len(s.insiders) - 1; i < len(s.insiders); i++ {
		v := s.insiders[i]
		c.at = min(c.at, v)
		for _, door := range s.take(v, c.held) {
			s.ahead.add(door)
		}
		for _, u := range s.in.of(v) {
			if s.ahead.has(u) && !s.inside.has(u) && !s.endsPlay(u, c.held) {
				s.inside.add(u)
				s.insiders = append(s.insiders, u)
			}
		}
	}
}

func (s *searcher) endsPlay(v int32, held bitset) bool {
	return s.lastTreasure != none && s.vertices[v].kind == exit && held.has(s.lastTreasure)
}

func (s *searcher) leaving(v int32, held bitset) []int32 {
	if s.endsPlay(v, held) {
		return nil
	}
	return s.out.of(v)
}

// movesOut leaves the moves in listed too.
func (s *searcher) movesOut(held bitset) (moves []int32) {
	s.listed.clear()
	for _, v := range s.insiders {
		for _, w := range s.leaving(v, held) {
			if !s.inside.has(w) && !s.listed.has(w) && (s.ahead.has(w) || s.needs[w] >= level.LetterCount) {
				s.listed.add(w)
				moves = append(moves, w)
			}
		}
	}
	return moves
}

// spends reports whether a move opens a lock.
func (s *searcher) spends(held bitset, to int32) bool {
	return s.vertices[to].kind == lock && s.needs[to] >= 0 && !held.has(s.needs[to])
}

// after returns the items held on entering a vertex, or false if that takes a key that is lacking.
func (s *searcher) after(held bitset, to int32) (bitset, bool) {
	switch need := s.needs[to]; {
	case need == blocked:
		return nil, false
	case need == open || held.has(need):
		return held, true
	case need < level.LetterCount, s.vertices[to].kind == lock && s.inHand(held) < 1:
		return nil, false
	default:
		return held.with(need), true
	}
}

// relax returns every item that play from a state might come to hold, without a banned one, if no move
// were final. With counted, it goes through no more locks in a row than there are keys before them.
// Until the next search, queue holds the vertices that it entered, in a playable order.
func (s *searcher) relax(at int32, held bitset, banned int32, counted bool) bitset {
	found, opened := slices.Clone(held), s.noItems()
	s.begin(at)
	s.stack = s.stack[:0]
	steps := len(held)
	for i, depth := 0, 1; i < len(s.queue) && s.meter.Err() == nil; depth++ {
		for ; i < len(s.queue); i++ {
			v := s.queue[i]
			s.take(v, found)
			for _, w := range s.out.of(v) {
				steps++
				switch there := s.vertices[w]; {
				case s.seen.has(w), banned != none && there.item == banned:
				case s.meet(w, found) || s.needs[w] < level.LetterCount:
				case there.kind == lock && !opened.has(there.item):
					s.stack = append(s.stack, w)
				default: // the last treasure, or a lock that was opened in the other phase
					s.queue = append(s.queue, w)
				}
			}
		}
		if !counted || s.inHand(found) >= depth {
			for _, w := range s.stack {
				opened.add(s.needs[w])
			}
			s.queue, s.stack = append(s.queue, s.stack...), s.stack[:0]
		}
	}
	s.meter.Work(steps)
	found.addAll(opened)
	return found
}
