package solver_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/solver"
	"mazewright/solver/keys"
)

func TestExpectedOrder(t *testing.T) {
	for _, c := range []struct{ row, order, want string }{
		{"1@23*", "Bombs before Boss key", ""},
		{"1@23*", "bombs BEFORE exit;\nkeep before 3", ""},
		{"1@23*", "Boss key before Bombs", "Expected Boss key before Bombs, but play can come to Bombs first."},
		{"1@.3*", "Bombs before Keep", "Expected Bombs before Keep, but play can come to Keep first."},
		{"1@.*3", "Bombs before Boss key", "Expected Bombs before Boss key, but play never comes to Boss key."},
		{"1@23*", "Bow before Bombs", `Expected Bow before Bombs, but no drawn tile or area is called "Bow".`},
	} {
		orders, err := level.ParseOrders(c.order)
		if err != nil {
			t.Fatal(err)
		}
		l := leveltest.Own(t, []string{c.row}, "1=Bombs=gives bombs", "2=Cracked wall=needs bombs; once", "3=Boss key=gives boss")
		l = l.WithInfo(level.Info{Expect: level.Expectations{Order: orders}, Areas: []level.Area{{Name: "Keep", Rect: level.Span(level.Cell{Col: 2}, level.Cell{Col: 2})}}})
		a, err := solver.Analyze(t.Context(), l, solver.Request{Parts: solver.Problems})
		if err != nil {
			t.Fatal(err)
		}
		got := ""
		for _, p := range a.Problems {
			if p.Kind == solver.BrokenExpectation {
				got += p.Sentence
			}
		}
		if got != c.want {
			t.Errorf("%s on %s: %q", c.order, c.row, got)
		}
	}
	if _, err := level.ParseOrders("Bombs, Boss key"); err == nil {
		t.Error("two names with no order were read")
	}
}

func TestReachesFirstMatchesPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := rapid.OneOf(leveltest.BuiltInRules, leveltest.ItemRules, leveltest.AnyRules).Filter(leveltest.IsSmall).Draw(t, "level")
		start, hasStart := l.Start()
		tiles := slices.DeleteFunc(l.Drawn(), func(t level.Tile) bool { return t == level.Wall || l.IsFloor(t) || l.Rule(t).Starts })
		if !hasStart || len(tiles) < 2 {
			t.Skip("there is nothing to put in order")
		}
		tiles = rapid.Permutation(tiles).Draw(t, "tiles")
		game, want := play.New(l), false
		first, _ := game.Begin(start)
		for queue, seen := []play.State{first}, map[play.State]bool{}; len(queue) > 0; queue = queue[1:] {
			for _, move := range level.Moves() {
				var motion play.Motion
				next, obstacle := game.Move(queue[0], move, &motion)
				switch i := slices.IndexFunc(motion.Player, func(c level.Cell) bool { return slices.Contains(tiles[:2], l.At(c)) }); {
				case obstacle != play.None || game.Won(queue[0]):
				case i >= 0:
					want = want || l.At(motion.Player[i]) == tiles[0]
				case !seen[next]:
					seen[next], queue = true, append(queue, next)
				}
			}
		}
		if got, err := keys.ReachesFirst(t.Context(), l, start, slices.Collect(l.Find(tiles[0])), slices.Collect(l.Find(tiles[1]))); err != nil || got != want {
			t.Fatalf("%s: %s before %s: %v, %v", leveltest.Describe(l), l.Name(tiles[0]), l.Name(tiles[1]), got, err)
		}
	})
}
