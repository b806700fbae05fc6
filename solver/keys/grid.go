package keys

import (
	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// board is a changeable copy of a level's tiles, for searches cell by cell.
type board struct {
	*grid.Grid
	level *level.Level
}

func newBoard(l *level.Level) board { return board{grid.New(l), l} }

func (b board) isExit(at grid.Index) bool { return b.Tiles[at] == level.Exit }

func (b board) nextToExit(at grid.Index) bool {
	return b.isExit(at-1) || b.isExit(at+1) || b.isExit(at-b.Stride) || b.isExit(at+b.Stride)
}

// isPlainFloor reports whether a cell is floor, without stairs, and not the start or a waypoint.
func (b board) isPlainFloor(at grid.Index) bool {
	_, hasStairs := b.level.OtherEnd(b.Cell(at))
	return b.Tiles[at] == level.Floor && b.level.At(b.Cell(at)) == level.Floor && !hasStairs
}

// keyAt returns the set of the key on a cell, which is empty for other tiles.
func (b board) keyAt(at grid.Index) level.Letters {
	if t := b.Tiles[at]; t.IsKey() {
		return only(t.Letter())
	}
	return 0
}

// passes reports whether a player with some keys may enter a cell.
func (b board) passes(at grid.Index, held level.Letters) bool {
	t := b.Tiles[at]
	return t != level.Wall && (!t.IsDoor() || held.Has(t.Letter()))
}

// degree counts the neighbours of a cell that are not walls.
func (b board) degree(at grid.Index) (n int) {
	for _, next := range b.Neighbours(at) {
		if b.Tiles[next] != level.Wall {
			n++
		}
	}
	return n
}

// newForest returns an empty forest with room for every open cell.
func (b board) newForest() *grid.Forest {
	open := 0
	for _, t := range b.Tiles {
		if t != level.Wall {
			open++
		}
	}
	return grid.NewForest(b.Layout, open)
}

// pathfinder searches a board breadth first.
type pathfinder struct {
	board
	*grid.BFS
}

func newPathfinder(b board, m *budget.Meter) pathfinder {
	return pathfinder{b, grid.NewBFS(b.Layout, m)}
}

// nearest returns the nearest goal by way of the doors of the held keys and no exit, or [grid.None].
func (p pathfinder) nearest(from grid.Index, held level.Letters, goal func(grid.Index) bool) grid.Index {
	return p.Find(func(from, to grid.Index) bool { return p.passes(to, held) && !p.isExit(from) }, goal, from)
}

// markedCells returns, by index, whether a cell carries a mark.
func markedCells(l *level.Level) []bool {
	layout := grid.NewLayout(l.Rows(), l.Cols())
	marked := make([]bool, layout.Size())
	for _, c := range l.Marked() {
		marked[layout.Index(c)] = true
	}
	return marked
}
