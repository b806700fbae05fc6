package legend

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"mazewright/level/rule"
)

func TestPatternsMatchWholeValuesAndCapture(t *testing.T) {
	for _, c := range []struct {
		symbol, name, value string
		want                map[string]string // nil if it does not fit
	}{
		{"property:act*/warp {map},{X},{y}*", "Act10", "WARP Cave.tmx,13,24,0.3", map[string]string{"map": "Cave.tmx", "x": "13", "y": "24"}},
		{"property:act*/warp {map},{x},{y}", "act1", "warp a,1,2,0.3", nil},
		{"property:gives_{item}/*", "gives_rope", "", map[string]string{"item": "rope"}},
		{"property:to/*/{spot}", "to", "maps/a", map[string]string{"spot": "a"}},
		{"property:to/*{spot}", "to", "go porch", map[string]string{"spot": "porch"}},
		{"property:to/{spot}", "to", "front porch", nil},
		{"property:a.b/(*)", "axb", "(1)", nil},
		{"property:sol*", "solid", "true", map[string]string{}},
		{"property:sol*", "solid", "false", nil},
	} {
		p, err := ParsePattern(c.symbol)
		if err != nil {
			t.Fatal(err)
		}
		if fits := p.Matches(c.name, c.value); fits != (c.want != nil) || fits && !maps.Equal(p.Captures(c.name, c.value), c.want) {
			t.Errorf("%s on %s=%s: fits is %v, want the captures %v", c.symbol, c.name, c.value, fits, c.want)
		}
	}
}

func TestFaultyEntriesAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"property:{a}/{A}=wall":    "captures {a} twice",
		"X=needs {count":           "brace",
		"cell:a.tmx=exit":          "names no cell",
		"X=needs":                  "names no item",
		"X=gives {a} {b} {c}":      "several words",
		"X=hole; gives {a}":        "no other clause",
		"X=portal to":              "is not a portal",
		"X=portal to {map}":        "is not a portal",
		"X=portal to {map} at {x}": "is not a portal",
	} {
		if _, err := Parse(text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q gives %v; want %q", text, err, want)
		}
	}
}

// isPlain reports whether a pattern has a name, a value and no star, and no capture with a slash in its word.
func isPlain(symbol string) bool {
	name, _, hasValue := strings.Cut(symbol, "/")
	return hasValue && !strings.Contains(symbol, "*") && !strings.Contains(blank.ReplaceAllString(name, ""), "{")
}

func FuzzPatternsAndBlanks(f *testing.F) {
	f.Add("to_{Map}/at {x},{y}", "portal to {map} at name:{x}", "TO_cave", "at 1,2")
	f.Add("act*/warp {map},{x},{y}*", "portal to {map} at {x},{y}", "act1", "warp a,1,2")
	f.Add("{a}/*{b}", "needs {a} {b}; carries {b}", "2", "x; wins")
	f.Add("*/{r}", "{r}", "", "wins")
	f.Fuzz(func(t *testing.T, symbol, meaning, name, value string) {
		captures := map[string]string{}
		if p, err := ParsePattern("property:" + symbol); err == nil && p.Matches(name, value) {
			captures = p.Captures(name, value)
			// With no star, the captures and the rest of the pattern are all of the property.
			filled := blank.ReplaceAllStringFunc(symbol, func(b string) string { return captures[strings.ToLower(wordOf(b))] })
			if want := name + "/" + value; isPlain(symbol) && !strings.EqualFold(filled, want) {
				t.Fatalf("%q with the captures %q is not %q", symbol, captures, want)
			}
		}
		for word, text := range captures {
			if text == "" || strings.ContainsAny(text, " ,") || !strings.Contains(name, text) && !strings.Contains(value, text) {
				t.Fatalf("{%s} captured %q", word, text)
			}
		}
		m, err := ParseMeaning(meaning)
		if err != nil {
			return
		}
		if again, err := ParseMeaning(m.String()); again != m || m.Rule() == "" && m != Undecided {
			t.Fatalf("%q comes back as %q, %v, and is explained as %q", m, again, err, m.Rule())
		}
		values := func(word string) []string {
			if text, ok := captures[word]; ok {
				return []string{text}
			}
			return []string{value}
		}
		if to, err := m.Destination().Fill(values); m.IsPortal() && m != Portal && err == nil {
			if _, _, isCell := to.Cell(); isCell == (to.Symbol != "") || (to.Map == "") != (m.Destination().Map == "") {
				t.Fatalf("%q leads to %+v", m, to)
			}
		}
		if !m.IsRule() {
			return
		}
		filled, err := m.FillRule(values)
		if err != nil {
			return
		}
		if r, err := rule.Parse(filled.Own("").Rule); err != nil || !m.isOneBlank() && len(r.Clauses) > strings.Count(m.String(), ";")+1 {
			t.Fatalf("%q is filled in as %q (%v)", m, filled, err)
		}
	})
}
