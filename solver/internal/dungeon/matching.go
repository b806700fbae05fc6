// A proof that small keys never run short, by Hall's theorem and Kuhn's augmenting paths.

package dungeon

import (
	"slices"

	"mazewright/solver/internal/smallset"
)

// keysSuffice reports whether every state after c can win, given that all moves but the opening of
// locks can be undone. A lock is affordable if it, and each lock that can be opened without it, has a key
// of its own that is sure to be within reach: the lock's before it is opened, the others' after.
// Then nobody stands before it with no key to fetch. If the affordable locks win, everyone can.
func (p *prover) keysSuffice(c closure) bool {
	const fewLocks = 3 // quicker to try in every order
	locks := slices.Collect(p.relax(c.at, c.held, none, false).intersect(p.locks).minus(c.held).all())
	if len(locks) <= fewLocks || len(locks) > smallset.Size {
		return false
	}
	without := make([]bitset, len(locks))
	for i, lock := range locks {
		without[i] = p.relax(c.at, c.held, lock, false)
	}
	keysWith := func(held bitset) bitset { return p.close(c.at, held).held.intersect(p.smallKeys).minus(c.held) }
	before, after := make([]bitset, len(locks)), make([]bitset, len(locks))
	for i, lock := range locks {
		held := slices.Clone(c.held)
		for j, earlier := range locks {
			if j != i && !without[j].has(lock) {
				held.add(earlier)
			}
		}
		before[i], after[i] = keysWith(held), keysWith(held.with(lock))
	}
	unaffordable := p.noItems()
	for i, lock := range locks {
		wants := []bitset{before[i]}
		for j, other := range locks {
			if without[i].has(other) {
				wants = append(wants, after[j])
			}
		}
		p.meter.Work(len(wants) * len(wants))
		if unmatched(wants) > p.inHand(c.held) {
			unaffordable.add(lock)
		}
	}
	return p.newSearcher(p.meter, Usual, p.win.goal).avoid(unaffordable).canMeet(c.at, c.held)
}

// unmatched returns how many sets must go without, if each is to have a member of its own.
func unmatched(sets []bitset) (count int) {
	owner := make([]int, 64*len(sets[0])) // by member: 1 + its set
	tried := make(bitset, len(sets[0]))
	var augment func(set int) bool
	augment = func(set int) bool {
		for member := range sets[set].all() {
			if tried.has(member) {
				continue
			}
			tried.add(member)
			if owner[member] == 0 || augment(owner[member]-1) {
				owner[member] = set + 1
				return true
			}
		}
		return false
	}
	for set := range sets {
		clear(tried)
		if !augment(set) {
			count++
		}
	}
	return count
}
