// Beam search with iterative widening, which is exact once a pass drops nothing.

package keys

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/queue"
	"mazewright/level"
)

// widestBeam holds the search's memory to about 100 MB.
const widestBeam = 1 << 16

// state is a moment of play just after taking a new key.
type state struct {
	stop     int32
	keys     level.Letters
	moves    int32
	estimate int32 // moves, plus a lower bound on those to come
	parent   int32 // in beamSearch.expanded
}

// layer holds the states with one number of keys.
type layer struct {
	states []state
	index  map[uint64]int32
}

func (s state) id() uint64 { return uint64(s.stop)<<32 | uint64(s.keys) }

// beamSearch goes through the states in order of the number of keys held, keeping the most
// promising of each layer. A pass that had room for every state that might beat the best route
// is a proof.
type beamSearch struct {
	*stopGraph
	bound    *bound
	width    int
	layers   [level.LetterCount + 1]layer
	expanded []state
	dropped  int32 // the least estimate that did not fit in this pass

	best      int32
	bestStops []int32

	distance []int32 // by stop, during one expansion
	touched  []int32
	frontier *queue.Heap
}

// shorterOrder returns the cells to visit for a route of fewer than known moves, or nil if it finds no
// such route, and a number of moves that no route is below.
func (e *areaExplorer) shorterOrder(from level.Cell, allowed, required level.Letters, known int) (order []int32, atLeast int) {
	c := e.newStopGraph(from, allowed, required)
	if c == nil {
		return nil, 0
	}
	b := newBound(c)
	if b == nil {
		return nil, 0
	}
	s := &beamSearch{stopGraph: c, bound: b, best: int32(known), distance: slices.Repeat([]int32{far}, len(c.stops)), frontier: queue.NewHeap(budget.Endless())}
	first := state{keys: c.stops[0].keys, moves: c.detour, parent: -1}
	first.estimate = first.moves + b.movesLeft(0, first.keys)
	floor := first.estimate
	for s.width = 1; floor < s.best && s.width <= widestBeam && s.pass(first); s.width *= 4 {
		floor = max(floor, s.dropped)
	}
	for _, index := range s.bestStops {
		order = append(append(order, c.stops[index].cell), c.stops[index].folded...)
	}
	return order, int(min(floor, s.best))
}

// pass reports whether it got to the end before time or memory ran out.
func (s *beamSearch) pass(first state) bool {
	s.expanded, s.dropped = s.expanded[:0], s.best
	for i := range s.layers {
		s.layers[i] = layer{index: map[uint64]int32{}}
	}
	s.layers[first.keys.Len()].states = []state{first}
	for i := range s.layers {
		s.trim(&s.layers[i])
		s.bound.tour.Forget()
		for _, st := range s.layers[i].states {
			if st.estimate < s.best && !s.expand(st) {
				return false
			}
		}
		s.layers[i] = layer{}
	}
	return true
}

// trim keeps the best states that fit. Among equals, the one that has walked farther is surer.
func (s *beamSearch) trim(l *layer) {
	slices.SortFunc(l.states, func(a, b state) int {
		return cmp.Or(int(a.estimate-b.estimate), int(b.moves-a.moves), cmp.Compare(a.id(), b.id()))
	})
	if len(l.states) > s.width {
		s.dropped = min(s.dropped, l.states[s.width].estimate)
		l.states = l.states[:s.width]
	}
	clear(l.index)
	for i, st := range l.states {
		l.index[st.id()] = int32(i)
	}
}

// expand finds the shortest ways from a state to an exit and to each next key.
func (s *beamSearch) expand(from state) bool {
	s.expanded = append(s.expanded, from)
	parent := int32(len(s.expanded) - 1)
	for _, index := range s.touched {
		s.distance[index] = far
	}
	s.touched, s.distance[from.stop] = append(s.touched[:0], from.stop), 0
	s.frontier.Clear()
	s.frontier.Push(0, from.stop)
	for s.frontier.Len() > 0 {
		key, index := s.frontier.Pop()
		moves := int32(key)
		if moves > s.distance[index] {
			continue
		}
		if from.moves+moves >= s.best {
			break
		}
		if keys := from.keys | s.stops[index].keys; keys != from.keys {
			s.offer(state{stop: index, keys: keys, moves: from.moves + moves, parent: parent})
			continue
		}
		here := s.measured(index)
		if !s.meter.Work(1+len(here.hops)) || s.hopCount > mostHops {
			return false
		}
		if total := from.moves + moves + here.toExit; here.toExit < far && total < s.best {
			s.record(parent, total)
		}
		for _, h := range here.hops {
			if next := moves + h.moves; next < s.distance[h.stop] && s.stops[h.stop].lock&^from.keys == 0 {
				s.distance[h.stop] = next
				s.touched = append(s.touched, h.stop)
				s.frontier.Push(int64(next), h.stop)
			}
		}
	}
	return true
}

func (s *beamSearch) offer(st state) {
	l := &s.layers[st.keys.Len()]
	if i, ok := l.index[st.id()]; ok {
		if old := &l.states[i]; st.moves < old.moves {
			st.estimate = st.moves + old.estimate - old.moves
			*old = st
		}
		return
	}
	st.estimate = st.moves + s.bound.movesLeft(st.stop, st.keys)
	if st.estimate >= s.best {
		return
	}
	l.index[st.id()] = int32(len(l.states))
	l.states = append(l.states, st)
	if len(l.states) > 3*s.width {
		s.trim(l)
	}
}

func (s *beamSearch) record(last, moves int32) {
	s.best, s.bestStops = moves, s.bestStops[:0]
	for i := last; i >= 0; i = s.expanded[i].parent {
		s.bestStops = append(s.bestStops, s.expanded[i].stop)
	}
	slices.Reverse(s.bestStops)
}
