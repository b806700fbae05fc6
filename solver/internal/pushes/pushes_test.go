package pushes_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/plain"
	"mazewright/solver/internal/pushes"
	"mazewright/solver/keys"
)

// scatter draws a few small rooms side by side, with some symbols on their floors and in their doorways.
func scatter(rooms int, doorways string, mixes ...string) *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		rows, width := 3+random.IntN(3)/rooms, 3+random.IntN(4)/rooms
		cols := rooms*(width+1) - 1
		cells := []byte(strings.Repeat(".", rows*cols))
		for col := width; col < cols; col += width + 1 {
			for row := range rows {
				cells[row*cols+col] = '#'
			}
			for range 2 {
				cells[random.IntN(rows)*cols+col] = doorways[random.IntN(len(doorways))]
			}
		}
		free := slices.DeleteFunc(random.Perm(len(cells)), func(i int) bool { return cells[i] != '.' })
		for i, symbol := range []byte("@" + mixes[random.IntN(len(mixes))] + strings.Repeat("#", random.IntN(4))) {
			cells[free[i%len(free)]] = symbol
		}
		var text []string
		for row := range slices.Chunk(cells, cols) {
			text = append(text, string(row))
		}
		return parse(t, text...)
	})
}

var kinds = map[string]*rapid.Generator[*level.Level]{
	"sokoban":   scatter(1, "", "$%", "$$%%", "$X%", "$XX%", "$$X%%", "$$%"),
	"obstacles": scatter(1, "", "*$$$$$$", "*$$$$00", "*$$$~~~~", "*$$$aA>"),
	"rooms":     scatter(2, ".7&0#", "*$$1!", "*$$%1", "$$%%!", "*$1~~?"),
	"gates":     scatter(2, "7778#", "*$$11", "*$$11~~~", "*$11~~~?", "*$$11>v0"),
	"resets":    scatter(3, "R#RR7", "*$$$1!&", "*$$$$1?", "$$%1?", "*$$0~~?", "*$$$/=:", "*$X1aA"),
}

// TestAnswersMatchPlainSearch has more crates than the test that all engines share.
func TestAnswersMatchPlainSearch(t *testing.T) {
	for name, kind := range kinds {
		t.Run(name, func(t *testing.T) {
			solvable := 0
			leveltest.Property(t, func(t *rapid.T) {
				for range 8 {
					if l := kind.Draw(t, "level"); pushes.Accepts(l) && l.HasGoal() && leveltest.IsSmall(l) && compare(t, l) {
						solvable++
					}
				}
			})
			if solvable < 15 && !t.Failed() {
				t.Errorf("only %d levels were solvable", solvable)
			}
		})
	}
}

func TestIntricateLevelsMatchPlainSearch(t *testing.T) {
	levels := leveltest.Intricate(rapid.OneOf(kinds["rooms"], kinds["gates"], kinds["resets"], kinds["obstacles"]), 40)
	leveltest.Property(t, func(t *rapid.T) {
		if l := levels.Draw(t, "level"); pushes.Accepts(l) && l.HasGoal() {
			compare(t, l)
		}
	})
}

func compare(t *rapid.T, l *level.Level) (isSolvable bool) {
	start, ok := l.Start()
	if !ok {
		return false
	}
	t.Log(leveltest.Describe(l))
	m, parts := budget.Endless(), engine.NewParts(l)
	e, slow, x, game := pushes.New(m, parts), plain.New(m, parts), leveltest.Explore(l, start), parts.Game()
	for _, free := range []bool{false, true} {
		got, want := e.Explorer(m).Explore(e.Area(start), engine.All, free), slow.Explorer(m).Explore(slow.Area(start), engine.All, free)
		if want.AllCopies = got.AllCopies; got != want && !free && x.Win != 0 {
			t.Fatalf("explored %+v, want %+v", got, want)
		} else if got.Wins != want.Wins {
			t.Fatalf("with every need waived: %+v, want %+v", got, want)
		}
	}
	for barrier := range parts.Barriers.All() {
		allowed := engine.All.Without(barrier)
		got, want := e.Route(m, start, allowed, engine.Route{}, engine.Thorough), slow.Route(m, start, allowed, engine.Route{}, engine.Thorough)
		if got.Found != want.Found || got.AtLeast != want.AtLeast {
			t.Fatalf("without barrier %d: %+v, want %+v", barrier, got, want)
		}
	}
	route := e.Route(m, start, engine.All, engine.Route{}, engine.Thorough)
	if x.Win == leveltest.Never {
		if !route.Impossible {
			t.Fatalf("%+v", route)
		}
		return false
	}
	if end, err := game.Replay(start, route.Moves); err != nil || !game.Won(end) || len(route.Moves) != x.Win || !route.Shortest() {
		t.Fatalf("%+v, %v; want %d moves", route, err, x.Win)
	}
	canWin := e.CanWin(m, nil)
	for i := 0; i < len(x.States); i += 1 + len(x.States)/20 {
		if canWin(x.States[i]) != x.CanWin[x.States[i]] {
			t.Fatalf("from %v with %v: want %v", x.States[i].Cell, game.Crates(x.States[i]), x.CanWin[x.States[i]])
		}
	}
	some := e.Softlock(m, start, engine.Any)
	shortest := e.ShortestSoftlock(m, start, some)
	if len(shortest) != max(0, x.Stuck) || (some == "") != (shortest == "") {
		t.Fatalf("found %q and %q, want %d moves", some, shortest, x.Stuck)
	}
	for _, moves := range []string{some, shortest} {
		var alive []bool
		_, err := game.Follow(start, moves, func(s play.State) { alive = append(alive, x.CanWin[s]) })
		if err != nil || moves != "" && slices.Index(alive, false) != len(moves) {
			t.Fatalf("%q can win %v, %v", moves, alive, err)
		}
	}
	return true
}

// The bound rests on the relaxation, as do the proofs that a state is lost, so this holds that to every state of play.
func TestTheBoundIsNeverTooHigh(t *testing.T) {
	for name, kind := range kinds {
		t.Run(name, func(t *testing.T) { checkBound(t, kind) })
	}
	t.Run("any rules", func(t *testing.T) { checkBound(t, leveltest.AnyRules) })
}

func checkBound(t *testing.T, kind *rapid.Generator[*level.Level]) {
	checked := 0
	leveltest.Property(t, func(t *rapid.T) {
		for range 4 {
			l := kind.Draw(t, "level")
			start, ok := l.Start()
			if !ok || !pushes.Accepts(l) || !leveltest.IsSmall(l) {
				continue
			}
			m, parts, x := budget.Endless(), engine.NewParts(l), leveltest.Explore(l, start)
			if x.Win == leveltest.Never {
				continue
			}
			bound := pushes.New(m, parts).MovesLeft(m, x.States[0])
			for s, fewest := range x.ToWin {
				if checked++; bound(s) > fewest {
					t.Fatalf("%s from %v with %v: a bound of %d, but %d moves win", leveltest.Describe(l), s.Cell, parts.Game().Crates(s), bound(s), fewest)
				}
			}
		}
	})
	if checked < 100 {
		t.Errorf("only %d states were checked", checked)
	}
}

func TestACrateGoesThroughTheGateThatAnotherHoldsOpen(t *testing.T) {
	l := parse(t, "@$1#####", ".$..7.0*")
	m := budget.Endless()
	if route := pushes.New(m, engine.NewParts(l)).Route(m, level.Cell{}, engine.All, engine.Route{}, engine.Thorough); len(route.Moves) != 10 {
		t.Errorf("%+v", route)
	}
}

// TestAStoppedSearchClaimsNothingFalse ends the memory at many points of each search.
func TestAStoppedSearchClaimsNothingFalse(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := rapid.OneOf(kinds["sokoban"], kinds["rooms"], kinds["resets"], kinds["obstacles"]).Draw(t, "level")
		start, ok := l.Start()
		if !ok || !pushes.Accepts(l) || !l.HasGoal() || !leveltest.IsSmall(l) {
			return
		}
		want, parts := leveltest.Explore(l, start).Win, engine.NewParts(l)
		for bytes := int64(0); bytes < 1<<17; bytes += 50 + bytes/4 {
			meter := func() *budget.Meter { return budget.New(context.Background(), bytes) }
			pushes.New(meter(), parts)
			e := pushes.New(budget.Endless(), parts)
			e.Explorer(meter()).Explore(e.Area(start), engine.All, false)
			for range 2 { // the second time from a known route
				route := e.Route(meter(), start, engine.All, engine.Route{}, engine.Thorough)
				if end, err := parts.Game().Replay(start, route.Moves); err != nil || route.Found && !parts.Game().Won(end) ||
					route.Impossible && want != leveltest.Never || route.AtLeast > max(want, 0) {
					t.Fatalf("%s with %d bytes: %+v, want %d moves", leveltest.Describe(l), bytes, route, want)
				}
				e.Route(budget.Endless(), start, engine.All, engine.Route{}, engine.Any)
			}
			if want != leveltest.Never {
				moves := e.ShortestSoftlock(meter(), start, e.Softlock(meter(), start, engine.Any))
				if end, err := parts.Game().Replay(start, moves); moves != "" && (err != nil || e.CanWin(budget.Endless(), nil)(end)) {
					t.Fatalf("%s with %d bytes: %q is no softlock", leveltest.Describe(l), bytes, moves)
				}
			}
		}
	})
}

func TestBlockRoomsAddUpTheirStates(t *testing.T) {
	for _, c := range []struct {
		name                     string
		resets, isProved, isSafe bool
		moves                    int
	}{{"keys", true, true, true, 197}, {"keys", false, false, false, 197}, {"gates", true, true, false, 149}, {"gates", false, true, false, 149}} {
		l := dungeon(t, c.name, c.resets, 0)
		start, _ := l.Start()
		first, second := budget.Endless().Limit(30_000_000), budget.Endless().Limit(20_000_000)
		e := pushes.New(first, engine.NewParts(l))
		route, softlock := e.Route(first, start, engine.All, engine.Route{}, engine.Thorough), e.Softlock(second, start, engine.Any)
		if err := keys.Check(l, start, route.Moves); err != nil || len(route.Moves) > c.moves || c.isProved && !route.Shortest() {
			t.Errorf("%+v: %+v, %v", c, route, err)
		}
		if second.Err() != nil || (softlock == "") != c.isSafe {
			t.Errorf("%+v: softlock %q, %v", c, softlock, second.Err())
		}
	}
}

func TestCratesThatNeedNoPushCostNoSearch(t *testing.T) {
	rows := slices.Repeat([]string{strings.Repeat(".", 150), strings.Repeat(".$.", 50), strings.Repeat(".", 150)}, 50)
	rows[0], rows[149] = "@"+rows[0][1:], rows[149][1:]+"*"
	m := budget.New(t.Context(), 16<<20)
	if route := pushes.New(m, engine.NewParts(parse(t, rows...))).Route(m, level.Cell{}, engine.All, engine.Route{}, engine.Thorough); !route.Shortest() || len(route.Moves) != 298 {
		t.Errorf("%+v, %v", route, m.Err())
	}
}

func TestMicrobanHasItsPublishedLengths(t *testing.T) {
	for _, k := range microban(t)[:90] {
		start, _ := k.level.Start()
		m := budget.Endless()
		route := pushes.New(m, engine.NewParts(k.level)).Route(m, start, engine.All, engine.Route{}, engine.Thorough)
		if err := keys.Check(k.level, start, route.Moves); err != nil || !route.Shortest() || len(route.Moves) != k.moves {
			t.Errorf("level %s: %+v, %v; want %d moves", k.name, route, err, k.moves)
		}
	}
}
