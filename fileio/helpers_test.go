package fileio

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

var cellar = []string{"...#.A.", ".#B#.#.", ".#.#.#.", ".#.#.#.", ".#b#.#.", "a#...#*"}

func readString(text string, options ReadOptions) (*Result, error) {
	return Read(strings.NewReader(text), "in", options)
}

func mustRead(t rapid.TB, text string, options ReadOptions) *Result {
	t.Helper()
	result, err := readString(text, options)
	if err != nil {
		t.Fatalf("%v, reading\n%.2000s", err, text)
	}
	return result
}

func mustReadFile(t rapid.TB, path string, options ReadOptions) *Result {
	t.Helper()
	result, err := ReadFile(path, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func written(t rapid.TB, p level.Pack, f Format) string {
	t.Helper()
	var out bytes.Buffer
	if err := Write(&out, p, f); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func packOf(t rapid.TB, levels ...*level.Level) level.Pack {
	t.Helper()
	p, err := level.NewPack(levels...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// put writes a file under dir, and returns its path.
func put(t rapid.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

func contents(t rapid.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// wantRows takes the rows with a space between them.
func wantRows(t rapid.TB, result *Result, rows string) {
	t.Helper()
	if got := strings.Join(result.Pack.At(0).Text(), " "); got != rows {
		t.Errorf("read %q, want %q; notes %q", got, rows, result.Notes)
	}
}

func wantPack(t rapid.TB, got, want level.Pack) {
	t.Helper()
	if !got.Equal(want) {
		t.Fatalf("got\n%.3000s\nwant\n%.3000s", written(t, got, Native), written(t, want, Native))
	}
}

// wantError checks that the text of err holds each of the parts.
func wantError(t rapid.TB, err error, parts ...string) *Error {
	t.Helper()
	e, ok := errors.AsType[*Error](err)
	if !ok {
		t.Fatalf("got %v, want an *Error with %q", err, parts)
	}
	for _, part := range parts {
		if !strings.Contains(e.Error(), part) {
			t.Errorf("the error %q lacks %q", e, part)
		}
	}
	return e
}

func wantNote(t rapid.TB, result *Result, part string) {
	t.Helper()
	if !slices.ContainsFunc(result.Notes, func(note string) bool { return strings.Contains(note, part) }) {
		t.Errorf("no note has %q: %q", part, result.Notes)
	}
}

// everyFeature returns the pack of the version 1 fixture.
func everyFeature(t rapid.TB) level.Pack {
	t.Helper()
	return mustReadFile(t, "testdata/version1.maze", ReadOptions{}).Pack
}

// patterned returns a level of seeded random walls, with n adventurers and n ropes.
func patterned(t rapid.TB, rows, cols, n int) *level.Level {
	random := rand.New(rand.NewPCG(1, 2))
	text, row := make([]string, rows), make([]byte, cols)
	for r := range text {
		for c := range row {
			row[c] = "...#"[random.IntN(4)]
		}
		text[r] = string(row)
	}
	cells := make([]level.Cell, n)
	for i := range cells {
		cells[i] = level.Cell{Row: i / cols, Col: i % cols}
	}
	return leveltest.Crowd(t, leveltest.Parse(t, text...), cells, cells)
}
