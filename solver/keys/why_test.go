package keys_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
)

func TestWhySentences(t *testing.T) {
	for _, c := range []struct {
		rows []string
		want string
	}{
		{[]string{"@aA*"}, "take a, open A"},
		{[]string{"cb@aA.B*", "C#######"}, "take a, open A, take b, open B"},
		{[]string{"@.B.b*"}, "B's only key is behind B"},
		{[]string{"@.Bbb*"}, "B's keys are all behind B"},
		{[]string{"@A*"}, "A has no key"},
		{[]string{"a#@A*"}, "A's only key is walled off or past an exit"},
		{[]string{"aB@Ab*"}, "A's only key is behind B; B's only key is behind A"},
		{[]string{"Z@A*"}, "A has no key"},
		{[]string{"@aA#*"}, "walls cut this cell off from every exit"},
		{[]string{"@.*"}, "an exit is 2 steps away with no door between; the way is narrowest at row 1, column 2"},
		{[]string{"@*"}, "an exit is 1 step away with no door between"},
		{[]string{"@....", ".....", "a.#.#", "#A#..", "....*"}, "an exit is 8 steps away with no door between; close the gap at row 3, column 4 to make it valid"},
		{[]string{"@a.....", "#A##...", "......*"}, "an exit is 8 steps away with no door between; close the gap at row 1, column 4 to make it valid"},
		{[]string{"a@.*", "....", "..A."}, "an exit is 2 steps away with no door between; close the gap from row 1, column 3 to row 2, column 3 to make it valid"},
		{[]string{"a.@..", ".#A#.", "..*.."}, "an exit is 6 steps away with no door between; close the 2 marked gaps to make it valid"},
	} {
		s, start := parse(t, c.rows...)
		if why := must(s.Why(t.Context(), start))(t); why.Sentence != c.want {
			t.Errorf("%q: got %q, want %q", c.rows, why.Sentence, c.want)
		}
	}
}

func TestWhyOfCellThatIsNoCandidate(t *testing.T) {
	s, _ := parse(t, "A*")
	if why := must(s.Why(t.Context(), level.Cell{}))(t); why.Verdict != keys.NoVerdict || why.Sentence != "only floor can be a start, and this is door A" {
		t.Errorf("got %+v", why)
	}
}

func TestWhyBlamesDoorThenKey(t *testing.T) {
	s, start := parse(t, "Z@B.bB*")
	if why := must(s.Why(t.Context(), start))(t); !slices.Equal(why.Blockers, leveltest.Cells([2]int{1, 3}, [2]int{1, 5})) {
		t.Errorf("got %v", why.Blockers)
	}
}

func TestWhyMatchesPlainSearch(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := puzzles(5).Draw(t, "level")
		s := classify(t, l)
		heat := must(s.Heat(t.Context()))(t)
		for _, c := range samples(s) {
			why := must(s.Why(t.Context(), c))(t)
			var fault string
			switch why.Verdict {
			case keys.Valid:
				fault = faultInSteps(l, why, heat.At(c))
			case keys.Boring:
				fault = faultInGap(l, why)
			default:
				reached := play(l, c, level.AllLetters).cells
				for other := range l.Bounds().Cells() {
					if why.Reach.Has(other) != reached[other] {
						fault = "the reach is wrong at " + other.String()
					}
				}
			}
			if fault != "" || why.Sentence == "" {
				t.Fatalf("%q: %s in %+v", l.Text(), fault, why)
			}
		}
	})
}

func faultInSteps(l *level.Level, why *keys.Why, doors int) string {
	var named level.Letters
	for _, step := range why.Steps {
		if step.Tile.IsDoor() {
			named = named.With(step.Tile.Letter())
		}
		if l.At(step.Cell) != step.Tile || !play(l, why.Cell, named).cells[step.Cell] {
			return "cannot " + step.String()
		}
	}
	if named.Len() != doors || play(l, why.Cell, named).steps < 0 {
		return "the doors are too few or too many"
	}
	return ""
}

func faultInGap(l *level.Level, why *keys.Why) string {
	var route []byte
	for i, c := range why.Route[1:] {
		move, _ := why.Route[i].Toward(c)
		route = append(route, byte(move))
		if l.At(c).IsDoor() {
			return "the route opens a door"
		}
	}
	if keys.Check(l, why.Cell, string(route)) != nil || len(route) != play(l, why.Cell, 0).steps {
		return "the route is not a shortest one"
	}
	for _, c := range why.Gap {
		if l.At(c) != level.Floor {
			return "the gap is not floor"
		}
		l = l.With(c, level.Wall)
	}
	if why.Mends && plainVerdict(l, why.Cell) != keys.Valid {
		return "closing the gap does not mend the start"
	}
	return ""
}
