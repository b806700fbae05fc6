package keys_test

import (
	"context"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"mazewright/generate"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

func checkWalkthrough(t rapid.TB, s *keys.Starts, from level.Cell) {
	t.Helper()
	l := s.Level()
	want := play(l, from, level.AllLetters).steps
	w, err := s.Walkthrough(context.Background(), from, ample)
	if want < 0 {
		if outcome.KindOf(err) != outcome.Impossible {
			t.Fatalf("%q from %v: got %v, want no route", l.Text(), from, err)
		}
		return
	}
	if err != nil || len(w.Route) != want || !w.Shortest || w.AtLeast != want {
		t.Fatalf("%q from %v: got %+v, %v; want %d steps", l.Text(), from, w, err, want)
	}
	if err := keys.Check(l, from, w.Route); err != nil {
		t.Fatalf("%q from %v: %v", l.Text(), from, err)
	}

	for _, step := range w.Steps {
		if w.Cells()[step.Move] != step.Cell || l.At(step.Cell) != step.Tile {
			t.Fatalf("%q from %v: %+v is not on the route", l.Text(), from, step)
		}
	}
}

func TestWalkthroughMatchesPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		s := classify(t, puzzles(7).Draw(t, "level"))
		for _, c := range samples(s) {
			checkWalkthrough(t, s, c)
		}
	})
}

// The bounds matter only when several keys are required, which random levels seldom manage.
func TestWalkthroughWithManyRequiredKeys(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		seed := rapid.Uint64().Draw(t, "seed")
		random := rand.New(rand.NewPCG(seed, 0))
		o := generate.MazeOptions{Doors: 3 + random.IntN(5), Style: generate.MazeStyle(random.IntN(3)), Loops: random.IntN(101), Seed: seed}
		d := must(generate.Maze(t.Context(), 13, 19, o))(t).Edit()
		scatter(d, random, level.Floor, random.IntN(3), "cba")
		scatter(d, random, level.Wall, random.IntN(5), ".B.C")
		scatter(d, random, level.Floor, random.IntN(5)/4, "*")
		start, _ := d.Level().Start()
		checkWalkthrough(t, classify(t, d.Level()), start)

		open, from := openField(9, 7, random)
		checkWalkthrough(t, classify(t, open), from)
	})
}

func TestWalkthroughOutOfTimeIsStillARoute(t *testing.T) {
	l, from := openField(40, 26, rand.New(rand.NewPCG(1, 0)))
	w := must(classify(t, l).Walkthrough(t.Context(), from, 0))(t)
	if err := keys.Check(l, from, w.Route); err != nil || w.Shortest || w.AtLeast >= len(w.Route) {
		t.Errorf("%v in %+v", err, w)
	}
}

func TestWalkthroughText(t *testing.T) {
	s, start := parse(t, "az@.A", "####*")
	const want = `From row 1, column 3: 7 steps, proved shortest.
1. Take a at row 1, column 1 (step 2): LL
2. Open A at row 1, column 5 (step 6): RRRR
3. Reach the exit at row 2, column 5 (step 7): D
`
	if got := must(s.Walkthrough(t.Context(), start, ample))(t).Text(); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func TestCheckNamesTheFault(t *testing.T) {
	l := leveltest.Parse(t, "a.A*.", "#....")
	for route, want := range map[string]string{
		"R":     "move 1 enters door A at row 1, column 3 without its key",
		"U":     "move 1 leaves the grid",
		"LD":    "move 2 walks into the wall at row 2, column 1",
		"Lé":    "move 2 is 'é'; use U, D, L or R, or T on stairs",
		"LRR":   "the route ends on row 1, column 3, which is not an exit",
		"LRRRR": "move 5 comes after play has ended on the exit at row 1, column 4",
	} {
		if err := keys.Check(l, level.Cell{Col: 1}, route); err == nil || err.Error() != want {
			t.Errorf("%s: got %v, want %s", route, err, want)
		}
	}
	if keys.Check(l, level.Cell{Col: 2}, "R") == nil {
		t.Error("a route may start inside a door")
	}
}
