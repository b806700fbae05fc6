// Package play owns what a move does. Playtests and route checkers call its step function, and the
// searches are tested against it.
package play

import "mazewright/level"

// State is a moment of play. States of one [Game] are equal exactly when they play alike.
type State struct {
	Cell      level.Cell
	Keys      level.Letters
	SmallKeys int  // held and not yet spent
	Treasures int  // held
	Swapped   bool // levers have been entered an odd number of times

	used string // a bit for each tile that works once, numbered by [Game.items]
}

// Obstacle is why a move cannot be made.
type Obstacle uint8

// The obstacles.
const (
	None       Obstacle = iota
	Won                 // play has ended
	NoSuchMove          // the letter is no move
	NoStairs            // on the player's cell
	Edge                // of the grid
	Arrow               // of a one-way tile, on the cell left or the cell entered
	Wall
	Door // whose key is not held
	Lock // with no small key to spend
	Gate // that is shut
)

// Game is the rules of play on one level.
type Game struct {
	level     *level.Level
	items     map[level.Cell]int // the small keys, locks and treasures
	treasures int
}

// New returns the game of l.
func New(l *level.Level) *Game {
	g := &Game{level: l, items: map[level.Cell]int{}}
	for _, kind := range level.Kinds() {
		if rule := kind.Tile.PlaysAs(); rule.Rule().Once && !kind.Lettered {
			for c := range l.Find(kind.Tile) {
				g.items[c] = len(g.items)
				if rule == level.Treasure {
					g.treasures++
				}
			}
		}
	}
	return g
}

// Level returns the level that is played.
func (g *Game) Level() *level.Level { return g.level }

// Treasures returns the number that a player must hold to win.
func (g *Game) Treasures() int { return g.treasures }

// Begin returns the state of a player who is put down on c, if one can stand there.
func (g *Game) Begin(c level.Cell) (State, bool) {
	s, obstacle := g.enter(State{used: string(make([]byte, (len(g.items)+7)/8))}, c)
	return s, obstacle == None
}

// Won reports whether play has ended: on an exit, with all the treasure.
func (g *Game) Won(s State) bool {
	return g.level.At(s.Cell).PlaysAs() == level.Exit && s.Treasures == g.treasures
}

// At returns the tile whose rule c follows in a state: floor for a small key or treasure that was
// taken and for a lock that was opened, and each gate as it now stands.
func (g *Game) At(s State, c level.Cell) level.Tile {
	t := g.level.At(c).PlaysAs()
	switch {
	case t.Rule().Once && !t.IsKey() && s.used[g.items[c]/8]>>(g.items[c]%8)&1 != 0:
		return level.Floor
	case s.Swapped:
		return Swapped(t)
	}
	return t
}

// Swapped returns what a lever makes of t.
func Swapped(t level.Tile) level.Tile {
	switch t {
	case level.GateShut:
		return level.GateOpen
	case level.GateOpen:
		return level.GateShut
	}
	return t
}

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

// Destination returns the cell that a move from c leads to, by the grid's edges, arrows and stairs.
// Players and crowds share this part of the rules.
func Destination(l *level.Level, c level.Cell, move level.Direction) (level.Cell, Obstacle) {
	if move == level.TakeStairs {
		if end, ok := l.OtherEnd(c); ok {
			return end, None
		}
		return c, NoStairs
	}
	switch next := c.Step(move); {
	case next == c:
		return c, NoSuchMove
	case !l.Contains(next):
		return next, Edge
	case Opposes(l.At(c), move) || Opposes(l.At(next), move):
		return next, Arrow
	default:
		return next, None
	}
}

// Opposes reports whether t forbids a move onto it or off it.
func Opposes(t level.Tile, move level.Direction) bool {
	return t.PlaysAs().Kind().Arrow == move.Opposite()
}

func (g *Game) enter(s State, c level.Cell) (State, Obstacle) {
	t := g.At(s, c)
	switch {
	case t == level.Wall:
		return s, Wall
	case t == level.GateShut:
		return s, Gate
	case t.IsDoor() && !s.Keys.Has(t.Letter()):
		return s, Door
	case t == level.Lock && s.SmallKeys == 0:
		return s, Lock
	case t.IsKey():
		s.Keys = s.Keys.With(t.Letter())
	case t == level.Lock:
		s.SmallKeys--
	case t == level.SmallKey:
		s.SmallKeys++
	case t == level.Treasure:
		s.Treasures++
	case t == level.Lever:
		s.Swapped = !s.Swapped
	}
	if t.Rule().Once && !t.IsKey() {
		used := []byte(s.used)
		used[g.items[c]/8] |= 1 << (g.items[c] % 8)
		s.used = string(used)
	}
	s.Cell = c
	return s, None
}
