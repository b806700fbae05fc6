// Package grid holds the graph primitives that every solver shares: a padded numbering of cells,
// breadth-first search, connected components, and the depth-first forest that shows cut cells.
package grid

import (
	"slices"

	"mazewright/level"
)

// Index numbers a cell of a [Layout].
type Index = int32

// None lies in the margin, so it stands for no cell.
const None Index = 0

// Layout numbers cells in reading order inside a margin of one cell, so that each has eight
// neighbours and no search checks bounds.
type Layout struct {
	Rows, Cols int
	Stride     Index // from a cell to the one below it
}

// NewLayout returns the numbering of a grid of the given size.
func NewLayout(rows, cols int) Layout { return Layout{rows, cols, Index(cols + 2)} }

// Size returns the length of a table by index.
func (g Layout) Size() int { return (g.Rows + 2) * int(g.Stride) }

// Bounds returns the block of all cells.
func (g Layout) Bounds() level.Rect { return level.Rect{Max: level.Cell{Row: g.Rows, Col: g.Cols}} }

// Index returns the number of c, which may lie in the margin.
func (g Layout) Index(c level.Cell) Index { return Index(c.Row+1)*g.Stride + Index(c.Col+1) }

// Cell returns the position that at stands for.
func (g Layout) Cell(at Index) level.Cell {
	return level.Cell{Row: int(at/g.Stride) - 1, Col: int(at%g.Stride) - 1}
}

// Cells returns the positions that indexes stand for.
func (g Layout) Cells(indexes []Index) []level.Cell {
	cells := make([]level.Cell, len(indexes))
	for i, at := range indexes {
		cells[i] = g.Cell(at)
	}
	return cells
}

// Moves returns the offsets to the four neighbours, in the order of [level.Directions].
func (g Layout) Moves() [4]Index { return [4]Index{-g.Stride, g.Stride, -1, 1} }

// Neighbours returns the cells that [Layout.Moves] lead to.
func (g Layout) Neighbours(at Index) [4]Index {
	return [4]Index{at - g.Stride, at + g.Stride, at - 1, at + 1}
}

// Grid is a changeable copy of a level's tiles, with wall in the margin.
type Grid struct {
	Layout
	Tiles []level.Tile // by index
}

// New copies l with floor for all that plays as floor, so that a search needs to know only the tiles with a rule.
func New(l *level.Level) *Grid {
	g := &Grid{Layout: NewLayout(l.Rows(), l.Cols())}
	g.Tiles = slices.Repeat([]level.Tile{level.Wall}, g.Size())
	var playsAs [256]level.Tile
	for t := range playsAs {
		playsAs[t] = level.Tile(t)
	}
	for _, kind := range l.Kinds() {
		if l.IsFloor(kind.Tile) {
			playsAs[kind.Tile] = level.Floor
		}
	}
	for r := range l.Rows() {
		row := g.Tiles[g.Index(level.Cell{Row: r}):]
		for c, t := range []byte(l.Row(r)) {
			row[c] = playsAs[t]
		}
	}
	return g
}

// Degree counts the neighbours of a cell that are not walls.
func (g *Grid) Degree(at Index) (n int) {
	for _, next := range g.Neighbours(at) {
		if g.Tiles[next] != level.Wall {
			n++
		}
	}
	return n
}

// Indexes returns the numbers of some cells.
func (g Layout) Indexes(cells []level.Cell) []Index {
	indexes := make([]Index, len(cells))
	for i, c := range cells {
		indexes[i] = g.Index(c)
	}
	return indexes
}

// Set returns, by index, whether each cell is among some.
func (g Layout) Set(cells []level.Cell) []bool {
	set := make([]bool, g.Size())
	for _, c := range cells {
		set[g.Index(c)] = true
	}
	return set
}
