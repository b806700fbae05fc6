// The shortest way to get stuck, by Dijkstra's algorithm over states of the stop graph. A state
// dominates a later one that differs only by holding more treasure.

package dungeon

import (
	"slices"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/queue"
	"mazewright/level"
)

// ShortestSoftlock is [Graph.Softlock] with the fewest moves. It can take far longer, above all if there is none.
func (g *Graph) ShortestSoftlock(m *budget.Meter, from level.Cell) (moves string, found bool) {
	type label struct {
		spot, parent int32
		held         int32 // in sets
	}
	win, graph := g.newSearcher(m, Usual, g.winning()), g.newStopGraph(m, from)
	sets, labels := []bitset{win.useless()}, []label{{parent: none}}
	if here := g.vertices[g.Vertex(from)]; here.kind == pickup {
		sets[0].add(here.item)
	}
	frontier := queue.NewBuckets(m)
	frontier.Push(0, 0)

	// arrivals holds, by spot and items other than treasure, the soonest arrivals with each set of treasure.
	type arrival struct{ moves, held int32 }
	arrivals := map[string][]arrival{}
	var key []byte
	rest := g.noItems()
	dominated := func(spot int32, held bitset, moves int32) bool {
		for i := range rest {
			rest[i] = held[i] &^ g.treasure[i]
		}
		key = rest.appendKey(key[:0], spot)
		earlier := arrivals[string(key)]
		m.Work(4 + len(earlier))
		return slices.ContainsFunc(earlier, func(a arrival) bool { return a.moves <= moves && held.contains(sets[a.held]) })
	}
	for frontier.Len() > 0 && m.Err() == nil {
		moves, id := frontier.Pop()
		here := labels[id]
		held, v := sets[here.held], graph.vertexOn(here.spot)
		if dominated(here.spot, held, moves-1) || g.vertices[v].kind == exit && held.contains(g.treasure) {
			continue
		}
		if graph.stops[here.spot/g.phases].risky && !win.canMeet(v, held) && m.Err() == nil {
			var spots []int32
			for ; id != none; id = labels[id].parent {
				spots = append(spots, labels[id].spot)
			}
			slices.Reverse(spots)
			return graph.movesAlong(spots), true
		}
		for _, h := range graph.hopsFrom(here.spot) {
			next := label{graph.arrive(here.spot, h), id, here.held}
			w := graph.vertexOn(next.spot)
			after, ok := win.after(held, w)
			if there := g.vertices[w]; there.kind == pickup && !held.has(there.item) {
				after = held.with(there.item)
			}
			if !ok || dominated(next.spot, after, moves+h.moves) {
				continue
			}
			if !slices.Equal(after, held) {
				next.held, sets = int32(len(sets)), append(sets, after)
			}
			arrivals[string(key)] = append(arrivals[string(key)], arrival{moves + h.moves, next.held})
			m.Reserve(2*entryBytes + 2*int64(len(key)))
			frontier.Push(moves+h.moves, int32(len(labels)))
			labels = append(labels, next)
		}
	}
	return "", false
}
