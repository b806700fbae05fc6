package solver

import (
	"fmt"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/room"
)

// headline gives the size, and the figures of whichever puzzles the level is drawn for.
func (a *analyzer) headline() string {
	l := a.Level
	figures := []string{fmt.Sprintf("%dx%d", l.Rows(), l.Cols())}
	if doors, _ := l.Letters(); doors != 0 {
		if starts := a.starts().Value; starts != nil {
			figures = append(figures, words.Count(starts.Valid, "valid start"))
		}
		figures = append(figures, words.Count(doors.Len(), "door"))
	} else if route, err := room.Measure(a.ctx, l); err == nil {
		figures = append(figures, words.Count(len(route)-1, "step"))
	}
	if n := len(l.Marks(level.Adventurer)); n > 0 {
		figures = append(figures, words.Count(n, "adventurer"))
	}
	return strings.Join(figures, ", ")
}
