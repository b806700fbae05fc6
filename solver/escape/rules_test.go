package escape_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
)

// Escapes with own tiles, crates and portals.

// withSharedEnds adds portals that lead to a few cells, some of them with stairs, and drops those that begin on stairs.
func withSharedEnds(t *rapid.T, l *level.Level) *level.Level {
	cells := slices.Collect(l.Bounds().Cells())
	ends := slices.Concat(l.Marks(level.Stairs), rapid.SliceOfN(rapid.SampledFrom(cells), 1, 2).Draw(t, "ends"))
	most := rapid.IntRange(0, len(cells)/2).Draw(t, "portals")
	var portals []level.Cell
	for i, c := range rapid.Permutation(cells).Draw(t, "starts") {
		end, isDrawn := l.PortalEnd(c)
		if !isDrawn {
			end = ends[i%len(ends)]
		}
		if _, hasStairs := l.OtherEnd(c); !hasStairs && (isDrawn || i < most) {
			portals = append(portals, c, end)
		}
	}
	return leveltest.Marked(t, l, level.Portal, portals...)
}

func TestAnyRulesMatchNaiveSolvers(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := leveltest.AnyRules.Draw(t, "level")
		if rapid.IntRange(0, 3).Draw(t, "plain") == 0 {
			l = drawCrowd(t)
		}
		l = drawCrowdOn(t, withSharedEnds(t, l), 25)
		t.Log(leveltest.Describe(l))
		checkAgainstNetwork(t, l)
		if escape.Feasible(t.Context(), l) == nil {
			replays(t, l, escape.RoughPlan(l))
		}
		if few := l.Marks(level.Adventurer); l.Rows()*l.Cols() <= 16 {
			ropes := l.Marks(level.Rope)
			l = leveltest.Crowd(t, l, few[:min(len(few), 3)], ropes[:min(len(ropes), 4)])
			checkTime(t, l, exhaustiveTime(l))
		}
	})
}

func TestRulesByExample(t *testing.T) {
	at := func(cols ...int) (cells []level.Cell) {
		for _, col := range cols {
			cells = append(cells, level.Cell{Col: col})
		}
		return cells
	}
	for _, c := range []struct {
		name, row, rule                 string
		people, crates, portals, stairs []level.Cell
		time                            int
		failure                         string
	}{
		{name: "crate", row: "...*", people: at(0), crates: at(1), failure: "sealed area"},
		{name: "on a crate", row: "...*", people: at(1), crates: at(1), failure: "person 1 is on a crate at row 1, column 2"},
		{name: "crate on the exit", row: "...*", people: at(0), crates: at(3), failure: "is under a crate"},
		{name: "own exit", row: "...1", rule: "wins", people: at(0), time: 3},
		{name: "exit that needs", row: "1..*", rule: "wins; needs gem", people: at(1), time: 2},
		{name: "ice is floor", row: ".11*", rule: "slides", people: at(0), time: 3},
		{name: "own directions", row: ".1.*", rule: "enter left", people: at(0), failure: "one-way tiles lead only into"},
		{name: "portal", row: ".#.*", people: at(0), portals: at(0, 2), time: 2},
		{name: "portal backwards", row: ".#.*", people: at(0), portals: at(2, 0), failure: "portals lead only into"},
		{name: "shared end", row: ".#.#.#.*", people: at(0, 2, 4), portals: at(0, 6, 2, 6), stairs: at(4, 6), time: 4},
		{name: "fork", row: ".#.*", people: at(0), portals: at(0, 3), stairs: at(0, 2), failure: "stairs and a portal both begin at row 1, column 1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := leveltest.Stairs(t, leveltest.Own(t, []string{c.row}, "1=Own="+c.rule), c.stairs...)
			l = leveltest.Marked(t, leveltest.Marked(t, l, level.Crate, c.crates...), level.Portal, c.portals...)
			l = withOpenExits(leveltest.Crowd(t, l, c.people, nil))
			if c.failure == "" {
				checkTime(t, l, c.time)
			} else if _, err := escape.Solve(t.Context(), l, escape.Options{}); outcome.KindOf(err) == 0 || !strings.Contains(err.Error(), c.failure) {
				t.Errorf("got %v, want %q", err, c.failure)
			}
		})
	}
}

func TestCheckKnowsCratesAndPortals(t *testing.T) {
	start, middle, rope := level.Cell{}, level.Cell{Col: 1}, level.Cell{Col: 2}
	l := leveltest.Marked(t, leveltest.Crowd(t, leveltest.Parse(t, "..."), []level.Cell{start}, []level.Cell{rope}), level.Crate, middle)
	for moves, portal := range map[string][]level.Cell{"RR": nil, "TS": {rope, start}, "TR": {start, middle}} {
		if escape.Check(leveltest.Marked(t, l, level.Portal, portal...), 2, []escape.Walk{{Start: start, Rope: rope, Moves: moves}}, escape.AllowTrading) == nil {
			t.Errorf("%s passes with the portal %v", moves, portal)
		}
	}
}
