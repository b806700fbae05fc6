// Best-first search in which a step is a walk and then a push, or a move that package play makes for us.

package pushes

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/queue"
	"mazewright/level"
	"mazewright/level/play"
)

// node is a state that a search has met. Nodes are numbered from 1.
type node struct {
	position     int32
	sibling      int32 // the next with that position
	parent       int32
	moves        int32
	player, from uint16 // from is where the last move began
	move         uint8
	closed       bool // it has been expanded, or another stands for it
}

type search struct {
	*question
	// order returns the place of a new node in the queue, from 0 up, or else lost or beaten.
	order func(n node, p position) int32
	// counts is set if moves matter. Otherwise one node stands for its whole region.
	counts bool
	pulls  bool // it goes backwards
	// keepsLost is set if states that plainly cannot win are wanted too.
	keepsLost bool
	visits    bool                 // it takes the rooms between resets from their summaries
	within    *room                // or nil; the only one that it enters
	skips     filter               // or nil
	linked    func(from, to int32) // or nil; told of each way from node to node
	watch     func(play.Motion)    // or nil; told of each move that play makes

	positions table
	heads     []int32 // by position, its first node, or lost
	nodes     []node
	open      *queue.Buckets
	least     int32 // the place in the queue of the last node that left it
	scratch   position
	pushes    []push
	after     position // theirs, one after another
	ids       []int32  // scratch
	read      uint64   // keeps the compiler from dropping reads
	calls     []call
	visitTo   map[int32]string // the moves to each node that came by a visit
}

// What an order gives for a node that is not worth a place in the queue.
const (
	lost   = -1 // its position cannot win, wherever the player is
	beaten = -2 // it cannot improve on the best route
)

func (q *question) newSearch(s search) *search {
	s.question, s.scratch, s.open = q, q.newPosition(), queue.NewBuckets(q.meter)
	s.positions, s.heads, s.nodes = newTable(q.meter, len(s.scratch)), make([]int32, 1), make([]node, 1)
	s.visitTo = map[int32]string{}
	return &s
}

func (s *search) begin(state play.State) *search {
	s.add(s.pack(state, s.scratch), node{player: uint16(s.Index(state.Cell))}, grid.None)
	return s
}

func byMoves(n node, _ position) int32 { return n.moves }

func letter(move uint8) byte { return byte(level.Moves()[move]) }

// at returns the state of a node.
func (s *search) at(id int32) (position, grid.Index) {
	return s.positions.at(s.nodes[id].position), grid.Index(s.nodes[id].player)
}

// first returns the first node with a position, 0 if the search is nil or has not met it, or lost.
func (s *search) first(p position) int32 {
	if s == nil {
		return 0
	}
	return s.heads[s.positions.find(p)]
}

// nodeAt returns the node of a state, or 0.
func (s *search) nodeAt(p position, player uint16) int32 {
	id := max(s.first(p), 0)
	for id != 0 && s.nodes[id].player != player {
		id = s.nodes[id].sibling
	}
	return id
}

// add queues a node unless it is known, and returns its number, or 0. pushed is where a crate has just come, if one has.
func (s *search) add(p position, n node, pushed grid.Index) int32 {
	const lookupSteps = 8
	if !s.meter.Work(lookupSteps) || s.skips != nil && s.skips(p, n) {
		return 0
	}
	var isNew bool
	if n.position, isNew = s.positions.add(p); isNew {
		s.heads = append(budget.Grow(s.meter, s.heads, 1), 0)
		if pushed != grid.None && s.prunes() && s.isJammed(p, pushed) {
			s.heads[n.position] = lost
		}
	}
	if n.sibling = s.heads[n.position]; n.sibling == lost {
		return 0
	}
	id := n.sibling
	for id != 0 && s.nodes[id].player != n.player {
		id = s.nodes[id].sibling
	}
	if id == 0 || s.counts && n.moves < s.nodes[id].moves {
		place := s.order(n, p)
		if place < 0 {
			if place == lost {
				s.heads[n.position] = lost
			}
			return 0
		}
		if id == 0 {
			id, s.nodes = int32(len(s.nodes)), append(budget.Grow(s.meter, s.nodes, 1), n)
			s.heads[n.position] = id
		} else {
			n.sibling = s.nodes[id].sibling
			s.nodes[id] = n
		}
		s.open.Push(place, id)
	}
	if s.linked != nil {
		s.linked(n.parent, id)
	}
	return id
}

func (s *search) prunes() bool { return s.exact && !s.keepsLost && !s.pulls }

// next takes a node from the queue and floods its region. It returns 0 if there is none, or the meter has stopped.
func (s *search) next() int32 {
	for s.open.Len() > 0 && s.meter.Err() == nil {
		var id int32
		if s.least, id = s.open.Pop(); !s.nodes[id].closed && s.standsForRegion(id) {
			return id
		}
	}
	return 0
}

// standsForRegion closes the nodes that are only a walk from this one, unless an earlier one has led here.
func (s *search) standsForRegion(id int32) bool {
	n := &s.nodes[id]
	p, player := s.at(id)
	if n.closed = true; s.counts && s.skips != nil && s.skips(p, *n) {
		return false
	}
	steps := s.flood(p, player).steps
	for other := s.heads[n.position]; other > 0; other = s.nodes[other].sibling {
		o := &s.nodes[other]
		switch walk := steps[o.player]; {
		case other == id || walk < 0:
		case o.closed && (!s.counts || o.moves+walk <= n.moves):
			if s.linked != nil {
				s.linked(id, other)
			}
			return false
		}
	}
	for other := s.heads[n.position]; other > 0; other = s.nodes[other].sibling {
		if o := &s.nodes[other]; !o.closed && steps[o.player] >= 0 && (!s.counts || n.moves+steps[o.player] <= o.moves) {
			if o.closed = true; s.linked != nil {
				s.linked(other, id)
			}
		}
	}
	return true
}

// expand adds all that follows the node that next has returned.
func (s *search) expand(id int32) {
	p, player := s.at(id)
	edges := s.region.edges
	if s.sokoban && s.prunes() && !s.counts {
		edges = s.corralPushes(p)
	} else if (s.visits || s.within != nil) && s.isDoor(player) {
		done := map[*room]bool{}
		edges = slices.DeleteFunc(slices.Clone(edges), func(e edge) bool {
			r := s.roomOf[player+s.offsets[e.move]]
			if s.within != nil {
				return r != s.within
			}
			done[r] = done[r] || r != nil && s.enter(r, id)
			return done[r]
		})
		s.flood(p, player)
	}
	bare, moves := s.worlds[p[0]].bare, s.nodes[id].moves
	for _, e := range edges {
		child := node{parent: id, moves: moves + s.region.steps[e.from] + 1, from: uint16(e.from), move: e.move}
		if e.move != takeStairs && bare[e.from] {
			offset := s.offsets[e.move]
			crate, to, player := e.from+offset, e.from+2*offset, e.from+offset
			if s.pulls {
				to, player, child.move = e.from, e.from-offset, e.move^1
			}
			if bare[crate] && (bare[to] || s.rules[to].Wall) {
				if bare[to] && bare[player] && s.mayPush(p, to, player) {
					s.after = append(s.after, p...)
					after := s.after[len(s.after)-len(p):]
					after.flip(s.slots[crate])
					after.flip(s.slots[to])
					child.player = uint16(player)
					s.pushes = append(s.pushes, push{child, to})
				}
				continue
			}
		}
		if to := s.play(p, e, s.scratch, s.watch); to != grid.None {
			child.player = uint16(to)
			s.add(s.scratch, child, grid.None)
		}
	}
	s.addPushes()
}

// push is a node that waits for addPushes, and the cell that its crate has come to.
type push struct {
	node
	to grid.Index
}

// addPushes first reads all that adding them will. A large search mostly waits for memory, and these reads,
// which do not depend on each other, wait together.
func (s *search) addPushes() {
	width := len(s.scratch)
	if len(s.nodes) > 1<<14 {
		ids := s.ids[:0]
		for at := 0; at < len(s.after); at += width {
			ids = append(ids, s.positions.guess(s.after[at:][:width]))
		}
		for i, id := range ids {
			ids[i], s.read = s.heads[id], s.read+s.positions.at(id)[0]
		}
		for _, id := range ids {
			s.read += uint64(s.nodes[max(id, 0)].sibling)
		}
		s.ids = ids
	}
	for i, push := range s.pushes {
		s.add(s.after[i*width:][:width], push.node, push.to)
	}
	s.pushes, s.after = s.pushes[:0], s.after[:0]
}

func (s *search) mayPush(p position, to, player grid.Index) bool {
	if s.pulls {
		return s.slots[to] >= 0 && !p.has(s.slots[player])
	}
	return !s.variant.FixedCrates && !p.has(s.slots[to]) && (s.live[to] || !s.prunes())
}

// movesTo returns the moves from the search's first state to a node.
func (s *search) movesTo(id int32) []byte {
	var back []byte
	for ; s.nodes[id].parent != 0; id = s.nodes[id].parent {
		n, moves := s.nodes[id], []byte(s.visitTo[id])
		if p, player := s.at(n.parent); n.move != byVisit {
			moves = append(s.walk(p, player, grid.Index(n.from)), letter(n.move))
		}
		slices.Reverse(moves)
		back = append(back, moves...)
	}
	slices.Reverse(back)
	return back
}

// movesFrom returns the moves from a node of a search backwards to the win.
func (s *search) movesFrom(id int32) (moves []byte) {
	for n := s.nodes[id]; n.parent != 0; n = s.nodes[n.parent] {
		p, player := s.at(n.parent)
		if moves = append(moves, letter(n.move^1)); s.nodes[n.parent].parent != 0 {
			moves = append(moves, s.walk(p, grid.Index(n.from), player)...)
		}
	}
	return moves
}
