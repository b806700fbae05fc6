// Package play owns what a move does: it is the one interpreter of tiles' rules. Playtests and route
// checkers call its step function, and the searches are tested against it.
package play

import (
	"slices"

	"mazewright/level"
	"mazewright/level/rule"
)

// Obstacle is why a move cannot be made.
type Obstacle uint8

// The obstacles.
const (
	None       Obstacle = iota
	Won                 // play has ended
	NoSuchMove          // the letter is no move
	NoStairs            // on the player's cell
	Edge                // of the grid
	Arrow               // the cell left or the cell entered forbids the direction
	Wall
	Need    // of the cell entered is not met
	Hole    // that no crate has filled
	Crate   // that cannot be pushed
	Endless // the move would go round for ever
)

// Motion is what a move went through, to show it.
type Motion struct {
	Player []level.Cell // each cell entered, in order
	Crate  []level.Cell // where the pushed crate stood, and each cell that it came to; nil if none was pushed
}

// Begin returns the state of a player who is put down on c, if one can stand there.
// That is an entry, except on the start.
func (g *Game) Begin(c level.Cell) (State, bool) {
	s := g.first
	if s.Cell = c; g.level.RuleAt(c).Starts {
		return s, !g.HasCrate(s, c)
	}
	if s.Cell = nowhere; g.arrival(s, c) != None {
		return s, false
	}
	return g.Enter(s, c), true
}

// nowhere is off the grid, where nothing is pressed.
var nowhere = level.Cell{Row: -1, Col: -1}

// Won reports whether play has ended: with all the treasure, a crate on every target, and on an exit if there is one.
func (g *Game) Won(s State) bool {
	return (g.level.RuleAt(s.Cell).Wins || !g.hasExit && len(g.targets) > 0) &&
		!slices.ContainsFunc(g.targets, func(c level.Cell) bool { return !g.HasCrate(s, c) && !g.variant.Waived.Has(c) }) &&
		!slices.ContainsFunc(g.treasures, func(c level.Cell) bool { return !g.Used(s, c) && !g.variant.Waived.Has(c) })
}

// Step returns the state after a move, or s and what is in the way.
func (g *Game) Step(s State, move level.Direction) (State, Obstacle) {
	if g.Won(s) {
		return s, Won
	}
	return g.Move(s, move, nil)
}

// Move is [Game.Step] as if a win did not end play. It adds to motion, unless that is nil.
func (g *Game) Move(s State, move level.Direction, motion *Motion) (State, Obstacle) {
	to, obstacle := g.beside(s, s.Cell, move)
	if obstacle == None {
		obstacle = g.arrival(s, to)
	}
	next := s
	if obstacle == Crate && move != level.TakeStairs && !g.variant.FixedCrates {
		next, obstacle = g.push(s, to, move, motion)
	}
	if obstacle != None {
		return s, obstacle
	}
	// Brent's test for a cycle: compare with the state after 1, 2, 4... steps.
	var seen State
	var seenMove level.Direction
	for steps := 1; ; steps++ {
		next = g.Enter(next, to)
		motion.add(to)
		if move == level.TakeStairs {
			return next, None
		}
		if end, ok := g.level.PortalEnd(to); ok {
			if g.arrival(next, end) == None {
				next = g.Enter(next, end)
				motion.add(end)
			}
			return next, None
		}
		if move = Forced(g.level.RuleAt(to), move); move == 0 {
			return next, None
		}
		if to, obstacle = g.beside(next, to, move); obstacle != None || g.arrival(next, to) != None {
			return next, None
		}
		if next == seen && move == seenMove {
			return s, Endless
		}
		if steps&(steps-1) == 0 {
			seen, seenMove = next, move
		}
	}
}

func (m *Motion) add(entered level.Cell) {
	if m != nil {
		m.Player = append(m.Player, entered)
	}
}

// Forced returns the step that a rule forces on what came onto it by a move, or 0.
func Forced(r *rule.Rule, move level.Direction) level.Direction {
	switch {
	case r.Slides:
		return move
	case r.Carries != 0:
		return level.DirectionOf(r.Carries)
	}
	return 0
}

// push moves a crate to where it comes to rest, while the player waits.
func (g *Game) push(s State, from level.Cell, move level.Direction, motion *Motion) (State, Obstacle) {
	var path []level.Cell
	at, seen, seenMove := from, nowhere, move
	for steps := 1; move != 0; steps++ {
		to, obstacle := g.beside(s, at, move)
		r, used := g.level.RuleAt(to), g.Used(s, to)
		if obstacle != None || g.barrier(s, to) != None || to == s.Cell || g.HasCrate(s, to) || !used && StopsCrates(r) {
			break
		}
		if s.crates, at = g.moveCrate(s.crates, at, to), to; motion != nil {
			path = append(path, to)
		}
		if r.Hole && !used {
			s.crates, s.world = g.moveCrate(s.crates, to, nowhere), string(g.use([]byte(s.world), to))
			break
		}
		if move = Forced(r, move); at == seen && move == seenMove {
			return s, Endless
		}
		if steps&(steps-1) == 0 {
			seen, seenMove = at, move
		}
	}
	if at == from {
		return s, Crate
	}
	if motion != nil {
		motion.Crate = append([]level.Cell{from}, path...)
	}
	return s, None
}

// StopsCrates reports whether a crate stays off a tile that the player has not used up.
func StopsCrates(r *rule.Rule) bool { return r.Once || r.Resets || len(r.Effects) > 0 }

// Destination returns the cell that a step from c leads to, by the grid's edges, stairs, and the directions
// of tiles as they are drawn. Players and crowds share this part of the rules.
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
	case (l.RuleAt(c).NoLeave|l.RuleAt(next).NoEnter)&move.Way() != 0:
		return next, Arrow
	default:
		return next, None
	}
}

// beside is [Destination] for tiles that may be used up.
func (g *Game) beside(s State, c level.Cell, move level.Direction) (level.Cell, Obstacle) {
	next, obstacle := Destination(g.level, c, move)
	if obstacle == Arrow && g.RuleAt(s, c).NoLeave&move.Way() == 0 && g.RuleAt(s, next).NoEnter&move.Way() == 0 {
		return next, None
	}
	return next, obstacle
}

// arrival says what keeps the player from standing on c, from whichever side.
func (g *Game) arrival(s State, c level.Cell) Obstacle {
	switch obstacle := g.barrier(s, c); {
	case obstacle != None:
		return obstacle
	case g.RuleAt(s, c).Hole:
		return Hole
	case g.HasCrate(s, c):
		return Crate
	}
	return None
}

// barrier says what keeps both the player and crates off c.
func (g *Game) barrier(s State, c level.Cell) Obstacle {
	switch r := g.level.RuleAt(c); {
	case r.Wall:
		return Wall
	case len(r.Needs) == 0:
		return None
	case g.variant.Shut.Has(c):
		return Wall
	}
	if _, lacks := g.Lacks(s, c); lacks && !g.variant.Waived.Has(c) {
		return Need
	}
	return None
}

// Lacks returns the first need of c that a state does not meet.
func (g *Game) Lacks(s State, c level.Cell) (need rule.Clause, lacks bool) {
	for i, need := range g.RuleAt(s, c).Needs {
		if !need.IsMet(g.held(s, g.tiles[g.level.At(c)].needs[i])) {
			return need, true
		}
	}
	return need, false
}

// Enter puts the player on c and applies its effects, without asking whether they may go there.
func (g *Game) Enter(s State, c level.Cell) State {
	s.Cell = c
	t, r := &g.tiles[g.level.At(c)], g.RuleAt(s, c)
	if !StopsCrates(r) || t.lasting && g.held(s, t.effects[0]) > 0 {
		return s
	}
	world := []byte(s.world)
	for i, effect := range r.Effects {
		if effect.Verb != rule.Spends || !g.variant.Waived.Has(c) {
			setCount(world, t.effects[i], effect.Apply(count(world, t.effects[i])))
		}
	}
	if t.spent != nil {
		g.use(world, c)
	}
	if s.world = string(world); r.Resets {
		return g.Reset(s)
	}
	return s
}

// Reset puts every crate back where it was drawn, and empties every hole.
func (g *Game) Reset(s State) State {
	s.crates, s.world = g.first.crates, s.world[:g.holesFrom]+g.first.world[g.holesFrom:]
	return s
}
