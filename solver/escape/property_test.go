package escape_test

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
)

// solved returns a plan that the independent checker has replayed.
func solved(t rapid.TB, l *level.Level) *escape.Plan {
	t.Helper()
	plan, err := escape.Solve(context.Background(), l, escape.Options{})
	if err != nil {
		t.Fatal(err)
	}
	replays(t, l, plan)
	return plan
}

func crowd(t rapid.TB, rows, cols int, walls generate.CrowdWalls, options generate.CrowdOptions) *level.Level {
	t.Helper()
	l, err := generate.Crowd(rows, cols, walls, options)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// drawCrowd draws a level that can be escaped, and is crowded enough that many take longer than their blind bound.
func drawCrowd(t *rapid.T) *level.Level {
	rows, cols := rapid.IntRange(3, 9).Draw(t, "rows"), rapid.IntRange(5, 12).Draw(t, "cols")
	walls := []generate.CrowdWalls{generate.CrowdRooms, generate.CrowdPillars, generate.CrowdRooms, generate.CrowdNoWalls}
	return crowd(t, rows, cols, rapid.SampledFrom(walls).Draw(t, "walls"), generate.CrowdOptions{
		Agents:     rows * cols / rapid.IntRange(2, 6).Draw(t, "cells each"),
		SpareRopes: rapid.SampledFrom([]int{0, 0, 1, 4}).Draw(t, "spare ropes"),
		Layout:     rapid.SampledFrom(generate.CrowdLayouts()).Draw(t, "layout"),
		Seed:       rapid.Uint64().Draw(t, "seed"),
	})
}

func TestTimeMatchesExhaustiveSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.Grid(4, 4, "......##AB").Draw(t, "level")
		l = l.WithInfo(level.Info{OpenDoors: level.Letters(0).With(0)})
		open := slices.DeleteFunc(slices.Collect(l.Bounds().Cells()), func(c level.Cell) bool {
			return l.At(c) == level.Wall || l.At(c) == level.Door(1)
		})
		if len(open) == 0 {
			t.Skip("no floor")
		}
		for range 5 {
			n := min(len(open), 5-rapid.IntRange(1, 4).Draw(t, "fewer"))
			ropes := min(len(open), n+rapid.IntRange(0, 1).Draw(t, "spare"))
			l = leveltest.Crowd(t, l, rapid.Permutation(open).Draw(t, "adventurers")[:n], rapid.Permutation(open).Draw(t, "ropes")[len(open)-ropes:])
			want := exhaustiveTime(l)
			if want < 0 {
				if _, err := escape.Solve(t.Context(), l, escape.Options{}); outcome.KindOf(err) != outcome.Impossible {
					t.Fatalf("got %v, want an impossible escape", err)
				}
			} else if got := solved(t, l).Time; got != want {
				t.Fatalf("time %d, want %d", got, want)
			}
		}
	})
}

// The plan shows that its time is enough; an explicit network shows that a second less is not.
func TestTimeAndLimitMatchExplicitNetwork(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := drawCrowd(t)
		plan := solved(t, l)
		checkBlindBound(t, l, plan)
		if plan.Time == plan.BlindBound {
			return
		}
		out := mostOut(l, plan.Time-1, everyCell)
		if out == len(plan.Routes) {
			t.Fatalf("time %d is not the least", plan.Time)
		}
		inCut := func(c level.Cell) bool { return slices.Contains(plan.Limit.Cells, c) }
		if got := mostOut(l, plan.Time-1, inCut); plan.Limit.Kind != escape.Bottleneck || got != out {
			t.Fatalf("%+v alone lets %d out, but the whole level %d", plan.Limit, got, out)
		}
	})
}

// These crowds are too large for everyone to list every rope.
func TestBlindBoundOfLargeCrowds(t *testing.T) {
	for _, layout := range generate.CrowdLayouts() {
		t.Run(layout.String(), func(t *testing.T) {
			l := crowd(t, 30, 24, generate.CrowdNoWalls, generate.CrowdOptions{Agents: 280, Layout: layout, Seed: 1})
			checkBlindBound(t, l, solved(t, l))
		})
	}
}

func checkBlindBound(t rapid.TB, l *level.Level, plan *escape.Plan) {
	t.Helper()
	if n := len(plan.Routes); mostPaired(l, plan.BlindBound) != n || mostPaired(l, plan.BlindBound-1) == n {
		t.Fatalf("the blind bound is not %d", plan.BlindBound)
	}
	if plan.Time > plan.BlindBound {
		return
	}
	// The cells of the limit must be short of partners within a second less.
	partners := l.Marks(level.Rope)
	if plan.Limit.Kind == escape.FarRope {
		partners = l.Marks(level.Adventurer)
	}
	near := map[level.Cell]bool{}
	for _, c := range plan.Limit.Cells {
		distances := distancesFrom(l, c)
		for _, partner := range partners {
			if distances[partner] < plan.Time {
				near[partner] = true
			}
		}
	}
	if (plan.Limit.Kind == escape.Instant) != (plan.Time == 0) || plan.Time > 0 && len(near) != len(plan.Limit.Cells)-1 {
		t.Fatalf("%+v has %d partners within %d steps", plan.Limit, len(near), plan.Time-1)
	}
}

func TestNobodyCanDoBetterAlone(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := drawCrowd(t)
		plan := solved(t, l)
		for a, r := range plan.Routes {
			if leaves, moves := bestAlone(l, plan, a); leaves != r.Leaves() || moves != len(visited(r))-1 {
				t.Fatalf("adventurer %d could leave at %d after %d moves, but has %s", a+1, leaves, moves, plan.Walks()[a].Moves)
			}
		}
	})
}

// visited lists the cells that a route passes, without its waits.
func visited(r escape.Route) []level.Cell {
	var cells []level.Cell
	for second := range r.Leaves() + 1 {
		cells = append(cells, r.At(second))
	}
	return slices.Compact(cells)
}

// bestAlone returns how soon one adventurer can leave if the others keep their routes, and with how few moves.
func bestAlone(l *level.Level, plan *escape.Plan, a int) (leaves, moves int) {
	others := slices.Delete(slices.Clone(plan.Routes), a, a+1)
	ropes := slices.DeleteFunc(slices.Clone(l.Marks(level.Rope)), func(c level.Cell) bool {
		return slices.ContainsFunc(others, func(r escape.Route) bool { return r.Rope() == c })
	})
	fewest := map[level.Cell]int{plan.Routes[a].Start(): 0}
	for second := 0; len(fewest) > 0; second++ {
		moves = unlimited
		next := map[level.Cell]int{}
		for from, m := range fewest {
			if slices.Contains(ropes, from) || isOpenExit(l, from) {
				moves = min(moves, m)
			}
			for i, to := range choices(l, from) {
				if old, ok := next[to]; !ok || m+min(i, 1) < old {
					next[to] = m + min(i, 1)
				}
			}
		}
		if moves != unlimited {
			return second, moves
		}
		for _, r := range others {
			if r.Leaves() > second {
				delete(next, r.At(second+1))
			}
		}
		fewest = next
	}
	return -1, -1
}

// checkNobodyTurnsBack fails the test if a route comes back to a cell that it has left.
func checkNobodyTurnsBack(t rapid.TB, plan *escape.Plan) {
	t.Helper()
	for a, r := range plan.Routes {
		seen := map[level.Cell]bool{}
		for _, c := range visited(r) {
			if seen[c] {
				t.Fatalf("adventurer %d comes back to %v: %s", a+1, c, plan.Walks()[a].Moves)
			}
			seen[c] = true
		}
	}
}

func TestNobodyStepsAsideAndBack(t *testing.T) {
	for seed := range uint64(60) {
		options := generate.CrowdOptions{Agents: 50, Layout: generate.CrowdLayouts()[seed%3], Seed: seed}
		checkNobodyTurnsBack(t, solved(t, crowd(t, 12, 16, generate.CrowdRooms, options)))
	}
}

// A crowd of thousands is paired in bulk, which the method for queues does not do.
func TestMethodsAgreeOnThousands(t *testing.T) {
	l := crowd(t, 90, 90, generate.CrowdRooms, generate.CrowdOptions{Agents: 2100, Seed: 1})
	sparse := solved(t, l)
	queueing, err := escape.SolveAsQueueing(t.Context(), l, escape.Options{})
	if err != nil {
		t.Fatal(err)
	}
	replays(t, l, queueing)
	if sparse.Time != queueing.Time || sparse.BlindBound != queueing.BlindBound {
		t.Errorf("times %d and %d, blind bounds %d and %d", sparse.Time, queueing.Time, sparse.BlindBound, queueing.BlindBound)
	}
}
