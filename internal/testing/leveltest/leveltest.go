// Package leveltest builds levels for tests and finds the shared data.
package leveltest

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"

	"mazewright/level"
)

// Parse returns the level with the given rows.
func Parse(t rapid.TB, rows ...string) *level.Level {
	t.Helper()
	l, err := level.FromRows(rows)
	if err != nil {
		t.Fatalf("rows %q: %v", rows, err)
	}
	return l
}

// Crowd returns l with the given adventurers and ropes.
func Crowd(t rapid.TB, l *level.Level, adventurers, ropes []level.Cell) *level.Level {
	t.Helper()
	l, err := l.WithMarks(level.Adventurer, adventurers)
	if err == nil {
		l, err = l.WithMarks(level.Rope, ropes)
	}
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// Cells converts [row, column] pairs that count from 1.
func Cells(pairs ...[2]int) []level.Cell {
	cells := make([]level.Cell, len(pairs))
	for i, p := range pairs {
		cells[i] = level.Cell{Row: p[0] - 1, Col: p[1] - 1}
	}
	return cells
}

// Root returns the folder that holds go.mod.
func Root() string { return root }

// root is found as the test binary starts, before any test changes the working folder.
var root = func() string {
	folder, _ := os.Getwd()
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
}()

// Shared returns a path in the shared folder beside the checkout, and skips the test if it is absent.
func Shared(t testing.TB, path string) string {
	t.Helper()
	shared := filepath.Join(Root(), "..", "shared")
	if _, err := os.Stat(filepath.Join(shared, "PUZZLES.md")); err != nil {
		t.Skip("../shared is absent")
	}
	return filepath.Join(shared, filepath.FromSlash(path))
}

// Glob returns the paths that match a pattern. It fails the test if there are none, since a loop
// over them would then pass without checking anything.
func Glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s: %v", pattern, err)
	}
	return paths
}

// Property runs a property test with a fixed seed, unless -rapid.seed chooses another.
func Property(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		if err := seed.Value.Set("1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Grid draws levels of up to the given size. Each cell is one of the characters of tiles,
// so repeating a character makes it more likely.
func Grid(maxRows, maxCols int, tiles string) *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		l, err := level.New(rapid.IntRange(1, maxRows).Draw(t, "rows"), rapid.IntRange(1, maxCols).Draw(t, "cols"))
		if err != nil {
			t.Fatal(err)
		}
		d := l.Edit()
		for c := range l.Bounds().Cells() {
			d.Set(c, rapid.SampledFrom([]level.Tile(tiles)).Draw(t, "tile"))
		}
		return d.Level()
	})
}

// DistinctCells draws up to most different cells of l.
func DistinctCells(l *level.Level, most int) *rapid.Generator[[]level.Cell] {
	cell := rapid.Custom(func(t *rapid.T) level.Cell {
		return level.Cell{Row: rapid.IntRange(0, l.Rows()-1).Draw(t, "row"), Col: rapid.IntRange(0, l.Cols()-1).Draw(t, "col")}
	})
	return rapid.SliceOfNDistinct(cell, 0, min(most, l.Rows()*l.Cols()), rapid.ID)
}
