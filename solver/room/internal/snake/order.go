// The order of stops by nearest neighbour, 2-opt and relocation.

package snake

import (
	"slices"

	"mazewright/internal/grid"
)

// mustJoin is the cost of a leg between two stops that touch, which have to follow one another.
const mustJoin = -1 << 40

// cost estimates a leg. One that was never laid looks as cheap as it could be, so it gets its turn.
func (r *router) cost(a, b grid.Index) int64 {
	least := r.leastCost(a, b)
	if least == mustJoin {
		return least
	}
	return max(least, int64(r.costs[pairOf(a, b)]))
}

func (r *router) leastCost(a, b grid.Index) int64 {
	if isFreeEnd(a) || isFreeEnd(b) {
		return 0
	}
	if moves := r.leastMoves(a, b); moves > 1 {
		return int64(moves)
	}
	return mustJoin
}

// cheaper reports whether the legs a-b and c-d together cost less than limit. Most are ruled out by their least costs.
func (r *router) cheaper(a, b, c, d grid.Index, limit int64) bool {
	return r.leastCost(a, b)+r.leastCost(c, d) < limit && r.cost(a, b)+r.cost(c, d) < limit
}

// orderGreedily goes from each stop to the nearest that is left.
func (r *router) orderGreedily() {
	for i := 1; i < len(r.order)-2 && r.ctx.Err() == nil; i++ {
		nearest, least := i, r.leastCost(r.order[i-1], r.order[i])
		for j := i + 1; j < len(r.order)-1 && least != mustJoin; j++ {
			if cost := r.leastCost(r.order[i-1], r.order[j]); cost < least {
				nearest, least = j, cost
			}
		}
		r.order[i], r.order[nearest] = r.order[nearest], r.order[i]
	}
}

// improveOrder reverses runs of stops and moves single ones for as long as that makes the legs cheaper.
func (r *router) improveOrder() {
	legCosts := make([]int64, len(r.order)-1)
	changed := true
	for i, unchanged := 1, 0; unchanged < len(r.order)-2 && r.ctx.Err() == nil; i = i%(len(r.order)-2) + 1 {
		if changed {
			unchanged = 0
			for j := range legCosts {
				legCosts[j] = r.cost(r.order[j], r.order[j+1])
			}
		}
		r.meter.Work(len(r.order))
		changed = r.reverseFrom(i, legCosts) || r.moveStop(i, legCosts)
		if !changed {
			unchanged++
		}
	}
}

func (r *router) reverseFrom(i int, legCosts []int64) bool {
	o := r.order
	for j := i + 1; j < len(o)-1 && legCosts[i-1] != mustJoin; j++ {
		if r.cheaper(o[i-1], o[j], o[i], o[j+1], legCosts[i-1]+legCosts[j]) {
			slices.Reverse(o[i : j+1])
			return true
		}
	}
	return false
}

func (r *router) moveStop(i int, legCosts []int64) bool {
	o, stop := r.order, r.order[i]
	if legCosts[i-1] == mustJoin && legCosts[i] == mustJoin {
		return false
	}
	saving := legCosts[i-1] + legCosts[i] - r.cost(o[i-1], o[i+1])
	for j, cost := range legCosts {
		if j == i-1 || j == i || !r.cheaper(o[j], stop, stop, o[j+1], saving+cost) {
			continue
		}
		if j < i {
			j++
		}
		r.order = slices.Insert(slices.Delete(o, i, i+1), j, stop)
		return true
	}
	return false
}
