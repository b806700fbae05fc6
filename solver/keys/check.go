package keys

import (
	"fmt"

	"mazewright/internal/base/play"
	"mazewright/level"
)

// Check replays a route of U, D, L and R from a cell, and returns its first fault, or nil if it
// keeps the rules and ends on an exit. It shares no code with the search.
func Check(l *level.Level, from level.Cell, route string) error {
	game := play.New(l)
	end, err := game.Replay(from, route)
	if err == nil && !game.Won(end) {
		return fmt.Errorf("the route ends on %v, which is not an exit", end.Cell)
	}
	return err
}
