package crates

import (
	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// Chambers numbers the parts of a level that lie between doorways, by [grid.Index]. A doorway is a cell with walls
// on two opposite sides, and like a wall it has 0.
func Chambers(m *budget.Meter, l *level.Level) []int32 {
	g := grid.New(l)
	chambers, _ := grid.Components(g.Layout, m, func(at grid.Index) bool {
		isWall := func(offset grid.Index) bool { return g.Tiles[at+offset] == level.Wall }
		return !isWall(0) && !(isWall(-1) && isWall(1)) && !(isWall(-g.Stride) && isWall(g.Stride))
	})
	return chambers
}
