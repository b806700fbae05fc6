// A landmark heuristic: the items that every route takes, and the order in which it must take them.

package dungeon

import (
	"slices"

	"mazewright/internal/base/grid"
	"mazewright/level"
	"mazewright/solver/internal/smallset"
	"mazewright/solver/internal/tourbound"
)

// bound gives a number of moves that a state still needs, as if every door, lock and gate were open.
type bound struct {
	*tourbound.Bound
	items  []int32 // by landmark
	phases int32
}

func (s *searcher) newBound(graph *stopGraph, held bitset) *bound {
	b := &bound{phases: s.phases}
	start := graph.vertexOn(0)
	var without []bitset // by landmark: what can be had without it
	candidates := slices.Collect(s.relax(start, held, none, true).minus(held).all())
	// Past the most that the bound can hold, landmarks are sampled evenly.
	for i := 0; i < len(candidates) && len(b.items) < smallset.Size && s.meter.Err() == nil; {
		item := candidates[i]
		possible := s.relax(start, held, item, true)
		if !s.mightMeet(possible) {
			b.items, without = append(b.items, item), append(without, possible)
		}
		i += max(1, len(candidates)/(2*smallset.Size))
	}
	p := tourbound.Problem{At: make([]smallset.Set, len(graph.stops))}
	for l, item := range b.items {
		p.Landmarks = p.Landmarks.With(l)
		for earlier := range b.items {
			if earlier != l && !without[earlier].has(item) {
				p.Before[l] = p.Before[l].With(earlier)
			}
		}
		p.To[l] = s.distancesTo(graph, func(v int32) bool { return s.vertices[v].item == item && s.vertices[v].kind != door })
		for stop, moves := range p.To[l] {
			if moves == 0 {
				p.At[stop] = p.At[stop].With(l)
			}
		}
	}
	p.ToEnd = s.distancesTo(graph, func(v int32) bool { return s.goal.at[v] })
	b.Bound = tourbound.New(s.meter, p)
	return b
}

// distancesTo returns, by stop, the moves to the nearest stop on a wanted vertex.
func (s *searcher) distancesTo(graph *stopGraph, wanted func(vertex int32) bool) []int32 {
	var sources []grid.Index
	for _, stop := range graph.stops {
		if wanted(s.vertexAt(stop.cell, 0)) || wanted(s.vertexAt(stop.cell, s.phases-1)) {
			sources = append(sources, stop.cell)
		}
	}
	exitsEndPlay := s.treasure.count() == 0
	graph.flood(backward, func(at grid.Index) bool {
		if t := s.grid.Tiles[at]; t == level.Floor || t == level.Exit {
			return t == level.Floor || !exitsEndPlay
		}
		return s.needs[s.vertexAt(at, 0)] != blocked || s.needs[s.vertexAt(at, s.phases-1)] != blocked
	}, sources...)
	distances := make([]int32, len(graph.stops))
	for i, stop := range graph.stops {
		distances[i] = graph.depth[stop.cell] - 1
		if distances[i] < 0 {
			distances[i] = tourbound.Far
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
