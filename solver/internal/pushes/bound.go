// What the crates alone say of a position: which are frozen, and the cheapest way to share them among goals,
// by the Hungarian method.

package pushes

import (
	"math"
	"slices"

	"mazewright/internal/grid"
)

// isFrozen reports whether a crate can never move again: on each axis it has no step, or a frozen crate beside it.
// With useful, a step to a dead cell is none. It clears onTargets if a frozen crate that it meets is off the targets.
func (q *question) isFrozen(p position, at grid.Index, useful bool, onTargets *bool) bool {
	q.frozen[at] = true // while we ask, so that crates can hold each other
	all, isFrozen := q.rules[at].Target, q.meter.Work(1)
	for d := 0; d < 4 && isFrozen; d += 2 {
		a, b := at+q.offsets[d], at+q.offsets[d+1]
		isFrozen = !(q.mayMove(at, d) && (!useful || q.live[a])) && !(q.mayMove(at, d+1) && (!useful || q.live[b])) ||
			q.frozen[a] || q.frozen[b] ||
			p.has(q.slots[a]) && q.isFrozen(p, a, useful, &all) || p.has(q.slots[b]) && q.isFrozen(p, b, useful, &all)
	}
	q.frozen[at] = false
	*onTargets = *onTargets && (all || !isFrozen)
	return isFrozen
}

// isJammed reports whether a push has frozen a crate off the targets.
func (q *question) isJammed(p position, pushed grid.Index) bool {
	onTargets := true
	return q.isFrozen(p, pushed, true, &onTargets) && (!onTargets || q.sokoban && q.pushesTo(q.targetsRound(p), p, far) >= far)
}

// targetsRound returns the targets of a Sokoban position, with its frozen crates taken as walls.
func (q *question) targetsRound(p position) []goal {
	walls := q.walls
	clear(walls)
	for _, g := range q.needed {
		if slot := q.slots[g.at]; p.has(slot) && q.isFrozen(p, g.at, true, new(bool)) {
			walls.flip(slot)
		}
	}
	id, isNew := q.wallSets.add(walls)
	if isNew {
		var cells []grid.Index
		for _, g := range q.needed {
			cells = append(cells, g.at)
		}
		q.roundWalls = append(q.roundWalls, q.goalsAt(q.meter, cells, func(at grid.Index, d int) bool {
			return q.mayHaveMoved(at, d) && !walls.has(q.slots[at]) && !walls.has(q.slots[at+q.offsets[d]]) && !walls.has(q.slots[at+2*q.offsets[d]])
		}))
	}
	return q.roundWalls[id-1]
}

// matcher holds the tables of the Hungarian method, in which rows are goals and columns crates, both from 1.
type matcher struct {
	slots, rowOf, via, rowPrice, price, slack []int32
	seen                                      []bool
}

// pushesTo returns the fewest pushes that bring a crate of its own to each goal, if crates could pass each other.
// A goal that goes without costs unmet.
func (q *question) pushesTo(goals []goal, p position, unmet int32) (total int32) {
	h := &q.matcher
	h.slots = slices.AppendSeq(append(h.slots[:0], 0), p.slots())
	columns := max(len(h.slots), len(goals)+1)
	for _, t := range []*[]int32{&h.rowOf, &h.via, &h.rowPrice, &h.price, &h.slack} {
		*t = append((*t)[:0], make([]int32, columns)...)
	}
	for row := 1; row <= len(goals) && q.meter.Work(columns); row++ {
		h.seen = append(h.seen[:0], make([]bool, columns)...)
		for j := range h.slack {
			h.slack[j] = math.MaxInt32
		}
		column := 0
		for h.rowOf[0] = int32(row); h.rowOf[column] != 0; q.meter.Work(columns / 4) {
			h.seen[column] = true
			i, from, least := h.rowOf[column], column, int32(math.MaxInt32)
			for j := 1; j < columns; j++ {
				if h.seen[j] {
					continue
				}
				cost := unmet
				if j < len(h.slots) {
					cost = min(cost, goals[i-1].pushes[h.slots[j]])
				}
				if cost -= h.rowPrice[i] + h.price[j]; cost < h.slack[j] {
					h.slack[j], h.via[j] = cost, int32(from)
				}
				if h.slack[j] < least {
					least, column = h.slack[j], j
				}
			}
			for j, seen := range h.seen {
				if seen {
					h.rowPrice[h.rowOf[j]] += least
					h.price[j] -= least
				} else {
					h.slack[j] -= least
				}
			}
			total += least
		}
		for ; column != 0; column = int(h.via[column]) {
			h.rowOf[column] = h.rowOf[h.via[column]]
		}
	}
	return total
}
