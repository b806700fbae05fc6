// List scheduling of a flow without time: each second, everyone who can moves on along the flow.

package static

import (
	"math/bits"
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// Schedule uses the flow up, and returns a route for each adventurer, or the meter's error.
// The flow has no cycle, so nobody trades places or comes back to a cell, and whoever is farthest
// downstream can always move. A rope goes to the last who comes to it.
func (s *Flow) Schedule() ([]floor.Route, error) {
	q := &scheduler{Flow: s, order: s.downstreamFirst(), routes: make([]floor.Route, len(s.floor.Starts))}
	q.cells, q.occupied = budget.Filled(s.meter, s.floor.Size(), cellState{occupant: floor.None}), make([]uint64, len(q.order)/64+1)
	if s.meter.Err() != nil {
		return nil, s.meter.Err()
	}
	for rank, v := range q.order {
		q.cells[v].rank = int32(rank)
	}
	for a, v := range s.floor.Starts {
		q.enter(int32(a), v, 0)
	}
	for second := int32(0); q.inside > 0 && s.meter.Work(q.inside+len(q.occupied)); second++ {
		const estimateEvery = 8
		if second == 0 || second%estimateEvery == 0 && !q.isRough {
			q.estimate()
		}
		for i := range q.occupied {
			for word := q.occupied[i]; word != 0; word &= word - 1 {
				q.advance(q.order[64*i+bits.TrailingZeros64(word)], second)
			}
		}
	}
	return q.routes, s.meter.Err()
}

type scheduler struct {
	*Flow
	order    []floor.Cell // downstream first
	occupied []uint64     // a bit for each cell of order
	cells    []cellState
	routes   []floor.Route
	inside   int
}

type cellState struct {
	rank     int32 // its place in the order
	occupant int32
	ahead    int32 // about how many seconds of work lie downstream
	behind   int32 // the longest queue that has yet to pass it, or any cell upstream
}

func (q *scheduler) enter(adventurer int32, v floor.Cell, second int32) {
	c := &q.cells[v]
	c.occupant, q.inside = adventurer, q.inside+1
	q.occupied[c.rank/64] |= 1 << (c.rank % 64)
	q.routes[adventurer] = append(budget.Grow(q.meter, q.routes[adventurer], 1), floor.Leg{Cell: v, From: second})
}

// advance has the occupant of v move on if it can, or leave if the flow goes no farther.
func (q *scheduler) advance(v floor.Cell, second int32) {
	c, move := &q.cells[v], q.mostUrgent(v)
	if move == floor.None && q.moves[v] != (counts{}) {
		return
	}
	adventurer := c.occupant
	c.occupant, q.inside = floor.None, q.inside-1
	q.occupied[c.rank/64] &^= 1 << (c.rank % 64)
	q.routes[adventurer][len(q.routes[adventurer])-1].To = second
	if move != floor.None {
		q.moves[v][move]--
		q.enter(adventurer, q.floor.Next[v][move], second+1)
	}
}

// mostUrgent returns the move from v to the free cell with the most left to do, or None.
func (q *scheduler) mostUrgent(v floor.Cell) int {
	best, most := floor.None, int32(0)
	for move, count := range &q.moves[v] {
		if count == 0 {
			continue
		}
		u := q.floor.Next[v][move]
		if urgency := 2*q.cells[u].ahead + count; urgency > most && q.cells[u].occupant == floor.None && (q.isRough || !q.yields(v, u, count)) {
			best, most = move, urgency
		}
	}
	return best
}

// yields reports whether somebody who has yet to move, and has a longer queue behind, wants u as v does.
func (q *scheduler) yields(v, u floor.Cell, count int32) bool {
	for side, w := range q.floor.Sources(u) {
		rival := &q.cells[w]
		if rival.occupant == floor.None || rival.rank <= q.cells[v].rank {
			continue
		}
		if rivals := q.moves[w][floor.Opposite(side)]; rivals > 0 && rival.behind+rivals > q.cells[v].behind+count {
			return true
		}
	}
	return false
}

// estimate sets how much lies ahead of each cell, and behind it.
func (q *scheduler) estimate() {
	for _, v := range q.order {
		var leaving, farthest int32
		for move, count := range &q.moves[v] {
			if count > 0 {
				leaving, farthest = leaving+count, max(farthest, q.cells[q.floor.Next[v][move]].ahead+1)
			}
		}
		q.cells[v].ahead, q.cells[v].behind = max(leaving, farthest), leaving
	}
	for _, v := range slices.Backward(q.order) {
		for move, count := range &q.moves[v] {
			if count > 0 {
				next := &q.cells[q.floor.Next[v][move]]
				next.behind = max(next.behind, q.cells[v].behind)
			}
		}
	}
	q.meter.Work(len(q.order))
}

// downstreamFirst cancels the flow's cycles, and returns its cells in reverse topological order.
func (s *Flow) downstreamFirst() []floor.Cell {
	const unseen, onPath, done = 0, 1, 2
	type step struct {
		cell floor.Cell
		move int
	}
	state, order := s.level[:s.floor.Size()], s.queue[:0]
	clear(state)
	var path []step
	for _, start := range s.floor.Starts {
		if state[start] == unseen {
			state[start], path = onPath, append(path, step{cell: start})
		}
		for len(path) > 0 && s.meter.Work(1) {
			top := &path[len(path)-1]
			if top.move == len(floor.Moves{}) {
				state[top.cell], order, path = done, append(order, top.cell), path[:len(path)-1]
				continue
			}
			switch u := s.floor.Next[top.cell][top.move]; {
			case s.moves[top.cell][top.move] == 0 || state[u] == done:
				top.move++
			case state[u] == unseen:
				state[u], path = onPath, append(budget.Grow(s.meter, path, 1), step{cell: u})
			default:
				first := slices.IndexFunc(path, func(p step) bool { return p.cell == u })
				least := int32(floor.Far)
				for _, p := range path[first:] {
					least = min(least, s.moves[p.cell][p.move])
				}
				for _, p := range path[first:] {
					s.moves[p.cell][p.move] -= least
					state[p.cell] = unseen
				}
				state[u], path = onPath, path[:first+1]
			}
		}
	}
	return order
}
