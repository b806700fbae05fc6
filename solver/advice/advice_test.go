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

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape"
)

// find runs on a fake clock, which stands still while it works, so that the budget is never spent.
func find(t *testing.T, l *level.Level) (plan *escape.Plan, advice *Advice) {
	synctest.Test(t, func(t *testing.T) {
		var err error
		plan, err = escape.Solve(t.Context(), l, escape.Options{})
		advice = Find(t.Context(), l, plan, err, func(*Advice) {})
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
			if change.Kind == Clear {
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
		got := Find(ctx, l, plan, nil, func(*Advice) { cancel() })
		if got.Tried != 1 || got.Total != 8 || len(got.Changes) != 1 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestNothingIsTriedOnceTheBudgetIsSpent(t *testing.T) {
	l := leveltest.Crowd(t, leveltest.Parse(t, "....", "...."), leveltest.Cells([2]int{1, 1}), leveltest.Cells([2]int{2, 4}))
	plan, _ := find(t, l)
	synctest.Test(t, func(t *testing.T) {
		got := Find(t.Context(), l, plan, nil, func(*Advice) { time.Sleep(Budget / 3) })
		if got.Tried != 3 || got.Total != 8 {
			t.Errorf("got %+v", got)
		}
	})
}

func TestExitsGoOnlyInOuterWalls(t *testing.T) {
	_, _, exits := survey(leveltest.Parse(t, "####", "#.##", "####", "#.##", "####"))
	var got []level.Cell
	for _, exit := range exits {
		got = append(got, exit.Cell)
	}
	want := leveltest.Cells([2]int{1, 2}, [2]int{2, 1}, [2]int{2, 3}, [2]int{4, 1}, [2]int{4, 3}, [2]int{5, 2})
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
