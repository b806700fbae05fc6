package escape_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
)

// Escapes with open exits, stairs and one-way tiles, by both methods.

var methods = []struct {
	name  string
	solve func(context.Context, *level.Level, escape.Options) (*escape.Plan, error)
}{{"sparse", escape.Solve}, {"queueing", escape.SolveAsQueueing}}

func withOpenExits(l *level.Level) *level.Level {
	info := l.Info()
	info.OpenExits = true
	return l.WithInfo(info)
}

// checkTime solves l by both methods. A time of -1 stands for no escape.
func checkTime(t rapid.TB, l *level.Level, want int) {
	t.Helper()
	for _, method := range methods {
		plan, err := method.solve(context.Background(), l, escape.Options{})
		switch kind := outcome.KindOf(err); {
		case want < 0 && (kind == outcome.Impossible || kind == outcome.Lacking):
		case err != nil || plan.Time != want || !plan.Proved():
			t.Fatalf("%s: got %+v, %v; want a time of %d", method.name, plan, err, want)
		default:
			replays(t, l, plan)
		}
	}
}

// drawBuilding draws a crowd of up to most on a level with every kind of tile.
func drawBuilding(t *rapid.T, rows, cols, most int) *level.Level {
	return drawCrowdOn(t, leveltest.Dungeon(rows, cols).Draw(t, "level"), most)
}

func drawCrowdOn(t *rapid.T, l *level.Level, most int) *level.Level {
	l = l.WithInfo(level.Info{OpenDoors: level.Letters(0).With(0), OpenExits: rapid.Bool().Draw(t, "exits")})
	open := slices.DeleteFunc(slices.Collect(l.Bounds().Cells()), func(c level.Cell) bool { return !isOpen(l, c) })
	if len(open) == 0 {
		t.Skip("no floor")
	}
	most = min(most, len(open))
	adventurers := rapid.Permutation(open).Draw(t, "adventurers")[:most-rapid.IntRange(0, most-1).Draw(t, "fewer")]
	ropes := min(len(open), len(adventurers)+rapid.IntRange(0, 3).Draw(t, "spare"))
	if l.Info().OpenExits {
		ropes = rapid.IntRange(0, ropes).Draw(t, "ropes beside exits")
	}
	return leveltest.Crowd(t, l, adventurers, rapid.Permutation(open).Draw(t, "ropes")[len(open)-ropes:])
}

func TestBuildingsMatchExhaustiveSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := drawBuilding(t, 4, 4, 4)
		checkTime(t, l, exhaustiveTime(l))
	})
}

func TestBuildingsMatchExplicitNetwork(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := drawBuilding(t, 8, 10, 25)
		if rapid.IntRange(0, 2).Draw(t, "plain") == 0 {
			l = drawCrowd(t)
		}
		checkAgainstNetwork(t, l)
	})
}

func checkAgainstNetwork(t *rapid.T, l *level.Level) {
	everyone := len(l.Marks(level.Adventurer))
	if mostPaired(l, unlimited) < everyone {
		checkTime(t, l, -1)
		return
	}
	for _, method := range methods {
		plan, err := method.solve(t.Context(), l, escape.Options{})
		if err != nil {
			t.Fatal(err)
		}
		replays(t, l, plan)
		if mostPaired(l, plan.BlindBound) != everyone || mostPaired(l, plan.BlindBound-1) == everyone {
			t.Fatalf("%s: the blind bound is not %d", method.name, plan.BlindBound)
		}
		inCut := func(c level.Cell) bool { return slices.Contains(plan.Limit.Cells, c) }
		if plan.Time > plan.BlindBound && mostOut(l, plan.Time-1, inCut) == everyone {
			t.Fatalf("%s: %+v does not force a time of %d", method.name, plan.Limit, plan.Time)
		}
		for a, r := range plan.Routes {
			if leaves, moves := bestAlone(l, plan, a); leaves != r.Leaves() || moves != len(visited(r))-1 {
				t.Fatalf("%s: adventurer %d could leave at %d after %d moves, but has %s", method.name, a+1, leaves, moves, plan.Walks()[a].Moves)
			}
		}
	}
}

func TestKnownCrowds(t *testing.T) {
	data, err := os.ReadFile(leveltest.Shared(t, "cases/crowds.json"))
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Rows               []string
		Stairs             [][]level.Cell
		Adventurers, Ropes []level.Cell
		Time               *int
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for i, c := range cases {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			l := leveltest.Stairs(t, leveltest.Parse(t, c.Rows...), slices.Concat(c.Stairs...)...)
			want := -1
			if c.Time != nil {
				want = *c.Time
			}
			checkTime(t, withOpenExits(leveltest.Crowd(t, l, c.Adventurers, c.Ropes)), want)
		})
	}
}

func TestFloorPlans(t *testing.T) {
	for _, s := range floorPlans(t) {
		t.Run(s.name, func(t *testing.T) { checkTime(t, s.level(t), s.time) })
	}
}

func TestImpossibleBuildingsAreExplained(t *testing.T) {
	for _, c := range []struct {
		level *level.Level
		want  string
		cells int
	}{
		{drawn(t, "11*"), "the exits are shut; open the exits, or place a rope for each person", 0},
		{drawn(t, ".*"), "there are no people; open the exits, and fill some of the floor with people", 0},
		{drawn(t, "112*"), "the level has 2 adventurers but only 1 rope; open the exits or add 1 rope", 4},
		{withOpenExits(drawn(t, "1.")), "there are no exits or ropes; draw an exit", 0},
		{withOpenExits(drawn(t, "1.&*")), "the sealed area around row 1, column 1 has 1 person but no exit; draw an exit there or open a way out", 2},
		{withOpenExits(drawn(t, "*.>.1")), "one-way tiles lead only into the area around row 1, column 5, which has 1 person but no exit; " +
			"draw an exit there or turn the one at row 1, column 3", 2},
		// Either adventurer alone could leave.
		{drawn(t, "22>1>2<1"), "one-way tiles lead only into the area around row 1, column 8, which has 2 adventurers but only 1 rope; " +
			"add 1 rope there or turn the one at row 1, column 3", 5},
		{drawn(t, "12").With(at(1, 1), level.Lock), "adventurer 1 is on a lock at row 1, column 1; move it or clear the lock", 1},
	} {
		failure, _ := errors.AsType[*outcome.Failure](escape.Feasible(t.Context(), c.level))
		if failure == nil || failure.Reason != c.want || len(failure.Cells) != c.cells {
			t.Errorf("%q: got %+v, want %q with %d cells", c.level.Text(), failure, c.want, c.cells)
		}
	}
}

func TestExitsAreCounted(t *testing.T) {
	l := withOpenExits(drawn(t, "*111..1*", "###3###*"))
	want := []escape.ExitUse{{Cells: []level.Cell{at(1, 1)}, Adventurers: 3, Last: 3}, {Cells: []level.Cell{at(1, 8), at(2, 8)}, Adventurers: 1, Last: 1}}
	plan := solved(t, l)
	if diff := cmp.Diff(want, plan.Exits(l)); diff != "" {
		t.Error(diff)
	}
}

func TestZonesFollowThePlanAndThenTheShortestWay(t *testing.T) {
	l := withOpenExits(drawn(t, "*1111...*#.", "#.####.####"))
	plan := solved(t, l)
	exits := plan.Exits(l)
	zones, err := plan.Zones(t.Context(), l, exits)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range plan.Routes {
		if zone := zones[r.Start().Col]; !slices.Contains(exits[zone-1].Cells, r.Rope()) {
			t.Errorf("%v is in zone %d, but leaves by %v", r.Start(), zone, r.Rope())
		}
	}
	if got := []int32{zones[l.Cols()+1], zones[l.Cols()+6], zones[9], zones[10]}; !slices.Equal(got, []int32{1, 2, 0, 0}) {
		t.Errorf("the two alcoves, a wall and a sealed cell are in zones %v", got)
	}
}

func TestACellSizeGivesMetresAndRealSeconds(t *testing.T) {
	l := drawn(t, "1....*").WithInfo(level.Info{OpenExits: true, CellSize: 0.5})
	if got := solved(t, l).Limit.Reason; got != "Person 1, at row 1, column 1, is 2.5 m from the nearest exit." {
		t.Errorf("got %q", got)
	}
	w := escape.WordingOf(l)
	for steps, want := range map[int]string{0: "0 seconds", 1: "0.42 seconds", 24: "10 seconds", 79: "32.9 seconds", 2400: "1,000 seconds"} {
		if got := w.Time(steps); got != want {
			t.Errorf("%d steps take %q", steps, got)
		}
	}
	if got := w.Assumptions(226, 3); !strings.Contains(got, "passes 4.8 people") || !strings.Contains(got, "takes 116 seconds") {
		t.Errorf("got %q", got)
	}
}

func TestRoughPlansAreValid(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		for _, l := range []*level.Level{drawBuilding(t, 8, 10, 25), drawCrowd(t)} {
			if fastest, err := escape.Solve(t.Context(), l, escape.Options{}); err == nil {
				plan := escape.RoughPlan(l)
				if replays(t, l, plan); plan.LowerBound > fastest.Time {
					t.Fatalf("a bound of %d for a time of %d", plan.LowerBound, fastest.Time)
				}
			}
		}
	})
}

// The search is held at its first report until its time is spent, so only the rough plan can be there.
func TestALargeCrowdHasAPlanBeforeItIsSolved(t *testing.T) {
	l := crowd(t, 460, 460, generate.CrowdRooms, generate.CrowdOptions{Agents: 21_000, Seed: 1})
	synctest.Test(t, func(t *testing.T) {
		plan, err := escape.Solve(t.Context(), l, escape.Options{Budget: time.Second, Progress: func(escape.Progress) { time.Sleep(time.Minute) }})
		if err != nil || plan.Proved() || plan.LowerBound < 10 {
			t.Fatalf("got %v, or a bound that says nothing", err)
		}
		replays(t, l, plan)
	})
}

func TestStairsBesideAnArrowAreWrittenAsStairs(t *testing.T) {
	l := leveltest.Stairs(t, drawn(t, "12").With(at(1, 2), level.OneWayLeft), at(1, 1), at(1, 2))
	if got := solved(t, l).Walks()[0].Moves; got != "TP" {
		t.Errorf("moves %q", got)
	}
}

func TestCheckKnowsBuildings(t *testing.T) {
	l := leveltest.Stairs(t, drawn(t, "1<*.", "=###"), at(1, 2), at(1, 4))
	for _, c := range []struct {
		level       *level.Level
		moves, want string
	}{
		{withOpenExits(l), "RRP", "second 1: adventurer 1 steps against a one-way tile from row 1, column 1"},
		{withOpenExits(l), "TP", "second 1: adventurer 1 takes stairs on row 1, column 1, where there are none"},
		{withOpenExits(l), "DP", "second 1: adventurer 1 is in the shut gate on row 2, column 1"},
		{withOpenExits(l.With(at(1, 2), level.OneWayUp)), "RTLP", ""},
		{l.With(at(1, 2), level.OneWayUp), "RTLP", "adventurer 1 is to leave from row 1, column 3, where there is no rope"},
	} {
		got := ""
		if err := escape.Check(c.level, 3, []escape.Walk{{at(1, 1), at(1, 3), c.moves}}, escape.ForbidTrading); err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.moves, got, c.want)
		}
	}
}

// crossing returns a crowd that queues, and whose first plan is not the fastest.
func crossing(t testing.TB) *level.Level {
	return crowd(t, 24, 32, generate.CrowdPillars, generate.CrowdOptions{Agents: 180, Layout: generate.CrowdCrossing, Seed: 1})
}

func TestInterimPlansAreValidAndChangeNothing(t *testing.T) {
	l := crossing(t)
	want := solved(t, l)
	var plans []*escape.Plan
	got, err := escape.Solve(t.Context(), l, escape.Options{Interim: true, Progress: func(p escape.Progress) {
		if p.Bound > want.Time {
			t.Errorf("a bound of %d for a time of %d", p.Bound, want.Time)
		}
		if p.Best != nil {
			plans = append(plans, p.Best)
		}
	}})
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(escape.Route{})); err != nil || diff != "" {
		t.Fatal(err, diff)
	}
	if first := plans[0]; first.Time <= want.Time || first.Proved() || first.Limit.Kind != escape.Unfinished || plans[len(plans)-1] != got {
		t.Errorf("the first plan takes %d, with %+v", first.Time, first.Limit)
	}
	for _, plan := range slices.Compact(plans) {
		replays(t, l, plan)
	}
}

func TestSpentBudgetGivesTheBestPlanSoFar(t *testing.T) {
	l := crossing(t)
	synctest.Test(t, func(t *testing.T) {
		_, err := escape.Solve(t.Context(), l, escape.Options{Budget: time.Second, Progress: func(escape.Progress) { time.Sleep(time.Minute) }})
		if outcome.KindOf(err) != outcome.OverBudget || !strings.Contains(err.Error(), "allow more time") {
			t.Errorf("with the time spent at the first report: %v", err)
		}
	})
	synctest.Test(t, func(t *testing.T) {
		var first *escape.Plan
		plan, err := escape.Solve(t.Context(), l, escape.Options{Budget: time.Second, Progress: func(p escape.Progress) {
			if first == nil && p.Best != nil {
				first = p.Best
				time.Sleep(time.Minute)
			}
		}})
		if err != nil || plan.Time != first.Time || plan.Proved() {
			t.Fatalf("with the time spent at the first plan: %+v, %v", plan, err)
		}
		replays(t, l, plan)
	})
	// Memory runs out at the same step on every machine, as time does not.
	for bytes := int64(1 << 16); ; bytes += bytes / 8 {
		plan, err := escape.Solve(t.Context(), l, escape.Options{Budget: time.Hour, MemoryBudget: bytes})
		if err != nil {
			continue
		}
		replays(t, l, plan)
		if least := solved(t, l).Time; plan.Proved() || plan.LowerBound > least || plan.Time < least {
			t.Errorf("the first plan to fit takes %d, at least %d, where %d is best", plan.Time, plan.LowerBound, least)
		}
		return
	}
}

// By one augmenting search for each adventurer, this takes over 30,000 looks at the context.
func TestAThinCrowdThatQueuesAtAnExitIsQuick(t *testing.T) {
	l := crowd(t, 160, 160, generate.CrowdNoWalls, generate.CrowdOptions{Agents: 500, Seed: 1})
	l = withOpenExits(leveltest.Crowd(t, l.With(at(80, 1), level.Exit), l.Marks(level.Adventurer), nil))
	looks := 0
	plan, err := escape.Solve(watched{t.Context(), func() error { looks++; return nil }}, l, escape.Options{})
	if err != nil || looks > 20_000 {
		t.Fatalf("%d looks at the context, and %v", looks, err)
	}
	replays(t, l, plan)
}
