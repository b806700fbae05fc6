package judge

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"mazewright/fileio"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

func TestRoomDistances(t *testing.T) {
	got := must(OfWidths(1, 2, 3, 4, 5, 6, 100, 2).solve(t.Context()))
	if want := []int{3, 5, 8, 10, 13, 16, 267, 5}; !slices.Equal(got.best, want) {
		t.Errorf("got %v, want %v", got.best, want)
	}
}

func TestMazesAsPeopleSaveThem(t *testing.T) {
	for _, name := range leveltest.Glob(t, filepath.Join(leveltest.Root(), "fileio", "testdata", "ordinary", "*")) {
		in := read(t, MazeWithKeys, string(must(os.ReadFile(name))))
		if got := string(must(in.Solve(t.Context()))); got != "10\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

var savedWidths = map[string]string{
	"2\n3\n100\n":                      "[3 100]",
	"2 3 100":                          "[3 100]",
	"\uFEFF2\r\n3\r\n\r\n  100 \r\n":   "[3 100]",
	"2\r3\r100\r":                      "[3 100]",
	"\"2\",,\n3;100\n\x1a":             "[3 100]",
	"Caf\xe9 2\n```\n2\n3\n100\n```\n": "[3 100]",
	"1\n101\nThat is too wide.\n":      "[101]",
	"":                                 "input:1:1: there are no numbers",
	"0\n":                              "input:1:1: the number of rooms is 0",
	"2\n3\n\n":                         "input:2:2: the count says 2 rooms, but the input ends after 1 width",
	"Test 4\n1\n3\n  4\n":              "input:4:3: the count says 1 room, but more follows",
	"2\n3\nx\n":                        `input:3:1: "x" is not a whole number`,
	"1\r\n 2.5\r\n":                    `input:2:2: "2.5" is not a whole number`,
	"1\n-4\n":                          "input:2:1: the width is -4",
	"1\n9999\n":                        "input:2:1: the width is 9999; it must be from 1 to 2048",

	must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("2\r\n3\r\n100\r\n")): "[3 100]",
}

func TestWidthsAsPeopleSaveThem(t *testing.T) {
	for text, want := range savedWidths {
		in, err := PuzzleRooms.Read(strings.NewReader(text), "input")
		if got := fmt.Sprint(in.Widths, err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestACrowdMayComeAsALevel(t *testing.T) {
	want := read(t, CrossTheMaze, crossing).Level
	var native bytes.Buffer
	if err := fileio.Write(&native, level.Single(want), fileio.Native); err != nil {
		t.Fatal(err)
	}
	if got := read(t, CrossTheMaze, native.String()).Level; !got.Equal(want) {
		t.Errorf("got %q", got.Text())
	}
}

func TestTextRefusesToChangeThePuzzle(t *testing.T) {
	marked := func(rows ...string) *level.Level {
		return leveltest.Crowd(t, leveltest.Parse(t, rows...), cellsAt(1, 1), cellsAt(1, 3))
	}
	for _, test := range []struct {
		in             Input
		text, stripped string // empty if refused
	}{
		{MazeWithKeys.Of(marked("@+*")), "{\"..*\"}\n", "{\"..*\"}\n"},
		{MazeWithKeys.Of(marked("*.*")), "", ""},
		{CrossTheMaze.Of(marked("@a*")), "1 1 3\n1 1\n1 3\n", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(marked(".#.", "...")), "", "1 2 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(marked(".A.")), "", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(leveltest.Parse(t, "...")), "", ""},
		{CrossTheMaze.Of(marked(".<.")), "", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(marked(".&.")), "", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(marked("!:?")), "1 1 3\n1 1\n1 3\n", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(marked(".*.").WithInfo(level.Info{OpenExits: true})), "", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(must(marked("...").WithMarks(level.Stairs, cellsAt(1, 1, 1, 3)))), "", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(must(marked("...").WithMarks(level.Portal, cellsAt(1, 1, 1, 3)))), "", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(must(marked("...").WithMarks(level.Crate, cellsAt(1, 2)))), "", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Of(leveltest.Crowd(t, leveltest.Own(t, []string{".1."}, "1=Water=needs boots"), cellsAt(1, 1), cellsAt(1, 3))), "", "1 1 3\n1 1\n1 3\n"},
		{MazeWithKeys.Of(marked("!&*")), "", "{\"..*\"}\n"},
		{CrossTheMaze.Official().Of(marked("...")), "1 1 3\n1 1\n1 3\n", "1 1 3\n1 1\n1 3\n"},
		{CrossTheMaze.Official().Of(marked(strings.Repeat(".", 51), strings.Repeat(".", 51))), "", ""},
		{CrossTheMaze.Official().Of(read(t, CrossTheMaze, allAreHome).Level), "", ""},
		{PuzzleRooms.Of(marked("...")), "1\n3\n", "1\n3\n"},
		{OfWidths(), "", ""},
		{OfWidths(4, 101), "", ""},
	} {
		text, err := test.in.Text()
		if _, refused := errors.AsType[*RulesError](err); string(text) != test.text || refused != (test.text == "") {
			t.Errorf("%+v: text %q, %v", test.in, text, err)
		}
		text = nil
		if stripped, err := test.in.Stripped(); err == nil {
			text = must(stripped.Text())
		}
		if string(text) != test.stripped {
			t.Errorf("%+v: stripped to %q", test.in, text)
		}
	}
}

// FuzzRead holds the lenient readers against the strict ones: a valid input reads, and writes as itself.
func FuzzRead(f *testing.F) {
	for text := range savedWidths {
		f.Add([]byte(text))
	}
	for _, test := range outputs {
		f.Add([]byte(test.input))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, p := range append(Problems(), CrossTheMaze.Official()) {
			valid := p.Validate(bytes.NewReader(text)) == nil
			if !valid && p != PuzzleRooms { // the others' readers have fuzz targets of their own
				continue
			}
			in, err := p.Read(bytes.NewReader(text), "input")
			if !valid {
				continue
			}
			if err != nil {
				t.Fatalf("%v: %v", p, err)
			}
			again, err := in.Text()
			if p == MazeWithKeys { // whose line breaks are free
				again, text = bytes.Join(bytes.Fields(again), nil), bytes.Join(bytes.Fields(text), nil)
			}
			if !bytes.Equal(again, text) {
				t.Fatalf("%v: came back as %q, %v", p, again, err)
			}
		}
	})
}

func TestTwoMazesAreNoInput(t *testing.T) {
	if _, err := MazeWithKeys.Read(strings.NewReader("{\"#.*\"}\n\n{\"*.#\"}\n"), "in"); err == nil || !strings.Contains(err.Error(), "2 mazes") {
		t.Errorf("got %v", err)
	}
}
