// Cycle cancelling, kept local. Pushes leave routes that step aside and come back. Each such loop is
// cut out, and a short best-first search of the residual network seeks a way to close the gap with fewer moves.

package preflow

import (
	"mazewright/internal/budget"
	"mazewright/internal/queue"
	"mazewright/solver/escape/internal/floor"
)

type straightener struct {
	*Network
	queue   *queue.Heap
	route   floor.Route // as far as it has been followed
	tree    []branch
	lastLeg []int32 // by cell: one more than the latest leg of the present route on it
}

// branch is a node with excess in a search, and the link by which its parent displaces it.
type branch struct {
	node
	parent int32
	link   link
	moves  int32 // those that the path adds, less those that it undoes
}

// Straighten removes most loops from the routes, when no excess is left. Nobody leaves after the horizon.
func (n *Network) Straighten() {
	const passes = 5
	s := straightener{Network: n, queue: queue.NewHeap(n.meter), lastLeg: budget.Make[int32](n.meter, n.floor.Size())}
	clear(n.reached)
	for pass, changed := 0, true; pass < passes && changed; pass++ {
		changed = false
		for _, start := range n.floor.Starts {
			for at := (node{start, 0}); n.meter.Err() == nil && s.removeLoop(&at); {
				changed = true
			}
		}
	}
}

// removeLoop follows a route from a node, and reports whether it has removed a loop. If so, it moves
// the node to where that began.
func (s *straightener) removeLoop(at *node) bool {
	for _, leg := range s.route {
		s.lastLeg[leg.Cell] = 0
	}
	s.route = append(s.route[:0], floor.Leg{Cell: at.cell, From: at.second, To: at.second})
	if s.links[s.index(*at)].to == empty {
		return false // the last change has given this node up
	}
	for more := true; more; {
		s.route, more = s.extend(s.route)
		last := len(s.route) - 1
		if more {
			last--
		}
		leg := s.route[last]
		if first := s.lastLeg[leg.Cell] - 1; first >= 0 && s.bridge(s.route[first:last+1], !more) {
			*at = node{leg.Cell, s.route[first].To}
			return true
		}
		s.lastLeg[leg.Cell] = int32(last + 1)
	}
	return false
}

// bridge replaces a loop with fewer moves, or leaves it as it was, and reports which.
func (s *straightener) bridge(loop floor.Route, isLast bool) bool {
	from, to := node{loop.Start(), loop[0].To}, node{loop.End(), loop[len(loop)-1].From}
	if isLast {
		to.second = loop.Leaves()
	}
	for at := s.after(from, s.links[s.index(from)].to); at != to; {
		next := s.after(at, s.links[s.index(at)].to)
		s.links[s.index(at)], at = links{}, next
	}
	if isLast {
		s.links[s.index(to)] = links{}
		s.join(from, leave)
		return true
	}
	if s.reconnect(from, to, loop.Moves()) {
		return true
	}
	s.follow(from, loop, to.second)
	return false
}

// reconnect gives the excess on a node a way to the entry of another, in fewer than so many moves.
func (s *straightener) reconnect(from, to node, moves int32) bool {
	s.queue.Clear()
	s.tree = append(s.tree[:0], branch{node: from, parent: floor.None})
	s.queue.Push(0, 0)
	defer func() {
		for _, b := range s.tree {
			s.reached[s.index(b.node)/block] = 0
		}
	}()
	const leastTries, triesPerSecond = 150, 8
	for tries := leastTries + triesPerSecond*(to.second-from.second); tries > 0 && s.queue.Len() > 0 && s.meter.Work(int(stay)); {
		_, index := s.queue.Pop()
		b := s.tree[index]
		if s.isReached(b.node) {
			continue
		}
		s.reached[s.index(b.node)/block] |= 1 << (b.second % block)
		tries--
		for way := empty; way <= stay; way++ {
			entry := b.node
			if way != empty {
				entry = s.after(b.node, way)
			}
			if entry.cell == floor.Wall || entry.second == 0 || entry.second > s.horizon {
				continue
			}
			added := b.moves + cost(way)
			if entry != to {
				s.push(branch{s.holder(entry), index, way, added - cost(s.links[s.index(entry)].from)}, to, moves)
			} else if added < moves {
				for ; index != floor.None; index, way = s.tree[index].parent, s.tree[index].link {
					s.join(s.tree[index].node, way)
				}
				return true
			}
		}
	}
	return false
}

// push queues a branch by about how far it is, in moves and seconds, from the entry that is sought.
func (s *straightener) push(b branch, to node, moves int32) {
	if b.moves > moves || s.isReached(b.node) {
		return
	}
	here, there := s.floor.Spots[b.cell], s.floor.Spots[to.cell]
	steps := int32(max(here.Row-there.Row, there.Row-here.Row) + max(here.Col-there.Col, there.Col-here.Col))
	s.queue.Push(int64(b.moves+2*steps+max(to.second-b.second, b.second-to.second)), int32(len(s.tree)))
	s.tree = append(budget.Grow(s.meter, s.tree, 1), b)
}

// cost returns the moves that a link makes.
func cost(l link) int32 {
	if l == empty || l == stay {
		return 0
	}
	return 1
}
