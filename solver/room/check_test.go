package room_test

import (
	"slices"
	"strings"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/room"
)

func TestCheckFindsEachFault(t *testing.T) {
	original := parse(t, "@.a.+ ....# *...#")
	area := level.Span(at(1, 1), at(3, 3))
	put := func(c level.Cell, tile level.Tile) func(*room.Design) {
		return func(d *room.Design) { d.Level = d.Level.With(c, tile) }
	}
	route := []level.Cell{at(1, 1), at(1, 2), at(1, 3), at(2, 3), at(3, 3), at(3, 2), at(3, 1)}
	for want, spoil := range map[string]func(*room.Design){
		"":                           func(*room.Design) {},
		"another area":               func(d *room.Design) { d.Area = original.Bounds() },
		"cannot have":                func(d *room.Design) { d.Distance++ },
		"does not agree":             func(d *room.Design) { d.UpperBound++ },
		"jumps":                      func(d *room.Design) { d.Route[1] = at(2, 2) },
		"leaves the area":            func(d *room.Design) { d.Route[3] = at(1, 4) },
		"meets a wall":               put(at(2, 3), level.Wall),
		"5 moves where 3 are enough": put(at(2, 2), level.Floor),
		"outside the area":           put(at(1, 5), level.Floor),
		"key a has become":           put(at(1, 3), level.Floor),
		"floor has become door":      put(at(2, 3), level.Door(0)),
		"ropes have changed":         func(d *room.Design) { d.Level = leveltest.Crowd(t, d.Level, nil, route[:1]) },
		"exit has become":            put(at(3, 1), level.Floor),
	} {
		d := &room.Design{
			Distance: 6, UpperBound: 6, Proved: true, Area: area, Route: slices.Clone(route), Level: parse(t, "@.a.+ ##..# *...#"),
		}
		spoil(d)
		err := room.Check(t.Context(), original, room.Options{Area: area}, d)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCheckHoldsADesignToItsRequest(t *testing.T) {
	design := func(rows string, route ...level.Cell) *room.Design {
		l := parse(t, rows)
		return &room.Design{Distance: len(route) - 1, UpperBound: 9, Area: l.Bounds(), Route: route, Level: l}
	}
	marked := func(l *level.Level) *level.Level { return leveltest.Crowd(t, l, []level.Cell{at(1, 3)}, nil) }
	walledIn := design("@*#", at(1, 1), at(1, 2))
	walledIn.Level = marked(walledIn.Level)
	for want, c := range map[string]struct {
		original *level.Level
		options  room.Options
		design   *room.Design
	}{
		"3 cells are open":       {parse(t, "..."), room.Options{}, design("@*.", at(1, 1), at(1, 2))},
		"wall has become":        {parse(t, ".#."), room.Options{}, design("@.*", at(1, 1), at(1, 2), at(1, 3))},
		"adventurer is off":      {marked(parse(t, "...")), room.Options{}, walledIn},
		"not begin on the start": {parse(t, ".."), room.Options{}, design(".*", at(1, 1), at(1, 2))},
		"not end on an exit":     {parse(t, ".."), room.Options{}, design("@.", at(1, 1), at(1, 2))},
		"exit that was picked":   {parse(t, "@**"), room.Options{Exit: new(at(1, 3))}, design("@*#", at(1, 1), at(1, 2))},
	} {
		if err := room.Check(t.Context(), c.original, c.options, c.design); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
