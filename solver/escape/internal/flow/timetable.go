package flow

import (
	"math"
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// never is later than every second, with room to add to it.
const never = math.MaxInt32 / 2

// stay is a run of seconds, both ends included, that one adventurer spends on a cell.
type stay struct {
	from, to int32
	prev     floor.Cell // where it was the second before; Wall if it starts here
}

// departure is where and when somebody leaves. Its second is None if nobody does.
type departure struct {
	cell   floor.Cell
	second int32
}

// span places one cell's stays in the timetable's shared array.
type span struct{ first, len, cap int32 }

// timetable is the flow: each cell's stays in order of time, and the departures.
// It names no adventurers. A route is read backwards, from its departure.
//
// A cell's list ends with a stay that never begins, so every free gap lies before some stay.
// Searches keep their notes on a stay, and on the gap before it, under the stay's index.
type timetable struct {
	meter *budget.Meter
	floor *floor.Floor
	spans []span // by cell
	stays []stay

	departures []departure // one for each rope, and then one for each use of an exit
	spare      []int32     // the departures by an exit that were given up

	// version rises whenever a route changes, since that may open a better way for another.
	version int
}

func newTimetable(meter *budget.Meter, f *floor.Floor) (*timetable, error) {
	t := &timetable{meter: meter, floor: f, spans: budget.Make[span](meter, f.Size())}
	t.stays = budget.Make[stay](meter, f.Size()+f.Size()/4+64*len(f.Starts))
	if meter.Err() != nil {
		return nil, meter.Err()
	}
	t.clear()
	return t, meter.Err()
}

// clear removes every route.
func (t *timetable) clear() {
	t.version++
	t.stays = t.stays[:len(t.spans)]
	for v := 0; v < len(t.spans) && t.meter.Work(1); v++ {
		t.spans[v], t.stays[v] = span{int32(v), 1, 1}, stay{from: never, to: never}
	}
	t.departures, t.spare = t.departures[:0], t.spare[:0]
	for _, v := range t.floor.Goals[:t.floor.Ropes] {
		t.departures = append(t.departures, departure{v, floor.None})
	}
}

// isLarge reports whether the crowd is too large for the processor's cache.
func (t *timetable) isLarge() bool { return len(t.floor.Starts) > 5000 }

// band returns the part of the floor with which v is worked on. Order matters to a queue, so only
// a large crowd is taken a band at a time.
func (t *timetable) band(v floor.Cell) int32 {
	if !t.isLarge() {
		return 0
	}
	return floor.Band(v) / 4
}

// isFree reports whether a goal can take another adventurer.
func (t *timetable) isFree(goal int32) bool {
	return t.floor.IsExit(goal) || t.departures[goal].second == floor.None
}

// depart has somebody leave by the goal on v, in place of any other user of a rope, and returns the departure.
func (t *timetable) depart(v floor.Cell, second int32) int32 {
	index := t.floor.GoalAt[v]
	switch last := len(t.spare) - 1; {
	case !t.floor.IsExit(index):
	case last >= 0:
		index, t.spare = t.spare[last], t.spare[:last]
	default:
		index, t.departures = int32(len(t.departures)), append(t.departures, departure{})
	}
	t.departures[index] = departure{v, second}
	return index
}

// find returns the index of the first stay on v that ends at the given second or later.
func (t *timetable) find(v floor.Cell, second int32) int32 {
	s := t.spans[v]
	index := s.first
	for n := s.len; n > 1; n -= n >> 1 {
		// The sign picks the half, since a branch here would be guessed wrong half the time.
		index += n >> 1 & ((t.stays[index+n>>1-1].to - second) >> 31)
	}
	return index
}

// stayAt returns the first stay on v that ends at the given second or later.
func (t *timetable) stayAt(v floor.Cell, second int32) stay {
	return t.stays[t.find(v, second)]
}

// on returns the stays on v, without the one that never begins.
func (t *timetable) on(v floor.Cell) []stay {
	s := t.spans[v]
	return t.stays[s.first : s.first+s.len-1]
}

// occupy puts a stay on v, in place of whatever was there during those seconds.
// Whoever was on v the second after now continues this stay.
func (t *timetable) occupy(v floor.Cell, s stay) {
	t.vacate(v, s.from, s.to)
	index := t.find(v, s.from)
	end := index
	if after := t.stays[index]; after.from == s.to+1 && after.prev == v {
		s.to = after.to
		end++
	}
	if s.prev == v && index > t.spans[v].first && t.stays[index-1].to == s.from-1 {
		index--
		s.from, s.prev = t.stays[index].from, t.stays[index].prev
	}
	t.replace(v, index, end, s)
}

// vacate frees v for the given seconds, cutting any stay that reaches beyond them.
func (t *timetable) vacate(v floor.Cell, from, to int32) {
	index := t.find(v, from)
	end := index
	for t.stays[end].from <= to {
		end++
	}
	if end == index {
		return
	}
	kept := make([]stay, 0, 2)
	if s := t.stays[index]; s.from < from {
		kept = append(kept, stay{s.from, from - 1, s.prev})
	}
	if s := t.stays[end-1]; s.to > to {
		kept = append(kept, stay{to + 1, s.to, v})
	}
	t.replace(v, index, end, kept...)
}

// replace puts other stays in place of those on v from index up to end.
func (t *timetable) replace(v floor.Cell, index, end int32, with ...stay) {
	s := &t.spans[v]
	index, end = index-s.first, end-s.first
	size := s.len - (end - index) + int32(len(with))
	if size > s.cap {
		first, room := len(t.stays), 2*size
		t.stays = budget.Grow(t.meter, t.stays, int(room))[:first+int(room)]
		copy(t.stays[first:], t.stays[s.first:s.first+s.len])
		s.first, s.cap = int32(first), room
	}
	list := t.stays[s.first : s.first+s.cap]
	copy(list[index+int32(len(with)):], list[end:s.len])
	copy(list[index:], with)
	s.len = size
}

// trace returns the route that ends in a departure, in the space of buffer.
func (t *timetable) trace(index int32, buffer floor.Route) floor.Route {
	r := buffer[:0]
	for v, second := t.departures[index].cell, t.departures[index].second; v != floor.Wall; {
		s := t.stayAt(v, second)
		r = append(budget.Grow(t.meter, r, 1), floor.Leg{Cell: v, From: s.from, To: second})
		v, second = s.prev, s.from-1
	}
	t.meter.Work(len(r))
	slices.Reverse(r)
	return r
}

// add puts a route through free gaps to a free goal, and returns its departure.
func (t *timetable) add(r floor.Route) int32 {
	prev := floor.Wall
	for _, leg := range r {
		index := t.find(leg.Cell, leg.From)
		t.replace(leg.Cell, index, index, stay{leg.From, leg.To, prev})
		prev = leg.Cell
	}
	return t.depart(r.End(), r.Leaves())
}

// remove takes out the route that ends in a departure.
func (t *timetable) remove(r floor.Route, departure int32) {
	for _, leg := range r {
		index := t.find(leg.Cell, leg.From)
		t.replace(leg.Cell, index, index+1)
	}
	t.departures[departure].second = floor.None
	if t.floor.IsExit(departure) {
		t.spare = append(t.spare, departure)
	}
}

// notes is what one search knows about each stay and the gap before it. Forgetting takes no time.
type notes[T any] struct {
	entries []note[T]
	round   uint32
}

type note[T any] struct {
	round uint32
	value T
}

// forget empties the notes, and makes room for every stay of t unless its meter has stopped.
func (n *notes[T]) forget(t *timetable) {
	n.round++
	if len(n.entries) < len(t.stays) || n.round == 0 {
		n.entries, n.round = budget.Make[note[T]](t.meter, cap(t.stays)), 1
	}
}

// at returns the note on a stay, which begins as blank.
func (n *notes[T]) at(index int32, blank T) *T {
	e := &n.entries[index]
	if e.round != n.round {
		e.round, e.value = n.round, blank
	}
	return &e.value
}
