package play

import (
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
)

// Hint tells a player why a move from s was not made, or with [None] why s is no win though it is on an exit.
// A wall needs no words.
func (g *Game) Hint(s State, move level.Direction, obstacle Obstacle) string {
	l := g.level
	to, _ := Destination(l, s.Cell, move)
	switch obstacle {
	case Need:
		need, _ := g.Lacks(s, to)
		return NeedHint(l, l.At(to), need)
	case Arrow:
		if l.Kind(l.At(to)).Arrow|l.Kind(l.At(s.Cell)).Arrow != 0 {
			return "That is against the arrow."
		}
		return "There is no way through from this side."
	case Hole:
		return "Only a crate can fill the hole."
	case Crate:
		return "The crate will not move."
	case Endless:
		return "That would go round for ever."
	}
	switch taken, total := g.Treasures(s); {
	case !l.RuleAt(s.Cell).Wins:
	case taken < total:
		return fmt.Sprintf("The exit needs %s.", words.Count(total-taken, "more treasure"))
	case slices.ContainsFunc(g.targets, func(c level.Cell) bool { return !g.HasCrate(s, c) }):
		return "The exit needs a crate on every target."
	}
	return ""
}

// NeedHint tells a player that a need of t is not met.
func NeedHint(l *level.Level, t level.Tile, need rule.Clause) string {
	subject := words.Capital(l.TheNoun(t))
	switch opener, _ := l.Supplier(need.Item); {
	case l.Rule(opener).Has(rule.Toggles) || need.Count == 1 && l.IsSwitched(need.Item):
		return fmt.Sprintf("%s is shut. %s opens it.", subject, words.Capital(l.A(opener)))
	case need.Count == 0 && l.IsSwitched(need.Item):
		return fmt.Sprintf("%s has been shut by %s.", subject, l.The(opener))
	case need.Count == 0:
		return fmt.Sprintf("%s stops anyone who holds %s.", subject, l.Wanted(need))
	}
	return fmt.Sprintf("%s needs %s.", subject, l.Wanted(need))
}
