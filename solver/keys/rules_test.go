package keys_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/keys"
)

func TestKnownLevelsUnderEveryRule(t *testing.T) {
	digitsOnly := func(r rune) rune {
		if strings.ContainsRune("123\n", r) {
			return r
		}
		return '-'
	}
	for _, c := range leveltest.RuleCases(t) {
		s := classify(t, c.Level)
		got := strings.Map(digitsOnly, strings.Join(s.Map(), "\n"))
		if win, stuck := movesOf(t, s); got != strings.Join(c.Map, "\n") || win != c.Win || stuck != c.Stuck {
			t.Errorf("%s: %q, win %d, stuck %d; want %q, %d, %d", leveltest.Describe(c.Level), got, win, stuck, c.Map, c.Win, c.Stuck)
		}
	}
}

// Every question has an answer in whole sentences, whatever the rules, and what it claims holds under plain search.
func TestEveryAnswerUnderEveryRule(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := rapid.OneOf(leveltest.ItemRules, leveltest.AnyRules).Filter(leveltest.IsSmall).Draw(t, "level")
		start, hasStart := l.Start()
		if !hasStart || !l.HasGoal() {
			t.Skip("there is nothing to play")
		}
		t.Log(leveltest.Describe(l))
		s, before := classify(t, l), plainState(l, start)
		e := must(keys.Explain(t.Context(), l, start, ample))(t)
		safety := must(keys.CheckSafety(t.Context(), l, start, ample))(t)
		if e.Roles.Verdict != s.At(start) || safety.State != before || e.Walkthrough != nil && keys.Check(l, start, e.Walkthrough.Route) != nil {
			t.Fatalf("%v and %v; want %v and %v", e.Roles.Verdict, safety.State, s.At(start), before)
		}
		sentences := []string{e.Why.Sentence, e.Roles.Summary, safety.Sentence}
		for _, b := range e.Roles.Barriers {
			sentences = append(sentences, b.Sentence)
		}
		for _, node := range must(s.Dependencies(t.Context(), start))(t).Nodes {
			sentences = append(sentences, node.Sentence, node.Label)
		}
		for _, fix := range must(keys.FindRepairs(t.Context(), l, start, 3, ample))(t).Fixes {
			if sentences = append(sentences, fix.Sentence); fix.State <= before || fix.State != plainState(fix.Level, start) {
				t.Fatalf("%s: %v", fix.Sentence, fix.State)
			}
		}
		if i := slices.IndexFunc(sentences, func(text string) bool {
			return text == "" || strings.Contains(text, "Tile(") || strings.Contains(text, "%!")
		}); i >= 0 {
			t.Fatalf("sentence %d of %q", i, sentences)
		}
		must(s.Heat(t.Context()))(t)
	})
}

func TestSentencesUseTheDesignersNames(t *testing.T) {
	own := []string{
		"1=Bombs=gives bombs", "2=Cracked wall=needs bombs; once", "3=Red key=gives red", "4=Red lock=spends red; once", "5=Gem=gives gem",
		"6=Vault=needs 2 gem", "7=Thief=clears bombs", "8=Plate=presses plate", "9=Portcullis=needs plate", "0=Target=target",
	}
	for _, c := range []struct {
		rows        string
		crates      []level.Cell
		why, safety string
	}{
		{"1@2*", nil, "take the Bombs in the Crypt, then open the Cracked wall", "Whatever the player does, they can still win"},
		{".@556*", nil, "take 2 × Gem, then open the Vault", "Whatever the player does, they can still win"},
		{"*4@34.", nil, "take the Red key, then open the Red lock",
			"Spend the Red key on the Red lock at row 1, column 5, and none is left for the Red lock at row 1, column 2"},
		{"71@2*", nil, "take the Bombs, then open the Cracked wall",
			"Step on the Thief in the Crypt at row 1, column 1, and the Bombs can no longer be brought to the Cracked wall at row 1, column 4"},
		{"1#@2*", nil, "the Cracked wall at row 1, column 4 needs the Bombs, and that is cut off by walls, one-way tiles, gates or an exit", ""},
		{"@56*", nil, "no way that wins brings 2 × Gem to the Vault at row 1, column 3", ""},
		{"#@.8. #.### #9*##", []level.Cell{{Col: 2}}, "push a crate onto the Plate", "Push the crate into the corner at row 1, column 5, and it can never reach the Plate"},
		{"#0..@..0", []level.Cell{{Col: 3}, {Col: 5}}, "push crates onto the Target", "Whatever the player does, they can still win"},
		{"#@.0.", []level.Cell{{Col: 2}}, "push a crate onto the Target", "Whatever the player does, they can still win"},
	} {
		l := leveltest.Marked(t, leveltest.Own(t, strings.Fields(c.rows), own...), level.Crate, c.crates...)
		l = l.WithInfo(level.Info{Areas: []level.Area{{Name: "Crypt", Rect: level.Span(level.Cell{}, level.Cell{})}}})
		start, _ := l.Start()
		why := must(keys.Explain(t.Context(), l, start, ample))(t).Why.Sentence
		safety := must(must(keys.CheckSafety(t.Context(), l, start, ample))(t).Shorten(t.Context(), ample))(t).Sentence
		if why != c.why || c.safety != "" && safety != c.safety {
			t.Errorf("%s:\n%s\n%s", c.rows, why, safety)
		}
	}
}

func TestTooFewKeysAreNotBlamedOnTheWay(t *testing.T) {
	l := leveltest.Own(t, []string{"@56*"}, "5=Gem=gives gem", "6=Vault=needs 2 gem")
	flags := must(classify(t, l).Roles(t.Context(), level.Cell{}, ample))(t).Keys
	if len(flags) != 1 || flags[0].Sentence != "The Gem opens nothing: the Vault always stays shut." {
		t.Errorf("%+v", flags)
	}
}

func TestRepairsAndSuggestionsJoinNoFloors(t *testing.T) {
	l := leveltest.Parse(t, "@aA.#.*")
	apart := l.WithInfo(level.Info{Areas: []level.Area{
		{Name: "Cellar", Rect: level.Span(level.Cell{}, level.Cell{Col: 3}), Floor: true},
		{Name: "Attic", Rect: level.Span(level.Cell{Col: 5}, level.Cell{Col: 6}), Floor: true},
	}})
	for drawn, joins := range map[*level.Level]bool{l: true, apart: false} {
		fixes := must(keys.FindRepairs(t.Context(), drawn, level.Cell{}, 3, ample))(t).Fixes
		edits := must(classify(t, drawn).Suggest(t.Context(), 9, ample))(t).Edits
		if (len(fixes) > 0) != joins || slices.ContainsFunc(edits, func(e keys.Suggestion) bool { return e.Cell.Col == 4 }) != joins {
			t.Errorf("with %d floors: %v and %v", len(drawn.Info().Areas), fixes, edits)
		}
	}
}
