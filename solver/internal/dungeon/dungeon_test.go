package dungeon_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver/internal/dungeon"
)

// mixes are tiles to scatter. Grids of all tiles are seldom solvable, so each of these leans on a few rules.
var mixes = []string{
	"!&", "!!!&&", "!&!&<>^_", "!!&?<_", "aAbB<>^_", "aA?>_", "/=:", "//=:<_a!A&", "??*aA!&>", "!!&aAbB?/=:<>^_*",
}

// corridors draws small mazes with loops, stairs and one mix of tiles.
var corridors = rapid.Custom(func(t *rapid.T) *level.Level {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	l, _ := level.New(1+random.IntN(5), 5+random.IntN(5))
	d, mix := l.Edit(), mixes[random.IntN(len(mixes))]
	var floor []level.Cell
	walls := 15 + random.IntN(30)
	for c := range l.Bounds().Cells() {
		if odd := c.Row%2 + c.Col%2; odd == 2 || odd == 1 && c.Row > 0 && random.IntN(100) < walls {
			d.Set(c, level.Wall)
		} else {
			floor = append(floor, c)
		}
	}
	random.Shuffle(len(floor), func(i, j int) { floor[i], floor[j] = floor[j], floor[i] })
	d.Set(floor[0], level.Start)
	d.Set(floor[1], level.Exit)
	for _, c := range floor[2:][:min(len(floor)-2, 2+random.IntN(12))] {
		d.Set(c, level.Tile(mix[random.IntN(len(mix))]))
	}
	return leveltest.Stairs(t, d.Level(), floor[len(floor)-2*random.IntN(3):]...)
})

// eachLevel runs a property on many levels for each of rapid's checks, since each is tiny.
func eachLevel(t *testing.T, property func(t *rapid.T, l *level.Level, g *dungeon.Graph, start level.Cell)) {
	leveltest.Property(t, func(t *rapid.T) {
		for range 10 {
			l := rapid.OneOf(corridors, corridors, corridors, leveltest.Dungeon(4, 5)).Draw(t, "level")
			start, _ := l.Start()
			t.Logf("%q, stairs %v", l.Text(), l.Marks(level.Stairs))
			property(t, l, dungeon.New(budget.Endless(), l), start)
		}
	})
}

func TestWinnersMatchPlainSearch(t *testing.T) {
	eachLevel(t, func(t *rapid.T, l *level.Level, g *dungeon.Graph, _ level.Cell) {
		winners := g.Winners(budget.Endless(), dungeon.Usual)
		checked := map[int32]bool{}
		for c := range l.Find(level.Floor) {
			if checked[g.Vertex(c)] {
				continue
			}
			checked[g.Vertex(c)] = true
			if want := leveltest.Explore(l, c).Win != leveltest.Never; winners[g.Vertex(c)] != want {
				t.Fatalf("from %v: want %v", c, want)
			}
		}
	})
}

func TestReachMatchesPlainSearch(t *testing.T) {
	eachLevel(t, func(t *rapid.T, l *level.Level, g *dungeon.Graph, start level.Cell) {
		reached := map[level.Cell]bool{}
		for _, s := range leveltest.Explore(l, start).States {
			reached[s.Cell] = l.At(s.Cell) != level.Exit
		}
		reach := g.Reach(budget.Endless(), g.Vertex(start), dungeon.Usual)
		for c := range l.Bounds().Cells() {
			if reach.Has(c) != reached[c] {
				t.Fatalf("%v: want %v", c, reached[c])
			}
		}
	})
}

func TestRouteIsShortest(t *testing.T) {
	eachLevel(t, func(t *rapid.T, l *level.Level, g *dungeon.Graph, start level.Cell) {
		want, route := leveltest.Explore(l, start).Win, g.Route(budget.Endless(), start, dungeon.Usual.Allowed, dungeon.Thorough)
		if want == leveltest.Never && route.Impossible() && !route.Found {
			return
		}
		game := play.New(l)
		end, err := game.Replay(start, route.Moves)
		if err != nil || !game.Won(end) || len(route.Moves) != want || route.AtLeast != want {
			t.Fatalf("%+v, %v; want %d moves", route, err, want)
		}
	})
}

func TestTourIsShortest(t *testing.T) {
	eachLevel(t, func(t *rapid.T, l *level.Level, g *dungeon.Graph, start level.Cell) {
		game := play.New(l)
		done := func(s play.State) bool {
			taken, total := game.Treasures(s)
			return taken == total && !slices.ContainsFunc(l.Drawn(), func(t level.Tile) bool {
				return play.IsLastingKey(l, t, l.Drawn()) && game.Held(s, l.Rule(t).Effects[0].Item) == 0
			})
		}
		first, _ := game.Begin(start)
		moves, states := map[play.State]int{first: 0}, leveltest.Explore(l, start).States
		for _, s := range states {
			for _, move := range level.Moves() {
				next, _ := game.Step(s, move)
				if _, seen := moves[next]; !seen {
					moves[next] = moves[s] + 1
				}
			}
		}
		tour, nearest := g.Tour(budget.Endless(), start), slices.IndexFunc(states, done)
		if nearest < 0 && tour.Impossible() && !tour.Found {
			return
		}
		end, err := game.Replay(start, tour.Moves)
		if err != nil || !done(end) || len(tour.Moves) != moves[states[nearest]] || tour.AtLeast != len(tour.Moves) {
			t.Fatalf("%+v, %v", tour, err)
		}
	})
}

func TestSoftlocksMatchPlainSearch(t *testing.T) {
	eachLevel(t, func(t *rapid.T, l *level.Level, g *dungeon.Graph, start level.Cell) {
		x, game := leveltest.Explore(l, start), play.New(l)
		if x.Win == leveltest.Never {
			return
		}
		some := g.Softlock(budget.Endless(), start, dungeon.Any)
		shortest := g.ShortestSoftlock(budget.Endless(), start, some)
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
	})
}
