package keys

import (
	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// board is a changeable copy of a level's tiles, for searches cell by cell.
type board struct {
	*grid.Grid
	level  *level.Level
	marked map[level.Cell]bool
}

func newBoard(l *level.Level) board {
	b := board{grid.New(l), l, map[level.Cell]bool{}}
	for _, m := range []level.Mark{level.Stairs, level.Portal, level.Crate, level.Occupied} {
		for _, c := range l.Marks(m) {
			b.marked[c] = true
		}
	}
	return b
}

// isPlainFloor reports whether a cell is floor with nothing of play's on it, and not the start or a waypoint.
func (b board) isPlainFloor(at grid.Index) bool {
	return b.Tiles[at] == level.Floor && b.level.At(b.Cell(at)) == level.Floor && !b.marked[b.Cell(at)]
}

// steps returns the steps on l that some player might make, or without directed as if each went both ways.
func steps(l *level.Level, directed bool) *grid.Digraph {
	d := grid.NewDigraph(l)
	if directed {
		d.CutDirections(l)
	}
	d.LinkPairs(l.Marks(level.Stairs), true)
	d.LinkPairs(l.Marks(level.Portal), !directed)
	return d
}

// nearestToExit returns the cells from which a way leads to an exit, through any barrier, nearest first.
func nearestToExit(m *budget.Meter, l *level.Level) []grid.Index {
	d := steps(l, true)
	return grid.NewFlood(d, m).Run(grid.Backward, nil, d.Indexes(l.Exits())...)
}
