package editor

import (
	"slices"

	"mazewright/level"
)

// PlacedMark is one entry of a level's list of adventurers or ropes.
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

// carryMarks returns onto with the marks of from, in their order, each moved to its new cell or
// dropped. No two of a kind may be moved to one cell.
func carryMarks(onto, from *level.Level, move func(level.Cell) (level.Cell, bool)) *level.Level {
	for _, m := range level.MarkKinds() {
		var cells []level.Cell
		for _, c := range from.Marks(m) {
			if to, kept := move(c); kept && onto.Contains(to) {
				cells = append(cells, to)
			}
		}
		onto = must(onto.WithMarks(m, cells))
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
