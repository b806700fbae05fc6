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

// Cells returns the cells of the walk on l, the first one too.
func (w Walk) Cells(l *level.Level) []level.Cell {
	cells := append(make([]level.Cell, 0, 1+len(w.Moves)), w.From)
	for i, move := range []level.Direction(w.Moves) {
		next, _ := play.Destination(l, cells[i], move)
		cells = append(cells, next)
	}
	return cells
}

// Game adds checkpoints to the rules of play: exits are floor until all have been passed in order.
type Game struct {
	level   *level.Level
	endless *play.Game // on the level without its exits
	via     []level.Cell
}

// State is a moment of a [Game].
type State struct {
	play.State
	Passed int // checkpoints
}

// NewGame returns the game of l with the given checkpoints.
func NewGame(l *level.Level, via []level.Cell) *Game {
	d := l.Edit()
	for c := range l.Find(level.Exit) {
		d.Set(c, level.Floor)
	}
	return &Game{l, play.New(d.Level()), via}
}

// Begin is as [play.Game.Begin].
func (g *Game) Begin(c level.Cell) (State, bool) {
	s, ok := g.endless.Begin(c)
	return g.pass(State{State: s}), ok
}

// Step is as [play.Game.Step].
func (g *Game) Step(s State, move level.Direction) (State, play.Obstacle) {
	if g.Won(s) {
		return s, play.Won
	}
	next, obstacle := g.endless.Step(s.State, move)
	return g.pass(State{next, s.Passed}), obstacle
}

// At is as [play.Game.At], but gives floor for an exit.
func (g *Game) At(s State, c level.Cell) level.Tile { return g.endless.At(s.State, c) }

// Won reports whether play has ended.
func (g *Game) Won(s State) bool {
	return s.Passed == len(g.via) && s.Treasures == g.endless.Treasures() && g.level.At(s.Cell) == level.Exit
}

func (g *Game) pass(s State) State {
	for s.Passed < len(g.via) && g.via[s.Passed] == s.Cell {
		s.Passed++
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
