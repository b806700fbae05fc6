package room_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/room"
)

func TestAWayRoundTheSelectionIsReported(t *testing.T) {
	d := solve(t, parse(t, "#......# #......# .@.....# .......# .*.....#"), room.Options{Area: level.Span(at(1, 2), at(5, 7))})
	if d.Distance != 18 || d.LevelDistance != 4 || !d.Bypassed {
		t.Errorf("distance %d, and %d in the whole level (bypassed: %v)", d.Distance, d.LevelDistance, d.Bypassed)
	}
	if d := solve(t, parse(t, crossing), room.Options{Area: hall}); d.LevelDistance != d.Distance+5 || d.Bypassed {
		t.Errorf("distance %d, and %d in the whole level (bypassed: %v)", d.Distance, d.LevelDistance, d.Bypassed)
	}
}

func TestASelectionThatTheRouteCrossesOnceHasADesign(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		for range 20 {
			l := leveltest.Grid(7, 8, "....#").Draw(t, "level")
			cell := rapid.SampledFrom(slices.Collect(l.Bounds().Cells()))
			l = l.With(cell.Draw(t, "start"), level.Start).With(cell.Draw(t, "exit"), level.Exit)
			o := room.Options{Area: level.Span(cell.Draw(t, "corner"), cell.Draw(t, "corner")), Budget: patient}
			route, _ := room.Measure(t.Context(), l)
			first, inside := slices.IndexFunc(route, o.Area.Contains), 0
			for _, c := range route {
				if o.Area.Contains(c) {
					inside++
				}
			}
			if inside < 2 || slices.ContainsFunc(route[first:first+inside], func(c level.Cell) bool { return !o.Area.Contains(c) }) {
				continue
			}
			d, err := room.Solve(t.Context(), l, o)
			if err == nil {
				err = room.Check(t.Context(), l, o, d)
			}
			if err != nil {
				t.Fatalf("%q in %v: %v", l.Text(), o.Area, err)
			}
		}
	})
}

func TestFromScratchCountsWhatItErases(t *testing.T) {
	l := leveltest.Stairs(t, parse(t, "@aAb> ^...* ....."), at(2, 2), at(3, 5))
	d := solve(t, l, room.Options{FromScratch: true, Area: level.Span(at(1, 1), at(2, 5))})
	if want := []string{"1 door", "2 keys", "2 one-way tiles", "1 staircase"}; !slices.Equal(d.Erased, want) || len(d.Level.Marks(level.Stairs)) > 0 {
		t.Errorf("it erases %q and leaves the stairs %v, want %q", d.Erased, d.Level.Marks(level.Stairs), want)
	}
}
