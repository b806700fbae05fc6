// A proof that small keys never run short, by Hall's theorem and Kuhn's augmenting paths.
//
// A doorstep is a vertex from which a lock is entered. It is supplied if that lock, and each other that can be
// open while it is shut, can be matched to keys of its own that are sure to be held or within reach from there:
// the lock's before it is opened, the others' after. Then nobody stands on the doorstep with no key to fetch,
// whichever locks they have opened. If every final move wins by supplied doorsteps alone, nobody gets stuck.

package dungeon

import "slices"

// fewLocks are quicker to try in every order.
const fewLocks = 3

// shortMoves returns the final moves after c, and those among them that are from a doorstep where keys may
// run short. It returns false if there are too few locks for that to be worth finding out.
func (p *prover) shortMoves(c closure) (final []edge, short map[edge]bool, ok bool) {
	if p.locks.count()-p.locks.countIn(c.held) <= fewLocks {
		return nil, nil, false
	}
	locks := p.relax(c.at, c.held, none, false).intersect(p.locks).minus(c.held)
	if locks.count() <= fewLocks {
		return nil, nil, false
	}
	final = p.finalMoves(p.queue, c.held)
	return final, p.newSupply(c, locks).unsupplied(final), p.meter.Err() == nil
}

// openPlentiful takes as open the locks of each currency whose doorsteps are all supplied. Which of those a
// player has opened cannot matter, so they need not multiply the states of the other currencies.
func (p *prover) openPlentiful() {
	if len(p.currencies) < 2 {
		return
	}
	_, short, ok := p.shortMoves(p.close(p.start, p.noItems()))
	if !ok {
		return
	}
	isScarce := make([]bool, len(p.currencies))
	for move := range short {
		isScarce[p.vertices[move.to].currency] = true
	}
	p.plentiful = p.noItems()
	missed := p.counted.union(p.treasure) // a cell may give more than these keys, and then it matters who misses it
	for i, c := range p.currencies {
		if isScarce[i] {
			c.keys.addItemsTo(missed)
		} else {
			c.keys.addItemsTo(c.locks.addItemsTo(p.plentiful))
		}
	}
	p.plentiful = p.plentiful.minus(missed).minus(p.span(0, p.awaited))
	p.win.plentiful = p.plentiful
	for v, here := range p.vertices {
		if here.isLock() && !isScarce[here.currency] && p.needs[v] != blocked {
			p.needs[v], p.win.needs[v] = open, open
		}
	}
}

// keysSuffice reports whether it can show that every state after c can win. It takes no more than its share of the work.
func (p *prover) keysSuffice(c closure) bool {
	const freeSteps = 1 << 20
	began := p.meter.Steps()
	if p.proofSteps > freeSteps+began/2 {
		return false
	}
	defer func() { p.proofSteps += p.meter.Steps() - began }()
	final, short, ok := p.shortMoves(c)
	if !ok {
		return false
	}
	g := *p.Graph
	g.digraph = g.without(short)
	free := g.newSearcher(p.meter, usual, p.win.goal)
	for v, here := range g.vertices {
		if here.isLock() && free.needs[v] != blocked {
			free.needs[v] = open
		}
	}
	if len(p.drops) == 0 {
		return free.canMeet(c.at, c.held.minus(p.locks))
	}
	won := newWinning(len(p.vertices))
	return !slices.ContainsFunc(final, func(move edge) bool {
		if p.landmarks[move.from] == nil || p.landmarks[move.to] == nil { // nobody has the keys to get there
			return false
		}
		least := p.least(move, c.held).minus(p.locks)
		if won.covers(free, move.to, least) {
			return false
		}
		won.set(free, move.to, least)
		return !free.canMeet(move.to, least)
	})
}

// supply finds the keys that a player is sure of, in the states after one closure.
type supply struct {
	*prover
	c         closure
	locks     bitset           // that are shut in c, and might be opened
	without   map[int32]bitset // by lock: what can be had while it is shut
	doorsteps map[edge]bool    // that can be reached while their lock is shut
	sure      map[int32]bitset // by lock: what everyone holds who opens it
	after     map[edge]bitset  // by closure and lock: the keys to be had there once it is open
}

func (p *prover) newSupply(c closure, locks bitset) *supply {
	s := &supply{p, c, locks, map[int32]bitset{}, map[edge]bool{}, map[int32]bitset{}, map[edge]bitset{}}
	for lock := range locks.all() {
		if !p.meter.Reserve(int64(3 * (entryBytes + 8*len(locks)))) {
			break
		}
		s.without[lock] = p.relax(c.at, c.held, lock, false)
		for _, v := range p.queue {
			for _, w := range p.out.of(v) {
				if p.vertices[w].item == lock {
					s.doorsteps[edge{v, w}] = true
				}
			}
		}
	}
	return s
}

// holdsBefore returns what everyone holds who comes to a lock.
func (s *supply) holdsBefore(lock int32) bitset {
	if s.sure[lock] == nil {
		held := slices.Clone(s.c.held)
		for earlier, had := range s.without {
			if earlier != lock && s.locks.has(lock) && !had.has(lock) {
				held.add(earlier)
			}
		}
		if len(s.drops) > 0 {
			held = s.withLandmarks(held.intersect(s.prover.locks).with(lock))
			held.remove(lock)
		}
		s.sure[lock] = held
		s.meter.Work(len(s.without))
	}
	return s.sure[lock]
}

// unsupplied returns the moves among some that are from a doorstep where keys may run short.
func (s *supply) unsupplied(moves []edge) map[edge]bool {
	short := map[edge]bool{}
	var last struct {
		held     bitset
		lock     int32
		inside   []int32
		supplied bool
	}
	for _, move := range moves {
		if !s.doorsteps[move] || s.meter.Err() != nil || len(s.drops) > 0 && s.landmarks[move.from] == nil {
			continue
		}
		lock, from := s.vertices[move.to].item, s.c.at // without drops, everyone can go back there
		held := s.holdsBefore(lock)
		if len(s.drops) > 0 {
			from, held = move.from, held.union(s.landmarks[move.from])
		}
		if last.lock != lock || !slices.Equal(last.held, held) || !slices.Contains(last.inside, from) {
			around := s.close(from, held)
			if s.inside.has(s.c.at) { // the keys of other locks are then sought from before this one's earlier locks
				around.at = s.c.at
			}
			last.held, last.lock, last.inside = held, lock, s.walksTo(from, held)
			last.supplied = s.isSupplied(around, move.to)
		}
		if !last.supplied {
			short[move] = true
		}
	}
	return short
}

// walksTo returns the vertices of the last closure that lead to one of them with no more than some items.
func (s *supply) walksTo(at int32, held bitset) []int32 {
	w := newWinning(len(s.vertices))
	w.set(s.searcher, at, held)
	return append(slices.DeleteFunc(slices.Clone(s.insiders), func(v int32) bool { return !w.at.has(v) }), at)
}

// isSupplied reports whether a player within a closure is sure of the keys for the lock on a vertex.
func (s *supply) isSupplied(around closure, door int32) bool {
	lock, of := s.vertices[door].item, s.currencies[s.vertices[door].currency]
	keys := of.keys.addItemsTo(s.noItems())
	m := matching{keys: of.keys, owners: map[int32][]bitset{}, full: s.noItems()}
	if !m.add(around.held.intersect(keys), of.locks.weightOf(lock)) {
		return false
	}
	for other := range s.without[lock].intersect(of.locks.addItemsTo(s.noItems())).all() {
		if s.after[edge{around.at, other}] == nil && s.meter.Reserve(int64(entryBytes+8*len(keys))) {
			s.after[edge{around.at, other}] = s.close(around.at, s.holdsBefore(other).with(other)).held.intersect(keys)
		}
		if !s.meter.Work(len(keys)) || !m.add(s.after[edge{around.at, other}], of.locks.weightOf(other)) {
			return false
		}
	}
	return true
}

// matching gives sets of keys members of their own. A key that counts as several may serve as many.
type matching struct {
	keys   counter
	owners map[int32][]bitset // by key: the sets that it serves
	full   bitset
}

// add reports whether a set can have a number of members, if others make way.
func (m *matching) add(set bitset, members int) bool {
	for range members {
		if !m.augment(set, make(bitset, len(set))) {
			return false
		}
	}
	return true
}

func (m *matching) augment(set, tried bitset) bool {
	for key := range set.minus(m.full).all() {
		if m.owners[key] = append(m.owners[key], set); len(m.owners[key]) == m.keys.weightOf(key) {
			m.full.add(key)
		}
		return true
	}
	for key := range set.all() {
		if tried.has(key) {
			continue
		}
		tried.add(key)
		for i, owner := range m.owners[key] {
			if m.augment(owner, tried) {
				m.owners[key][i] = set
				return true
			}
		}
	}
	return false
}
