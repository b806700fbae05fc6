package flow

import (
	"mazewright/solver/escape/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// augmenter finds augmenting paths: ways to route one more adventurer by changing other routes.
//
// To reach (cell, second) means that somebody is there and needs a way on. From there it can claim
// a cell for the next second. If that is free, it is reached, with the rest of its gap. If it is
// taken, the occupant is displaced and needs another way on from the second before, or from any
// earlier second of its route. Claiming a used rope displaces its user in the same way.
type augmenter struct {
	*timetable
	horizon int32

	reaches  []reach // the present search's tree, and its queue
	seen     notes[seenNote]
	ropeSeen []bool
	edits    []edit // of the paths found in this sweep, which share no (cell, second)
	exits    []Leg  // the ropes that those paths claim, with the second in To
}

// reach is a run of seconds on one cell that a search has newly reached.
type reach struct {
	cell     floor.Cell
	from, to int32
	kind     reachKind
	parent   int32
	claim    claim // what the parent did to get here
}

type reachKind uint8

const (
	inGap       reachKind = iota // entered at from, and can wait until to
	inStay                       // entered at to, and can be undone back to from
	inStayStart                  // the same, and from begins the stay, so the move before can be undone too
)

// claim is a cell and the second for which it is taken, or one of the two values below.
type claim struct {
	cell   floor.Cell
	second int32
}

var (
	claimRope = claim{second: -1} // the rope on the parent's cell
	undoMove  = claim{second: -2} // nothing: the parent's stay is given up, back to the cell before
)

// seenNote holds what is reached: always the end of a gap, and the beginning of a stay.
type seenNote struct{ gapFrom, stayTo int32 }

var blankSeen = seenNote{never, -1}

// edit sets who is on a cell for some seconds.
type edit struct {
	cell floor.Cell
	stay
	vacates bool
}

// sweep searches from each of the given starts in turn, never through what an earlier search has
// reached, and then applies the paths found. If there are none, the flow is a maximum, and what
// was reached is the near side of a minimum cut.
func (a *augmenter) sweep(starts []floor.Cell) (routed int) {
	Stats.Phases++
	a.seen.forget(a.timetable)
	clear(a.ropeSeen)
	a.edits, a.exits = a.edits[:0], a.exits[:0]
	for _, start := range starts {
		if a.search(start) {
			routed++
		}
	}
	for _, e := range a.edits {
		if !a.meter.Work(4) {
			return 0
		}
		if e.vacates {
			a.vacate(e.cell, e.from, e.to)
		} else {
			a.occupy(e.cell, e.stay)
		}
	}
	for _, exit := range a.exits {
		a.leaves[a.floor.RopeAt[exit.Cell]] = exit.To
	}
	Stats.Augments += routed
	return routed
}

// search looks breadth first, so that it stays near the start and disturbs few routes.
func (a *augmenter) search(start floor.Cell) bool {
	a.reaches = a.reaches[:0]
	a.reachGap(start, a.spans[start].first, 0, floor.None)
	for i := int32(0); int(i) < len(a.reaches) && a.meter.Work(4); i++ {
		Stats.Reaches++
		r := a.reaches[i]
		if rope := a.floor.RopeAt[r.cell]; rope != floor.None && !a.ropeSeen[rope] {
			a.ropeSeen[rope] = true
			if a.leaves[rope] == floor.None {
				a.record(i)
				return true
			}
			a.displace(r.cell, a.leaves[rope], i, claimRope)
		}
		if r.kind == inStayStart && r.from > 0 {
			a.displace(a.stayAt(r.cell, r.from).prev, r.from-1, i, undoMove)
		}
		if r.from == a.horizon {
			continue
		}
		last := min(r.to+1, a.horizon)
		if r.to < a.horizon {
			a.claim(r.cell, last, last, i)
		}
		for _, n := range &a.floor.Next[r.cell] {
			if n != floor.Wall {
				a.claim(n, r.from+1, last, i)
			}
		}
	}
	return false
}

// claim tries to take v for each of the seconds from first to last.
func (a *augmenter) claim(v floor.Cell, first, last, parent int32) {
	index, _ := a.find(v, first)
	for second := first; second <= last; index++ {
		s := a.stays[index]
		if second < s.from {
			a.reachGap(v, index, second, parent)
		}
		if s.from > last {
			return
		}
		// The latest second displaces the most.
		if taken := min(s.to, last); taken > s.from {
			a.reachStay(v, index, taken-1, parent, claim{v, taken})
		} else {
			a.displace(s.prev, taken-1, parent, claim{v, taken})
		}
		second = s.to + 1
	}
}

// displace reaches the occupant of v at the given second.
func (a *augmenter) displace(v floor.Cell, second, parent int32, by claim) {
	index, _ := a.find(v, second)
	a.reachStay(v, index, second, parent, by)
}

func (a *augmenter) reachGap(v floor.Cell, index, second, parent int32) {
	seen := a.seen.at(index, blankSeen)
	if second >= seen.gapFrom {
		return
	}
	to := min(seen.gapFrom, a.stays[index].from) - 1
	seen.gapFrom = second
	a.reaches = append(budget.Grow(a.meter, a.reaches, 1), reach{v, second, to, inGap, parent, claim{v, second}})
}

func (a *augmenter) reachStay(v floor.Cell, index, second, parent int32, by claim) {
	seen := a.seen.at(index, blankSeen)
	if second <= seen.stayTo {
		return
	}
	r := reach{v, seen.stayTo + 1, second, inStay, parent, by}
	if seen.stayTo == blankSeen.stayTo {
		r.from, r.kind = a.stays[index].from, inStayStart
	}
	seen.stayTo = second
	a.reaches = append(budget.Grow(a.meter, a.reaches, 1), r)
}

// record turns the path that ends by claiming a free rope into edits.
func (a *augmenter) record(index int32) {
	for next := claimRope; index != floor.None; {
		r := a.reaches[index]
		last := r.to // the second at which the path goes on from r
		if r.kind == inGap {
			last = r.from
		}
		a.edits = budget.Grow(a.meter, a.edits, 3)
		switch next {
		case claimRope:
			a.exits = append(a.exits, Leg{Cell: r.cell, To: last})
		case undoMove:
			last = r.from - 1
		default:
			last = next.second - 1
			a.edits = append(a.edits, edit{cell: next.cell, stay: stay{next.second, next.second, r.cell}})
		}
		switch {
		case r.kind == inGap && last > r.from:
			a.edits = append(a.edits, edit{cell: r.cell, stay: stay{r.from + 1, last, r.cell}})
		case r.kind != inGap && last < r.to:
			a.edits = append(a.edits, edit{r.cell, stay{from: last + 1, to: r.to}, true})
		}
		if r.parent == floor.None {
			a.edits = append(a.edits, edit{cell: r.cell, stay: stay{0, 0, floor.Wall}})
		}
		index, next = r.parent, r.claim
	}
}
