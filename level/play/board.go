package play

import (
	"cmp"
	"slices"

	"mazewright/level"
	"mazewright/level/rule"
)

// Moment is a state as a player sees it.
type Moment struct {
	State
	Motion Motion // of the move that led here
	// Board is the level with its crates where they stand. What was picked up, unlocked or filled is floor there,
	// and so is a gate that a switch has opened or shut, unless its kind says how it then looks.
	Board *level.Level
}

// First is [Game.Begin] for a player who watches.
func (g *Game) First(c level.Cell) (Moment, bool) {
	s, ok := g.Begin(c)
	before, motion := Moment{State: g.first, Board: g.level}, Motion{}
	before.Cell = nowhere
	if !g.level.RuleAt(c).Starts {
		motion.add(c)
	}
	return g.after(before, s, motion), ok
}

// Next is [Game.Step] for a player who watches.
func (g *Game) Next(m Moment, move level.Direction) (Moment, Obstacle) {
	if g.Won(m.State) {
		return m, Won
	}
	var motion Motion
	s, obstacle := g.Move(m.State, move, &motion)
	if obstacle != None {
		return m, obstacle
	}
	return g.after(m, s, motion), None
}

// Watch returns the moments of a route, the first one too, as far as its moves can be made.
func (g *Game) Watch(from level.Cell, route string) (moments []Moment) {
	m, ok := g.First(from)
	for i := 0; ok; i++ {
		if moments = append(moments, m); i == len(route) {
			break
		}
		var obstacle Obstacle
		m, obstacle = g.Next(m, level.Direction(route[i]))
		ok = obstacle == None
	}
	return moments
}

func (g *Game) after(before Moment, s State, motion Motion) Moment {
	l, looks := g.level, map[level.Cell]level.Tile{}
	for _, c := range motion.Player {
		if t := l.At(c); l.Kind(t).Lettered || l.Rule(t).Once {
			looks[c] = level.Floor
		}
	}
	if s.world != before.world || slices.Contains(g.pressed, true) {
		for _, t := range l.DrawnWith(func(r *rule.Rule) bool { return r.Hole || g.isSwitched(r, s) != g.isSwitched(r, before.State) }) {
			for c := range l.Find(t) {
				switch looks[c] = t; {
				case g.Used(s, c):
					looks[c] = level.Floor
				case g.isSwitched(l.Rule(t), s):
					looks[c] = cmp.Or(l.Kind(t).Switched, level.Floor)
				}
			}
		}
	}
	board := before.Board
	if len(looks) > 0 {
		d := board.Edit()
		for c, t := range looks {
			d.Set(c, t)
		}
		board = d.Level()
	}
	if s.crates != before.crates {
		board, _ = board.WithMarks(level.Crate, g.Crates(s)) // they are distinct, and on the grid
	}
	return Moment{s, motion, board}
}

// isSwitched reports whether switches have left a gate open that was drawn shut, or the reverse.
func (g *Game) isSwitched(r *rule.Rule, s State) bool {
	isOpen := !slices.ContainsFunc(r.Needs, func(need rule.Clause) bool { return !need.IsMet(g.Held(s, need.Item)) })
	return isOpen == r.IsBarrier() && !slices.ContainsFunc(r.Needs, func(need rule.Clause) bool { return !g.level.IsSwitched(need.Item) })
}
