// Package play owns what a move does. Playtests and route checkers call its step function, and the
// searches are tested against it.
package play

import "mazewright/level"

// State is a moment of play. States of one [Game] are equal exactly when they play alike.
type State struct {
	Cell level.Cell
	Keys level.Letters
}

// Obstacle is why a move cannot be made.
type Obstacle uint8

// The obstacles.
const (
	None       Obstacle = iota
	Won                 // play has ended
	NoSuchMove          // the letter is no move
	Edge                // of the grid
	Wall
	Door // whose key is not held
)

// Game is the rules of play on one level.
type Game struct{ level *level.Level }

// New returns the game of l.
func New(l *level.Level) *Game { return &Game{l} }

// Begin returns the state of a player who is put down on c, if one can stand there.
func (g *Game) Begin(c level.Cell) (State, bool) {
	s, obstacle := g.enter(State{}, c)
	return s, obstacle == None
}

// Won reports whether play has ended on an exit.
func (g *Game) Won(s State) bool { return g.level.At(s.Cell).PlaysAs() == level.Exit }

// Step returns the state after a move, or s and what is in the way.
func (g *Game) Step(s State, move level.Direction) (State, Obstacle) {
	if g.Won(s) {
		return s, Won
	}
	next, obstacle := Destination(g.level, s.Cell, move)
	if obstacle != None {
		return s, obstacle
	}
	return g.enter(s, next)
}

// Destination returns the cell that a move from c leads to, whatever stands on it. Players and
// crowds share this part of the rules.
func Destination(l *level.Level, c level.Cell, move level.Direction) (level.Cell, Obstacle) {
	switch next := c.Step(move); {
	case next == c:
		return c, NoSuchMove
	case !l.Contains(next):
		return next, Edge
	default:
		return next, None
	}
}

func (g *Game) enter(s State, c level.Cell) (State, Obstacle) {
	switch t := g.level.At(c).PlaysAs(); {
	case t == level.Wall:
		return s, Wall
	case t.IsDoor() && !s.Keys.Has(t.Letter()):
		return s, Door
	case t.IsKey():
		s.Keys = s.Keys.With(t.Letter())
	}
	s.Cell = c
	return s, None
}
