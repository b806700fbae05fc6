// The closure of a state: everything that the player can take and still come back. It is a strongly
// connected component that grows, found by one forward and one backward search that run together.

package dungeon

import (
	"math/bits"
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/internal/engine"
)

// What a vertex needs, if that is no item.
const (
	open    = none
	blocked = -2
)

// rules change what opens, to ask what a barrier is for.
type rules struct {
	allowed engine.Set // all other barriers stay shut
	free    bool       // the allowed ones need nothing
}

var usual = rules{allowed: engine.All}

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
	// credit, if set, holds some locks that are open and the small keys that may have paid for them, without saying which did.
	credit bitset
	// plentiful, if set, holds the keys and locks of the currencies that never run short. Those locks are open.
	plentiful bitset
	banned    int32       // during relax
	winners   []bool      // by vertex, or nil: play from it with nothing is known to meet the goal
	entered   func(int32) // or nil: is told of the vertices that play comes to
	settled   map[string]bool

	seen, ahead, inside, listed marks
	queue, stack, insiders      []int32
	waiting                     [][]int32 // by item: the doors that need it
	hands                       []int
	key                         []byte
}

func (g *Graph) newSearcher(m *budget.Meter, r rules, aim goal) *searcher {
	n := len(g.vertices)
	s := &searcher{
		Graph: g, meter: m, goal: aim, needs: make([]int32, n), lastTreasure: none, banned: none, settled: map[string]bool{},
		seen: newMarks(n), ahead: newMarks(n), inside: newMarks(n), listed: newMarks(n), waiting: make([][]int32, g.awaited),
	}
	m.Work(n)
	for i, v := range g.vertices {
		switch isBarrier := v.barrier != none; {
		case isBarrier && !r.allowed.Has(int(v.barrier)):
			s.needs[i] = blocked
		case isBarrier && r.free:
			s.waive(int32(i))
		case v.shut:
			s.needs[i] = blocked
		case v.isLock():
			s.needs[i] = v.item
		default:
			s.needs[i] = v.need
		}
	}
	return s
}

// waive opens a vertex, unless it is the far side of a one-sided door.
func (s *searcher) waive(v int32) {
	s.needs[v] = open
	if _, role := s.cells.real(s.vertices[v].cell); role == laterEntry {
		s.needs[v] = s.vertices[v].need
	}
}

// winning is the goal of play.
func (g *Graph) winning() goal {
	aim := goal{make([]bool, len(g.vertices)), g.treasure}
	for i, v := range g.vertices {
		aim.at[i] = v.exit
	}
	return aim
}

// endless is a goal that is never met.
func (g *Graph) endless() goal { return goal{make([]bool, len(g.vertices)), g.noItems()} }

// avoid walls off the cells of some items.
func (s *searcher) avoid(items bitset) *searcher {
	for i, v := range s.vertices {
		if v.item != none && items.has(v.item) {
			s.needs[i] = blocked
		}
	}
	return s
}

// inHand returns the small keys of one currency that are held and not spent.
func (s *searcher) inHand(held bitset, of int16) int {
	c := &s.currencies[of]
	if s.plentiful != nil && s.plentiful.contains(c.locks[0].items) {
		return 0
	}
	return c.keys.count(held) + s.owed(held, c) - c.locks.count(held)
}

// allInHand returns the small keys of all currencies that are held and not spent.
func (s *searcher) allInHand(held bitset) (n int) {
	for c := range s.currencies {
		n += s.inHand(held, int16(c))
	}
	return n
}

// isPaid reports whether held has the small keys for its locks.
func (s *searcher) isPaid(held bitset) bool {
	for c := range s.currencies {
		if s.inHand(held, int16(c)) < 0 {
			return false
		}
	}
	return true
}

// owed returns the keys that paid for the locks of the credit, and are not among those held.
func (s *searcher) owed(held bitset, c *currency) int {
	if s.credit == nil {
		return 0
	}
	owed := c.locks.count(s.credit)
	for _, t := range c.keys {
		for i, word := range t.items {
			owed -= t.weight * bits.OnesCount64(word&held[i]&s.credit[i])
		}
	}
	return max(0, owed)
}

// price returns the keys that the lock on a vertex takes.
func (s *searcher) price(v int32) int {
	return s.currencies[s.vertices[v].currency].locks.weightOf(s.vertices[v].item)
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
	s.begin(at, c.held)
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
func (s *searcher) begin(at int32, held bitset) {
	s.seen.clear()
	s.seen.add(at)
	s.queue = append(s.queue[:0], at)
	for l := range s.waiting {
		s.waiting[l] = s.waiting[l][:0]
	}
	s.meetConditions(held)
}

// meet queues a vertex that the forward search has come next to, and reports whether it is open.
func (s *searcher) meet(w int32, held bitset) bool {
	s.seen.add(w)
	need := s.needs[w]
	if need == open || need >= 0 && held.has(need) {
		s.queue = append(s.queue, w)
		return true
	}
	if uint32(need) < uint32(s.awaited) {
		s.waiting[need] = append(s.waiting[need], w)
	}
	return false
}

// take adds a vertex's item to held, and returns the doors that waited for it, now queued.
func (s *searcher) take(v int32, held bitset) (doors []int32) {
	here := &s.vertices[v]
	if here.item == none || here.isLock() || held.has(here.item) {
		return nil
	}
	first := len(s.queue)
	s.hold(here.item, held)
	if s.counted.has(here.item) {
		s.meetConditions(held)
	}
	return s.queue[first:]
}

func (s *searcher) hold(item int32, held bitset) {
	if held.add(item); item < s.awaited {
		s.queue = append(s.queue, s.waiting[item]...)
	}
}

func (s *searcher) meetConditions(held bitset) {
	for i := range s.conditions {
		if c := &s.conditions[i]; !held.has(c.item) && c.item != s.banned && c.isMet(held) {
			s.hold(c.item, held)
		}
	}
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
	return s.lastTreasure != none && s.vertices[v].exit && held.has(s.lastTreasure)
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
			if !s.inside.has(w) && !s.listed.has(w) && (s.ahead.has(w) || s.needs[w] >= s.awaited) {
				s.listed.add(w)
				moves = append(moves, w)
			}
		}
	}
	return moves
}

// spends reports whether a move opens a lock.
func (s *searcher) spends(held bitset, to int32) bool {
	return s.vertices[to].isLock() && s.needs[to] >= 0 && !held.has(s.needs[to])
}

// mayEnter reports whether a player has what a vertex needs, or the keys to open it.
func (s *searcher) mayEnter(held bitset, to int32) bool {
	need := s.needs[to]
	return need == open || need >= 0 && held.has(need) ||
		need >= s.awaited && (!s.vertices[to].isLock() || s.inHand(held, s.vertices[to].currency) >= s.price(to))
}

// after returns the items held on entering a vertex, or false if that takes a key that is lacking.
func (s *searcher) after(held bitset, to int32) (bitset, bool) {
	switch need := s.needs[to]; {
	case !s.mayEnter(held, to):
		return nil, false
	case need == open || held.has(need):
		return held, true
	default:
		return held.with(need), true
	}
}

// relax returns every item that play from a state might come to hold, without a banned one, if no move
// were final. With counted, it goes through no more locks in a row than there are keys before them.
// Until the next search, queue holds the vertices that it entered, in a playable order.
func (s *searcher) relax(at int32, held bitset, banned int32, counted bool) bitset {
	found, opened := slices.Clone(held), s.noItems()
	s.banned, s.stack = banned, s.stack[:0]
	s.begin(at, found)
	steps := len(held)
	for i, depth := 0, 1; i < len(s.queue) && s.meter.Err() == nil; depth++ {
		for ; i < len(s.queue); i++ {
			v := s.queue[i]
			s.take(v, found)
			for _, w := range s.out.of(v) {
				steps++
				switch there := &s.vertices[w]; {
				case s.seen.has(w), banned != none && there.item == banned:
				case s.meet(w, found) || s.needs[w] < s.awaited:
				case there.isLock() && !opened.has(there.item):
					s.stack = append(s.stack, w)
				default: // the last treasure, or a lock that was opened in another phase
					s.queue = append(s.queue, w)
				}
			}
		}
		s.hands = s.hands[:0]
		total := 0
		for c := range s.currencies {
			s.hands = append(s.hands, s.inHand(found, int16(c)))
			total += s.hands[c]
		}
		s.stack = slices.DeleteFunc(s.stack, func(w int32) bool {
			if counted && (total < depth || s.hands[s.vertices[w].currency] < s.price(w)) {
				return false
			}
			opened.add(s.needs[w])
			s.queue = append(s.queue, w)
			return true
		})
	}
	s.meter.Work(steps)
	s.banned = none
	found.addAll(opened)
	return found
}
