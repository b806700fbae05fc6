package rule_test

import (
	"fmt"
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
		"gives 10000 gold":          "from 1 to 9,999",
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
		strings.Repeat("once;", 21): "20 clauses",
		strings.Repeat(" ", 1001):   "1,000 characters",
	} {
		if _, err := rule.Parse(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("spends 2 red; needs no lever; enter up left; once")
	f.Add("carries right; presses plate; target")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := rule.Parse(text)
		if err != nil || len(r.String()) > rule.MaxLength {
			return
		}
		if again, err := rule.Parse(r.String()); err != nil || again.String() != r.String() {
			t.Errorf("%q is written as %q, which reads as %q (%v)", text, r, again, err)
		}
	})
}
