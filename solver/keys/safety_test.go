package keys_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

func plainState(l *level.Level, from level.Cell) keys.StartState {
	switch x := leveltest.Explore(l, from); {
	case x.Win == leveltest.Never:
		return keys.Unwinnable
	case x.Stuck != leveltest.Never:
		return keys.CanGetStuck
	}
	return keys.Safe
}

func TestSafetySentences(t *testing.T) {
	for row, want := range map[string]string{
		"*&@!&!":  "Whatever the player does, they can still win",
		"*&@!&.":  "Spend the key on the lock at row 1, column 5, and none is left for the lock at row 1, column 2",
		"a@>.A*":  "Step onto the one-way tile at row 1, column 3, and key a can no longer be brought to door A at row 1, column 5",
		"!@>&*":   "Step onto the one-way tile at row 1, column 3, and there is no small key for the lock at row 1, column 4",
		"?@>*":    "Step onto the one-way tile at row 1, column 3, and the treasure at row 1, column 1 can no longer be brought to an exit",
		"/@>=*":   "Step onto the one-way tile at row 1, column 3, and the gate at row 1, column 4 can no longer be passed",
		"*@:/":    "Pull the lever at row 1, column 4, and the gate at row 1, column 3 can no longer be passed",
		"*@>":     "Step onto the one-way tile at row 1, column 3, and there is no way from there to an exit",
		"@!&&*":   "No small key is left for the lock at row 1, column 4",
		"@.<*":    "One-way tiles bar every way to an exit",
		"@!#*":    "Walls cut this cell off from every exit",
		"?#@*":    "The treasure at row 1, column 1 cannot be brought to an exit",
		"@=/*":    "The gate at row 1, column 2 stays shut",
		"a&@A*":   "No small key is left for the lock at row 1, column 2",
		"a<@A*":   "No way that wins brings key a to door A at row 1, column 4",
		"@.B.b*":  "B's only key is behind B",
		"@a.A.*#": "Whatever the player does, they can still win",
	} {
		l := leveltest.Parse(t, row)
		start, _ := l.Start()
		got := must(must(keys.CheckSafety(t.Context(), l, start, ample))(t).Shorten(t.Context(), ample))(t)
		if got.Sentence != want || got.State != plainState(l, start) {
			t.Errorf("%s: %v: %s", row, got.State, got.Sentence)
		}
	}
}

func TestSafetyMatchesPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := smallDungeons.Draw(t, "level")
		start, _ := l.Start()
		got := must(must(keys.CheckSafety(t.Context(), l, start, ample))(t).Shorten(t.Context(), ample))(t)
		if got.State != plainState(l, start) || got.Softlock != nil && len(got.Softlock.Route) != leveltest.Explore(l, start).Stuck {
			t.Fatalf("%q: %v, %+v", l.Text(), got.State, got.Softlock)
		}
	})
}

// With more than a few locks, a matching of keys to locks can end the search early.
func TestSafetyWithManyLocksMatchesPlainSearch(t *testing.T) {
	states := map[keys.StartState]int{}
	for seed := range uint64(60) {
		l, start := blueprint{side: 11, room: 1, locks: 5, letters: 1, loops: 1, smallKeys: keyPlacing(seed % 3)}.build(seed)
		if spare := slices.Collect(l.Find(level.SmallKey)); seed%4 == 0 {
			l = l.With(spare[0], level.Floor)
		}
		got, err := keys.CheckSafety(t.Context(), l, start, ample)
		if outcome.KindOf(err) == outcome.Lacking {
			continue // too crowded for an exit
		}
		states[got.State]++
		if got.State != plainState(l, start) {
			t.Errorf("%q: %v", l.Text(), got.State)
		}
	}
	if states[keys.Safe] < 10 || states[keys.CanGetStuck] < 10 {
		t.Errorf("the levels are too alike: %v", states)
	}
}

// The same proof must hold with ledges, switches, portals and keys of several colours.
func TestSafetyOfTemplesMatchesPlainSearch(t *testing.T) {
	states := map[keys.StartState]int{}
	for seed := range uint64(72) {
		plan := blueprint{side: 16, room: 2, locks: 4 + int(seed%2), letters: int(seed % 3), arrows: int(seed % 4), smallKeys: keyPlacing(seed / 2 % 3), drops: dropping(seed / 6 % 3)}
		l, start := temple{plan, 1 + int(seed/3%2), int(seed % 2), 0, int(seed / 5 % 2)}.build(seed)
		got, err := keys.CheckSafety(t.Context(), l, start, ample)
		if outcome.KindOf(err) == outcome.Lacking {
			continue // too crowded for an exit
		}
		if states[got.State]++; got.State != plainState(l, start) {
			t.Errorf("%s: %v", leveltest.Describe(l), got.State)
		}
	}
	if states[keys.Safe] < 15 || states[keys.CanGetStuck] < 15 {
		t.Errorf("the levels are too alike: %v", states)
	}
}

func TestLargeDungeonsWithAKeyBeforeEachLockAreProvedSafe(t *testing.T) {
	for seed := range uint64(10) {
		l, start := largeDungeons()[0].make(seed)
		if got, err := keys.CheckSafety(t.Context(), l, start, ample); err != nil || got.State != keys.Safe {
			t.Errorf("seed %d: %+v, %v", seed, got, err)
		}
	}
}

func TestHallsOfVaultsAreProvedWithoutTryingEveryOrder(t *testing.T) {
	start := level.Cell{Row: 4, Col: 1}
	for _, ledge := range []bool{false, true} {
		if got := must(keys.CheckSafety(t.Context(), vaults(t, 70, ledge), start, ample))(t); got.State != keys.Safe {
			t.Errorf("with a ledge %v: %v", ledge, got.State)
		}
	}
	small := vaults(t, 4, true)
	for key := range small.Find(level.SmallKey) {
		l := small.With(key, level.Floor)
		if got := must(keys.CheckSafety(t.Context(), l, start, ample))(t); got.State != plainState(l, start) {
			t.Errorf("without the key on %v: %v", key, got.State)
		}
	}
}

func TestOutOfTimeIsSaidAndNotGuessed(t *testing.T) {
	s, start := parse(t, "*&@!&.")
	for _, err := range []error{errOf(keys.CheckSafety(t.Context(), s.Level(), start, 0)), errOf(must(keys.Prepare(t.Context(), s.Level()))(t).Walkthrough(t.Context(), start, 0))} {
		if outcome.KindOf(err) != outcome.OverBudget || !strings.HasPrefix(err.Error(), "time ran out") {
			t.Errorf("got %v", err)
		}
	}
	if route := must(s.Walkthrough(t.Context(), start, 0))(t); keys.Check(s.Level(), start, route.Route) != nil || route.Shortest || !route.TimedOut {
		t.Errorf("with a verdict but no time: %+v", route)
	}
	known := must(keys.CheckSafety(t.Context(), s.Level(), start, ample))(t)
	if got := must(known.Shorten(t.Context(), 0))(t); got.Softlock.Shortest || got.Softlock.Route != known.Softlock.Route {
		t.Errorf("got %+v", got.Softlock)
	}
	if got := must(keys.FindRepairs(t.Context(), s.Level(), start, 3, 0))(t); got.Complete || len(got.Fixes) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestStuckFindsTheMoveThatCannotBeUndone(t *testing.T) {
	for _, c := range []struct{ row, route, want string }{
		{"*&@!&.", "RLRRRLL", "RLRR"}, {"*&@!&.", "RLL", "alive"}, {"@A*", "", ""}, {"@aA*", "RRR", "alive"}, {"@.&*", "R", ""},
	} {
		s, start := parse(t, c.row)
		got := "alive"
		if stuck := must(s.Stuck(t.Context(), start, c.route))(t); stuck != nil {
			got = stuck.Route
		}
		if got != c.want {
			t.Errorf("%s on %s: got %q, want %q", c.route, c.row, got, c.want)
		}
	}
}

func TestFirstRepair(t *testing.T) {
	for row, want := range map[string]string{
		"@.B.b*":       "Move key b from row 1, column 5 to row 1, column 2",
		"a@>.A*":       "Remove the one-way tile on row 1, column 3",
		"a.@>......A*": "Move key a from row 1, column 1 to row 1, column 8",
		"*&@!&.":       "Put a small key on row 1, column 6",
		"@.&!*":        "Move the small key from row 1, column 4 to row 1, column 2",
		"?@>.*":        "Move the treasure from row 1, column 1 to row 1, column 4",
		"@.##*":        "Clear 2 cells, from row 1, column 3 to row 1, column 4",
		"@.<*":         "Remove the one-way tile on row 1, column 3",
		"@..ABa*":      "Move key a from row 1, column 6 to row 1, column 3; put key b on row 1, column 2",
	} {
		l := leveltest.Parse(t, row)
		start, _ := l.Start()
		if got := must(keys.FindRepairs(t.Context(), l, start, 1, ample))(t).Fixes; len(got) != 1 || got[0].Sentence != want {
			t.Errorf("%s: got %+v", row, got)
		}
	}
}

func TestRepairsComeAsADesignerWouldRankThem(t *testing.T) {
	l := leveltest.Parse(t, "#####....#", "#####&####", "#!.@....&*", "#####.####", "#####....#")
	var got []string
	for _, fix := range must(keys.FindRepairs(t.Context(), l, level.Cell{Row: 2, Col: 3}, 6, ample))(t).Fixes {
		got = append(got, fix.Sentence)
	}
	verbs := map[string]bool{}
	for _, sentence := range got[:min(3, len(got))] {
		verbs[strings.Fields(sentence)[0]] = true
	}
	if len(verbs) < 3 || got[0] != "Put a small key on row 1, column 9" {
		t.Errorf("got %q", got)
	}
}

func TestRepairsHoldUnderPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := smallDungeons.Draw(t, "level")
		start, _ := l.Start()
		before, fixes := plainState(l, start), must(keys.FindRepairs(t.Context(), l, start, 4, ample))(t).Fixes
		if (before == keys.Safe) != (len(fixes) == 0) {
			t.Fatalf("%q is %v and has %d repairs", l.Text(), before, len(fixes))
		}
		for _, fix := range fixes {
			unchanged := walled(fix.Level, fix.Cells...).SameTiles(walled(l, fix.Cells...))
			if !unchanged || fix.State <= before || fix.State != plainState(fix.Level, start) {
				t.Fatalf("%q: %s: %v", l.Text(), fix.Sentence, fix.State)
			}
		}
	})
}

func TestTour(t *testing.T) {
	l := leveltest.Parse(t, "b.A.@.a?")
	const want = `From row 1, column 5: 10 steps, proved shortest.
1. Take a at row 1, column 7 (step 2): RR
2. Take the treasure at row 1, column 8 (step 3): R
3. Open A at row 1, column 3 (step 8): LLLLL
4. Take b at row 1, column 1 (step 10): LL
`
	if got := must(keys.Tour(t.Context(), l, level.Cell{Col: 4}, ample))(t).Text(); got != want {
		t.Errorf("got:\n%s", got)
	}
	for row, want := range map[string]string{"a#@": "key a at row 1, column 1 cannot be reached", "a<@>b": "no one walk picks up every key and treasure"} {
		_, err := keys.Tour(t.Context(), leveltest.Parse(t, row), level.Cell{Col: 2}, ample)
		if outcome.KindOf(err) != outcome.Impossible || err.Error() != want {
			t.Errorf("%s: got %v", row, err)
		}
	}
}
