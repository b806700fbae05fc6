package escape

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
)

// Doorway returns the exit on c with those that lie side by side with it, in reading order.
func Doorway(l *level.Level, c level.Cell) []level.Cell {
	cells, seen := []level.Cell{c}, map[level.Cell]bool{c: true}
	for i := 0; i < len(cells); i++ {
		for _, side := range level.Directions() {
			if next := cells[i].Step(side); l.RuleAt(next).Wins && !l.BlocksEscapeAt(next) && !seen[next] {
				cells, seen[next] = append(cells, next), true
			}
		}
	}
	slices.SortFunc(cells, level.Cell.Compare)
	return cells
}

// ExitUse says who leaves by a doorway of open exits.
type ExitUse struct {
	Cells       []level.Cell
	Adventurers int
	Last        int // the second at which the last of them leaves
}

// Exits returns the use of each doorway of l, whose plan p is, the busiest first. Everyone else leaves by a rope.
func (p *Plan) Exits(l *level.Level) []ExitUse {
	var uses []ExitUse
	place := map[level.Cell]int{}
	for _, first := range floor.OpenExits(l) {
		if _, seen := place[first]; !seen {
			uses = append(uses, ExitUse{Cells: Doorway(l, first)})
			for _, c := range uses[len(uses)-1].Cells {
				place[c] = len(uses) - 1
			}
		}
	}
	for _, r := range p.Routes {
		if i, ok := place[r.Rope()]; ok {
			uses[i].Adventurers++
			uses[i].Last = max(uses[i].Last, r.Leaves())
		}
	}
	slices.SortStableFunc(uses, func(a, b ExitUse) int { return cmp.Compare(b.Adventurers, a.Adventurers) })
	return uses
}

// Place names a cell, with the named area that it is in or beside: "row 3, column 1 (Lobby)".
func Place(l *level.Level, c level.Cell) string {
	for _, near := range []level.Cell{c, c.Step(level.Up), c.Step(level.Down), c.Step(level.Left), c.Step(level.Right)} {
		if area, ok := l.AreaAt(near); ok && !area.Map {
			return fmt.Sprintf("%s (%s)", l.Locate(c), area.Name)
		}
	}
	return l.Locate(c)
}

// Zones returns, for each cell in reading order, which of p's exits to use from there, counted from 1; or 0 for a rope,
// or no way out. That is the exit of whoever starts there, or else of most who pass. From any other cell it is that
// of the first such cell on the shortest way out.
func (p *Plan) Zones(ctx context.Context, l *level.Level, exits []ExitUse) ([]int32, error) {
	meter := budget.New(ctx, budget.Unlimited)
	f, err := floor.New(meter, l)
	if err != nil {
		return nil, err
	}
	distances, err := floor.Measure(meter, f)
	if err != nil {
		return nil, err
	}
	const unknown = -1
	index := func(s floor.Spot) int { return int(s.Row)*l.Cols() + int(s.Col) }
	zones, lead := slices.Repeat([]int32{unknown}, l.Rows()*l.Cols()), make([]int32, l.Rows()*l.Cols())
	for i, exit := range exits {
		for _, c := range exit.Cells {
			zones[c.Row*l.Cols()+c.Col] = int32(i + 1)
		}
	}
	ends := make([]int32, len(p.Routes))
	for a, r := range p.Routes {
		ends[a] = max(0, zones[index(r.spots[r.Leaves()])])
	}
	for a, r := range p.Routes {
		for _, s := range slices.Compact(slices.Clone(r.spots)) { // Boyer and Moore's majority vote
			switch at := index(s); {
			case lead[at] == 0 || zones[at] == ends[a]:
				zones[at], lead[at] = ends[a], lead[at]+1
			default:
				lead[at]--
			}
		}
	}
	for a, r := range p.Routes {
		zones[index(r.spots[0])] = ends[a]
	}
	toGoal := distances.ToGoal
	for _, v := range toGoal.Reached() {
		for _, u := range &f.Next[v] {
			if at := index(f.Spots[v]); zones[at] == unknown && u != floor.Wall && toGoal.Distance(u) < toGoal.Distance(v) {
				zones[at] = zones[index(f.Spots[u])]
			}
		}
	}
	for i := range zones {
		zones[i] = max(zones[i], 0)
	}
	return zones, nil
}

// Block returns l with some blocks of cells as walls, and without the adventurers and ropes in them.
// It also returns where those adventurers stood.
func Block(l *level.Level, blocks []level.Rect) (blocked *level.Level, leftOut []level.Cell) {
	if len(blocks) == 0 {
		return l, nil
	}
	draft := l.Edit()
	for _, block := range blocks {
		draft.Fill(block, level.Wall)
	}
	blocked = draft.Level()
	isBlocked := func(c level.Cell) bool { return blocked.At(c) != l.At(c) }
	for _, m := range []level.Mark{level.Adventurer, level.Rope} {
		blocked, _ = blocked.WithMarks(m, slices.DeleteFunc(slices.Clone(l.Marks(m)), isBlocked)) // a part of a sound list
	}
	return blocked, slices.DeleteFunc(slices.Clone(l.Marks(level.Adventurer)), func(c level.Cell) bool { return !isBlocked(c) })
}
