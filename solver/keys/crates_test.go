package keys_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// withCrates reads rows in which $ is a crate, % a target, X both, 1 a plate and 2 its gate.
func withCrates(t *testing.T, rows ...string) (*level.Level, level.Cell) {
	var crates []level.Cell
	for r, row := range rows {
		for c, symbol := range row {
			if symbol == '$' || symbol == 'X' {
				crates = append(crates, level.Cell{Row: r, Col: c})
			}
		}
		rows[r] = strings.NewReplacer("$", ".", "X", "%").Replace(row)
	}
	l := leveltest.Marked(t, leveltest.Own(t, rows, "%=target=target", "1=plate=presses p", "2=gate=needs p"), level.Crate, crates...)
	start, _ := l.Start()
	return l, start
}

func TestAJammedCrateIsExplainedAndRepaired(t *testing.T) {
	for sentence, rows := range map[string][]string{
		"Push the crate into the corner at row 1, column 1, and it can never reach the plate":    {".$@.1..##", ".......2*"},
		"Push the crate to row 4, column 6, against the wall, and it can never reach the plate":  {"...#...##", ".@.....2*", "...#.$1##", "...#...##"},
		"Push the crate to row 2, column 4, against the wall, and it can never reach the target": {".%..", ".@$.", "...."},
		"Push the crate to row 2, column 4, and it blocks the way for good":                      {"...##", "@$...", "...#.", "####*"},
	} {
		l, start := withCrates(t, rows...)
		safety, err := keys.CheckSafety(t.Context(), l, start, time.Minute)
		if err == nil {
			safety, err = safety.Shorten(t.Context(), time.Minute)
		}
		if err != nil || safety.Sentence != sentence {
			t.Fatalf("%q: %+v, %v", rows, safety, err)
		}
		repairs, err := keys.FindRepairs(t.Context(), l, start, 6, time.Minute)
		if err != nil || !slices.ContainsFunc(repairs.Fixes, func(r keys.Repair) bool { return strings.Contains(r.Sentence, "Reset") }) {
			t.Errorf("%q: %+v, %v", rows, repairs, err)
			continue
		}
		for _, fix := range repairs.Fixes {
			if x := leveltest.Explore(fix.Level, start); fix.State != keys.Safe || x.Win == leveltest.Never || x.Stuck != leveltest.Never {
				t.Errorf("%q: after %q it is %v, wins in %d and is stuck in %d", rows, fix.Sentence, fix.State, x.Win, x.Stuck)
			}
		}
	}
}

func TestACrateOnADeadCellIsMoved(t *testing.T) {
	l, start := withCrates(t, "@...$", ".....", "...%.")
	repairs, err := keys.FindRepairs(t.Context(), l, start, 6, time.Minute)
	if err != nil || !slices.ContainsFunc(repairs.Fixes, func(r keys.Repair) bool {
		return strings.HasPrefix(r.Sentence, "Move the crate") && leveltest.Wins(r.Level, start)
	}) {
		t.Errorf("%+v, %v", repairs, err)
	}
}

func TestVariationsMatchPlainSearch(t *testing.T) {
	l, start := withCrates(t,
		"########",
		"#X....##",
		"#.#....#",
		"#@..$..#",
		"#.%..#.#",
		"#......#",
		"########")
	v, err := keys.Vary(t.Context(), l, start, 100, time.Minute)
	if err != nil || v.Untried > 0 || v.Moves != leveltest.Explore(l, start).Win {
		t.Fatalf("%+v, %v", v, err)
	}
	var spare, lengthening, offered []level.Cell
	for c := range (level.Rect{Min: level.Cell{Row: 1, Col: 1}, Max: level.Cell{Row: 6, Col: 7}}).Cells() {
		if l.At(c) == level.Wall && leveltest.Explore(l.With(c, level.Floor), start).Win == v.Moves {
			spare = append(spare, c)
		}
		if l.At(c) == level.Floor && !slices.Contains(l.Marks(level.Crate), c) && leveltest.Explore(l.With(c, level.Wall), start).Win > v.Moves {
			lengthening = append(lengthening, c)
		}
	}
	for i, x := range v.Longer {
		if moves := len(x.Route); moves <= v.Moves || moves != leveltest.Explore(x.Level, start).Win || i > 0 && moves > len(v.Longer[i-1].Route) {
			t.Errorf("%s: %d moves", x.Sentence, moves)
		}
		if strings.HasPrefix(x.Sentence, "Put a wall") {
			offered = append(offered, x.Cells...)
		}
	}
	slices.SortFunc(offered, level.Cell.Compare)
	if len(spare) == 0 || len(offered) == 0 || !slices.Equal(v.SpareWalls, spare) || !slices.Equal(offered, lengthening) || !slices.Equal(v.SpareCrates, []level.Cell{{Row: 1, Col: 1}}) {
		t.Errorf("spare crates %v, spare walls %v, longer with %v; want walls %v and %v", v.SpareCrates, v.SpareWalls, offered, spare, lengthening)
	}
}

func TestASurveyKeepsWhatItSettlesAndGuessesNothing(t *testing.T) {
	// On the right, 24 levers on the ice have too many states to rule out a win.
	rows := []string{"@aA*#", "#####", "....#"}
	var tiles []string
	for i := range 24 {
		lever, gate := 'α'+rune(i), 'Ա'+rune(i)
		tiles = append(tiles, string(lever)+"==toggles t"+string(lever), string(gate)+"==needs t"+string(lever))
		rows[0], rows[1], rows[2] = rows[0]+string(lever), rows[1]+"~", rows[2]+string(gate)
	}
	rows[1] = strings.Replace(rows[1], "~", ".", 1)
	l := leveltest.Own(t, rows, append(tiles, "~==slides")...)
	s, err := keys.Survey(t.Context(), l, time.Second)
	if err != nil {
		t.Fatal(err)
	}
	got := []keys.Verdict{s.At(level.Cell{}), s.At(level.Cell{Row: 2}), s.At(level.Cell{Row: 1, Col: 5})}
	if !slices.Equal(got, []keys.Verdict{keys.Valid, keys.Unsolvable, keys.Unknown}) || s.Counts != (keys.Counts{Valid: 1, Unsolvable: 4}) ||
		s.Unsettled() != 1 || outcome.KindOf(s.Incomplete()) != outcome.OverBudget {
		t.Errorf("%v, %+v, %v", got, s.Counts, s.Incomplete())
	}
}
