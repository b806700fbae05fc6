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
			if listed[c] || !l.BlocksEscape(l.At(c)) {
				continue
			}
			listed[c], cells = true, append(cells, c)
			name := map[level.Mark]string{level.Adventurer: w.One, level.Rope: mark.String()}[mark]
			switch {
			case reason != "":
			case l.At(c).IsDoor():
				reason = fmt.Sprintf("%v %d is on shut %v at %s; move it or open the door", name, i+1, l.At(c), l.Locate(c))
			default:
				reason = fmt.Sprintf("%v %d is on a %v at %s; move it or clear the %[3]v", name, i+1, l.At(c), l.Locate(c))
			}
		}
	}
	if len(cells) == 0 {
		return nil
	}
	if len(cells) > 1 {
		reason += fmt.Sprintf(" (and see %s like it)", words.Count(len(cells)-1, "more cell"))
	}
	return lacking(reason, cells)
}

func hasShutExits(l *level.Level) bool {
	return !l.Info().OpenExits && slices.Contains(l.Drawn(), level.Exit)
}

func lacking(reason string, cells []level.Cell) error {
	return &outcome.Failure{Kind: outcome.Lacking, Reason: reason, Cells: cells}
}
