package room_test

import (
	"context"
	"slices"
	"sync"
	"testing"
	"time"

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

func TestFromScratchKeepsAnExitInTheSelectionWhenTheRouteLeavesByAnother(t *testing.T) {
	d := solve(t, parse(t, "@..* .... .... .*.. ...."), room.Options{FromScratch: true, Area: level.Span(at(1, 2), at(4, 3))})
	if last := d.Route[d.Distance]; d.Level.At(last) != level.Exit {
		t.Errorf("the route ends on %v in %q", last, d.Level.Text())
	}
}

// slowToStart is a context that takes a while over the first look at it.
type slowToStart struct {
	context.Context
	wait func()
}

func (c slowToStart) Err() error {
	c.wait()
	return c.Context.Err()
}

func TestBothTriesAtASelectionShareOneBudget(t *testing.T) {
	draft := blank(t, 42, 42).With(at(2, 1), level.Start).With(at(30, 30), level.Exit).Edit()
	draft.Fill(level.Span(at(3, 3), at(42, 4)), level.Wall)
	draft.Set(at(21, 3), level.Floor) // draws the corridor's mouth to a dead end, so the first try fails
	const budget = 200 * time.Millisecond
	ctx := slowToStart{t.Context(), sync.OnceFunc(func() { time.Sleep(budget) })}
	_, err := room.Solve(ctx, draft.Level(), room.Options{Area: level.Span(at(1, 2), at(42, 42)), Budget: budget, Progress: func(p room.Progress) {
		if p.Fraction < 1 {
			t.Errorf("the budget is spent, but the search reports %.2f of it", p.Fraction)
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
}
