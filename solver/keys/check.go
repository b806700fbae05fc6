package keys

import (
	"errors"
	"fmt"

	"mazewright/level"
	"mazewright/level/play"
)

// Check replays a route of U, D, L, R and T from a cell, and returns its first fault, or nil if it
// keeps the rules and wins. It shares no code with the search.
func Check(l *level.Level, from level.Cell, route string) error {
	game := play.New(l)
	end, err := game.Replay(from, route)
	switch {
	case err != nil || game.Won(end):
		return err
	case !l.HasExit():
		return errors.New("the route ends with a target that has no crate, or treasure left")
	case l.RuleAt(end.Cell).Wins:
		taken, total := game.Treasures(end)
		if taken == total {
			return errors.New("the route ends with a target that has no crate")
		}
		return fmt.Errorf("the route ends with %d of the %d treasures", taken, total)
	}
	return fmt.Errorf("the route ends on %v, which is not an exit", end.Cell)
}
