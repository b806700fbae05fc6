// Depth-first search over closures with a transposition table. A state is dropped if a relaxation of
// it fails, and a move that dominates all others is made without trying them.

package dungeon

import (
	"cmp"
	"slices"
	"sort"

	"mazewright/internal/budget"
	"mazewright/level/play"
)

// canMeet reports whether the goal can be met from a state.
func (s *searcher) canMeet(at int32, held bitset) bool { return s.solve(s.close(at, held)) }

func (s *searcher) solve(c closure) bool {
	if c.met || s.meter.Err() != nil {
		return c.met
	}
	s.key = c.held.appendKey(s.key[:0], c.at)
	if s.owed(c.held) > 0 {
		s.key = s.credit.keys.appendKey(s.key, int32(s.credit.count))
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
	locksLeft := possible.countIn(s.locks) - c.held.countIn(s.locks)
	keysToSpare := locksLeft <= s.inHand(c.held)
	switch {
	case locksLeft == 0:
	case keysToSpare && s.goal.items.countIn(s.locks) == 0:
		return s.canMeet(c.at, c.held.union(possible.intersect(s.locks)))
	case s.irreversible && s.entered == nil && !s.canMeet(c.at, c.held.union(s.locks).union(s.smallKeys)):
		return false
	}
	var children []closure
	for _, to := range c.moves {
		held, ok := s.after(c.held, to)
		if !ok || s.meter.Err() != nil {
			continue
		}
		child := s.close(to, held)
		comesBack := s.inside.has(c.at) && (s.lastTreasure == none || s.vertices[to].item != s.lastTreasure)
		switch {
		case child.met:
			return true
		case comesBack && (keysToSpare || !s.spends(c.held, to) || s.repaysKey(c, child, to)):
			return s.solve(child)
		case !comesBack || !s.leadsNowhere(c, child, to):
			children = append(children, child)
		}
	}
	slices.SortStableFunc(children, func(a, b closure) int {
		return cmp.Or(s.inHand(b.held)-s.inHand(a.held), b.held.count()-a.held.count())
	})
	return slices.ContainsFunc(children, s.solve)
}

// mightMeet reports whether the last relaxation, which found the given items, met the goal, and found
// a small key for each of some locks that must be open by then.
func (s *searcher) mightMeet(possible, locks bitset) bool {
	return possible.contains(s.goal.items) && s.inHand(possible.minus(s.locks).union(locks)) >= 0 &&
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
	if s.inHand(child.held) < s.inHand(c.held) {
		return false
	}
	without := s.relax(c.at, c.held, s.needs[lock], false)
	return s.inHand(child.held.minus(without).union(c.held)) >= s.inHand(c.held)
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

// Wins reports whether play from a vertex can win.
func (g *Graph) Wins(m *budget.Meter, from int32, rules Rules) bool {
	return m.Err() == nil && g.newSearcher(m, rules, g.winning()).canMeet(from, g.noItems())
}

// Winners reports, by vertex with floor in it, whether play from there can win.
func (g *Graph) Winners(m *budget.Meter, rules Rules) []bool {
	s := g.newSearcher(m, rules, g.winning())
	s.winners = make([]bool, len(g.vertices))
	losers := make([]bool, len(g.vertices))
	for region := int32(1); region <= g.regions && m.Err() == nil; region++ {
		v := g.vertexOf[region*g.phases]
		if s.winners[v] || losers[v] {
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

// FirstStuck returns the index of the first state of a game from which no win is possible, or
// len(states) if the last can still win.
func (g *Graph) FirstStuck(m *budget.Meter, game *play.Game, states []play.State) int {
	return g.newSearcher(m, Usual, g.winning()).firstStuck(game, states)
}

func (s *searcher) firstStuck(game *play.Game, states []play.State) int {
	stuck := func(state play.State) bool { return !s.canMeet(s.stateOf(game, state)) }
	if !stuck(states[len(states)-1]) {
		return len(states)
	}
	return sort.Search(len(states), func(i int) bool { return stuck(states[i]) })
}
