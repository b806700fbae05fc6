package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/level/rule"
)

// cells is a level's steps. Where what a step does depends on more than the cell that it enters,
// it leads to a cell that is added for the purpose.
type cells struct {
	*grid.Digraph
	level *level.Level
	added []addedCell
}

type addedCell struct {
	cell level.Cell
	role role
}

// role says what a cell of the graph is to the cell of the grid that it stands for.
type role uint8

const (
	itself     role = iota
	passage         // the start of a portal, when a step enters it; it leads on to the end
	threshold       // where needs are judged before entry changes the switches
	laterEntry      // into a one-sided door from its other sides, once it is open
)

// special is a tile with no rule that no region takes in.
const special = level.Waypoint

func newCells(m *budget.Meter, l *level.Level, all uses) *cells {
	const bytesPerDirected = 600
	if m.Err() != nil || !m.Reserve(bytesPerDirected*int64(len(l.Where(func(r *rule.Rule) bool { return r.NoEnter|r.NoLeave != 0 })))) {
		return nil
	}
	d := &cells{Digraph: grid.NewDigraph(l), level: l}
	d.CutDirections(l)
	for portal := range slices.Chunk(l.Marks(level.Portal), 2) {
		start, end := d.Index(portal[0]), d.Index(portal[1])
		if d.Tiles[start] != level.Wall && d.Tiles[end] != level.Wall {
			around := d.Neighbours(start)
			d.Tiles[start] = special
			d.divert(start, around[:], d.add(portal[0], passage, end))
		}
	}
	for _, c := range l.Where(isOneSided) {
		var sides []grid.Index
		for _, move := range level.Directions() {
			if l.RuleAt(c).NoEnter&move.Way() != 0 {
				sides = append(sides, d.Index(c.Step(move.Opposite())))
			}
		}
		d.divert(d.Index(c), sides, d.add(c, laterEntry, d.Index(c)))
	}
	d.LinkPairs(l.Marks(level.Stairs), true)
	for _, c := range l.Where(all.changesOwnNeeds) {
		at := d.Index(c)
		from := slices.DeleteFunc(slices.Clone(d.Adjacent(at, grid.Backward, new([4]grid.Index))), d.IsAdded)
		d.divert(at, from, d.add(c, threshold, at))
	}
	return d
}

func (d *cells) add(c level.Cell, r role, leadsTo grid.Index) grid.Index {
	d.added = append(d.added, addedCell{c, r})
	return d.AddBefore(leadsTo, special)
}

// divert makes the steps from some cells to one lead to another.
func (d *cells) divert(at grid.Index, from []grid.Index, to grid.Index) {
	for _, before := range from {
		if d.Cut(before, at) {
			d.Link(before, to)
		}
	}
}

// real returns the cell of the grid that at stands for.
func (d *cells) real(at grid.Index) (level.Cell, role) {
	if d.IsAdded(at) {
		added := d.added[int(at)-d.Size()]
		return added.cell, added.role
	}
	return d.Cell(at), itself
}

// appendMove appends the move of a step, if it takes one.
func (d *cells) appendMove(moves []byte, from, to grid.Index) []byte {
	if d.IsAdded(from) {
		return moves
	}
	here, _ := d.real(from)
	there, role := d.real(to)
	move, _ := here.Toward(there)
	if end, hasStairs := d.level.OtherEnd(here); hasStairs && end == there && role != passage && role != laterEntry {
		move = level.TakeStairs
	}
	return append(moves, byte(move))
}
