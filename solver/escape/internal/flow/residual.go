// Bulk search (Ali and Yakovlev): a search of the residual network by intervals of time.

package flow

import (
	"mazewright/internal/budget"
	"mazewright/internal/queue"
	"mazewright/solver/escape/internal/floor"
)

// residual searches the flow's residual network: the ways to route somebody by changing other routes.
//
// To reach (cell, second) means that somebody is there and needs a way on. From there it can claim
// a cell for the next second. If that is free, it is reached, with the rest of its gap. If it is
// taken, the occupant is displaced and needs another way on from the second before, or from any
// earlier second of its route. Claiming a used rope displaces its user in the same way.
type residual struct {
	*timetable
	horizon int32
	goals   *floor.BFS // if set, expanded from the goals: the search skips what is too late for them
	guide   *floor.BFS // expanded from where the search should head; it only sets the order
	weights weights

	reaches budget.List[reach] // the present search's tree
	queue   *queue.Buckets
	seen    notes[seenNote] // kept from search to search until the flow changes
	edits   []edit
}

// weights says how much the steps to the guide's sources and the time count beside a path's moves.
type weights struct{ steps, seconds int32 }

// reach is a run of seconds on one cell that a search has newly reached.
type reach struct {
	step
	cell     floor.Cell
	stay     int32 // the index of the stay that the run is in, or is just before
	from, to int32
	kind     reachKind
}

type reachKind uint8

const (
	inGap  reachKind = iota // entered at from, and can wait until to
	inStay                  // entered at to, and can be undone back to from
)

// entered returns the second at which the path comes to r.
func (r reach) entered() int32 {
	if r.kind == inGap {
		return r.from
	}
	return r.to
}

// claim is a cell and the second for which it is taken, or one of the two values below.
type claim struct {
	cell   floor.Cell
	second int32
}

var (
	claimGoal = claim{second: -1} // the goal on the parent's cell
	undoMove  = claim{second: -2} // nothing: the parent's stay is given up, back to the cell before
)

// step is the way from a reach to a new one.
type step struct {
	parent int32
	claim  claim // what the parent does to get there
	moves  int32 // those that the whole path adds, less those that it undoes
}

// seenNote holds what is reached: always the end of a gap, and the beginning of a stay.
type seenNote struct {
	gapFrom, stayTo int32
	undoneIn        int32 // the fewest moves of a path that undoes the move into the stay; all four neighbours try that
}

var blankSeen = seenNote{never, -1, never}

// begin starts a search from an adventurer who has no route.
func (s *residual) begin(start floor.Cell) {
	s.reaches.Clear()
	s.queue.Clear()
	if s.meter.Err() == nil {
		s.reachGap(start, s.spans[start].first, 0, step{parent: floor.None})
	}
}

// next returns the most promising reach that is not yet expanded, or None.
func (s *residual) next() int32 {
	for s.queue.Len() > 0 && s.meter.Work(8) {
		_, index := s.queue.Pop()
		if s.settle(s.reaches.At(index)) {
			return index
		}
	}
	return floor.None
}

// settle cuts a reach down to the seconds that no better path has reached, and reports whether any are left.
func (s *residual) settle(r *reach) bool {
	seen := s.seen.at(r.stay, blankSeen)
	if r.kind == inGap {
		r.to = min(r.to, seen.gapFrom-1)
		seen.gapFrom = min(seen.gapFrom, r.from)
	} else {
		r.from = max(r.from, seen.stayTo+1)
		seen.stayTo = max(seen.stayTo, r.to)
	}
	return r.from <= r.to
}

// expand takes every step from a reach, other than claiming a goal.
func (s *residual) expand(index int32) {
	r := *s.reaches.At(index)
	own := s.stays[r.stay]
	if r.kind == inStay && r.from == own.from && r.from > 0 {
		s.undoEntry(r.stay, step{index, undoMove, r.moves - 1})
	}
	last := min(r.to+1, s.horizon)
	switch { // staying on leads somewhere new only from the end of a gap or a stay
	case r.to >= s.horizon:
	case r.kind == inGap && r.to == own.from-1:
		s.claimFrom(r.cell, r.stay, last, last, index, r.moves)
	case r.kind == inStay && r.to == own.to:
		s.claimFrom(r.cell, r.stay+1, last, last, index, r.moves)
	}
	for _, n := range &s.floor.Next[r.cell] {
		latest := last
		if s.goals != nil {
			latest = min(last, s.horizon-s.goals.AtLeast(n))
		}
		if n != floor.Wall && r.from < latest {
			s.claimFrom(n, s.find(n, r.from+1), r.from+1, latest, index, r.moves+1)
		}
	}
}

// claimFrom tries to take v for each of the seconds from first to last.
// The first of them falls in the given stay, or in the gap before it.
func (s *residual) claimFrom(v floor.Cell, index, first, last, parent, moves int32) {
	for second := first; second <= last; index++ {
		taken := s.stays[index]
		if second < taken.from {
			s.reachGap(v, index, second, step{parent, claim{v, second}, moves})
		}
		if taken.from > last {
			return
		}
		// The latest second displaces the most.
		second = min(taken.to, last)
		if second > taken.from {
			s.reachStay(v, index, second-1, step{parent, claim{v, second}, moves})
		} else {
			s.undoEntry(index, step{parent, claim{v, second}, moves - 1})
		}
		second = taken.to + 1
	}
}

// undoEntry reaches the occupant of a stay on the cell that it came from.
func (s *residual) undoEntry(index int32, by step) {
	if seen := s.seen.at(index, blankSeen); by.moves < seen.undoneIn {
		seen.undoneIn = by.moves
		s.displace(s.stays[index].prev, s.stays[index].from-1, by)
	}
}

// displace reaches whoever is on v at the given second.
func (s *residual) displace(v floor.Cell, second int32, by step) {
	s.reachStay(v, s.find(v, second), second, by)
}

func (s *residual) reachGap(v floor.Cell, index, second int32, by step) {
	if second < s.seen.at(index, blankSeen).gapFrom {
		s.push(reach{by, v, index, second, s.stays[index].from - 1, inGap})
	}
}

func (s *residual) reachStay(v floor.Cell, index, second int32, by step) {
	if seen := s.seen.at(index, blankSeen); second > seen.stayTo {
		s.push(reach{by, v, index, max(seen.stayTo+1, s.stays[index].from), second, inStay})
	}
}

func (s *residual) push(r reach) {
	const undone = 64 // room in the keys for paths that undo more moves than they add
	key := undone + r.moves + s.weights.steps*s.guide.AtLeast(r.cell) + s.weights.seconds*r.from
	s.queue.Push(max(0, key), int32(s.reaches.Len()))
	s.reaches.Append(s.meter, r)
}

// edit sets who is on a cell for some seconds.
type edit struct {
	cell floor.Cell
	stay
	vacates bool
}

// apply changes the flow along the path that ends by claiming the free goal on a reach's cell.
func (s *residual) apply(index int32) {
	s.edits = s.edits[:0]
	for next := claimGoal; index != floor.None; {
		r := *s.reaches.At(index)
		s.edits = budget.Grow(s.meter, s.edits, 3)
		last := r.entered() // the second at which the path goes on from r
		switch next {
		case claimGoal:
			s.depart(r.cell, last)
		case undoMove:
			last = r.from - 1
		default:
			last = next.second - 1
			s.edits = append(s.edits, edit{cell: next.cell, stay: stay{next.second, next.second, r.cell}})
		}
		switch {
		case r.kind == inGap && last > r.from:
			s.edits = append(s.edits, edit{cell: r.cell, stay: stay{r.from + 1, last, r.cell}})
		case r.kind == inStay && last < r.to:
			s.edits = append(s.edits, edit{r.cell, stay{from: last + 1, to: r.to}, true})
		}
		if r.parent == floor.None {
			s.edits = append(s.edits, edit{cell: r.cell, stay: stay{0, 0, floor.Wall}})
		}
		index, next = r.parent, r.claim
	}
	for _, e := range s.edits {
		if e.vacates {
			s.vacate(e.cell, e.from, e.to)
		} else {
			s.occupy(e.cell, e.stay)
		}
	}
	s.meter.Work(len(s.edits))
	s.version++
}
