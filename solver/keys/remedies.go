package keys

import (
	"cmp"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
)

// mostMoved limits the copies of a key that a repair tries to move.
const mostMoved = 4

type edit struct {
	sentence string
	changes  []change
}

type change struct {
	cell level.Cell
	tile level.Tile
}

// edits proposes remedies for the fault, those that keep most of the design first. Each is a list of
// alternatives that do one job, such as the places to which a key might move.
func (a *attempt) edits(m *budget.Meter) (remedies [][]edit) {
	l, game := a.Level, play.New(a.Level)
	reach := a.graph.ReachAfter(m, game, a.stuck)
	places := a.places(reach.Has)
	put := func(tile level.Tile, moved ...level.Cell) {
		var alternatives []edit
		for _, to := range places {
			e := edit{fmt.Sprintf("put %s on %v", describeTile(tile), to), []change{{to, tile}}}
			for _, old := range moved {
				e = edit{fmt.Sprintf("move %s from %v to %v", theTile(tile), old, to), []change{{old, level.Floor}, {to, tile}}}
			}
			alternatives = append(alternatives, e)
		}
		remedies = append(remedies, alternatives)
	}
	replace := func(c level.Cell, tile level.Tile, format string) {
		remedies = append(remedies, []edit{{fmt.Sprintf(format, theTile(l.At(c)), c), []change{{c, tile}}}})
	}
	const remove = "remove %s on %v"

	var targets []level.Cell // what a new way might lead to
	key, hasKey := counterpart(a.lack.Tile)
	switch {
	case hasKey:
		targets = slices.DeleteFunc(slices.Collect(l.Find(key)), func(c level.Cell) bool { return game.Used(a.stuck, c) })
		slices.SortStableFunc(targets, nearestTo(a.lack.Cell))
		for _, old := range targets[:min(len(targets), mostMoved)] {
			put(key, old)
		}
		put(key)
		replace(a.lack.Cell, level.Floor, remove)
	case a.lack.Tile == level.Treasure:
		targets = []level.Cell{a.lack.Cell}
		put(level.Treasure, a.lack.Cell)
		replace(a.lack.Cell, level.Floor, remove)
	}
	for _, c := range a.walk[max(1, len(a.walk)-2):] { // the move that cannot be undone
		if t := l.At(c); isFinal(t) {
			if arrow := t.Kind().Arrow; arrow != 0 {
				replace(c, level.OneWay(arrow.Opposite()), "turn %s on %v round")
			}
			replace(c, level.Floor, remove)
			replace(c, level.Wall, "wall up %s on %v")
		}
	}
	for _, goals := range [][]level.Cell{targets, slices.Collect(l.Find(level.Exit))} {
		goals = slices.DeleteFunc(goals, reach.Has)
		cells := a.graph.Obstructions(m, reach, goals)
		if len(cells) > 0 {
			remedies = append(remedies, []edit{clearing(l, cells)})
		}
	}
	return remedies
}

// places returns a few plain floor cells where an item would be of use: near the fault and within reach,
// or on the way to it, so that nobody can miss it.
func (a *attempt) places(inReach func(level.Cell) bool) (places []level.Cell) {
	l, marked, b := a.Level, markedCells(a.Level), newBoard(a.Level)
	isFree := func(c level.Cell) bool { return l.At(c) == level.Floor && !marked[b.Index(c)] }
	add := func(cells []level.Cell, near level.Cell) {
		cells = slices.DeleteFunc(slices.Clone(cells), func(c level.Cell) bool { return !isFree(c) || slices.Contains(places, c) })
		if len(cells) > 0 {
			places = append(places, slices.MinFunc(cells, nearestTo(near)))
		}
	}
	reached := slices.DeleteFunc(slices.Collect(l.Find(level.Floor)), func(c level.Cell) bool { return !inReach(c) })
	narrow := slices.DeleteFunc(slices.Clone(a.walk), func(c level.Cell) bool { return b.degree(b.Index(c)) > 2 })
	add(reached, a.lack.Cell)
	add(reached, a.stuck.Cell)
	add(narrow, a.stuck.Cell)
	add(a.walk, a.stuck.Cell)
	add(a.walk, a.walk[0])
	return places
}

func nearestTo(centre level.Cell) func(a, b level.Cell) int {
	distance := func(c level.Cell) int {
		offset := c.Sub(centre)
		return max(offset.Row, -offset.Row) + max(offset.Col, -offset.Col)
	}
	return func(a, b level.Cell) int { return cmp.Compare(distance(a), distance(b)) }
}

// clearing turns the cells of a way into floor.
func clearing(l *level.Level, cells []level.Cell) edit {
	e := edit{sentence: fmt.Sprintf("remove %s on %v", theTile(l.At(cells[0])), cells[0])}
	if len(cells) > 1 {
		e.sentence = fmt.Sprintf("clear %s, from %v to %v", words.Count(len(cells), "cell"), cells[0], cells[len(cells)-1])
	}
	for _, c := range cells {
		e.changes = append(e.changes, change{c, level.Floor})
	}
	return e
}
