package keys

import (
	"cmp"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
)

// Softlock is a way to get stuck.
type Softlock struct {
	From     level.Cell
	Route    string       // its last move is the one that cannot be undone
	Walk     []level.Cell // From, and each cell that the player enters
	Shortest bool         // whether it is proved that fewer moves cannot get stuck
	// Sentence has no full stop: "Spend the key on the lock at row 1, column 5, and none is left for the
	// lock at row 1, column 2".
	Sentence string
	Cells    []level.Cell // those that Sentence names
}

// lastMove is the move of a route that leaves the player stuck.
type lastMove struct {
	play.Motion
	before, after play.State
}

func lastMoveOf(game *play.Game, from level.Cell, route string) (last lastMove) {
	last.before, _ = game.Replay(from, route[:max(0, len(route)-1)]) // it was found by these rules
	if last.after = last.before; route != "" {
		last.after, _ = game.Move(last.before, level.Direction(route[len(route)-1]), &last.Motion)
	}
	return last
}

// newSoftlock explains a route that ends in the first state that cannot win. If the meter stops, the
// sentence names only the last move.
func (s *Starts) newSoftlock(m *budget.Meter, e engine.Engine, from level.Cell, route string) *Softlock {
	l, game := s.level, s.parts.Game()
	lock := &Softlock{From: from, Route: route, Walk: game.Path(from, route)}
	if route == "" {
		lock.Sentence, lock.Cells = fmt.Sprintf("No play from %s can win", l.Locate(from)), []level.Cell{from}
		return lock
	}
	last := lastMoveOf(game, from, route)
	lack := diagnose(m, e, game, last.after)
	action, culprit, spent := last.describe(game)
	loss := cmp.Or(jamLoss(m, e, game, last, lack), lack.afterMove(l, spent))
	lock.Sentence, lock.Cells = action+", and "+loss, []level.Cell{culprit}
	if lack.hasTile() {
		lock.Cells = append(lock.Cells, lack.cell)
	}
	return lock
}

// describe words the move, and returns the cell that makes it final and the item that it spends, if any.
func (m lastMove) describe(game *play.Game) (action string, culprit level.Cell, spent rule.Item) {
	l, from, to := game.Level(), m.before.Cell, m.after.Cell
	if m.Crate != nil {
		switch end := m.Crate[len(m.Crate)-1]; {
		case !game.HasCrate(m.after, end) && l.RuleAt(end).Hole:
			return "Push the crate into " + l.TileAt(end), end, ""
		case isCorner(l, end):
			return "Push the crate into the corner " + l.Place(end), end, ""
		case l.RuleAt(end.Add(end.Sub(m.Crate[len(m.Crate)-2]))).Wall:
			return "Push the crate to " + l.Locate(end) + ", against the wall", end, ""
		default:
			return fmt.Sprintf("Push the crate to %s", l.Locate(end)), end, ""
		}
	}
	for _, c := range m.Player {
		r := game.RuleAt(m.before, c)
		if i := slices.IndexFunc(r.Effects, func(e rule.Clause) bool { return e.Verb == rule.Spends }); i >= 0 {
			price := l.Wanted(r.Effects[i])
			if key, ok := l.Supplier(r.Effects[i].Item); ok && r.Effects[i].Count == 1 {
				price = l.TheNoun(key)
			}
			return fmt.Sprintf("Spend %s on %s", price, l.TileAt(c)), c, r.Effects[i].Item
		}
		if r.Resets || len(r.Effects) > 0 && (!r.Only(rule.Gives) || len(m.Player) == 1 && !hasDirections(l.RuleAt(from))) {
			return words.Capital(verbOf(l, l.At(c))) + " " + l.TileAt(c), c, ""
		}
	}
	first := m.Player[0]
	_, isPortal := l.PortalEnd(first)
	back, _ := to.Toward(from)
	switch left := l.RuleAt(from); {
	case isPortal && first != to:
		return "Take the portal " + l.Place(first), first, ""
	case len(m.Player) > 1:
		return fmt.Sprintf("Slide to %s", l.Locate(to)), to, ""
	case l.RuleAt(to).NoLeave&back.Way() != 0:
		return "Step onto " + l.TileAt(to), to, ""
	case hasDirections(left) || left.Has(rule.Toggles, rule.Presses) || left.Has(rule.Spends) && !left.Once:
		return "Step off " + l.TileAt(from), from, ""
	}
	return fmt.Sprintf("Step to %s", l.Locate(to)), to, ""
}

func hasDirections(r *rule.Rule) bool { return r.NoEnter|r.NoLeave != 0 }
