package rule

import "testing"

func TestExplain(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "Plays as floor.",
		"gives 2 gold":                    "Gives 2 × gold.",
		"spends red; once":                "Entering costs red. Once entered, it stays open.",
		"slides; needs no boots":          "A wall while you have boots. What comes onto it slides on.",
		"sets a; once":                    "Switches a on. It works once.",
		"enter right; once":               "Entered only from its left side. Once entered, it stays open.",
		"enter up left; leave down right": "Nothing crosses its top or left side.",
		"leave up down left":              "Left only by going up, down or left.",
	} {
		if r, _ := Parse(text); r.Explain() != want {
			t.Errorf("%q is explained as %q, want %q", text, r.Explain(), want)
		}
	}
	for _, v := range Verbs() {
		if v != Once && (Clause{Verb: v}).explain() == "" {
			t.Errorf("%v has no sentence", v)
		}
	}
}
