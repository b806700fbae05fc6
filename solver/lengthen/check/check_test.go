package check

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestEachBrokenRuleIsNamed(t *testing.T) {
	for _, c := range []struct {
		rows  string
		walls [][2]int
		want  string
	}{
		{"@.* ...", [][2]int{{1, 2}}, "DRRU"},
		{"@.*.*", [][2]int{{1, 4}}, "RR"},
		{"@.* ... ...", [][2]int{{2, 1}, {2, 2}, {2, 3}}, "3 walls are more than the 2 allowed"},
		{"@.* ...", [][2]int{{1, 2}, {1, 2}}, "row 1, column 2: no wall may go here"},
		{"@+* ...", [][2]int{{1, 2}}, "row 1, column 2: no wall may go here"},
		{"@.* ... ... ...", [][2]int{{4, 1}}, "row 4, column 1: no wall may go here"},
		{"@.*", [][2]int{{1, 2}}, "the level can no longer be won"},
		{"a.@*", [][2]int{{1, 2}}, "play no longer reaches row 1, column 1"},
		{"@.*+ ....", [][2]int{{2, 4}}, "play no longer reaches row 1, column 4"},
		{"@>. *..", [][2]int{{2, 2}}, "the player can now get stuck"},
		{"@>. *#.", [][2]int{{2, 3}}, "D"},
	} {
		l := leveltest.Parse(t, strings.Fields(c.rows)...)
		start, _ := l.Start()
		checker, err := New(t.Context(), l, Rules{Starts: []level.Cell{start}, Area: level.Span(level.Cell{}, level.Cell{Row: 2, Col: 9}), MaxWalls: 2})
		if err != nil {
			t.Fatal(err)
		}
		walk, err := checker.Measure(t.Context(), leveltest.Cells(c.walls...))
		if walk.Moves != c.want && fmt.Sprint(err) != c.want {
			t.Errorf("%s with %v: %q and %v, want %s", c.rows, c.walls, walk.Moves, err, c.want)
		}
	}
}

func TestTheLevelsOwnStartStaysSolvableWhenAnotherIsPicked(t *testing.T) {
	l := leveltest.Parse(t, "@.*", "A#.", ".a.")
	checker, err := New(t.Context(), l, Rules{Starts: leveltest.Cells([2]int{3, 1}), Area: l.Bounds(), MaxWalls: 1})
	if err == nil {
		_, err = checker.Measure(t.Context(), leveltest.Cells([2]int{1, 2}))
	}
	if fmt.Sprint(err) != "the level can no longer be won" {
		t.Errorf("got %v", err)
	}
}

func TestStartsDoNotOutrunTheMemory(t *testing.T) {
	l := leveltest.Parse(t, strings.Repeat("?", 2000)) // each start holds another treasure, so it needs a layer of its own
	game, starts := NewGame(l, nil), slices.Collect(l.Bounds().Cells())
	found := explore(budget.New(t.Context(), 1<<16), game, starts)
	if found.reaches(starts[100]) {
		t.Error("it went on adding starts after its memory was spent")
	}
}

func TestBothSurveysAgreeWithPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		for range 5 {
			l := leveltest.Dungeon(5, 6).Draw(t, "level")
			start, _ := l.Start()
			want := leveltest.Explore(l, start)
			if want.Win == leveltest.Never {
				continue
			}
			reached := map[level.Cell]bool{}
			for _, s := range want.States {
				reached[s.Cell] = true
			}
			delegated, err := delegate(t.Context(), l, []level.Cell{start})
			if err != nil {
				t.Fatal(err)
			}
			for _, got := range []survey{explore(budget.Endless(), NewGame(l, nil), []level.Cell{start}), delegated} {
				if got.win == nil || len(got.win.Moves) != want.Win || got.softlock != (want.Stuck != leveltest.Never) {
					t.Fatalf("%q: got %+v, want win %d and stuck %d", l.Text(), got, want.Win, want.Stuck)
				}
				for c := range l.Bounds().Cells() {
					if got.reaches(c) != reached[c] && l.At(c) != level.Exit {
						t.Fatalf("%q: reaching %v is not %v", l.Text(), c, reached[c])
					}
				}
			}
		}
	})
}
