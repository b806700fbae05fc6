package fileio

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// typed draws one of the ways in which a person might write down rows, which claim to be as wide as cols.
func typed(t *rapid.T, rows []string, cols int) string {
	pick := func(label string, choices ...string) string { return rapid.SampledFrom(choices).Draw(t, label) }
	lines := slices.Clone(rows)
	each := func(change func(row string) string) {
		for r := range lines {
			lines[r] = change(lines[r])
		}
	}
	apart := func(row, separator string) string { return strings.Join(strings.Split(row, ""), separator) }
	switch pick("layout", "plain", "spaced", "list", "sheet") {
	case "spaced":
		each(func(row string) string { return apart(row, " ") })
	case "list":
		quotes, brackets := strings.Fields(pick("quotes", `" "`, "' '", "“ ”")), strings.Fields(pick("brackets", "{ }", "[ ]", "maze=[ ];"))
		each(func(row string) string { return quotes[0] + row + quotes[1] })
		lines = strings.Split(brackets[0]+strings.Join(lines, pick("comma", ",", ", ", ",\n "))+brackets[1], "\n")
	case "sheet":
		separator, floor := pick("separator", ",", ";", "\t", ", "), pick("floor", ".", "")
		each(func(row string) string { return strings.ReplaceAll(apart(row, separator), ".", floor) })
	}
	indent := pick("indent", "", "  ")
	each(func(row string) string { return indent + row })
	text := pick("size", "", "", fmt.Sprintf("%d %d\n", len(rows), cols), fmt.Sprintf("%dx%d\n", len(rows), cols)) +
		strings.Join(lines, pick("spacing", "\n", "\n", "\n\n")) + "\n"
	if rapid.Bool().Draw(t, "fence") {
		text = "```\n" + text + "```\n"
	}
	return pick("title", "", "", "Level 3\n", "My maze\n", "# The cellar\n", "Maze #12: keys, doors\n\n", "Café\n") + text +
		pick("closing", "", "", "Returns: 10\n", "\nHave fun!\n")
}

func anyMaze() *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		tiles := rapid.SampledFrom([]string{"......###aAbB+@", ".#", "abAB.#"}).Draw(t, "tiles")
		grid := leveltest.Grid(6, 9, tiles).Filter(func(l *level.Level) bool { return l.Rows() > 2 && l.Cols() > 2 })
		return withExit(t, grid.Draw(t, "grid"))
	})
}

func TestAMazeReadsTheSameHoweverItIsTyped(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := anyMaze().Draw(t, "maze")
		text := typed(t, l.Text(), l.Cols())
		if result := mustRead(t, text, ReadOptions{}); !result.Pack.At(0).SameTiles(l) {
			t.Fatalf("read %q, with the notes %q, from\n%s", result.Pack.At(0).Text(), result.Notes, text)
		}
	})
}

// A first or last row with a slip in it can look like a title, so a note that quotes it will do.
func TestASlipIsNeverReadInSilence(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		l := anyMaze().Draw(t, "maze")
		rows := l.Text()
		c := rapid.SampledFrom(slices.Collect(l.Bounds().Cells())).Draw(t, "cell")
		slip := rapid.SampledFrom([]string{"", "##", "%", "0", "é", "-"}).Draw(t, "slip")
		rows[c.Row] = rows[c.Row][:c.Col] + slip + rows[c.Row][c.Col+1:]
		text := typed(t, rows, l.Cols())
		result, err := readString(text, ReadOptions{})
		if err != nil {
			if e := wantError(t, err); e.Line == 0 {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		couldBeWords := (c.Row == 0 || c.Row == l.Rows()-1) && !strings.ContainsAny(strings.TrimSuffix(rows[c.Row], "."), ".#*@+")
		if !couldBeWords || len(result.Notes) == 0 {
			t.Fatalf("read %q, with the notes %q, from\n%s", result.Pack.At(0).Text(), result.Notes, text)
		}
	})
}
