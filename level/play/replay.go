package play

import (
	"fmt"
	"strings"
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
		return fmt.Sprintf("comes after play has ended on %s", g.level.TileAt(s.Cell))
	case NoSuchMove:
		return fmt.Sprintf("is %q; use U, D, L or R, or T on stairs", letter)
	case NoStairs:
		return fmt.Sprintf("takes stairs at %v, where there are none", s.Cell)
	case Edge:
		return "leaves the grid"
	case Arrow:
		return fmt.Sprintf("goes against a one-way tile between %v and %v", s.Cell, to)
	case Crate:
		return fmt.Sprintf("is stopped by the crate at %v", to)
	case Endless:
		return "would go round for ever"
	}
	l, t := g.level, g.level.At(to)
	switch need, lacks := g.Lacks(s, to); {
	case !lacks:
		return "walks into " + l.TileAt(to)
	case need.Count == 0 || l.IsSwitched(need.Item):
		return fmt.Sprintf("walks into the shut %s at %v", strings.TrimPrefix(l.TheNoun(t), "the "), to)
	case l.Kind(t).Lettered:
		return fmt.Sprintf("enters %s without its key", l.TileAt(to))
	default:
		return fmt.Sprintf("enters %s without %s", l.TileAt(to), l.Wanted(need))
	}
}

// Path returns each cell that a player enters on a route, after the first. So a slide is a line, and stairs or a portal a jump.
func (g *Game) Path(from level.Cell, route string) []level.Cell {
	s, _ := g.Begin(from)
	motion := Motion{Player: append(make([]level.Cell, 0, 1+len(route)), from)}
	for _, move := range []level.Direction(route) {
		s, _ = g.Move(s, move, &motion)
	}
	return motion.Player
}
