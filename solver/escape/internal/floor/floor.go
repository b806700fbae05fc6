// Package floor is the graph of the cells that adventurers can walk on.
package floor

import (
	"mazewright/internal/base/budget"
	"mazewright/internal/base/grid"
	"mazewright/level"
)

// Cell numbers an open cell, from 1, in reading order.
type Cell = int32

// Wall stands for every cell that cannot be entered.
const Wall Cell = 0

// None stands where the index of an adventurer or a rope is missing.
const None = -1

// Spot is a [level.Cell] in a quarter of the space.
type Spot struct{ Row, Col int16 }

// Cell returns the position that s stands for.
func (s Spot) Cell() level.Cell { return level.Cell{Row: int(s.Row), Col: int(s.Col)} }

// Floor holds a level's open cells and its marks.
type Floor struct {
	Next   [][4]Cell // by cell: its neighbours, some of which may be Wall
	Spots  []Spot    // by cell
	RopeAt []int32   // by cell: the index of its rope, or None
	Starts []Cell    // by adventurer
	Ropes  []Cell    // by rope
}

// Grid returns the tiles of l, with wall in place of all that blocks an escape.
func Grid(l *level.Level) *grid.Grid {
	var inEscape [256]level.Tile
	for t := range inEscape {
		inEscape[t] = level.Tile(t)
		if l.BlocksEscape(level.Tile(t)) {
			inEscape[t] = level.Wall
		}
	}
	g := grid.New(l)
	for at, t := range g.Tiles {
		g.Tiles[at] = inEscape[t]
	}
	return g
}

// New returns the floor of l, or the meter's error. No mark may be on a tile that blocks an escape.
func New(meter *budget.Meter, l *level.Level) (*Floor, error) {
	g := Grid(l)
	numbers, size := budget.Make[Cell](meter, g.Size()), 1
	for at := range numbers {
		if g.Tiles[at] != level.Wall {
			numbers[at] = Cell(size)
			size++
		}
	}
	f := &Floor{Next: budget.Make[[4]Cell](meter, size), Spots: budget.Make[Spot](meter, size), RopeAt: budget.Make[int32](meter, size)}
	for at, v := range numbers {
		if v != Wall && meter.Work(1) {
			c := g.Cell(grid.Index(at))
			f.Spots[v], f.RopeAt[v] = Spot{int16(c.Row), int16(c.Col)}, None
			f.Next[v] = [4]Cell{numbers[at-int(g.Stride)], numbers[at+int(g.Stride)], numbers[at-1], numbers[at+1]}
		}
	}
	if meter.Err() != nil {
		return nil, meter.Err()
	}
	for _, c := range l.Marks(level.Adventurer) {
		f.Starts = append(f.Starts, numbers[g.Index(c)])
	}
	for rope, c := range l.Marks(level.Rope) {
		f.Ropes = append(f.Ropes, numbers[g.Index(c)])
		f.RopeAt[f.Ropes[rope]] = int32(rope)
	}
	return f, nil
}

// Size returns the length of a table by cell.
func (f *Floor) Size() int { return len(f.Next) }

// Positions returns where the given cells are on the level.
func (f *Floor) Positions(cells []Cell) []level.Cell {
	positions := make([]level.Cell, len(cells))
	for i, v := range cells {
		positions[i] = f.Spots[v].Cell()
	}
	return positions
}
