package escape_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
)

// drawn returns a level in which 1 is an adventurer, 2 a rope and 3 both, each on floor and in reading order.
func drawn(t testing.TB, rows ...string) *level.Level {
	t.Helper()
	var adventurers, ropes []level.Cell
	tiles := make([]string, len(rows))
	for r, row := range rows {
		for c, mark := range row {
			if mark == '1' || mark == '3' {
				adventurers = append(adventurers, level.Cell{Row: r, Col: c})
			}
			if mark == '2' || mark == '3' {
				ropes = append(ropes, level.Cell{Row: r, Col: c})
			}
		}
		tiles[r] = strings.NewReplacer("1", ".", "2", ".", "3", ".").Replace(row)
	}
	return leveltest.Crowd(t, leveltest.Parse(t, tiles...), adventurers, ropes)
}

// at returns the cell with a row and column counted from 1.
func at(row, col int) level.Cell { return level.Cell{Row: row - 1, Col: col - 1} }

func ExampleSolve() {
	l, _ := level.FromRows([]string{"#.#", "...", "#.#"})
	l, _ = l.WithMarks(level.Adventurer, []level.Cell{{Row: 0, Col: 1}, {Row: 1, Col: 0}})
	l, _ = l.WithMarks(level.Rope, []level.Cell{{Row: 1, Col: 2}, {Row: 2, Col: 1}})

	plan, err := escape.Solve(context.Background(), l, escape.Options{})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(plan.Time, plan.BlindBound, plan.Remaining())
	fmt.Println(plan.Limit.Reason)
	// Output:
	// 3 2 [2 2 1 0]
	// The crowd queues at row 2, column 2, which holds one at a time: after 2 seconds, at least 1 adventurer would still be inside.
}

func TestFailuresNameTheirCells(t *testing.T) {
	lacks := func(reason string, cells ...level.Cell) outcome.Failure {
		return outcome.Failure{Kind: outcome.Lacking, Reason: reason, Cells: cells}
	}
	impossible := func(reason string, cells ...level.Cell) outcome.Failure {
		return outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: cells}
	}
	for _, c := range []struct {
		level *level.Level
		want  outcome.Failure
	}{
		{drawn(t, ".."), lacks("there are no adventurers or ropes; place some adventurers, and a rope for each")},
		{drawn(t, ".2"), lacks("there are no adventurers; place at least one")},
		{drawn(t, "1."), lacks("there are no ropes; place one for each adventurer")},
		{drawn(t, "122").With(at(1, 3), level.Wall), lacks("rope 2 is on a wall at row 1, column 3; move it or clear the wall", at(1, 3))},
		{
			drawn(t, "32").With(at(1, 1), level.Door(1)).With(at(1, 2), level.Wall),
			lacks("adventurer 1 is on shut door B at row 1, column 1; move it or open the door (and see 1 more cell like it)", at(1, 1), at(1, 2)),
		},
		{drawn(t, "121"), impossible("the level has 2 adventurers but only 1 rope; add 1 rope", at(1, 1), at(1, 2), at(1, 3))},
		{
			drawn(t, "322A11"),
			impossible("the sealed area around row 1, column 5 has 2 adventurers but no rope; add 2 ropes there or open a way out", at(1, 5), at(1, 6)),
		},
	} {
		_, err := escape.Solve(t.Context(), c.level, escape.Options{})
		got, _ := errors.AsType[*outcome.Failure](err)
		if diff := cmp.Diff(&c.want, got); diff != "" {
			t.Errorf("%q: %s", c.level.Text(), diff)
		}
	}
}

func TestOnlyOpenDoorsLetThrough(t *testing.T) {
	l := drawn(t, "1A2", "aB*", "@+.")
	for open, want := range map[string]int{"": 6, "B": 4, "A": 2} {
		letters, err := level.ParseLetters(open)
		if err != nil {
			t.Fatal(err)
		}
		if got := solved(t, l.WithInfo(level.Info{OpenDoors: letters})).Time; got != want {
			t.Errorf("with %q open: time %d, want %d", open, got, want)
		}
	}
}

func TestLimitSaysWhy(t *testing.T) {
	limit := func(kind escape.LimitKind, reason string, cells ...level.Cell) escape.Limit {
		return escape.Limit{Kind: kind, Reason: reason, Cells: cells}
	}
	for _, c := range []struct {
		level *level.Level
		want  escape.Limit
	}{
		{drawn(t, "3.2"), limit(escape.Instant, "Everyone starts on a rope.")},
		{drawn(t, "1..221"), limit(escape.FarAdventurer, "Adventurer 1, at row 1, column 1, is 3 steps from the nearest rope.", at(1, 1))},
		{drawn(t, "121...2"), limit(escape.FarRope,
			"Adventurer 2, at row 1, column 3, must walk 4 steps to the rope at row 1, column 7: every rope is needed, and nobody is nearer to that one.", at(1, 7))},
		{drawn(t, "121..22"), limit(escape.FarAdventurer,
			"Adventurer 2, at row 1, column 3, is too far from any free rope: it and 1 other have only 1 rope within 2 steps, so one of them must walk 3.",
			at(1, 3), at(1, 1))},
		{drawn(t, "11#22", "11.22", "11#22"), limit(escape.Bottleneck,
			"The crowd queues at row 2, column 2, which holds one at a time: after 6 seconds, at least 1 adventurer would still be inside.", at(2, 2))},
	} {
		if diff := cmp.Diff(c.want, solved(t, c.level).Limit); diff != "" {
			t.Errorf("%q: %s", c.level.Text(), diff)
		}
	}
}

func TestPlanViews(t *testing.T) {
	plan := solved(t, drawn(t, "11.22", "####3", "#####"))
	wantWalks := []escape.Walk{{at(1, 1), at(1, 4), "RRRP"}, {at(1, 2), at(1, 5), "RRRP"}, {at(2, 5), at(2, 5), "PPPP"}}
	if diff := cmp.Diff(wantWalks, plan.Walks()); diff != "" {
		t.Fatal(diff)
	}
	if got := plan.Remaining(); !slices.Equal(got, []int{2, 2, 2, 0}) {
		t.Errorf("remaining %v", got)
	}
	for second, want := range map[int]level.Cell{-1: at(1, 2), 0: at(1, 2), 2: at(1, 4), 3: at(1, 5), 9: at(1, 5)} {
		if got := plan.Routes[1].At(second); got != want {
			t.Errorf("second %d: %v, want %v", second, got, want)
		}
	}
	congestion := plan.Congestion()
	for cell, want := range map[level.Cell]int{at(1, 1): 1, at(1, 3): 2, at(2, 5): 1, at(2, 1): 0, at(3, 1): 0, at(1, 10): 0, at(2, 0): 0, at(0, 1): 0} {
		if got := congestion.At(cell); got != want {
			t.Errorf("%v is occupied for %d seconds, want %d", cell, got, want)
		}
	}
	if congestion.Max() != 2 {
		t.Errorf("the busiest cell has %d seconds, want 2", congestion.Max())
	}
}

// queueing returns a level that takes every stage of the solver.
func queueing(t testing.TB) *level.Level {
	return crowd(t, 14, 20, generate.CrowdRooms, generate.CrowdOptions{Agents: 60, SpareRopes: 2, Layout: generate.CrowdCrossing, Seed: 3})
}

func TestOneLevelGivesOnePlan(t *testing.T) {
	want := solved(t, queueing(t))
	for range 5 {
		if diff := cmp.Diff(want, solved(t, queueing(t)), cmp.AllowUnexported(escape.Route{})); diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestProgressRisesToTheAnswer(t *testing.T) {
	var reports []escape.Progress
	plan, err := escape.Solve(t.Context(), queueing(t), escape.Options{Progress: func(p escape.Progress) { reports = append(reports, p) }})
	if err != nil {
		t.Fatal(err)
	}
	rises := slices.IsSortedFunc(reports, func(a, b escape.Progress) int { return a.Bound - b.Bound })
	if len(reports) < 2 || !rises || reports[0].Routed != 0 || reports[len(reports)-1] != (escape.Progress{Bound: plan.Time, Routed: 60, Total: 60}) {
		t.Errorf("reports %v for a time of %d", reports, plan.Time)
	}
}

// watched is a context that asks a function whether it has ended.
type watched struct {
	context.Context
	err func() error
}

func (w watched) Err() error { return w.err() }

func TestCancellingAtAnyPointStops(t *testing.T) {
	t.Run("sparse", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { checkCancelling(t, queueing(t), 400) })
	})
	t.Run("queueing", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) { checkCancelling(t, crossing(t), 40) })
	})
}

// checkCancelling cancels after each number of looks at the context up to every, and ever more sparsely beyond.
// What a search leaves behind when it stops must not pass for a bound.
func checkCancelling(t *testing.T, l *level.Level, every int) {
	least := solved(t, l).Time
	for allowed := 0; ; allowed += 1 + allowed/every {
		looks := 0
		ctx := watched{t.Context(), func() error {
			time.Sleep(time.Second) // on the fake clock, so that the next report is never held back
			looks++
			if looks > allowed {
				return context.Canceled
			}
			return nil
		}}
		plan, err := escape.Solve(ctx, l, escape.Options{Progress: func(p escape.Progress) {
			if p.Bound > least {
				t.Errorf("cancelled after %d looks, it claims a bound of %d for a time of %d", allowed, p.Bound, least)
			}
		}})
		if looks <= allowed {
			if err != nil || allowed < 100 {
				t.Fatalf("Solve looked at its context only %d times, and returned %v", looks, err)
			}
			return
		}
		if plan != nil || !errors.Is(err, context.Canceled) {
			t.Fatalf("cancelled after %d looks, but got %v", allowed, err)
		}
	}
}

func TestMemoryBudgetHolds(t *testing.T) {
	l := crowd(t, 200, 200, generate.CrowdRooms, generate.CrowdOptions{Agents: 200, Seed: 1})
	for budget := int64(1 << 10); ; budget += budget / 4 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := escape.Solve(t.Context(), l, escape.Options{MemoryBudget: budget})
		runtime.ReadMemStats(&after)
		if used := int64(after.TotalAlloc - before.TotalAlloc); used > budget+budget/2+1<<16 {
			t.Errorf("used %d bytes of a budget of %d", used, budget)
		}
		if err == nil && budget > 1<<20 {
			return
		}
		if outcome.KindOf(err) != outcome.OverBudget || !strings.Contains(err.Error(), "memory budget of") {
			t.Fatalf("with %d bytes: got %v, want a spent budget", budget, err)
		}
	}
}
