package textgrid

import (
	"slices"
	"strings"
	"testing"

	"mazewright/fileio/internal/source"
)

func spanIn(t *testing.T, text string) source.Span {
	t.Helper()
	file, err := source.Decode([]byte(text), "in")
	if err != nil {
		t.Fatal(err)
	}
	return file.All()
}

func TestKindOf(t *testing.T) {
	for want, lines := range map[kind][]string{
		drawn:   {"#.a", "## a  #", "## abcd ##", "XXXX.", "a%b.", "//.#", "v1.2", "…*"},
		unknown: {"aBc", "XS X", "%%%", "a b c", "ab cA.", "XXSX", "L1", "w-ww"},
		digits:  {"12", "0110", "1 0 1"},
		word:    {"Cellar", "CELLAR", "OldCellar", "Café", "Cellar."},
		rule:    {"====", "--", "___"},
		size:    {"6x7", "6 7", "rows=6 cols=7"},
		prose: {"Level 3", "Level1", "Run!", "Go on", "MY MAZE", "Try maze #3.", "# The cellar", "## L1", "**Cellar**", "*** Maze ***",
			"// a", "; 1", "cellar.txt", "exits: open", "stairs: 1,2 - 3,4"},
	} {
		for _, line := range lines {
			if got := kindOf(spanIn(t, line)); got != want {
				t.Errorf("%q is of kind %d, want %d", line, got, want)
			}
		}
	}
}

// In each text, | parts the lines, and those between [ and ] are the rows.
func TestFindRows(t *testing.T) {
	for _, marked := range []string{
		"Cellar|[#.a|.A*]|Thanks",
		"[Map|#.a|.A*|abc]",
		"ab|[#.a|.A*]",
		"[aB|#.a|.A*|ab]",
		"====|Cave|====|[#.!.|.&*.]",
		"----|[#.a.|.A*.]|----",
		"[===|@/*]",
		"2|3|[#.a|.A*]|100",
		"3 3|[111|100|111]|4",
		"v1.0|[████|█  █|████]|END",
		"Test|Easy|[XXXXX|XS X|X  G|XXXXX]|12",
		"Level 1|[aA|bB]",
		"[!&!]",
		"Dear Sam,|no maze today[]",
	} {
		text := spanIn(t, strings.NewReplacer("|", "\n", "[", "", "]", "").Replace(marked))
		var got []string
		for _, l := range findRows(markRows(text, slices.Collect(text.Lines()), nil), func(l line) bool { return l.isRow }) {
			got = append(got, string(l.Text))
		}
		if want := marked[strings.Index(marked, "[")+1 : strings.Index(marked, "]")]; strings.Join(got, "|") != want {
			t.Errorf("the rows of %q are %q", marked, got)
		}
	}
}

func TestLayoutOf(t *testing.T) {
	for want, texts := range map[layout][]string{
		packed:     {"#.a|  .A*", "###|# #|###", "####|# #|####"},
		walled:     {"#####|#. *#|#####"},
		aligned:    {"####|   #|####", "#####|#@ ##|##|#####"},
		spaced:     {"# . a|. A *", "#  .  a|. A *"},
		everyOther: {"# # #|#   *|# # #", "X X X X X|    X   X|X X X X X"},
	} {
		for _, text := range texts {
			rows := slices.Collect(spanIn(t, strings.ReplaceAll(text, "|", "\n")).Lines())
			if got, _, _ := layoutOf(rows, nil); got != want {
				t.Errorf("%q has layout %d, want %d", text, got, want)
			}
		}
	}
}
