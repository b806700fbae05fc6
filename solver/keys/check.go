package keys

import (
	"fmt"

	"mazewright/level"
)

// Check replays a route of U, D, L and R from a cell, and returns its first fault, or nil if it
// keeps the rules and ends on an exit. It shares no code with the search.
func Check(l *level.Level, from level.Cell, route string) error {
	if t := l.At(from); t == level.Wall || t.IsDoor() {
		return fmt.Errorf("the route starts on %v, where no player can stand", from)
	}
	var held level.Letters
	at := from
	for i, move := range []rune(route) {
		here := l.At(at)
		if here == level.Exit {
			return fmt.Errorf("move %d comes after play has ended on the exit at %v", i+1, at)
		}
		if here.IsKey() {
			held = held.With(here.Letter())
		}
		if move != 'U' && move != 'D' && move != 'L' && move != 'R' {
			return fmt.Errorf("move %d is %q; use U, D, L or R", i+1, move)
		}
		at = at.Step(level.Direction(move))
		switch t := l.At(at); {
		case !l.Contains(at):
			return fmt.Errorf("move %d leaves the grid", i+1)
		case t == level.Wall:
			return fmt.Errorf("move %d walks into the wall at %v", i+1, at)
		case t.IsDoor() && !held.Has(t.Letter()):
			return fmt.Errorf("move %d enters %v at %v without its key", i+1, t, at)
		}
	}
	if l.At(at) != level.Exit {
		return fmt.Errorf("the route ends on %v, which is not an exit", at)
	}
	return nil
}
