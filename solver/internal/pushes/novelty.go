// Width-based search (Lipovetzky and Geffner): a state is kept only if it pairs the player's cell with a crate,
// or the lack of one, for the first time. Pushes that have nothing to do with each other then add up their states,
// where plain search multiplies them. It finds routes, and no proof rests on it.

package pushes

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// filter reports whether a search may pass over a state. One that counts moves asks again, with the node closed,
// when it comes to expand it.
type filter func(p position, n node) bool

// isOld returns the filter, or nil for a width of 0. States are compared only if they agree on the world and on their progress towards each
// group of goals, and fall into the same one of so many random classes. So a greater width keeps more.
// With late, a state is not remembered until it is expanded, so that the one with the fewest moves is kept.
func (q *question) isOld(width uint64, late bool) filter {
	if width == 0 {
		return nil
	}
	placeOf := map[uint64]int{}
	var seen []uint64 // for each word of a position, the bits that were set, and those that were clear
	return func(p position, n node) bool {
		key := mix(mix(p.hash()%width, p[0]), uint64(n.player))
		for _, g := range q.groups {
			covered := p.count(g.goals)
			if len(q.groups) > 1 && !g.isNear(q.Cell(grid.Index(n.player))) {
				covered /= g.size
			}
			key = mix(key, uint64(covered))
		}
		at, isOld := placeOf[key]
		remembers := n.closed || !late
		if !isOld && !remembers {
			return false
		} else if !isOld {
			const entryBytes = 32
			q.meter.Reserve(entryBytes)
			at = len(seen)
			placeOf[key], seen = at, append(budget.Grow(q.meter, seen, 2*len(p)), make([]uint64, 2*len(p))...)
		}
		for i, word := range p {
			set, unset := &seen[at+2*i], &seen[at+2*i+1]
			isOld = isOld && word&^*set == 0 && ^word&^*unset == 0
			if remembers {
				*set, *unset = *set|word, *unset|^word
			}
		}
		return isOld
	}
}

// group is goals that have one tile and lie close together, as a room's plates do.
type group struct {
	first  level.Cell
	goals  position
	size   int
	crates []int32 // the slots of those that are drawn in its chamber
}

func (g group) isNear(c level.Cell) bool {
	const radius = 6
	return max(c.Row-g.first.Row, g.first.Row-c.Row, c.Col-g.first.Col, g.first.Col-c.Col) <= radius
}

func (b *board) findGroups() (groups []group) {
	for _, goal := range b.goals {
		if c := b.Cell(goal.at); b.slots[goal.at] >= 0 {
			i := slices.IndexFunc(groups, func(g group) bool { return b.level.At(g.first) == b.level.At(c) && g.isNear(c) })
			if i < 0 {
				i, groups = len(groups), append(groups, group{first: c, goals: b.newPosition()})
				for _, at := range b.drawn {
					if b.chamberOf[at] == b.chamberOf[goal.at] {
						groups[i].crates = append(groups[i].crates, b.slots[at])
					}
				}
			}
			groups[i].goals.flip(b.slots[goal.at])
			groups[i].size++
		}
	}
	return groups
}

// widen runs a complete search, and between its turns narrow ones, each wider than the last. begin starts one, with
// a width of 0 for the complete one, and returns its step, which reports whether there is more to do. share is the steps
// of a turn for each 4 of the narrow search before it. widen reports whether the complete search came to its end.
func (q *question) widen(turn, share int64, begin func(width uint64) (step func() bool), isDone func() bool) bool {
	m := q.meter
	defer m.Lend()()
	complete := begin(0)
	for width := uint64(1); !isDone() && m.Err() == nil; width = min(4*width, 1<<40) {
		for end := m.Steps() + turn; m.Steps() < end && !isDone(); {
			if !complete() {
				return m.Err() == nil
			}
		}
		if before, takeBack := m.Steps(), m.Lend(); !isDone() {
			for narrow := begin(width); !isDone() && narrow(); {
			}
			turn = max(turn, (m.Steps()-before)*share/4)
			takeBack()
		}
	}
	return false
}
