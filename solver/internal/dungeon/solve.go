// Depth-first search over closures with a transposition table. A state is dropped if a relaxation of
// it fails, and a move that dominates all others is made without trying them.

package dungeon

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
)

// canMeet reports whether the goal can be met from a state.
func (s *searcher) canMeet(at int32, held bitset) bool { return s.solve(s.close(at, held)) }

func (s *searcher) solve(c closure) bool {
	if c.met || s.meter.Err() != nil {
		return c.met
	}
	s.key = c.held.appendKey(s.key[:0], c.at)
	if slices.ContainsFunc(s.currencies, func(of currency) bool { return s.owed(c.held, &of) > 0 }) {
		s.key = s.credit.appendKey(s.key, 0)
	}
	result, known := s.settled[string(s.key)]
	if known {
		return result
	}
	key := string(s.key)
	s.meter.Reserve(entryBytes + int64(len(key)))
	result = s.branch(c)
	s.settled[key] = result // closures form no cycle, so the key cannot come up in between
	return result
}

// entryBytes is about what an entry of a map takes, besides its key.
const entryBytes = 64

func (s *searcher) branch(c closure) bool {
	possible := s.relax(c.at, c.held, none, true)
	if !s.mightMeet(possible, s.paidFor(c.held)) {
		return false
	}
	locksLeft := possible.intersect(s.locks).minus(c.held)
	spare := s.withKeysToSpare(c.held, locksLeft)
	switch {
	case locksLeft.count() == 0:
	case spare.count() > 0 && s.goal.items.countIn(s.locks) == 0:
		return s.canMeet(c.at, c.held.union(spare))
	case s.irreversible && s.entered == nil && !s.canMeet(c.at, c.held.union(s.locks).union(s.smallKeys)):
		return false
	}
	var children []closure
	for moves := c.moves; len(moves) > 0 && s.meter.Err() == nil; {
		to := moves[0]
		held, ok := s.after(c.held, to)
		if moves = moves[1:]; !ok {
			continue
		}
		child := s.close(to, held)
		moves = s.withoutSame(moves, c.held, to)
		comesBack := s.inside.has(c.at) && (s.lastTreasure == none || s.vertices[to].item != s.lastTreasure)
		switch {
		case child.met:
			return true
		case comesBack && (!s.spends(c.held, to) || spare.has(s.needs[to]) || s.repaysKey(c, child, to)):
			return s.solve(child)
		case !comesBack || !s.leadsNowhere(c, child, to):
			children = append(children, child)
		}
	}
	slices.SortStableFunc(children, s.richestFirst)
	return slices.ContainsFunc(children, s.solve)
}

func (s *searcher) richestFirst(a, b closure) int {
	return cmp.Or(s.allInHand(b.held)-s.allInHand(a.held), b.held.count()-a.held.count())
}

// withKeysToSpare returns those of some locks whose currency is in hand for all of them.
func (s *searcher) withKeysToSpare(held, locks bitset) bitset {
	spare, all := s.noItems(), held.union(locks)
	for i, c := range s.currencies {
		if s.inHand(all, int16(i)) >= 0 {
			c.locks.addItemsTo(spare)
		}
	}
	return spare.intersect(locks)
}

// withoutSame leaves out the moves into the last closure, which was that after the move to a vertex.
// With switches, one door is a move in each phase.
func (s *searcher) withoutSame(moves []int32, held bitset, to int32) []int32 {
	if s.phases == 1 {
		return moves
	}
	paidFor := func(v int32) int32 {
		if need := s.needs[v]; need >= s.awaited && !held.has(need) {
			return need
		}
		return none
	}
	return slices.DeleteFunc(slices.Clone(moves), func(w int32) bool { return s.inside.has(w) && paidFor(w) == paidFor(to) })
}

// mightMeet reports whether the last relaxation, which found the given items, met the goal, and found
// the small keys for some locks that must be open by then.
func (s *searcher) mightMeet(possible, locks bitset) bool {
	return possible.contains(s.goal.items) && s.isPaid(possible.minus(s.locks).union(locks)) &&
		slices.ContainsFunc(s.queue, func(v int32) bool { return s.goal.at[v] })
}

// paidFor returns the locks that are open or that the goal asks for. It returns none for a relaxed
// state, in which all are open and no key counts.
func (s *searcher) paidFor(held bitset) bitset {
	if held.contains(s.locks) {
		return s.noItems()
	}
	return held.union(s.goal.items).intersect(s.locks)
}

// repaysKey reports whether opening a lock gives a small key that cannot be had without it. Whatever
// else the player does, they then have at least as many in hand.
func (s *searcher) repaysKey(c, child closure, lock int32) bool {
	of := s.vertices[lock].currency
	if s.inHand(child.held, of) < s.inHand(c.held, of) {
		return false
	}
	without := s.relax(c.at, c.held, s.needs[lock], false)
	return s.inHand(child.held.minus(without).union(c.held), of) >= s.inHand(c.held, of)
}

// leadsNowhere reports whether a lock gives no item and no new move, so that opening it can wait.
func (s *searcher) leadsNowhere(c, child closure, lock int32) bool {
	if child.held.count() > c.held.count()+1 || s.goal.items.has(s.needs[lock]) {
		return false
	}
	s.listed.clear()
	for _, to := range c.moves {
		s.listed.add(to)
	}
	return !slices.ContainsFunc(child.moves, func(to int32) bool { return !s.listed.has(to) })
}

// Classifier is as [engine.Surveyor.Classifier].
func (g *Graph) Classifier(m *budget.Meter) func(engine.Set) []engine.Verdict {
	boring := g.winners(m, 0)
	return func(allowed engine.Set) []engine.Verdict {
		verdicts := make([]engine.Verdict, len(boring))
		for v, wins := range g.winners(m, allowed) {
			verdicts[v] = engine.VerdictOf(boring[v], wins)
		}
		return verdicts
	}
}

// winners reports, by vertex with candidates in it, whether play from there can win.
func (g *Graph) winners(m *budget.Meter, allowed engine.Set) []bool {
	s := g.newSearcher(m, rules{allowed: allowed}, g.winning())
	s.winners = make([]bool, len(g.vertices))
	losers := make([]bool, len(g.vertices))
	for place := int32(0); int(place) < len(g.vertexOf) && m.Err() == nil; place += g.phases {
		v := g.vertexOf[place]
		if g.candidates[v] == 0 || s.winners[v] || losers[v] {
			continue
		}
		c := s.close(v, g.noItems())
		ahead := slices.Clone(s.queue)
		if s.solve(c) {
			s.spreadWin(v)
			continue
		}
		for _, w := range ahead { // play from v gets there with all that play from there would have
			losers[w] = true
		}
	}
	return s.winners
}

// spreadWin marks a winner, and all that can walk to it with no key.
func (s *searcher) spreadWin(v int32) {
	s.winners[v] = true
	for todo := []int32{v}; len(todo) > 0; todo = todo[1:] {
		for _, u := range s.in.of(todo[0]) {
			if !s.winners[u] && s.needs[u] == open {
				s.winners[u], todo = true, append(todo, u)
			}
		}
	}
}

// CanWin is as [engine.Engine.CanWin].
func (g *Graph) CanWin(m *budget.Meter, waived play.Cells) func(play.State) bool {
	aim := g.winning()
	aim.items = slices.Clone(aim.items)
	s := g.newSearcher(m, usual, aim)
	for i, v := range g.vertices {
		if c, _ := g.cells.real(v.cell); !v.isPlain() && waived.Has(c) {
			if s.waive(int32(i)); v.item != none {
				aim.items.remove(v.item)
			}
		}
	}
	return s.canWin
}

func (s *searcher) canWin(state play.State) bool { return s.canMeet(s.stateOf(state)) }
