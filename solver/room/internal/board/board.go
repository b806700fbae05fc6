// Package board states a room as a bare problem: which cells a snake may, must and must not use.
// A snake is a path that never touches itself side to side.
package board

import (
	"slices"

	"mazewright/level"
)

// Kind is what a cell asks of the snake.
type Kind uint8

// The kinds of cell, from the least demanding open one to the most.
const (
	Blocked Kind = iota // never on the snake
	Free                // may be on it
	Visit               // on it, perhaps as an end
	Through             // on it, but not as an end
	End                 // one of its ends
)

// Required reports whether every snake holds a cell of this kind.
func (k Kind) Required() bool { return k >= Visit }

// MayEnd reports whether a snake may end on a cell of this kind.
func (k Kind) MayEnd() bool { return k != Blocked && k != Through }

// Spot names a cell of a board. Adding one of [Board.Steps] gives a neighbour.
// Spot 0 lies in the margin, so it stands for no cell.
type Spot = int32

// Board is a grid inside a blocked margin, so that every cell has eight neighbours.
type Board struct {
	Rows, Cols int
	Stride     Spot   // from a cell to the one below it
	Kinds      []Kind // by spot
}

// New returns a board that is all blocked.
func New(rows, cols int) *Board {
	return &Board{Rows: rows, Cols: cols, Stride: Spot(cols + 2), Kinds: make([]Kind, (rows+2)*(cols+2))}
}

// Clone returns a copy of b to change.
func (b *Board) Clone() *Board {
	clone := *b
	clone.Kinds = slices.Clone(b.Kinds)
	return &clone
}

// Bounds returns the block of all cells.
func (b *Board) Bounds() level.Rect { return level.Rect{Max: level.Cell{Row: b.Rows, Col: b.Cols}} }

// Spot returns the spot of c.
func (b *Board) Spot(c level.Cell) Spot { return Spot(c.Row+1)*b.Stride + Spot(c.Col+1) }

// Cell returns the cell of s.
func (b *Board) Cell(s Spot) level.Cell {
	return level.Cell{Row: int(s/b.Stride) - 1, Col: int(s%b.Stride) - 1}
}

// Steps returns the offsets to the four neighbours, clockwise from the one above.
func (b *Board) Steps() [4]Spot { return [4]Spot{-b.Stride, 1, b.Stride, -1} }

// Required returns the spots that every snake holds, in reading order.
func (b *Board) Required() []Spot {
	var spots []Spot
	for s, kind := range b.Kinds {
		if kind.Required() {
			spots = append(spots, Spot(s))
		}
	}
	return spots
}

// Next returns an open neighbour of at other than previous, or 0 if there is none.
func (b *Board) Next(open []bool, previous, at Spot) Spot {
	for _, step := range b.Steps() {
		if open[at+step] && at+step != previous {
			return at + step
		}
	}
	return 0
}

// Trace follows the open cells from an end of a snake to its other end, and appends them to path.
func (b *Board) Trace(path []Spot, open []bool, end Spot) []Spot {
	for previous, at := Spot(0), end; at != 0; previous, at = at, b.Next(open, previous, at) {
		path = append(path, at)
	}
	return path
}

// Degree counts the open neighbours of s.
func (b *Board) Degree(open []bool, s Spot) int {
	return count(open[s-b.Stride]) + count(open[s-1]) + count(open[s+1]) + count(open[s+b.Stride])
}

func count(open bool) int {
	if open {
		return 1
	}
	return 0
}
