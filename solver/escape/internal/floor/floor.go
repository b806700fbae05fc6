// Package floor is the graph of the cells that adventurers can walk on.
package floor

import (
	"mazewright/internal/base/budget"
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

// New returns the floor of l, or the meter's error. No mark may be on a tile that blocks an escape.
func New(meter *budget.Meter, l *level.Level) (*Floor, error) {
	var blocks [256]bool
	for t := range blocks {
		blocks[t] = l.BlocksEscape(level.Tile(t))
	}
	rows, cols := l.Rows(), l.Cols()
	numbers, size := budget.Make[Cell](meter, rows*cols), 1
	for r := 0; r < rows && meter.Work(cols); r++ {
		for c, t := range []byte(l.Row(r)) {
			if !blocks[t] {
				numbers[r*cols+c] = Cell(size)
				size++
			}
		}
	}

	f := &Floor{Next: budget.Make[[4]Cell](meter, size), Spots: budget.Make[Spot](meter, size), RopeAt: budget.Make[int32](meter, size)}
	for r := 0; r < rows && meter.Work(cols); r++ {
		for c, v := range numbers[r*cols : (r+1)*cols] {
			if v == Wall {
				continue
			}
			f.Spots[v], f.RopeAt[v] = Spot{int16(r), int16(c)}, None
			if r > 0 {
				f.join(numbers[(r-1)*cols+c], v, 0)
			}
			if c > 0 {
				f.join(numbers[r*cols+c-1], v, 2)
			}
		}
	}
	if meter.Err() != nil {
		return nil, meter.Err()
	}
	for _, c := range l.Marks(level.Adventurer) {
		f.Starts = append(f.Starts, numbers[c.Row*cols+c.Col])
	}
	for rope, c := range l.Marks(level.Rope) {
		f.Ropes = append(f.Ropes, numbers[c.Row*cols+c.Col])
		f.RopeAt[f.Ropes[rope]] = int32(rope)
	}
	return f, nil
}

// join makes before the neighbour of v on the given side, and v its neighbour on the next side.
func (f *Floor) join(before, v Cell, side int) {
	if before != Wall {
		f.Next[v][side], f.Next[before][side+1] = before, v
	}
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
