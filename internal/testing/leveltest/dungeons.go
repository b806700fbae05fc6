package leveltest

import (
	"slices"

	"pgregory.net/rapid"

	"mazewright/level"
)

// Stairs returns l with stairs between each two cells in turn.
func Stairs(t rapid.TB, l *level.Level, ends ...level.Cell) *level.Level {
	t.Helper()
	return Marked(t, l, level.Stairs, ends...)
}

// Marked returns l with the given marks of one kind.
func Marked(t rapid.TB, l *level.Level, m level.Mark, cells ...level.Cell) *level.Level {
	t.Helper()
	l, err := l.WithMarks(m, cells)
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
