package leveltest

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/level"
)

// Stairs returns l with stairs between each two cells in turn.
func Stairs(t rapid.TB, l *level.Level, ends ...level.Cell) *level.Level {
	t.Helper()
	l, err := l.WithMarks(level.Stairs, ends)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// Dungeon draws levels of up to the given size that mix all the tiles, with up to two stairs on floor.
// Each has a start, and an exit unless it is a single cell.
func Dungeon(maxRows, maxCols int) *rapid.Generator[*level.Level] {
	return rapid.Custom(func(t *rapid.T) *level.Level {
		l := Grid(maxRows, maxCols, "................######+*aAbB!!&&?/=:^_<>").Draw(t, "tiles")
		anywhere := rapid.Permutation(slices.Collect(l.Bounds().Cells())).Draw(t, "places")
		d := l.Edit()
		d.Set(anywhere[len(anywhere)-1], level.Exit)
		d.Set(anywhere[0], level.Start)
		l = d.Level()
		var ends []level.Cell
		for _, c := range anywhere[1:] {
			if l.At(c) == level.Floor {
				ends = append(ends, c)
			}
		}
		return Stairs(t, l, ends[:2*rapid.IntRange(0, min(2, len(ends)/2)).Draw(t, "stairs")]...)
	})
}

// DungeonCase is a level of the shared cases/dungeons.json with its answers.
type DungeonCase struct {
	Level      *level.Level
	Map        []string // the level with each candidate start as the digit of its verdict
	Win, Stuck int      // as in [Exploration]
}

// DungeonCases reads the shared cases, and skips the test if they are absent.
func DungeonCases(t testing.TB) []DungeonCase {
	t.Helper()
	data, err := os.ReadFile(Shared(t, "cases/dungeons.json"))
	var entries []struct {
		Rows, Map  []string
		Stairs     [][2]level.Cell
		Win, Stuck *int
	}
	if err == nil {
		err = json.Unmarshal(data, &entries)
	}
	if err != nil || len(entries) == 0 {
		t.Fatalf("read %d dungeons: %v", len(entries), err)
	}
	moves := func(n *int) int {
		if n == nil {
			return Never
		}
		return *n
	}
	cases := make([]DungeonCase, len(entries))
	for i, e := range entries {
		var ends []level.Cell
		for _, pair := range e.Stairs {
			ends = append(ends, pair[:]...)
		}
		cases[i] = DungeonCase{Stairs(t, Parse(t, e.Rows...), ends...), e.Map, moves(e.Win), moves(e.Stuck)}
	}
	return cases
}
