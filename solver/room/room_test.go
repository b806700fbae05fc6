package room_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// at returns a cell that is counted from 1.
func at(row, col int) level.Cell { return level.Cell{Row: row - 1, Col: col - 1} }

func parse(t *testing.T, rows string) *level.Level {
	return leveltest.Parse(t, strings.Fields(rows)...)
}

func solve(t *testing.T, l *level.Level, o room.Options) *room.Design {
	t.Helper()
	o.Budget = patient
	d, err := room.Solve(t.Context(), l, o)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func wantText(t *testing.T, got []string, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.Fields(want), got); diff != "" {
		t.Errorf("rows (-want +got):\n%s", diff)
	}
}

func wantFailure(t *testing.T, err error, kind outcome.Kind, reason string, cells ...level.Cell) {
	t.Helper()
	f, ok := errors.AsType[*outcome.Failure](err)
	if !ok {
		t.Fatalf("got %v, want a failure", err)
	}
	if f.Kind != kind || !strings.Contains(f.Reason, reason) || !slices.Equal(f.Cells, cells) {
		t.Errorf("got kind %d, %q at %v; want kind %d, %q at %v", f.Kind, f.Reason, f.Cells, kind, reason, cells)
	}
}

func TestMeasure(t *testing.T) {
	route, err := room.Measure(t.Context(), parse(t, "@#* A#. ... *##"))
	if want := []level.Cell{at(1, 1), at(2, 1), at(3, 1), at(4, 1)}; err != nil || !slices.Equal(route, want) {
		t.Errorf("got %v, %v; want %v, through the door to the nearer exit", route, err, want)
	}
	for rows, reason := range map[string]string{"..": "a start and an exit", ".*": "draw a start to", "@.": "draw an exit"} {
		_, err = room.Measure(t.Context(), parse(t, rows))
		wantFailure(t, err, outcome.Lacking, reason)
	}
	_, err = room.Measure(t.Context(), parse(t, "@#*"))
	wantFailure(t, err, outcome.Impossible, "walls part", at(1, 3), at(1, 1))
}

func TestWhatIsDrawnStays(t *testing.T) {
	l := leveltest.Crowd(t, parse(t, "@.a ... +.A"), []level.Cell{at(1, 2)}, nil).WithInfo(level.Info{Name: "Cellar"})
	d := solve(t, l, room.Options{})
	wantText(t, d.Level.Text(), "@.a ##. *.A")
	wantText(t, d.Rows(), "S.. ##. E..")
	if !d.Level.SameMarks(l) || d.Level.Info().Name != "Cellar" {
		t.Error("the marks or the name were lost")
	}
}

func TestFreeEndsPutKeysBeforeDoors(t *testing.T) {
	wantText(t, solve(t, parse(t, ".a.A."), room.Options{}).Level.Text(), "@a.A*")
	wantText(t, solve(t, parse(t, ".A.a."), room.Options{}).Level.Text(), "*A.a@")
}

func TestFromScratchClearsOnlyTheArea(t *testing.T) {
	l := leveltest.Crowd(t, parse(t, "#a@#+ #*A#."), []level.Cell{at(1, 1), at(2, 5)}, nil)
	d := solve(t, l, room.Options{Area: level.Span(at(1, 1), at(2, 3)), FromScratch: true})
	_, keys := d.Level.Letters()
	if d.Distance != 4 || keys != 0 || d.Level.At(at(1, 5)) != level.Waypoint {
		t.Errorf("got %q", d.Level.Text())
	}
	if got := d.Level.Marks(level.Adventurer); !slices.Equal(got, []level.Cell{at(2, 5)}) {
		t.Errorf("adventurers %v, want only the one outside", got)
	}
}

func TestSeveralExits(t *testing.T) {
	l := parse(t, "*.*@")
	d := solve(t, l, room.Options{})
	wantText(t, d.Level.Text(), "##*@")
	d = solve(t, l, room.Options{Exit: new(at(1, 1))})
	wantText(t, d.Level.Text(), "*..@")
	if !slices.Equal(d.RemovedExits, []level.Cell{at(1, 3)}) {
		t.Errorf("removed exits %v", d.RemovedExits)
	}
	_, err := room.Solve(t.Context(), l, room.Options{Exit: new(at(1, 2))})
	wantFailure(t, err, outcome.Lacking, "no exit on row 1, column 2", at(1, 1), at(1, 3))
}

func TestConflictsPointAtTheirCells(t *testing.T) {
	wide := func(rows string) *level.Level { // too wide to sweep
		draft := blank(t, 70, 70).With(at(70, 1), level.Start).With(at(70, 70), level.Exit).With(at(40, 40), level.Waypoint).Edit()
		corner := parse(t, rows)
		for c := range corner.Bounds().Cells() {
			draft.Set(c, corner.At(c))
		}
		return draft.Level()
	}
	for name, c := range map[string]struct {
		level  *level.Level
		reason string
		cells  []level.Cell
	}{
		"one cell":       {parse(t, "."), "no room", nil},
		"all wall":       {parse(t, "##"), "no room", nil},
		"parted":         {parse(t, "@.#.*"), "walls part", []level.Cell{at(1, 1), at(1, 5)}},
		"dead end":       {parse(t, "@.+.* ##.## ##a##"), "dead end", []level.Cell{at(3, 3)}},
		"three branches": {parse(t, "+.+ #.# #+#"), "fork", []level.Cell{at(1, 1), at(1, 3), at(3, 2)}},
		"loop":           {parse(t, "++... ++..+"), "fork, loop", []level.Cell{at(1, 1), at(1, 2), at(2, 1), at(2, 2)}},
		"mark in a wall": {leveltest.Crowd(t, parse(t, "..#"), nil, []level.Cell{at(1, 3)}), "the rope on row 1, column 3", []level.Cell{at(1, 3)}},
		"wide fork":      {wide(".+. +++"), "fork, loop", []level.Cell{at(1, 2), at(2, 1), at(2, 2), at(2, 3)}},
		"wide pocket":    {wide(".....# .+...# .....# ##..## ##..##"), "come back", []level.Cell{at(2, 2)}},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := room.Solve(t.Context(), c.level, room.Options{Budget: patient})
			wantFailure(t, err, outcome.Impossible, c.reason, c.cells...)
		})
	}
}

func TestRunningOutOfTimeIsNotImpossible(t *testing.T) {
	l := withStops(t, drawn(t, halls, 200, 1), 2, 200, 1)
	_, err := room.Solve(t.Context(), l, room.Options{Budget: time.Nanosecond})
	if outcome.KindOf(err) != outcome.OverBudget {
		t.Errorf("got %v, want over budget", err)
	}
}

func TestTheShortestBudgetStillFillsAnOpenRoom(t *testing.T) {
	d := solveFor(t, blank(t, 600, 600), time.Nanosecond)
	if share := float64(d.Distance) / (600 * 600); share < 0.65 || d.Proved {
		t.Errorf("the route takes %.3f of the cells, proved %v; want nearly two thirds, not proved", share, d.Proved)
	}
}

func TestCancellingKeepsTheBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var reports []room.Progress
	l := blank(t, 40, 40)
	d, err := room.Solve(ctx, l, room.Options{Budget: patient, Progress: func(p room.Progress) {
		reports = append(reports, p)
		if len(reports) >= 3 && p.Best != nil {
			cancel()
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	last := room.Progress{Best: &room.Design{}, UpperBound: 40 * 40}
	for _, p := range append(reports, room.Progress{Best: d, UpperBound: d.UpperBound, Fraction: 1}) {
		if p.Best == nil {
			continue
		}
		if p.Best.Distance < last.Best.Distance || p.UpperBound > last.UpperBound || p.Fraction < last.Fraction || p.Best.UpperBound != p.UpperBound {
			t.Errorf("went from %+v to %+v", last, p)
		}
		last = p
	}
	if _, err := room.Solve(ctx, l, room.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled before any design: got %v", err)
	}
}

func TestDrawnLevelsGetDesigns(t *testing.T) {
	for _, ground := range terrains {
		for _, side := range []int{50, 80} {
			for ends, stops := range []int{1, 3, 6} {
				l := withStops(t, drawn(t, ground.draw, side, 2), ends, stops, 2)
				if _, err := solveUntil(t, l, patient, anyDesign); err != nil {
					t.Errorf("%s %d, %d ends, %d stops: %v", ground.name, side, ends, stops, err)
				}
			}
		}
	}
}

func TestWideDeadEndsDoNotWeakenTheProof(t *testing.T) {
	wide := func(grid [][]byte, random *rand.Rand) { // a maze without loops, whose corridors are two cells wide
		narrow := make([][]byte, 21)
		for r := range narrow {
			narrow[r] = grid[r][:len(narrow)]
		}
		chambers(narrow, random, 2, 0)
		double := func(i int) int { return i/3*2 + i%3/2 }
		for r := len(grid) - 1; r >= 0; r-- {
			for c := len(grid) - 1; c >= 0; c-- {
				grid[r][c] = grid[double(r)][double(c)]
			}
		}
	}
	l := withCornerEnds(drawn(t, wide, 32, 1))
	if d := solveFor(t, l, patient); !d.Proved {
		t.Errorf("distance %d, at most %d", d.Distance, d.UpperBound)
	}
}

func TestALoneKeyOnAWideLevel(t *testing.T) {
	if _, err := solveUntil(t, blank(t, 70, 70).With(at(30, 30), level.Key(0)), patient, anyDesign); err != nil {
		t.Error(err)
	}
}

func TestAnAppliedDesignWithManyKeys(t *testing.T) {
	if testing.Short() {
		t.Skip("this search takes too long under the race detector")
	}
	d := firstDesign(t, blank(t, 100, 100))
	draft := d.Level.Edit()
	for i := 7; i < d.Distance; i += 13 {
		draft.Set(d.Route[i], level.Key(0))
	}
	l := draft.Level()
	again := solveFor(t, l, patient)
	if !again.Proved || again.Level != l {
		t.Errorf("distance %d, at most %d; want the level as it is, with %d", again.Distance, again.UpperBound, d.Distance)
	}
	_, err := room.Another(t.Context(), l, room.Options{Budget: patient}, []*room.Design{again})
	wantFailure(t, err, outcome.Impossible, "no other design")

	for i := 5; i < 100; i += 5 {
		if c := at(i, i*37%100); l.At(c) == level.Wall {
			l = l.With(c, level.Floor)
		}
	}
	if _, err := solveUntil(t, l, patient, anyDesign); err != nil {
		t.Errorf("with some walls erased: %v", err)
	}
}

func TestAnotherOnLargerRooms(t *testing.T) {
	for _, l := range []*level.Level{blank(t, 12, 12), withStops(t, drawn(t, cave, 70, 1), 2, 3, 1)} {
		d, err := room.SolveInStep(t.Context(), l, func(d *room.Design) bool { return d.Proved || l.Rows() > 12 })
		if err != nil {
			t.Fatal(err)
		}
		seen, shapes := []*room.Design{d}, map[string]bool{shape(d.Area, d.Route): true}
		for range 3 {
			next, err := room.Another(t.Context(), l, room.Options{Budget: patient}, seen)
			if err != nil {
				t.Fatal(err)
			}
			if next.Distance != d.Distance || next.Proved != d.Proved || shapes[shape(next.Area, next.Route)] {
				t.Fatalf("got %q after %d designs of distance %d", next.Rows(), len(seen), d.Distance)
			}
			seen, shapes[shape(next.Area, next.Route)] = append(seen, next), true
		}
	}
}

func TestNothingIsBuiltOnAGamesObject(t *testing.T) {
	for _, rows := range []string{"@.... ..... ....*", "..... ..... ....."} {
		for _, fromScratch := range []bool{false, true} {
			for c := range parse(t, rows).Find(level.Floor) {
				l, _ := parse(t, rows).WithMarks(level.Occupied, []level.Cell{c})
				if d := solve(t, l, room.Options{FromScratch: fromScratch}); d.Level.At(c) != level.Floor {
					t.Errorf("the object on %v is under a %v in %q", c, d.Level.At(c), d.Level.Text())
				}
			}
		}
	}
}
