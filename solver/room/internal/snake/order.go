package snake

import (
	"slices"

	"mazewright/solver/room/internal/board"
)

// mustJoin is the cost of a leg between two stops that touch, which have to follow one another.
const mustJoin = -1 << 40

// cost estimates a leg. One that was never laid looks as cheap as it could be, so it gets its turn.
func (r *router) cost(a, b board.Spot) int64 {
	gap := int32(0)
	if a != loose && b != loose {
		if gap = r.gap(a, b); gap == 1 {
			return mustJoin
		}
	}
	return int64(max(gap, r.costs[pairOf(a, b)]))
}

// orderGreedily goes from each stop to the nearest that is left.
func (r *router) orderGreedily() {
	for i := 1; i < len(r.order)-2 && r.ctx.Err() == nil; i++ {
		nearest, least := i, r.cost(r.order[i-1], r.order[i])
		for j := i + 1; j < len(r.order)-1 && least != mustJoin; j++ {
			if cost := r.cost(r.order[i-1], r.order[j]); cost < least {
				nearest, least = j, cost
			}
		}
		r.order[i], r.order[nearest] = r.order[nearest], r.order[i]
	}
}

// improveOrder reverses runs of stops and moves single ones for as long as that makes the legs cheaper.
func (r *router) improveOrder() {
	for improved := true; improved; {
		improved = false
		for i := 1; i < len(r.order)-1; i++ {
			if r.ctx.Err() != nil {
				return
			}
			improved = r.reverseFrom(i) || improved
			improved = r.moveStop(i) || improved
		}
	}
}

func (r *router) reverseFrom(i int) (improved bool) {
	o := r.order
	entry := r.cost(o[i-1], o[i])
	for j := i + 1; j < len(o)-1 && entry != mustJoin; j++ {
		if r.cost(o[i-1], o[j])+r.cost(o[i], o[j+1]) < entry+r.cost(o[j], o[j+1]) {
			slices.Reverse(o[i : j+1])
			entry, improved = r.cost(o[i-1], o[i]), true
		}
	}
	return improved
}

func (r *router) moveStop(i int) bool {
	o, stop := r.order, r.order[i]
	saving := r.cost(o[i-1], stop) + r.cost(stop, o[i+1]) - r.cost(o[i-1], o[i+1])
	if saving < mustJoin*3/2 {
		return false
	}
	for j := range len(o) - 1 {
		if j == i-1 || j == i || r.cost(o[j], stop)+r.cost(stop, o[j+1])-r.cost(o[j], o[j+1]) >= saving {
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
