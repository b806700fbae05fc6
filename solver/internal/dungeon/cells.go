// Breadth-first search over cells, along or against arrows and by stairs, which grid.BFS does not know.

package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// direction says whether a search follows moves or goes back along them.
type direction uint8

const (
	forward direction = iota
	backward
	eitherWay // as if there were no arrows
)

// opposed has, for each tile, bit i set if it forbids the step to neighbour i.
var opposed = func() (table [3][256]uint8) {
	for t := range table[forward] {
		for i, move := range level.Directions() {
			if level.Tile(t).Rule().NoEnter&move.Way() != 0 {
				table[forward][t] |= 1 << i
			}
			if level.Tile(t).Rule().NoEnter&move.Opposite().Way() != 0 {
				table[backward][t] |= 1 << i
			}
		}
	}
	return table
}()

// adjacent returns, in the order of [level.Moves], the cells that are one move from at, and
// [grid.None] where there is none.
func (g *Graph) adjacent(at grid.Index, way direction) (cells [5]grid.Index) {
	tiles, opposed := g.grid.Tiles, &opposed[way]
	for i, next := range g.grid.Neighbours(at) {
		if t := tiles[next]; t != level.Wall && (opposed[t]|opposed[tiles[at]])>>i&1 == 0 {
			cells[i] = next
		}
	}
	if g.stairs != nil && tiles[g.stairs[at]] != level.Wall {
		cells[4] = g.stairs[at]
	}
	return cells
}

// cellSearch can be run again and again, each time at a cost that depends only on what it reaches.
type cellSearch struct {
	*Graph
	meter   *budget.Meter
	depth   []int32 // by cell: 0 if unreached, or else 1 + the distance
	reached []grid.Index
}

func (g *Graph) newCellSearch(m *budget.Meter) *cellSearch {
	return &cellSearch{Graph: g, meter: m, depth: make([]int32, len(g.nodeOf))}
}

// flood returns the cells that it reaches, nearest first. It goes on from the sources, and from those
// that it may pass.
func (s *cellSearch) flood(way direction, passes func(grid.Index) bool, sources ...grid.Index) []grid.Index {
	depth := s.depth
	for _, at := range s.reached {
		depth[at] = 0
	}
	reached := append(s.reached[:0], sources...)
	for _, at := range sources {
		depth[at] = 1
	}
	depth[grid.None] = -1
	for i := 0; i < len(reached) && s.meter.Work(1); i++ {
		at := reached[i]
		if i >= len(sources) && !passes(at) {
			continue
		}
		for _, next := range s.adjacent(at, way) {
			if depth[next] == 0 {
				depth[next], reached = depth[at]+1, append(reached, next)
			}
		}
	}
	s.reached = reached
	return reached
}

// move returns the move between two adjacent cells.
func (g *Graph) move(from, to grid.Index) byte {
	next := g.adjacent(from, forward)
	return byte(level.Moves()[slices.Index(next[:], to)])
}

// NearestToExit returns the cells from which a way leads to an exit, through any barrier, nearest first.
func (g *Graph) NearestToExit(m *budget.Meter) []grid.Index {
	return g.floodFromExits(m, backward)
}

func (g *Graph) floodFromExits(m *budget.Meter, way direction) []grid.Index {
	var exits []grid.Index
	for c := range g.level.Find(level.Exit) {
		exits = append(exits, g.grid.Index(c))
	}
	return g.newCellSearch(m).flood(way, anyCell, exits...)
}

func anyCell(grid.Index) bool { return true }
