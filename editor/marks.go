package editor

import (
	"slices"

	"mazewright/level"
)

// PlacedMark is one entry of a level's list of a kind of mark.
type PlacedMark struct {
	Mark  level.Mark
	Index int
}

// MarksOn returns the marks on c, topmost first.
func MarksOn(l *level.Level, c level.Cell) []PlacedMark {
	var found []PlacedMark
	for _, m := range level.MarkKinds() {
		if i := slices.Index(l.Marks(m), c); i >= 0 {
			found = append(found, PlacedMark{m, i})
		}
	}
	return found
}

// markedCells returns the cells of all marks. One that has several comes several times.
func markedCells(l *level.Level) (cells []level.Cell) {
	for _, m := range level.MarkKinds() {
		cells = append(cells, l.Marks(m)...)
	}
	return cells
}

// carryMarks returns onto with the marks of from, in their order, each moved to its new cell or
// dropped. No two of a kind may be moved to one cell.
func carryMarks(onto, from *level.Level, move func(level.Cell) (level.Cell, bool)) *level.Level {
	for _, m := range level.MarkKinds() {
		onto = must(onto.WithMarks(m, from.MoveMarks(m, func(c level.Cell) (level.Cell, bool) {
			to, kept := move(c)
			return to, kept && onto.Contains(to)
		})))
	}
	return onto
}

// must is for levels that are built from the parts of a valid one, and so cannot be refused.
func must(l *level.Level, err error) *level.Level {
	if err != nil {
		panic("editor: " + err.Error())
	}
	return l
}
