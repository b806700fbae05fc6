// PI-corral pruning, for a search that does not count moves.

package pushes

import (
	"slices"

	"mazewright/internal/grid"
)

// corralPushes narrows the edges of a Sokoban region. A corral is a connected part of what the player cannot reach,
// with its crates. If one still needs work, and its crates can only be pushed inwards, then one of those pushes must
// come sooner or later, and nothing outside can help it: so it may as well come now.
func (q *question) corralPushes(p position) []edge {
	r := &q.region
	best, members := r.edges, r.members[:0]
	for _, first := range r.edges {
		from := len(members)
		add := func(at grid.Index) {
			if r.steps[at] == unreached || r.steps[at] == obstacle {
				r.steps[at], members = inCorral-int32(from), append(members, at)
			}
		}
		add(first.from + q.offsets[first.move])
		needsWork := false
		for i := from; i < len(members); i++ {
			needsWork = needsWork || p.has(q.slots[members[i]]) != q.rules[members[i]].Target
			for _, at := range q.Neighbours(members[i]) {
				add(at)
			}
		}
		isInside := func(e edge, steps grid.Index) bool {
			return r.steps[e.from+steps*q.offsets[e.move]] == inCorral-int32(from)
		}
		isIdle := func(e edge) bool {
			to := e.from + 2*q.offsets[e.move]
			return !isInside(e, 1) || !q.live[to] || p.has(q.slots[to])
		}
		if needsWork && !slices.ContainsFunc(r.edges, func(e edge) bool { return !isIdle(e) && !isInside(e, 2) }) {
			if pushes := slices.DeleteFunc(slices.Clone(r.edges), isIdle); len(pushes) < len(best) {
				best = pushes
			}
		}
	}
	for _, at := range members {
		r.steps[at] = unreached // the next flood marks the crates again
	}
	r.members = members
	q.meter.Work(len(members))
	return best
}
