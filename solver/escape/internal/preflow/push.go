// Push-relabel (Goldberg and Tarjan), with global relabelling. Routes that share no node are a
// matching of each node's way out to the entry of another, so a push is the "double push" of bipartite
// matching: an occupant with no way on takes an entry, and whoever held it has the excess instead.

package preflow

import (
	"math"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// These were tuned on crossings of the Moving AI maps, and the time is not sensitive to them.
const (
	visitsPerPush = 2  // the labels are made afresh once the pushes have cost about as much as that does
	burst         = 50 // pushes in a row from one active node
	beyondActive  = 4  // how much farther than the last active node a search goes
)

// mostLabel is the largest label.
const mostLabel = math.MaxUint16 - 1

// Complete gives everyone a way out within the horizon and returns 0, or returns a number of
// adventurers who are proved to have none. It calls report with the number that are without one so far.
func (n *Network) Complete(report func(unrouted int)) int {
	for len(n.active) > 0 && n.meter.Err() == nil {
		report(len(n.active))
		before := n.meter.Steps()
		stuck := n.relabel()
		if stuck > 0 {
			return stuck
		}
		n.discharge(1000 + int(n.meter.Steps()-before)/visitsPerPush)
	}
	return 0
}

// relabel sets the labels by a search backwards from the free goals, and returns how many of the
// active nodes it cannot reach. If it reaches them all, it goes only a little farther.
func (n *Network) relabel() int {
	f := n.floor
	n.forget()
	reached, next, count := n.reached, n.far[:cap(n.far)], 0
	// Whether a node is new cannot be predicted, so there is no branch on it.
	reach := func(v floor.Cell, second, offset int32) {
		i := uint32(v*block + offset)
		word := reached[i/block]
		next[count], reached[i/block] = node{v, second}, word|1<<(i%block)
		count += int(^word >> (i % block) & 1)
	}
	makeRoom := func(nodes int) {
		next = budget.Grow(n.meter, next[:count], nodes)
		next = next[:cap(next)]
	}
	const mostReached = int(stay) + 2 // from one node
	var frontier []node
	reachGoal := func(v floor.Cell) {
		makeRoom(int(n.horizon) + 2 + mostReached*len(frontier))
		for second := n.earliest[v]; second <= n.horizon; second++ {
			reach(v, second, n.offset(second))
		}
	}
	for goal, v := range f.Goals {
		if n.isFree(int32(goal)) {
			reachGoal(v)
		}
	}
	unreached, beyond := len(n.active), beyondActive
	for label := uint16(1); count > 0 && beyond > 0 && n.meter.Work(count); label = min(label+1, mostLabel) {
		frontier = next[:count]
		next, n.near, count = n.near, frontier, 0
		makeRoom(mostReached * len(frontier))
		for _, at := range frontier {
			switch to := n.links[n.index(at)].to; to {
			case excess:
				unreached--
				continue
			case leave:
				if goal := f.GoalAt[at.cell]; !f.IsExit(goal) {
					n.ropes[goal].label = label
					reachGoal(at.cell)
				}
				continue
			case empty:
			default:
				at = n.after(at, to)
				reach(at.cell, at.second, n.offset(at.second))
			}
			// The entry to at can be freed, so whoever can take it has a way on.
			n.labels[n.index(at)] = label
			prev, second, offset := &f.Prev[at.cell], at.second-1, n.offset(at.second-1)
			reach(at.cell, second, offset)
			reach(prev[0], second, offset)
			reach(prev[1], second, offset)
			reach(prev[2], second, offset)
			reach(prev[3], second, offset)
			if prev[floor.Stairs] != floor.Wall {
				ends := f.Sources(at.cell)[floor.Stairs:]
				if len(ends) > 1 {
					makeRoom(len(ends) + mostReached*len(frontier))
				}
				for _, u := range ends {
					reach(u, second, offset)
				}
			}
		}
		if unreached == 0 {
			beyond--
		}
	}
	n.far = next
	return unreached
}

// forget clears the labels, and marks as reached only the nodes that nobody can be on.
func (n *Network) forget() {
	for i := range n.ropes {
		n.ropes[i].label = 0
	}
	for b := 0; b < blocks(n.horizon) && n.meter.Work(n.floor.Size()); b++ {
		clear(n.labels[b*int(n.slab):][:n.slab])
		words := n.reached[b*n.floor.Size():][:n.floor.Size()]
		for v, earliest := range n.earliest {
			words[v] = 1<<min(block, max(0, earliest-int32(b*block))) - 1
		}
		words[floor.Wall] = math.MaxUint64
	}
}

func (n *Network) isFree(goal int32) bool {
	return n.floor.IsExit(goal) || n.ropes[goal].second == floor.None
}

// discharge makes about so many pushes, a few from each active node in turn.
func (n *Network) discharge(pushes int) {
	// Fresh labels lead straight to a goal, so at least one gets out before they are made again.
	last := len(n.active) - 1
	for at, outcome := n.active[last], pushed; outcome == pushed && n.meter.Work(1); {
		at, outcome = n.push(at)
		n.active[last] = at
		if outcome == left {
			n.active = n.active[:last]
		}
	}
	var stuck []node
	for pushes > 0 && len(n.active) > 0 && n.meter.Err() == nil {
		moving := n.active[:0]
		for _, at := range n.active {
			outcome, made := pushed, 0
			for ; outcome == pushed && made < burst; made++ {
				at, outcome = n.push(at)
			}
			pushes -= made
			n.meter.Work(made)
			switch outcome {
			case pushed:
				moving = append(moving, at)
			case blocked:
				stuck = append(stuck, at)
			}
		}
		n.active = moving
	}
	n.active = append(n.active, stuck...)
}

type outcome uint8

const (
	pushed  outcome = iota // the excess has moved
	left                   // by a free goal
	blocked                // no way on has a label
)

// push gives the excess on a node the entry with the least label, labels that by the second least,
// and returns the node that held it.
func (n *Network) push(at node) (node, outcome) {
	f, here := n.floor, n.index(at)
	// A choice packs its label less one, so that 0 comes last, its preference and its link, so that none needs a branch.
	const none = math.MaxUint32
	best, second := uint32(none), uint32(none)
	try := func(label uint16, to link) {
		choice := uint32(label-1)<<8 | uint32(preference[to])<<4 | uint32(to)
		best, second = min(best, choice), min(second, max(best, choice))
	}
	goal := f.GoalAt[at.cell]
	if goal != floor.None && !n.isFree(goal) {
		try(n.ropes[goal].label, leave)
	}
	try(n.labels[here], empty)
	if at.second < n.horizon {
		later := n.labels[n.offset(at.second+1):]
		try(later[at.cell*block], stay)
		for move, u := range &f.Next[at.cell] {
			try(later[u*block], link(move+1))
		}
	}
	above := func(choice uint32) uint16 {
		if label := uint16(choice >> 8); label < mostLabel {
			return label + 2
		}
		return 0
	}
	switch to := link(best & 15); {
	case goal != floor.None && n.isFree(goal):
		if !f.IsExit(goal) {
			n.ropes[goal].label = above(best)
		}
		n.join(at, leave)
		return at, left
	case uint16(best>>8) == math.MaxUint16:
		return at, blocked
	case to == leave:
		holder := node{at.cell, n.ropes[goal].second}
		n.ropes[goal].label, n.links[n.index(holder)].to = above(second), excess
		n.join(at, leave)
		return holder, pushed
	default:
		entry := at
		if to != empty {
			entry = n.after(at, to)
		}
		holder := n.holder(entry)
		n.labels[n.index(entry)] = above(second)
		n.join(at, to)
		n.links[n.index(holder)].to = excess
		return holder, pushed
	}
}

// preference orders links of equal label, so that routes gain few moves.
var preference = [...]uint8{leave: 0, empty: 1, stay: 2, 1: 3, 2: 3, 3: 3, 4: 3, 5: 3}
