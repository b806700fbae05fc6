// Package crates says where a level's walls let crates go. It finds the dead cells as Sokoban solvers do: by a
// search backwards from the places where a crate is of use.
package crates

import (
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// IsGoal reports whether a crate is of use on a tile: it is a target, a plate or a hole.
func IsGoal(r *rule.Rule) bool { return r.Target || r.Presses != "" || r.Hole }

// Live reports, for each cell in reading order, whether a crate there might be brought to a goal. A false is proved:
// the search lets every door open, the player stand anywhere, and a crate stop anywhere on ice, since another might be in its way.
func Live(l *level.Level) []bool {
	live := make([]bool, l.Rows()*l.Cols())
	var stack []level.Cell
	reach := func(c level.Cell) {
		if at := c.Row*l.Cols() + c.Col; !live[at] {
			live[at], stack = true, append(stack, c)
		}
	}
	for _, c := range l.Where(IsGoal) {
		reach(c)
	}
	for len(stack) > 0 {
		to := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, d := range level.Directions() {
			if from := to.Step(d.Opposite()); MayMove(l, from, d) {
				reach(from)
			}
		}
	}
	return live
}

// MayMove reports whether a crate on c might ever take a step in a direction. A false is proved, as for [Live].
func MayMove(l *level.Level, c level.Cell, d level.Direction) bool {
	if to := l.RuleAt(c.Step(d)); to.Wall || play.StopsCrates(to) && !to.Once {
		return false
	}
	// The player, or the crate itself if it slides, comes from behind.
	return mayStep(l, c, d) && (l.RuleAt(c).Carries == d.Way() || mayStep(l, c.Step(d.Opposite()), d))
}

// mayStep reports whether a step from c onto a cell that is no wall is ever allowed.
func mayStep(l *level.Level, c level.Cell, d level.Direction) bool {
	from, to := l.RuleAt(c), l.RuleAt(c.Step(d))
	return !from.Wall && (from.Once || from.NoLeave&d.Way() == 0) && (to.Once || to.NoEnter&d.Way() == 0)
}
