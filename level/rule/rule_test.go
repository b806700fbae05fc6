package rule_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"mazewright/level/rule"
)

func TestParseReadsRulesAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{
		"":                               "",
		" Spends  2 RED ;once;":          "spends 2 red; once",
		"needs 1 boots;\tneeds no Lever": "needs boots; needs no lever",
		"enter left up; leave":           "enter up left; leave",
		"gives 3 clé; toggles 2nd":       "gives 3 clé; toggles 2nd",
		"carries right; presses plate":   "carries right; presses plate",
	} {
		if r, err := rule.Parse(text); err != nil || r.String() != want {
			t.Errorf("%q: got %q and %v, want %q", text, r, err, want)
		}
	}
}

func TestParseRefusesWhatCannotMeanAnything(t *testing.T) {
	for text, want := range map[string]string{
		"need boots":                `"need boots" is no clause`,
		"needs":                     "names no item",
		"needs no":                  "names no item",
		"needs 3":                   "names no item",
		"needs 0 gold":              "from 1 to 9,999",
		"gives 1.5 gold":            "from 1 to 9,999",
		"spends no gold":            `only "needs" takes`,
		"sets 2 gold":               "takes only an item",
		"needs boss key":            "several words",
		"spends red, once":          "several words",
		"once more":                 `words after "once"`,
		"enter north":               "where a direction belongs",
		"carries up left":           "one direction",
		"enter up; enter down":      `"enter" twice`,
		"needs gold; spends 2 gold": "needs gold twice",
		"slides; carries up":        "both",
		"hole; target":              "no other clause",
		"presses a; gives a":        "only plates may count",
	} {
		if _, err := rule.Parse(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func TestARuleMayReachEachLimitButNotPassIt(t *testing.T) {
	for _, c := range []struct {
		most  int
		limit string
		text  func(n int) string
	}{
		{1000, "1,000 characters", func(n int) string { return "needs " + strings.Repeat("é", n-len("needs ")) }},
		{20, "20 clauses", func(n int) string { return strings.Repeat("gives gold;", n) }},
		{9999, "1 to 9,999", func(n int) string { return fmt.Sprintf("spends %d gold", n) }},
	} {
		if _, err := rule.Parse(c.text(c.most)); err != nil {
			t.Errorf("at %s: %v", c.limit, err)
		}
		if _, err := rule.Parse(c.text(c.most + 1)); !strings.Contains(fmt.Sprint(err), c.limit) {
			t.Errorf("past %s: %v", c.limit, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("spends 2 red; needs no lever; enter up left; once")
	f.Add("carries right; presses plate; target")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := rule.Parse(text)
		if err != nil {
			return
		}
		typed := slices.DeleteFunc(strings.Split(text, ";"), func(clause string) bool { return strings.TrimSpace(clause) == "" })
		if len(r.Clauses) != len(typed) || r.Explain() == "" || strings.Contains(r.Explain(), "  ") {
			t.Errorf("%q has the clauses %q, and is explained as %q", text, r, r.Explain())
		}
		if left := r.UsedUp(); left == nil || len(left.Needs)+len(left.Effects) > 0 || left.Wins != r.Wins {
			t.Errorf("%q is used up to %v", text, left)
		}
		written := strings.ReplaceAll(r.String(), "; ", ";") // the spaces might take it past the limit
		if again, err := rule.Parse(written); err != nil || !reflect.DeepEqual(again, r) {
			t.Errorf("%q is written as %q, which reads as %q (%v)", text, r, again, err)
		}
	})
}
