package advice

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape"
)

// find runs on a fake clock, which stands still while it works, so that the budget is never spent.
func find(t *testing.T, l *level.Level) (plan *escape.Plan, advice *Advice) {
	synctest.Test(t, func(t *testing.T) {
		var err error
		plan, err = escape.Solve(t.Context(), l, escape.Options{})
		advice = Find(t.Context(), Scenario{Level: l, Plan: plan, Failure: err}, Budget, func(*Advice) {})
	})
	return plan, advice
}

func TestAdviceNamesEachKindOfChange(t *testing.T) {
	l := leveltest.Parse(t,
		"#######",
		"#..A..*",
		"#..##.#",
		"#.....#",
		"#######",
	)
	l = leveltest.Crowd(t, l, leveltest.Cells([2]int{2, 2}, [2]int{2, 3}), nil)
	for _, c := range []struct {
		info level.Info
		want []string
	}{
		{level.Info{}, []string{"Open the exits: 9"}},
		{level.Info{OpenExits: true}, []string{
			"Add an exit at row 1, column 2: 2", "Add an exit at row 4, column 1: 4", "Open door A: 5", "Add an exit at row 5, column 4: 5",
			"Widen the exit at row 3, column 7: 8",
		}},
	} {
		l := l.WithInfo(c.info)
		var got []string
		_, advice := find(t, l)
		for _, change := range advice.Changes {
			got = append(got, fmt.Sprintf("%s: %d", change.Describe(l), change.Time))
		}
		if diff := cmp.Diff(c.want, got); diff != "" || advice.Tried != advice.Total {
			t.Errorf("tried %d of %d: %s", advice.Tried, advice.Total, diff)
		}
	}
}

func TestNoClearedTileBeatsTheAdvice(test *testing.T) {
	leveltest.Property(test, func(t *rapid.T) {
		l := leveltest.Grid(5, 6, "........###&>*").Draw(t, "level").WithInfo(level.Info{OpenExits: true})
		floor := slices.Collect(l.Find(level.Floor))
		if len(floor) == 0 {
			t.Skip("no floor")
		}
		l = leveltest.Crowd(t, l, rapid.Permutation(floor).Draw(t, "adventurers")[:min(len(floor), 5)], nil)
		const never = 1000
		timeOf := func(l *level.Level) int {
			if plan, err := escape.Solve(t.Context(), l, escape.Options{}); err == nil {
				return plan.Time
			}
			return never
		}
		_, advice := find(test, l)
		bestClearing := timeOf(l)
		for _, change := range advice.Changes {
			if after := timeOf(change.Apply(l)); after != change.Time || after >= timeOf(l) {
				t.Fatalf("%s takes %d, not %d, from %d", change.Describe(l), after, change.Time, timeOf(l))
			}
			if change.Kind == Clear || change.Kind == Widen {
				bestClearing = min(bestClearing, change.Time)
			}
		}
		for c := range l.Bounds().Cells() {
			if after := timeOf(l.With(c, level.Floor)); l.At(c) != level.Exit && after < bestClearing {
				t.Fatalf("clearing %v takes %d, but the advice is %+v", c, after, advice.Changes)
			}
		}
	})
}

func TestCancellingKeepsTheAdviceSoFar(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "....", "...."), leveltest.Cells([2]int{1, 1}), leveltest.Cells([2]int{2, 4}))
	plan, _ := find(t, l)
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		got := Find(ctx, Scenario{Level: l, Plan: plan}, Budget, func(*Advice) { cancel() })
		if got.Tried != 1 || got.Total != 8 || len(got.Changes) != 1 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestNothingIsTriedOnceTheBudgetIsSpent(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "....", "...."), leveltest.Cells([2]int{1, 1}), leveltest.Cells([2]int{2, 4}))
	plan, _ := find(t, l)
	synctest.Test(t, func(t *testing.T) {
		got := Find(t.Context(), Scenario{Level: l, Plan: plan}, Budget, func(*Advice) { time.Sleep(Budget / 3) })
		if got.Tried != 3 || got.Total != 8 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestExitsGoOnlyInOuterWalls(t *testing.T) {
	l := leveltest.Parse(t, "####", "#.##", "####", "#.##", "####")
	_, _, exits := survey(l, outerCells(l))
	var got []level.Cell
	for _, exit := range exits {
		got = append(got, exit.Cell)
	}
	want := leveltest.Cells([2]int{1, 2}, [2]int{2, 1}, [2]int{2, 3}, [2]int{4, 1}, [2]int{4, 3}, [2]int{5, 2})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEveryBottleneckIsWidened(t *testing.T) {
	for want, rows := range map[string][]string{
		"Widen the passage at row 2, column 4": {"...#####*", "...###..*", "........*", "...###..*"},
		"Widen the exit at row 2, column 6":    {"...###", "...###", ".....*", "...###"},
	} {
		l := leveltest.Parse(t, rows...).WithInfo(level.Info{OpenExits: true})
		l = leveltest.Crowd(t, l, slices.Collect(level.Rect{Max: level.Cell{Row: 4, Col: 3}}.Cells()), nil)
		_, advice := find(t, l)
		if !slices.ContainsFunc(advice.Changes, func(c Change) bool { return c.Describe(l) == want && c.Walls.Cols() == 3 }) {
			t.Errorf("%q is not among %+v", want, advice.Changes)
		}
	}
}

func office(t *testing.T) *level.Level {
	file, err := fileio.ReadFile(leveltest.Shared(t, "cases/faults/office.maze"), fileio.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return file.Pack.At(0)
}

func TestWideningComesFirstAndIsListed(t *testing.T) {
	l := office(t)
	plan, err := escape.Solve(t.Context(), l, escape.Options{})
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		got := Find(t.Context(), Scenario{Level: l, Plan: plan}, Budget, func(*Advice) { time.Sleep(Budget / 20) })
		if !slices.ContainsFunc(got.Changes, func(c Change) bool { return c.Describe(l) == "Widen the exit at row 12, column 43" && c.Time == 71 }) {
			t.Errorf("got %+v", got.Changes)
		}
	})
}

func study(t *testing.T, l *level.Level, blocked ...level.Rect) (s *Study) {
	synctest.Test(t, func(t *testing.T) { s, _ = NewStudy(t.Context(), l, blocked, escape.Options{Budget: Budget}) })
	return s
}

func TestExitsAreListedByWhatTheirLossCosts(t *testing.T) {
	l := leveltest.Parse(t, "*.......*#.*#.*", "*########.###.#").WithInfo(level.Info{OpenExits: true})
	l = leveltest.Crowd(t, l, leveltest.Cells([2]int{1, 1}, [2]int{1, 2}, [2]int{1, 8}, [2]int{1, 11}), nil)
	var got []string
	s := study(t, l)
	for _, loss := range s.Losses {
		got = append(got, fmt.Sprintf("%v: %s", loss.Cells[0], loss.Describe(s.Wording, s.Plan)))
	}
	want := []string{
		"row 1, column 12: Without it, not everyone can leave", "row 1, column 1: Without it, 8 seconds (7 more)",
		"row 1, column 9: Without it, 7 seconds (6 more)", "row 1, column 15: Without it, no slower",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestBlockedCellsAreComparedAndStayBlocked(t *testing.T) {
	l := leveltest.Parse(t, "*.....*").WithInfo(level.Info{OpenExits: true})
	l = leveltest.Crowd(t, l, leveltest.Cells([2]int{1, 2}, [2]int{1, 3}), nil)
	block := level.Rect{Max: level.Cell{Row: 1, Col: 2}}
	s := study(t, l, block)
	if got := s.Comparison(s.Wording); got != "With the cells blocked it takes 4 seconds; without, it takes 2 seconds. That leaves out 1 person in the blocked cells." {
		t.Errorf("got %q", got)
	}
	if len(s.Advice.Changes) == 0 || slices.ContainsFunc(s.Advice.Changes, func(c Change) bool { return block.Contains(c.Cell) }) {
		t.Errorf("the advice is %+v", s.Advice.Changes)
	}
}

func TestNoChangeTouchesAGamesObject(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "..##", "...*").WithInfo(level.Info{OpenExits: true}), leveltest.Cells([2]int{1, 1}, [2]int{2, 1}), nil)
	objects := leveltest.Cells([2]int{1, 2}, [2]int{1, 3})
	l, _ = l.WithMarks(level.Occupied, objects)
	_, advice := find(t, l)
	for _, change := range advice.Changes {
		if after := change.Apply(l); after.At(objects[0]) != level.Floor || after.At(objects[1]) != level.Wall {
			t.Errorf("%s changes the cell of an object", change.Describe(l))
		}
	}
	if len(advice.Changes) == 0 {
		t.Error("nothing was advised")
	}
}

func TestABlockedRoomIsNotTheOutside(t *testing.T) {
	l := leveltest.Parse(t, "#######", "#...###", "#######", "#.....*", "#######").WithInfo(level.Info{OpenExits: true})
	l = leveltest.Crowd(t, l, leveltest.Cells([2]int{4, 2}), nil)
	changes := study(t, l, level.Span(level.Cell{Row: 1, Col: 1}, level.Cell{Row: 1, Col: 3})).Advice.Changes
	if len(changes) == 0 || slices.ContainsFunc(changes, func(c Change) bool { return c.Cell.Row == 2 && c.Cell.Col <= 3 }) {
		t.Errorf("got %+v", changes)
	}
}

func TestAdviceObeysCratesOwnExitsAndFloors(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Own(t, []string{"#####", "#..1#", "#####"}, "1=Out=wins"), leveltest.Cells([2]int{2, 2}), nil)
	if _, advice := find(t, l); len(advice.Changes) != 1 || !advice.Changes[0].Apply(l).SameTiles(l) {
		t.Errorf("with its own exit shut, got %+v", advice.Changes)
	}
	l = leveltest.Marked(t, l.WithInfo(level.Info{OpenExits: true}), level.Crate, level.Cell{Row: 1, Col: 2})
	_, advice := find(t, l)
	if !slices.ContainsFunc(advice.Changes, func(c Change) bool { return c.Describe(l) == "Remove the crate at row 2, column 3" && c.Time == 2 }) {
		t.Errorf("behind a crate, got %+v", advice.Changes)
	}

	l = leveltest.Crowd(t, leveltest.Parse(t, "#######", "#..#.*#", "#######"), leveltest.Cells([2]int{2, 2}), nil)
	upstairs := level.Area{Name: "Upstairs", Rect: level.Rect{Max: level.Cell{Row: 3, Col: 4}}}
	for _, upstairs.Floor = range []bool{false, true} {
		_, advice := find(t, l.WithInfo(level.Info{OpenExits: true, Areas: []level.Area{upstairs}}))
		if opens := slices.ContainsFunc(advice.Changes, func(c Change) bool { return c.Kind == Clear }); opens == upstairs.Floor || len(advice.Changes) == 0 {
			t.Errorf("beside %+v, got %+v", upstairs, advice.Changes)
		}
	}
}
