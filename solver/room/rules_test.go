package room_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

func TestOwnEndsAreEnds(t *testing.T) {
	plain, err := room.Solve(t.Context(), leveltest.Parse(t, "@...", "....", "..**"), room.Options{})
	if err != nil {
		t.Fatal(err)
	}
	l := leveltest.Own(t, []string{"1...", "....", "..22"}, "1=In=starts", "2=Out=wins; needs gem")
	own, err := room.Solve(t.Context(), l, room.Options{})
	if err != nil {
		t.Fatal(err)
	}
	exits := own.Level.Exits()
	if !slices.Equal(own.Rows(), plain.Rows()) || len(exits) != 1 || own.Level.At(exits[0]) != l.At(exits[0]) || own.Level.At(level.Cell{}) != l.At(level.Cell{}) {
		t.Errorf("got %s, want the shape %q", leveltest.Describe(own.Level), plain.Rows())
	}
}

// Where a design can be played at all, play takes as many moves as it says. Stairs, and the fetching of keys, are left aside.
func TestAnyRulesGetTheRealDistanceOrARefusal(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.Stairs(t, leveltest.AnyRules.Draw(t, "level"))
		o := room.Options{FromScratch: rapid.IntRange(0, 3).Draw(t, "scratch") == 0}
		d, err := room.Solve(t.Context(), l, o)
		switch kind := outcome.KindOf(err); {
		case kind == outcome.Impossible, kind == outcome.Lacking && !o.FromScratch && strings.Contains(err.Error(), "use lengthen"):
		case err != nil:
			t.Fatal(err)
		case d.Level.HasPlayMarks():
			t.Fatalf("%s was designed", leveltest.Describe(l))
		default:
			win := leveltest.Explore(d.Level, d.Route[0]).Win
			needs := d.Level.Has(func(r *rule.Rule) bool { return len(r.Needs) > 0 })
			if win != leveltest.Never && (win < d.Distance || win > d.Distance && !needs) {
				t.Fatalf("%s is won in %d, not %d", leveltest.Describe(d.Level), win, d.Distance)
			}
		}
	})
}

func TestScratchKeepsFloorsApart(t *testing.T) {
	l := leveltest.Parse(t, "..##..", "..##..")
	left, right := level.Rect{Max: level.Cell{Row: 2, Col: 3}}, level.Rect{Min: level.Cell{Col: 3}, Max: level.Cell{Row: 2, Col: 6}}
	l = l.WithInfo(level.Info{Areas: []level.Area{{Name: "1", Rect: left, Floor: true}, {Name: "2", Rect: right, Floor: true}}})
	d, err := room.Solve(t.Context(), l, room.Options{FromScratch: true})
	if err != nil || l.FloorAt(d.Route[0]) != l.FloorAt(d.Route[d.Distance]) {
		t.Errorf("got %+v, %v", d, err)
	}
}
