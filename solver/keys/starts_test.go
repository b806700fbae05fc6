package keys_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

func TestKnownMazes(t *testing.T) {
	var cases []struct {
		Rows, Map []string
		Valid     int
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/mazes.json"))(t), &cases); err != nil || len(cases) == 0 {
		t.Fatalf("%d cases, %v", len(cases), err)
	}
	for _, c := range cases {
		if s, _ := parse(t, c.Rows...); s.Valid != c.Valid || !slices.Equal(s.Map(), c.Map) {
			t.Errorf("%q: %d valid, map %q; want %d, %q", c.Rows, s.Valid, s.Map(), c.Valid, c.Map)
		}
	}
}

func TestVerdictsMatchPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := puzzles(5).Draw(t, "level")
		s := classify(t, l)
		counts := map[keys.Verdict]int{}
		for c := range l.Bounds().Cells() {
			want := plainVerdict(l, c)
			counts[want]++
			if s.At(c) != want {
				t.Fatalf("%q: %v is %v, want %v", l.Text(), c, s.At(c), want)
			}
		}
		if want := (keys.Counts{Valid: counts[keys.Valid], Boring: counts[keys.Boring], Unsolvable: counts[keys.Unsolvable]}); s.Counts != want {
			t.Fatalf("%q: counts %v, want %v", l.Text(), s.Counts, want)
		}
	})
}

// Only a level with many regions has a first batch of searches that runs ahead of the rest.
func TestVerdictsOfManyRegionsMatchReach(t *testing.T) {
	for side := 41; side < 61; side += 2 {
		s := classify(t, crowdedMaze(side, 120))
		exit := slices.Collect(s.Level().Find(level.Exit))[0]
		for c := range s.Level().Bounds().Cells() {
			if s.At(c) == keys.NoVerdict {
				continue
			}
			reach, ways := must(s.Reach(t.Context(), c))(t), level.Directions()
			if solvable := slices.ContainsFunc(ways[:], func(d level.Direction) bool { return reach.Has(exit.Step(d)) }); solvable != (s.At(c) != keys.Unsolvable) {
				t.Fatalf("side %d: %v is %v", side, c, s.At(c))
			}
		}
	}
}

func TestHeatMatchesPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := puzzles(5).Draw(t, "level")
		s := classify(t, l)
		heat := must(s.Heat(t.Context()))(t)
		doors, _ := l.Letters()
		for _, c := range samples(s) {
			want := -1
			for _, allowed := range subsets(doors) {
				if (want < 0 || allowed.Len() < want) && play(l, c, allowed).steps >= 0 {
					want = allowed.Len()
				}
			}
			if heat.At(c) != max(want, 0) || heat.At(c) > heat.Max {
				t.Fatalf("%q: %v needs %d doors of at most %d, want %d", l.Text(), c, heat.At(c), heat.Max, want)
			}
		}
		if !heat.Exact || (heat.Max > 0) != (s.Valid > 0) || heat.Max > 0 && heat.At(heat.Hardest) != heat.Max {
			t.Fatalf("%q: %+v", l.Text(), heat)
		}
	})
}

func TestHardestStartIsFarthestAndNoWaypoint(t *testing.T) {
	s, _ := parse(t, "+..aA.bB*")
	if heat := must(s.Heat(t.Context()))(t); heat.Max != 2 || heat.Hardest != (level.Cell{Col: 1}) {
		t.Errorf("%d doors at %v, want 2 at column 2", heat.Max, heat.Hardest)
	}
}

func TestLevelWithoutExitIsLacking(t *testing.T) {
	if _, err := keys.Classify(t.Context(), leveltest.Parse(t, ".aA.")); outcome.KindOf(err) != outcome.Lacking {
		t.Errorf("got %v", err)
	}
}

func TestPlayStartsOnlyOnFloorOrKey(t *testing.T) {
	s, _ := parse(t, "#aA*")
	for col, want := range map[int]string{
		0: "play cannot start on row 1, column 1, which is a wall; choose a floor cell",
		2: "play cannot start on row 1, column 3, which is door A; choose a floor cell",
		3: "play cannot start on row 1, column 4, which is an exit; choose a floor cell",
		4: "row 1, column 5 is outside the 1x4 grid; choose a floor cell",
	} {
		if _, err := s.Walkthrough(t.Context(), level.Cell{Col: col}, ample); outcome.KindOf(err) != outcome.Lacking || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	if w := must(s.Walkthrough(t.Context(), level.Cell{Col: 1}, ample))(t); w.Route != "RR" {
		t.Errorf("from the key: %q", w.Route)
	}
}

func errOf[T any](_ T, err error) error { return err }

// pollLimited is a context that ends after it has been asked a number of times.
type pollLimited struct {
	context.Context
	polls int
}

func (c *pollLimited) Err() error {
	c.polls--
	if c.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellingAtAnyPointGivesTheContextsError(t *testing.T) {
	s := classify(t, crowdedMaze(151, 150))
	for _, c := range samples(s) {
		for name, call := range map[string]func(context.Context) error{
			"Classify":     func(ctx context.Context) error { return errOf(keys.Classify(ctx, s.Level())) },
			"Heat":         func(ctx context.Context) error { return errOf(s.Heat(ctx)) },
			"Why":          func(ctx context.Context) error { return errOf(s.Why(ctx, c)) },
			"Reach":        func(ctx context.Context) error { return errOf(s.Reach(ctx, c)) },
			"Roles":        func(ctx context.Context) error { return errOf(s.Roles(ctx, c, ample/1000)) },
			"Dependencies": func(ctx context.Context) error { return errOf(s.Dependencies(ctx, c)) },
			"Walkthrough":  func(ctx context.Context) error { return errOf(s.Walkthrough(ctx, c, ample/1000)) },
		} {
			for polls := range 4 {
				ctx := &pollLimited{context.Background(), polls}
				if err := call(ctx); ctx.polls < 0 && !errors.Is(err, context.Canceled) {
					t.Errorf("%s from %v, cancelled at poll %d: %v", name, c, polls, err)
				}
			}
		}
	}
}
