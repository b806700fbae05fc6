package advice

import (
	"cmp"
	"context"
	"errors"
	"math/bits"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/outcome"
)

// candidates lists the changes that might help, in the order in which to try them: the doors, the widenings, and
// then by turns what lies beside the trouble, the best short cuts, and exits all round the outside.
func candidates(ctx context.Context, s Scenario) []Change {
	l, plan, failure := s.Level, s.Plan, s.Failure
	if len(l.Marks(level.Adventurer)) == 0 {
		return nil
	}
	changes, clearings, exits := survey(l, outerCells(cmp.Or(s.drawn, l))) // a blocked room is not the outside
	var trouble, ends []level.Cell
	if f, ok := errors.AsType[*outcome.Failure](failure); ok {
		trouble = f.Cells
	} else if plan != nil {
		trouble, changes = plan.Limit.Cells, append(changes, widenings(l, plan)...)
		for _, r := range plan.Routes {
			ends = append(ends, r.Rope())
		}
	}
	toTrouble, toEnd := distances(ctx, l, trouble, true), distances(ctx, l, ends, false)
	shortcut := func(c Change) int {
		var sides []int
		for _, side := range openSides(l, c.Cell) {
			sides = append(sides, toEnd(side))
		}
		return slices.Max(sides) - slices.Min(sides)
	}
	near := func(c Change) int { return toTrouble(c.Cell) }
	lists := [][]Change{sortedBy(clearings, near), sortedBy(exits, near), sortedBy(clearings, func(c Change) int { return near(c) - shortcut(c) }), spread(exits)}
	listed := map[Change]bool{}
	for _, c := range changes { // a widening by one wall is also a clearing or a new exit
		if c.Walls == level.Span(c.Cell, c.Cell) {
			listed[Change{Kind: map[bool]Kind{false: Clear, true: AddExit}[c.ToExit], Cell: c.Cell}] = true
		}
	}
	for i := 0; i < max(len(clearings), len(exits)) && ctx.Err() == nil; i++ {
		for _, list := range lists {
			if i < len(list) && !listed[list[i]] {
				listed[list[i]], changes = true, append(changes, list[i])
			}
		}
	}
	return changes
}

// survey returns the doors and exits that can be opened, the tiles and crates that can be cleared, and the places for an exit.
func survey(l *level.Level, outer map[level.Cell]bool) (openings, clearings, exits []Change) {
	info := l.Info()
	listed, hasShutExits := info.OpenDoors, false
	for c := range l.Bounds().Cells() {
		tile, r, sides := l.At(c), l.RuleAt(c), len(openSides(l, c))
		switch {
		case l.HasCrate(c):
			if sides > 0 {
				clearings = append(clearings, Change{Kind: Clear, Cell: c})
			}
			continue
		case r.Wins && !l.BlocksEscape(tile) && !info.OpenExits && !hasShutExits:
			hasShutExits, openings = true, append(openings, Change{Kind: OpenExits, Cell: c})
		case tile.IsDoor():
			if !listed.Has(tile.Letter()) {
				listed, openings = listed.With(tile.Letter()), append(openings, Change{Kind: OpenDoor, Cell: c})
			}
		case sides > 1 && (l.BlocksEscape(tile) || r.NoEnter|r.NoLeave != 0):
			clearings = append(clearings, Change{Kind: Clear, Cell: c})
		}
		if sides > 0 && (tile == level.Wall || tile == level.Floor) && outer[c] {
			exits = append(exits, Change{Kind: AddExit, Cell: c})
		}
	}
	if hasShutExits {
		exits = nil // one more would open the others too, which is not a single change
	}
	return openings, clearings, exits
}

// outerCells returns what faces the outside: on each line in from the edge, a tile on the edge itself,
// or else the first wall that touches open ground, if that lies straight ahead.
func outerCells(l *level.Level) map[level.Cell]bool {
	outer := map[level.Cell]bool{}
	lookIn := func(c level.Cell, d level.Direction) {
		for l.Contains(c) && l.At(c) == level.Wall && len(openSides(l, c)) == 0 {
			c = c.Step(d)
		}
		outer[c] = outer[c] || l.At(c) != level.Wall || l.At(c.Step(d)) != level.Wall
	}
	for r := range l.Rows() {
		lookIn(level.Cell{Row: r}, level.Right)
		lookIn(level.Cell{Row: r, Col: l.Cols() - 1}, level.Left)
	}
	for c := range l.Cols() {
		lookIn(level.Cell{Col: c}, level.Down)
		lookIn(level.Cell{Row: l.Rows() - 1, Col: c}, level.Up)
	}
	return outer
}

func openSides(l *level.Level, c level.Cell) []level.Cell {
	sides := make([]level.Cell, 0, 4)
	for _, d := range level.Directions() {
		if !l.BlocksEscapeAt(c.Step(d)) {
			sides = append(sides, c.Step(d))
		}
	}
	return sides
}

// distances returns the steps to a cell from the nearest source. They only order the tries, so they
// ignore stairs, portals and arrows.
func distances(ctx context.Context, l *level.Level, sources []level.Cell, throughWalls bool) func(level.Cell) int {
	g := grid.NewLayout(l.Rows(), l.Cols())
	var from []grid.Index
	for _, c := range sources {
		from = append(from, g.Index(c))
	}
	bfs := grid.NewBFS(g, budget.New(ctx, budget.Unlimited))
	bfs.Flood(func(_, to grid.Index) bool {
		return l.Contains(g.Cell(to)) && (throughWalls || !l.BlocksEscapeAt(g.Cell(to)))
	}, from...)
	return func(c level.Cell) int { return bfs.Distance(g.Index(c)) }
}

// sortedBy keeps equals in their order. A large maze has a million changes, for which a stable sort
// would take much of the budget.
func sortedBy(changes []Change, key func(Change) int) []Change {
	type ranked struct{ key, place int }
	order := make([]ranked, len(changes))
	for i, c := range changes {
		order[i] = ranked{key(c), i}
	}
	slices.SortFunc(order, func(a, b ranked) int { return cmp.Or(a.key-b.key, a.place-b.place) })
	sorted := make([]Change, len(changes))
	for i, r := range order {
		sorted[i] = changes[r.place]
	}
	return sorted
}

// spread puts a list in bit-reversed order, so that each beginning of it is an even sample.
func spread(changes []Change) []Change {
	var sample []Change
	width := bits.Len(uint(len(changes)))
	for i := range uint(1) << width {
		if at := int(bits.Reverse(i) >> (bits.UintSize - width)); at < len(changes) {
			sample = append(sample, changes[at])
		}
	}
	return sample
}
