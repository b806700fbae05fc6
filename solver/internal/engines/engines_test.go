package engines_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/engines"
)

// eachEngine runs a property for every engine on the levels that it accepts, many for each of rapid's checks.
func eachEngine(t *testing.T, property func(t *rapid.T, l *level.Level, e engine.Engine, start level.Cell)) {
	for _, row := range engines.Table {
		t.Run(row.Name, func(t *testing.T) {
			accepted := 0
			leveltest.Property(t, func(t *rapid.T) {
				for range 10 {
					l := rapid.OneOf(leveltest.BuiltInRules, leveltest.ItemRules, leveltest.ItemRules, leveltest.AnyRules, leveltest.Dungeon(4, 5)).Draw(t, "level")
					if start, ok := l.Start(); ok && row.Accepts(l) && leveltest.IsSmall(l) {
						accepted++
						t.Logf("%s", leveltest.Describe(l))
						property(t, l, row.New(budget.Endless(), engine.NewParts(l)), start)
					}
				}
			})
			if accepted < 100 && !t.Failed() {
				t.Errorf("only %d levels were accepted", accepted)
			}
		})
	}
}

func TestVerdictsMatchPlainSearch(t *testing.T) { eachEngine(t, checkVerdicts) }

func checkVerdicts(t *rapid.T, l *level.Level, e engine.Engine, _ level.Cell) {
	verdicts := e.Classifier(budget.Endless())(engine.All)
	candidates := map[int32]int{}
	for c := range l.Bounds().Cells() {
		if !l.Kind(l.At(c)).Candidate || slices.Contains(l.Marks(level.Crate), c) {
			continue
		}
		if candidates[e.Area(c)]++; candidates[e.Area(c)] > 2 {
			continue
		}
		if want := engine.VerdictOf(leveltest.WinsWithoutBarriers(l, c), leveltest.Wins(l, c)); verdicts[e.Area(c)] != want {
			t.Fatalf("from %v: %v, want %v", c, verdicts[e.Area(c)], want)
		}
	}
	for area := range verdicts {
		if e.Candidates(area) != candidates[int32(area)] {
			t.Fatalf("area %d has %d candidates, want %d", area, e.Candidates(area), candidates[int32(area)])
		}
	}
}

func TestReachMatchesPlainSearch(t *testing.T) { eachEngine(t, checkReach) }

func checkReach(t *rapid.T, l *level.Level, e engine.Engine, start level.Cell) {
	x := leveltest.Explore(l, start)
	reached := leveltest.Entered(l, x)
	explorer := e.Explorer(budget.Endless())
	if got := explorer.Explore(e.Area(start), engine.All, false); got.Wins != (x.Win != leveltest.Never) {
		t.Fatalf("%+v", got)
	}
	for c := range l.Bounds().Cells() {
		if want := reached[c] && !l.RuleAt(c).Wins; explorer.Entered()(c) != want {
			t.Fatalf("%v: want %v", c, want)
		}
	}
	canWin := e.CanWin(budget.Endless(), nil)
	for i := 0; i < len(x.States); i += 1 + len(x.States)/10 {
		if canWin(x.States[i]) != x.CanWin[x.States[i]] {
			t.Fatalf("from %v: want %v", x.States[i], x.CanWin[x.States[i]])
		}
	}
}

func TestRouteIsShortest(t *testing.T) { eachEngine(t, checkRoute) }

func checkRoute(t *rapid.T, l *level.Level, e engine.Engine, start level.Cell) {
	want, game := leveltest.Explore(l, start).Win, play.New(l)
	first := e.Route(budget.Endless(), start, engine.All, engine.Route{}, engine.Any)
	if want == leveltest.Never && first.Impossible && !first.Found {
		return
	}
	best := e.Route(budget.Endless(), start, engine.All, first, engine.Thorough)
	for _, route := range []engine.Route{first, best} {
		if end, err := game.Replay(start, route.Moves); err != nil || !game.Won(end) || route.AtLeast > want || !best.Shortest() {
			t.Fatalf("%+v and then %+v, %v; want %d moves", first, best, err, want)
		}
	}
}

func TestTourIsShortest(t *testing.T) { eachEngine(t, checkTour) }

func checkTour(t *rapid.T, l *level.Level, e engine.Engine, start level.Cell) {
	game, keys := play.New(l), engine.NewParts(l).Lasting()
	done := func(s play.State) bool {
		taken, total := game.Treasures(s)
		return taken == total && !slices.ContainsFunc(keys, func(t level.Tile) bool { return game.Held(s, l.Rule(t).Effects[0].Item) == 0 })
	}
	x := leveltest.Explore(l, start)
	tour, nearest := e.Tour(budget.Endless(), start), slices.IndexFunc(x.States, done)
	if nearest < 0 && tour.Impossible && !tour.Found {
		return
	}
	end, err := game.Replay(start, tour.Moves)
	if err != nil || !done(end) || len(tour.Moves) != x.Moves[x.States[nearest]] || !tour.Shortest() {
		t.Fatalf("%+v, %v", tour, err)
	}
}

func TestSoftlocksMatchPlainSearch(t *testing.T) { eachEngine(t, checkSoftlocks) }

func checkSoftlocks(t *rapid.T, l *level.Level, e engine.Engine, start level.Cell) {
	x, game := leveltest.Explore(l, start), play.New(l)
	if x.Win == leveltest.Never {
		return
	}
	some := e.Softlock(budget.Endless(), start, engine.Any)
	shortest := e.ShortestSoftlock(budget.Endless(), start, some)
	if len(shortest) != max(0, x.Stuck) {
		t.Fatalf("found %q and %q, want %d moves", some, shortest, x.Stuck)
	}
	for _, moves := range []string{some, shortest} {
		var alive []bool
		_, err := game.Follow(start, moves, func(s play.State) { alive = append(alive, x.CanWin[s]) })
		if err != nil || moves != "" && slices.Index(alive, false) != len(moves) {
			t.Fatalf("%q can win %v, %v", moves, alive, err)
		}
	}
}

func TestIntricateLevelsMatchPlainSearch(t *testing.T) {
	levels := leveltest.Intricate(rapid.OneOf(leveltest.ItemRules, leveltest.AnyRules, leveltest.AnyRules), 100)
	leveltest.Property(t, func(t *rapid.T) {
		l := levels.Draw(t, "level")
		start, _ := l.Start()
		t.Log(leveltest.Describe(l))
		for _, row := range engines.Table {
			if row.Accepts(l) {
				for _, check := range []func(*rapid.T, *level.Level, engine.Engine, level.Cell){checkVerdicts, checkReach, checkRoute, checkTour, checkSoftlocks} {
					check(t, l, row.New(budget.Endless(), engine.NewParts(l)), start)
				}
			}
		}
	})
}
