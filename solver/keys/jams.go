package keys

import (
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/crates"
	"mazewright/solver/internal/engine"
)

// jamLoss words what a push has lost if the crate itself is to blame, or returns "".
func jamLoss(m *budget.Meter, e engine.Engine, game *play.Game, last lastMove, k lack) string {
	l := game.Level()
	if last.Crate == nil || !game.HasCrate(last.after, last.Crate[len(last.Crate)-1]) {
		return ""
	}
	end := last.Crate[len(last.Crate)-1]
	others := slices.DeleteFunc(game.Crates(last.after), func(c level.Cell) bool { return c == end })
	if !l.RuleAt(end).Target && k.kind != lacksCrate && e.CanWin(m, nil)(game.WithCrates(last.after, others)) && m.Err() == nil {
		return "it blocks the way for good"
	}
	goals := l.DrawnWith(crates.IsGoal)
	if plate, ok := l.Supplier(k.need.Item); ok && l.Rule(plate).Presses != "" {
		goals = []level.Tile{plate}
	} else if k.kind == lacksCrate {
		goals = l.DrawnWith(func(r *rule.Rule) bool { return r.Target })[:1]
	}
	isDead := !crates.Live(l)[end.Row*l.Cols()+end.Col]
	switch {
	case len(goals) != 1 || !isDead && (!isCorner(l, end) || l.At(end) == goals[0] || l.RuleAt(end).Target):
		return ""
	case len(slices.Collect(l.Find(goals[0]))) > 1:
		return "it can never reach " + l.A(goals[0])
	}
	return "it can never reach " + l.The(goals[0])
}

// isCorner reports whether walls keep a crate on c from ever being pushed.
func isCorner(l *level.Level, c level.Cell) bool {
	return isWalled(l, c, level.Up) && isWalled(l, c, level.Left)
}

// isWalled reports whether a wall keeps a crate on c from moving along an axis.
func isWalled(l *level.Level, c level.Cell, axis level.Direction) bool {
	return l.RuleAt(c.Step(axis)).Wall || l.RuleAt(c.Step(axis.Opposite())).Wall
}

// crateRemedies proposes edits for a crate that was pushed wrongly, or that cannot be brought to its goal.
// places are plain floor cells where the stuck player might find a reset.
func (a *attempt) crateRemedies(m *budget.Meter, places []level.Cell) (remedies [][]edit) {
	l, game := a.Level, a.parts.Game()
	drawn := l.Marks(level.Crate)
	withCrates := func(sentence string, all []level.Cell, changed ...level.Cell) edit {
		edited, _ := l.WithMarks(level.Crate, all) // nil if there are too many
		return edit{sentence, edited, changed}
	}
	without := func(c level.Cell) []level.Cell {
		return slices.DeleteFunc(slices.Clone(drawn), func(other level.Cell) bool { return other == c })
	}
	moved := slices.DeleteFunc(slices.Clone(drawn), func(c level.Cell) bool { return game.HasCrate(a.last.after, c) })
	if len(moved) > 0 {
		remedies = append(remedies, a.resetRemedies(m, moved[0], places))
	}
	if path := a.last.Crate; path != nil {
		end := path[len(path)-1]
		if l.At(end) == level.Floor {
			remedies = append(remedies, []edit{changing(l, fmt.Sprintf("put a wall on %s", l.Locate(end)), change{end, level.Wall})})
		}
		if len(moved) > 0 {
			c := slices.MinFunc(moved, nearestTo(path[0]))
			remedies = append(remedies, []edit{withCrates(fmt.Sprintf("remove the crate on %s", l.Locate(c)), without(c), c)})
		}
		return remedies
	}
	plate, _ := l.Supplier(a.lack.need.Item)
	goals := l.Where(func(r *rule.Rule) bool {
		return a.lack.kind == lacksCrate && r.Target || r == l.Rule(plate) && r.Presses != ""
	})
	goals = slices.DeleteFunc(goals, func(c level.Cell) bool { return slices.Contains(drawn, c) })
	if len(goals) == 0 {
		return remedies
	}
	// A crate that is drawn on a dead cell, or missing, goes where it can be pushed to a goal.
	live, marked := crates.Live(l), l.Marked()
	isLive := func(c level.Cell) bool { return live[c.Row*l.Cols()+c.Col] }
	spots := slices.DeleteFunc(slices.Collect(l.Find(level.Floor)), func(c level.Cell) bool { return !isLive(c) || slices.Contains(marked, c) })
	suspects := slices.DeleteFunc(slices.Clone(drawn), isLive)
	if len(suspects) == 0 {
		suspects = drawn
	}
	const mostSpots = 6
	for _, c := range suspects[:min(len(suspects), mostMoved)] {
		var moves []edit
		for _, to := range slices.SortedStableFunc(slices.Values(spots), nearestTo(c))[:min(len(spots), mostSpots)] {
			moves = append(moves, withCrates(fmt.Sprintf("move the crate from %s to %s", l.Locate(c), l.Locate(to)), append(without(c), to), c, to))
		}
		remedies = append(remedies, moves)
	}
	var additions, removals []edit
	for _, to := range slices.SortedStableFunc(slices.Values(spots), nearestTo(goals[0]))[:min(len(spots), mostSpots)] {
		additions = append(additions, withCrates(fmt.Sprintf("put a crate on %s", l.Locate(to)), append(slices.Clone(drawn), to), to))
	}
	for _, c := range goals[:min(len(goals), mostSpots)] {
		if a.lack.kind == lacksCrate && (l.HasExit() || len(goals) > 1) {
			removals = append(removals, changing(l, fmt.Sprintf("remove %s on %s", l.The(l.At(c)), l.Locate(c)), change{c, level.Floor}))
		}
	}
	return append(remedies, additions, removals)
}

// resetRemedies proposes resets in the doorways of every chamber with crates, which also keep the crates in; then
// one more inside each, since crates can block a doorway; then the same for one crate's chamber; and last a reset on
// each of some places.
func (a *attempt) resetRemedies(m *budget.Meter, crate level.Cell, places []level.Cell) (edits []edit) {
	l, err := a.Level.Adopt(level.Reset)
	b, chamberOf := grid.New(a.Level), crates.Chambers(m, a.Level)
	if err != nil || m.Err() != nil {
		return nil
	}
	reset, _ := l.TileLike(level.Reset)
	add := func(cells ...level.Cell) {
		const mostNamed = 8
		var changes []change
		var names []string
		for _, c := range cells {
			changes, names = append(changes, change{c, reset}), append(names, "on "+l.Locate(c))
		}
		if len(cells) > mostNamed {
			names = []string{fmt.Sprintf("on %d cells in and around the rooms with crates, from %s to %s", len(cells), l.Locate(cells[0]), l.Locate(cells[len(cells)-1]))}
		}
		sentence := fmt.Sprintf("put %s %s", l.A(reset), words.List(names, "and"))
		if len(cells) > 0 && !slices.ContainsFunc(edits, func(e edit) bool { return e.sentence == sentence }) {
			edits = append(edits, changing(l, sentence, changes...))
		}
	}
	// A reset inside a chamber must be out of the solution's way, and is hardest to block in the open.
	from := a.walk[0]
	isUsed := b.Set(append(l.Marked(), a.parts.Game().Path(from, a.engine.Route(m, from, engine.All, engine.Route{}, engine.Any).Moves)...))
	doors, inside := map[int32][]level.Cell{}, map[int32]level.Cell{}
	for c := range l.Find(level.Floor) {
		at := b.Index(c)
		if known, ok := inside[chamberOf[at]]; !isUsed[at] && (!ok || min(b.Degree(at), 3) > b.Degree(b.Index(known))) {
			inside[chamberOf[at]] = c
		}
		for _, next := range b.Neighbours(at) {
			if chamberOf[at] == 0 && chamberOf[next] != 0 {
				doors[chamberOf[next]] = append(doors[chamberOf[next]], c)
			}
		}
	}
	for _, drawn := range [][]level.Cell{l.Marks(level.Crate), {crate}} {
		var outer, inner []level.Cell
		for _, at := range b.Indexes(drawn) {
			if c, ok := inside[chamberOf[at]]; chamberOf[at] != 0 {
				if outer = append(outer, doors[chamberOf[at]]...); ok {
					inner = append(inner, c)
				}
			}
		}
		for _, cells := range [][]level.Cell{outer, slices.Concat(outer, inner)} {
			add(slices.Compact(slices.SortedFunc(slices.Values(cells), level.Cell.Compare))...)
		}
	}
	for _, c := range places {
		add(c)
	}
	return edits
}
