package keys

import (
	"cmp"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
)

// mostMoved limits the copies of a key that a repair tries to move.
const mostMoved = 4

type edit struct {
	sentence string
	level    *level.Level // with the edit made; nil if it may not be
	cells    []level.Cell
}

type change struct {
	cell level.Cell
	tile level.Tile
}

// changing returns the edit that makes some changes. Nothing is built on a mark.
func changing(l *level.Level, sentence string, changes ...change) edit {
	e, d, marked := edit{sentence: sentence}, l.Edit(), l.Marked()
	for _, c := range changes {
		if c.tile != level.Floor && slices.Contains(marked, c.cell) {
			return e
		}
		d.Set(c.cell, c.tile)
		e.cells = append(e.cells, c.cell)
	}
	e.level = d.Level()
	return e
}

// edits proposes remedies for the fault, those that keep most of the design first. Each is a list of
// alternatives that do one job, such as the places to which a key might move.
func (a *attempt) edits(m *budget.Meter) (remedies [][]edit) {
	l, game, stuck := a.Level, a.parts.Game(), a.last.after
	detail := a.detail(m)
	reach := a.engine.ReachAfter(detail, stuck)
	if m.Err() != nil {
		return nil
	} else if detail.Err() != nil {
		reach = func(c level.Cell) bool { return slices.Contains(a.walk, c) }
	}
	places := a.places(m, reach)
	if a.parts.Crates != engine.None {
		remedies = a.crateRemedies(m, places)
	}
	put := func(tile level.Tile, moved ...level.Cell) {
		var alternatives []edit
		for _, to := range places {
			e := changing(l, fmt.Sprintf("put %s on %s", l.A(tile), l.Locate(to)), change{to, tile})
			for _, old := range moved {
				e = changing(l, fmt.Sprintf("move %s from %s to %s", l.The(tile), l.Locate(old), l.Locate(to)), change{old, level.Floor}, change{to, tile})
			}
			alternatives = append(alternatives, e)
		}
		remedies = append(remedies, alternatives)
	}
	replace := func(c level.Cell, tile level.Tile, format string) {
		remedies = append(remedies, []edit{changing(l, fmt.Sprintf(format, l.The(l.At(c)), l.Locate(c)), change{c, tile})})
	}
	const remove = "remove %s on %s"

	var targets []level.Cell // what a new way might lead to
	switch a.lack.kind {
	case lacksNeed:
		if key, ok := l.Supplier(a.lack.need.Item); ok && !l.Rule(key).Starts && !l.Rule(key).Wins {
			targets = slices.DeleteFunc(slices.Collect(l.Find(key)), func(c level.Cell) bool { return game.Used(stuck, c) })
			slices.SortStableFunc(targets, nearestTo(a.lack.cell))
			for _, old := range targets[:min(len(targets), mostMoved)] {
				put(key, old)
			}
			put(key)
		}
		if l.RuleAt(a.lack.cell).Wins {
			replace(a.lack.cell, level.Exit, "unlock %s on %s")
		} else {
			replace(a.lack.cell, level.Floor, remove)
		}
	case lacksTreasure:
		targets = []level.Cell{a.lack.cell}
		put(l.At(a.lack.cell), a.lack.cell)
		replace(a.lack.cell, level.Floor, remove)
	}
	for _, c := range a.walk[max(1, len(a.walk)-1-max(len(a.last.Player), 1)):] { // the move that cannot be undone
		remedies = append(remedies, portalRemedies(l, c)...)
		if t := l.At(c); isFinal(l, l.Rule(t)) {
			if arrow := l.Kind(t).Arrow; arrow != 0 {
				replace(c, level.OneWay(arrow.Opposite()), "turn %s on %s round")
			}
			replace(c, level.Floor, remove)
			replace(c, level.Wall, "wall up %s on %s")
		}
	}
	for _, goals := range [][]level.Cell{targets, l.Exits()} {
		if cells := obstructions(m, l, reach, slices.DeleteFunc(goals, reach)); len(cells) > 0 {
			remedies = append(remedies, []edit{clearing(l, cells)})
		}
	}
	return remedies
}

// portalRemedies proposes a portal back from the end of one that starts on c, and taking that one away.
func portalRemedies(l *level.Level, c level.Cell) [][]edit {
	end, ok := l.PortalEnd(c)
	if !ok {
		return nil
	}
	portals := l.Marks(level.Portal)
	back, _ := l.WithMarks(level.Portal, append(portals, end, c)) // nil if one starts there already
	var others []level.Cell
	for portal := range slices.Chunk(portals, 2) {
		if portal[0] != c {
			others = append(others, portal...)
		}
	}
	without, _ := l.WithMarks(level.Portal, others)
	return [][]edit{
		{{fmt.Sprintf("add a portal back from %s to %s", l.Locate(end), l.Locate(c)), back, []level.Cell{end}}},
		{{fmt.Sprintf("remove the portal on %s", l.Locate(c)), without, []level.Cell{c}}},
	}
}

// places returns a few plain floor cells where an item would be of use, those that a designer would choose
// first: deep behind the last move, then in a side room. The others are near the fault and within reach, or on
// the way to it, so that nobody can miss the item.
func (a *attempt) places(m *budget.Meter, inReach play.Cells) (places []level.Cell) {
	l, ways := a.Level, steps(a.Level, true)
	marked, flood := ways.Set(l.Marked()), grid.NewFlood(ways, m)
	free := func(cells []level.Cell) []level.Cell {
		return slices.DeleteFunc(slices.Clone(cells), func(c level.Cell) bool {
			return l.At(c) != level.Floor || marked[ways.Index(c)] || slices.Contains(places, c)
		})
	}
	addFarthest := func(shut level.Cell, from ...level.Cell) {
		passes := func(at grid.Index) bool { return ways.Cell(at) != shut && inReach(ways.Cell(at)) }
		cells := free(slices.DeleteFunc(ways.Cells(flood.Run(grid.Forward, passes, ways.Indexes(from)...)), func(c level.Cell) bool { return c == shut || !inReach(c) }))
		places = append(places, cells[max(0, len(cells)-1):]...)
	}
	addNearest := func(cells []level.Cell, near level.Cell) {
		if cells = free(cells); len(cells) > 0 {
			places = append(places, slices.MinFunc(cells, nearestTo(near)))
		}
	}
	stuck := a.last.after.Cell
	if len(a.walk) > 1 && l.RuleAt(stuck).Has(rule.Spends) {
		addFarthest(a.last.before.Cell, stuck)
	}
	addFarthest(a.lack.cell, append(slices.DeleteFunc(slices.Clone(a.walk), func(c level.Cell) bool { return !inReach(c) }), a.lack.cell)...)
	reached := slices.DeleteFunc(slices.Collect(l.Find(level.Floor)), func(c level.Cell) bool { return !inReach(c) })
	addNearest(reached, stuck)
	addNearest(reached, a.lack.cell)
	addNearest(slices.DeleteFunc(slices.Clone(a.walk), func(c level.Cell) bool { return ways.Degree(ways.Index(c)) > 2 }), stuck)
	addNearest(a.walk, stuck)
	addNearest(a.walk, a.walk[0])
	return places
}

func distance(a, b level.Cell) int {
	offset := a.Sub(b)
	return max(offset.Row, -offset.Row) + max(offset.Col, -offset.Col)
}

func nearestTo(centre level.Cell) func(a, b level.Cell) int {
	return func(a, b level.Cell) int { return cmp.Compare(distance(a, centre), distance(b, centre)) }
}

// clearing turns the cells of a way into floor.
func clearing(l *level.Level, cells []level.Cell) edit {
	sentence := fmt.Sprintf("remove %s on %s", l.The(l.At(cells[0])), l.Locate(cells[0]))
	if len(cells) > 1 {
		sentence = fmt.Sprintf("clear %s, from %s to %s", words.Count(len(cells), "cell"), l.Locate(cells[0]), l.Locate(cells[len(cells)-1]))
	}
	var changes []change
	for _, c := range cells {
		changes = append(changes, change{c, level.Floor})
	}
	return changing(l, sentence, changes...)
}
