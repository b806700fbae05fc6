package advice

import (
	"slices"

	"mazewright/level"
	"mazewright/solver/escape"
)

// widenings returns the ways to make each bottleneck, and each exit in use, a cell wider.
func widenings(l *level.Level, plan *escape.Plan) (changes []Change) {
	var cells []level.Cell
	if plan.Limit.Kind == escape.Bottleneck {
		cells = slices.Clone(plan.Limit.Cells)
	}
	for _, exit := range plan.Exits(l) {
		if exit.Adventurers > 1 {
			cells = append(cells, exit.Cells...)
		}
	}
	// A cut may lie just before a gap as well as in it.
	for _, c := range cells {
		cells = append(cells, openSides(l, c)...)
	}
	narrow, listed := map[level.Cell]bool{}, map[Change]bool{}
	for _, c := range cells {
		narrow[c] = true
	}
	for _, c := range cells {
		for _, side := range level.Directions() {
			far := c
			for narrow[far] {
				far = far.Step(side.Opposite())
			}
			if change, ok := widening(l, c, side); ok && l.BlocksEscapeAt(far) && !listed[change] {
				listed[change], changes = true, append(changes, change)
			}
		}
	}
	return changes
}

// widening takes out the wall on one side of c, for as far as the passage through c runs along it.
// It reports false if there is no such wall, or if the passage does not come out at both ends.
func widening(l *level.Level, c level.Cell, side level.Direction) (Change, bool) {
	isWalled := func(c level.Cell) bool { return l.Contains(c.Step(side)) && l.At(c.Step(side)) == level.Wall }
	isExit := func(c level.Cell) bool { return l.Info().OpenExits && l.RuleAt(c).Wins }
	if !isWalled(c) {
		return Change{}, false
	}
	along := level.Up
	if side == level.Up || side == level.Down {
		along = level.Left
	}
	ends, change := [2]level.Cell{c, c}, Change{Kind: Widen}
	for i, way := range []level.Direction{along, along.Opposite()} {
		isOpen := func() bool { return !l.BlocksEscapeAt(ends[i].Step(way)) }
		for isOpen() && isWalled(ends[i].Step(way)) {
			ends[i] = ends[i].Step(way)
		}
		if isExit(ends[i]) {
			change.Cell, change.ToExit = ends[i].Step(side), true
		} else if !isOpen() {
			return Change{}, false
		}
	}
	change.Walls = level.Span(ends[0].Step(side), ends[1].Step(side))
	if !change.ToExit {
		change.Cell = change.Walls.Min
	}
	return change, true
}
