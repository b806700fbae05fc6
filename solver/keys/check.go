package keys

import (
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
	case l.At(end.Cell) == level.Exit:
		taken, total := game.Treasures(end)
		return fmt.Errorf("the route ends with %d of the %d treasures", taken, total)
	}
	return fmt.Errorf("the route ends on %v, which is not an exit", end.Cell)
}
