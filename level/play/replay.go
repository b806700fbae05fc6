package play

import (
	"fmt"
	"unicode/utf8"

	"mazewright/level"
)

// Replay makes the moves of a route from a cell. It returns the last state that it came to, and the
// route's first fault.
func (g *Game) Replay(from level.Cell, route string) (State, error) {
	return g.Follow(from, route, func(State) {})
}

// Follow is [Game.Replay] that also hands each state to visit, the first one too.
func (g *Game) Follow(from level.Cell, route string, visit func(State)) (State, error) {
	s, ok := g.Begin(from)
	if !ok {
		return s, fmt.Errorf("the route starts on %v, where no player can stand", from)
	}
	visit(s)
	for i, letter := range []rune(route) {
		move := level.Direction(min(letter, utf8.RuneSelf))
		next, obstacle := g.Step(s, move)
		if obstacle != None {
			return s, fmt.Errorf("move %d %s", i+1, g.fault(s, letter, obstacle))
		}
		s = next
		visit(s)
	}
	return s, nil
}

func (g *Game) fault(s State, letter rune, obstacle Obstacle) string {
	to, _ := Destination(g.level, s.Cell, level.Direction(letter))
	switch obstacle {
	case Won:
		return fmt.Sprintf("comes after play has ended on the exit at %v", s.Cell)
	case NoSuchMove:
		return fmt.Sprintf("is %q; use U, D, L or R, or T on stairs", letter)
	case NoStairs:
		return fmt.Sprintf("takes stairs at %v, where there are none", s.Cell)
	case Edge:
		return "leaves the grid"
	case Arrow:
		return fmt.Sprintf("goes against a one-way tile between %v and %v", s.Cell, to)
	case Door:
		return fmt.Sprintf("enters %v at %v without its key", g.level.At(to), to)
	case Lock:
		return fmt.Sprintf("enters the lock at %v without a small key", to)
	default:
		return fmt.Sprintf("walks into the %v at %v", g.At(s, to), to)
	}
}
