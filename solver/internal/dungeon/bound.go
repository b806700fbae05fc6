// A landmark heuristic: the items that every route takes, and the order in which it must take them.

package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/queue"
	"mazewright/solver/internal/smallset"
	"mazewright/solver/internal/tourbound"
)

// bound gives a number of moves that a state still needs, as if every door, lock and gate were open.
type bound struct {
	*tourbound.Bound
	items   []int32  // by landmark
	without []bitset // by landmark: what can be had without it
	phases  int32
}

// findLandmarks returns a bound that has yet to be measured.
func (s *searcher) findLandmarks(start int32, held bitset) *bound {
	b := &bound{phases: s.phases}
	items := s.relax(start, held, none, true).minus(held).minus(s.derived)
	// Locks come first, since they show whether a small key can be spared.
	candidates := slices.AppendSeq(slices.Collect(items.intersect(s.locks).all()), items.minus(s.locks).all())
	locks := s.noItems()
	stride := max(1, len(candidates)/(2*smallset.Size)) // past the most that the bound can hold, a sample
	for i := 0; i < len(candidates) && len(b.items) < smallset.Size && s.meter.Err() == nil; i += stride {
		item := candidates[i]
		possible := s.relax(start, held, item, true)
		if s.mightMeet(possible, locks) {
			continue
		}
		b.items, b.without = append(b.items, item), append(b.without, possible)
		if s.locks.has(item) {
			locks.add(item)
		}
	}
	return b
}

func (b *bound) measure(s *searcher, graph *stopGraph) {
	if !s.meter.Reserve(4 * int64(len(graph.stops)) * int64(len(b.items))) {
		return
	}
	p := tourbound.Problem{At: make([]smallset.Set, len(graph.stops))}
	for l, item := range b.items {
		if s.meter.Err() != nil {
			return
		}
		p.Landmarks = p.Landmarks.With(l)
		for earlier := range b.items {
			if earlier != l && !b.without[earlier].has(item) {
				p.Before[l] = p.Before[l].With(earlier)
			}
		}
		p.To[l] = s.distancesTo(graph, item, func(v int32) bool { return s.vertices[v].item == item })
		for stop, moves := range p.To[l] {
			if moves == 0 {
				p.At[stop] = p.At[stop].With(l)
			}
		}
	}
	p.ToEnd = s.distancesTo(graph, none, func(v int32) bool { return s.goal.at[v] })
	b.Bound = tourbound.New(s.meter, p)
}

// distancesTo returns, by stop, the moves to the nearest stop on a wanted vertex or with an item in its errand, by Dijkstra's algorithm.
func (s *searcher) distancesTo(graph *stopGraph, item int32, wanted func(vertex int32) bool) []int32 {
	inSomePhase := func(stop int32, test func(vertex int32) bool) bool {
		return slices.ContainsFunc(s.vertexOf[s.nodeOf[graph.stops[stop].cell]*s.phases:][:s.phases], test)
	}
	exitsEndPlay := s.treasure.count() == 0
	passes := func(v int32) bool { return s.needs[v] != blocked && (!s.vertices[v].exit || !exitsEndPlay) }
	distances, frontier := slices.Repeat([]int32{tourbound.Far}, len(graph.stops)), queue.NewHeap(budget.Endless())
	for stop := range int32(len(graph.stops)) {
		if items := graph.stops[stop].errand.items; items != nil && item != none && items.has(item) || inSomePhase(stop, wanted) {
			distances[stop] = 0
			frontier.Push(0, stop)
		}
	}
	for hopsTo := graph.hopsTo(); frontier.Len() > 0 && s.meter.Err() == nil; {
		moves, stop := frontier.Pop()
		if int32(moves) > distances[stop] || moves > 0 && !inSomePhase(stop, passes) {
			continue
		}
		s.meter.Work(len(hopsTo[stop]))
		for _, h := range hopsTo[stop] {
			if next := int32(moves) + h.moves; next < distances[h.stop] {
				distances[h.stop] = next
				frontier.Push(int64(next), h.stop)
			}
		}
	}
	return distances
}

func (b *bound) movesLeft(st state) int32 {
	var left smallset.Set
	for l, item := range b.items {
		if !st.held.has(item) {
			left = left.With(l)
		}
	}
	return b.MovesLeft(st.spot/b.phases, left)
}
