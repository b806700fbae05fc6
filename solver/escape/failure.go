package escape

import (
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/outcome"
)

// checkMarks says what l lacks before an escape can be asked for.
func checkMarks(l *level.Level) error {
	noAdventurers, noRopes := len(l.Marks(level.Adventurer)) == 0, len(l.Marks(level.Rope)) == 0 && len(floor.OpenExits(l)) == 0
	w := WordingOf(l)
	switch {
	case noAdventurers && w.IsBuilding() && noRopes && hasShutExits(l):
		return lacking("there are no people; open the exits, and fill some of the floor with people", nil)
	case noAdventurers && w.IsBuilding():
		return lacking("there are no people; fill some of the floor with them", nil)
	case noAdventurers && noRopes && !l.Info().OpenExits:
		return lacking("there are no adventurers or ropes; place some adventurers, and a rope for each", nil)
	case noAdventurers:
		return lacking("there are no adventurers; place at least one", nil)
	case noRopes && l.HasExit() && len(l.EscapeExits()) == 0 && (w.IsBuilding() || l.Info().OpenExits):
		exits := l.Exits()
		return lacking(fmt.Sprintf("the exit at %v needs something or is under a crate, so it is a wall to a crowd; draw another", l.Locate(exits[0])), exits)
	case noRopes && l.Info().OpenExits:
		return lacking("there are no exits or ropes; draw an exit", nil)
	case noRopes && hasShutExits(l):
		return lacking("the exits are shut; open the exits, or place a rope for each person", nil)
	case noRopes:
		return lacking("there are no ropes; place one for each adventurer", nil)
	}

	var reason string
	var cells []level.Cell
	listed := map[level.Cell]bool{}
	for _, mark := range []level.Mark{level.Adventurer, level.Rope} {
		for i, c := range l.Marks(mark) {
			if listed[c] || !l.BlocksEscapeAt(c) {
				continue
			}
			listed[c], cells = true, append(cells, c)
			name := map[level.Mark]string{level.Adventurer: w.One, level.Rope: mark.String()}[mark]
			switch {
			case reason != "":
			case l.HasCrate(c):
				reason = fmt.Sprintf("%v %d is on a crate at %s; move it or the crate", name, i+1, l.Locate(c))
			case l.At(c).IsDoor():
				reason = fmt.Sprintf("%v %d is on shut %v at %s; move it or open the door", name, i+1, l.At(c), l.Locate(c))
			default:
				reason = fmt.Sprintf("%v %d is on a %v at %s; move it or clear the %[3]v", name, i+1, l.Name(l.At(c)), l.Locate(c))
			}
		}
	}
	if len(cells) == 0 {
		return checkForks(l)
	}
	if len(cells) > 1 {
		reason += fmt.Sprintf(" (and see %s like it)", words.Count(len(cells)-1, "more cell"))
	}
	return lacking(reason, cells)
}

// Forks returns the open cells from which stairs and a portal lead different ways. A crowd takes both by one move,
// so a plan could not say which is meant.
func Forks(l *level.Level) []level.Cell {
	return slices.DeleteFunc(slices.Clone(l.Marks(level.Stairs)), func(c level.Cell) bool {
		byStairs, _ := l.OtherEnd(c)
		byPortal, ok := l.PortalEnd(c)
		return !ok || byPortal == byStairs || l.BlocksEscapeAt(c)
	})
}

func checkForks(l *level.Level) error {
	if cells := Forks(l); len(cells) > 0 {
		return lacking(fmt.Sprintf("stairs and a portal both begin at %v, and a crowd takes either by the same move; move one of them", l.Locate(cells[0])), cells)
	}
	return nil
}

func hasShutExits(l *level.Level) bool {
	return !l.Info().OpenExits && len(l.EscapeExits()) > 0
}

func lacking(reason string, cells []level.Cell) error {
	return &outcome.Failure{Kind: outcome.Lacking, Reason: reason, Cells: cells}
}
