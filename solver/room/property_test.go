package room_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// rules is a request as exhaustive search sees it.
type rules struct {
	area        level.Rect
	barred      map[level.Cell]bool
	needed      map[level.Cell]bool
	noEnd       map[level.Cell]bool
	first, last *level.Cell
}

func rulesOf(l *level.Level, o room.Options, ends room.Ends) rules {
	r := rules{area: l.Bounds(), barred: map[level.Cell]bool{}, needed: map[level.Cell]bool{}, noEnd: map[level.Cell]bool{}, last: ends.Exit}
	if !o.Area.Empty() {
		r.area = o.Area
	}
	for c := range r.area.Cells() {
		if o.FromScratch {
			break
		}
		t := l.At(c)
		r.barred[c], r.noEnd[c] = t == level.Wall, t.IsDoor() || t.IsKey()
		r.needed[c] = r.noEnd[c] || t == level.Waypoint ||
			slices.Contains(l.Marks(level.Adventurer), c) || slices.Contains(l.Marks(level.Rope), c)
		if t == level.Start {
			r.first = &c
		}
	}
	if ends.From != nil {
		r.first = &ends.From.Mouth
	}
	if ends.To != nil {
		r.last = &ends.To.Mouth
	}
	r.sealCorridors(l, ends)
	return r
}

// sealCorridors lets each part of the level outside the area into it by one mouth, or by the picked ones.
func (r *rules) sealCorridors(l *level.Level, ends room.Ends) {
	met := map[level.Cell]bool{}
	var flood func(level.Cell)
	flood = func(c level.Cell) {
		if !met[c] && l.At(c) != level.Wall && !r.area.Contains(c) {
			met[c] = true
			for _, d := range level.Directions() {
				flood(c.Step(d))
			}
		}
	}
	for _, picked := range []*room.Corridor{ends.From, ends.To} {
		if picked != nil {
			flood(picked.Outside.Min)
		}
	}
	for _, corridor := range ends.Corridors {
		for c := range r.area.Cells() {
			isEnd := r.first != nil && c == *r.first || r.last != nil && c == *r.last
			if corridor.Outside.Contains(c.Step(corridor.Side)) && !r.needed[c] && !isEnd && (met[corridor.Outside.Min] || c != corridor.Mouth) {
				r.barred[c] = true
			}
		}
		flood(corridor.Outside.Min)
	}
}

func (r rules) accepts(route []level.Cell) bool {
	for c, needed := range r.needed {
		if needed && !slices.Contains(route, c) {
			return false
		}
	}
	endsOn := func(c level.Cell, fixed *level.Cell) bool {
		return fixed == nil && !r.noEnd[c] || fixed != nil && *fixed == c
	}
	return len(route) > 1 && endsOn(route[0], r.first) && endsOn(route[len(route)-1], r.last)
}

// longest tries every route. It returns the greatest distance, and the different sets of cells that reach it.
func (r rules) longest() (distance int, shapes map[string]bool) {
	var extend func(route []level.Cell, c level.Cell)
	extend = func(route []level.Cell, c level.Cell) {
		if !r.area.Contains(c) || r.barred[c] {
			return
		}
		for _, earlier := range route[:max(len(route)-1, 0)] {
			if _, touches := earlier.Toward(c); touches || earlier == c {
				return
			}
		}
		route = append(route, c)
		if len(route)-1 >= distance && r.accepts(route) {
			if len(route)-1 > distance {
				distance, shapes = len(route)-1, map[string]bool{}
			}
			shapes[shape(r.area, route)] = true
		}
		for _, d := range level.Directions() {
			extend(route, c.Step(d))
		}
	}
	for c := range r.area.Cells() {
		extend(nil, c)
	}
	return distance, shapes
}

func shape(area level.Rect, route []level.Cell) string {
	rows := (&room.Design{Area: area, Route: route}).Rows()
	return strings.NewReplacer("S", ".", "E", ".").Replace(strings.Join(rows, "/"))
}

// request draws a level of up to the given size, with a few of everything, and options for it.
func request(t *rapid.T, side int) (*level.Level, room.Options, room.Ends) {
	size := rapid.Map(rapid.IntRange(0, side-1), func(n int) int { return side - n })
	l := blank(t, size.Draw(t, "rows"), size.Draw(t, "cols"))
	for _, c := range leveltest.DistinctCells(l, 2*side).Draw(t, "drawn") {
		l = l.With(c, rapid.SampledFrom([]level.Tile("####@*+aA")).Draw(t, "tile"))
	}
	if rapid.IntRange(0, 3).Draw(t, "marked") == 3 {
		l = leveltest.Crowd(t, l, leveltest.DistinctCells(l, 1).Draw(t, "adventurers"), leveltest.DistinctCells(l, 1).Draw(t, "ropes"))
	}
	o := room.Options{Budget: patient, FromScratch: rapid.IntRange(0, 7).Draw(t, "scratch") == 7}
	if corners := leveltest.DistinctCells(l, 2).Draw(t, "corners"); len(corners) == 2 {
		o.Area = level.Span(corners[0], corners[1])
	}
	ends, err := room.FindEnds(t.Context(), l, o)
	if err != nil {
		t.Fatal(err)
	}
	if len(ends.Exits) > 1 {
		o.Exit = new(rapid.SampledFrom(ends.Exits).Draw(t, "exit"))
	}
	if len(ends.Corridors) > 2 && rapid.Bool().Draw(t, "pick") {
		picks := rapid.Permutation(ends.Corridors).Draw(t, "corridors")
		o.From, o.To = &picks[0], &picks[1]
	}
	ends, err = room.FindEnds(t.Context(), l, o)
	if err != nil {
		t.Fatal(err)
	}
	return l, o, ends
}

func TestSolveMatchesExhaustiveSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		for range 8 {
			l, o, ends := request(t, 5)
			r := rulesOf(l, o, ends)
			want, _ := r.longest()
			d, err := room.Solve(t.Context(), l, o)
			switch {
			case want == 0 && outcome.KindOf(err) == outcome.Impossible:
			case want == 0 || err != nil:
				t.Fatalf("%q %+v: got error %v, want distance %d", l.Text(), o, err, want)
			case d.Distance != want || !d.Proved || !r.accepts(d.Route):
				t.Fatalf("%q %+v: got %q at most %d, want distance %d, proved", l.Text(), o, d.Rows(), d.UpperBound, want)
			}
		}
	})
}

func TestAnotherListsEveryLongestDesignOnce(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l, o, ends := request(t, 4)
		_, left := rulesOf(l, o, ends).longest()
		var seen []*room.Design
		d, err := room.Solve(t.Context(), l, o)
		for ; err == nil; d, err = room.Another(t.Context(), l, o, seen) {
			if !left[shape(d.Area, d.Route)] {
				t.Fatalf("%q: %q is a repeat, or not a longest design", l.Text(), d.Rows())
			}
			delete(left, shape(d.Area, d.Route))
			seen = append(seen, d)
		}
		if outcome.KindOf(err) != outcome.Impossible || len(left) > 0 {
			t.Fatalf("%q: ended with %v, and missed %v", l.Text(), err, left)
		}
	})
}
