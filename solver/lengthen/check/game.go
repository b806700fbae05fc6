package check

import (
	"fmt"

	"mazewright/level"
	"mazewright/level/play"
)

// Walk is a route with the cell that it begins on.
type Walk struct {
	From  level.Cell
	Moves string
}

// Cells returns the cells that the walk enters on l, and the first one.
func (w Walk) Cells(l *level.Level) []level.Cell { return play.New(l).Path(w.From, w.Moves) }

// Game adds checkpoints to the rules of play: exits are floor until all have been passed in order.
type Game struct {
	Play *play.Game
	via  []level.Cell
}

// State is a moment of a [Game].
type State struct {
	play.State
	Passed int // checkpoints
}

// NewGame returns the game of l with the given checkpoints.
func NewGame(l *level.Level, via []level.Cell) *Game { return &Game{play.New(l), via} }

// Begin is as [play.Game.Begin].
func (g *Game) Begin(c level.Cell) (State, bool) {
	s, ok := g.Play.Begin(c)
	return g.pass(State{State: s}, c), ok
}

// Step is as [play.Game.Step].
func (g *Game) Step(s State, move level.Direction) (State, play.Obstacle) {
	if g.Won(s) {
		return s, play.Won
	}
	var obstacle play.Obstacle
	if s.Passed == len(g.via) {
		s.State, obstacle = g.Play.Move(s.State, move, nil)
		return s, obstacle
	}
	var motion play.Motion
	if s.State, obstacle = g.Play.Move(s.State, move, &motion); obstacle != play.None {
		return s, obstacle
	}
	return g.pass(s, motion.Player...), obstacle
}

// Won reports whether play has ended.
func (g *Game) Won(s State) bool { return s.Passed == len(g.via) && g.Play.Won(s.State) }

func (g *Game) pass(s State, entered ...level.Cell) State {
	for _, c := range entered {
		for s.Passed < len(g.via) && g.via[s.Passed] == c {
			s.Passed++
		}
	}
	return s
}

// Follow hands each state of a walk to visit, the first one too, and returns the last.
func (g *Game) Follow(w Walk, visit func(State)) (State, error) {
	s, ok := g.Begin(w.From)
	if !ok {
		return s, fmt.Errorf("no player can stand on %v", w.From)
	}
	visit(s)
	for i, move := range []level.Direction(w.Moves) {
		next, obstacle := g.Step(s, move)
		if obstacle != play.None {
			return s, fmt.Errorf("move %d cannot be made from %v", i+1, s.Cell)
		}
		s = next
		visit(s)
	}
	return s, nil
}
