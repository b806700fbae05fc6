package play

import (
	"fmt"
	"unicode/utf8"

	"mazewright/level"
)

// Replay makes the moves of a route from a cell. It returns the last state that it came to, and the
// route's first fault.
func (g *Game) Replay(from level.Cell, route string) (State, error) {
	s, ok := g.Begin(from)
	if !ok {
		return s, fmt.Errorf("the route starts on %v, where no player can stand", from)
	}
	for i, letter := range []rune(route) {
		move := level.Direction(min(letter, utf8.RuneSelf))
		next, obstacle := g.Step(s, move)
		if obstacle != None {
			return s, fmt.Errorf("move %d %s", i+1, g.fault(s, letter, obstacle))
		}
		s = next
	}
	return s, nil
}

func (g *Game) fault(s State, letter rune, obstacle Obstacle) string {
	to, _ := Destination(g.level, s.Cell, level.Direction(letter))
	switch obstacle {
	case Won:
		return fmt.Sprintf("comes after play has ended on the exit at %v", s.Cell)
	case NoSuchMove:
		return fmt.Sprintf("is %q; use U, D, L or R", letter)
	case Edge:
		return "leaves the grid"
	case Door:
		return fmt.Sprintf("enters %v at %v without its key", g.level.At(to), to)
	default:
		return fmt.Sprintf("walks into the %v at %v", g.level.At(to), to)
	}
}
