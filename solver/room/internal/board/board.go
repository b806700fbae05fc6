// Package board states a room as a bare problem: which cells a snake may, must and must not use.
// A snake is a path that never touches itself side to side.
package board

import (
	"slices"

	"mazewright/internal/grid"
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

// Board is a grid inside a blocked margin, so that every cell has eight neighbours.
type Board struct {
	grid.Layout
	Kinds []Kind // by index
}

// New returns a board that is all blocked.
func New(rows, cols int) *Board {
	layout := grid.NewLayout(rows, cols)
	return &Board{layout, make([]Kind, layout.Size())}
}

// Clone returns a copy of b to change.
func (b *Board) Clone() *Board {
	return &Board{b.Layout, slices.Clone(b.Kinds)}
}

// Steps returns the offsets to the four neighbours, clockwise from the one above.
func (b *Board) Steps() [4]grid.Index { return [4]grid.Index{-b.Stride, 1, b.Stride, -1} }

// Passable lets a search enter every cell that is not blocked.
func (b *Board) Passable(_, to grid.Index) bool { return b.Kinds[to] != Blocked }

// Next returns an open neighbour of at other than previous, or 0 if there is none.
func (b *Board) Next(open []bool, previous, at grid.Index) grid.Index {
	for _, step := range b.Steps() {
		if open[at+step] && at+step != previous {
			return at + step
		}
	}
	return 0
}

// Trace follows the open cells from an end of a snake to its other end, and appends them to path.
func (b *Board) Trace(path []grid.Index, open []bool, end grid.Index) []grid.Index {
	for previous, at := grid.Index(0), end; at != 0; previous, at = at, b.Next(open, previous, at) {
		path = append(path, at)
	}
	return path
}

// Degree counts the open neighbours of s.
func (b *Board) Degree(open []bool, s grid.Index) int {
	return count(open[s-b.Stride]) + count(open[s-1]) + count(open[s+1]) + count(open[s+b.Stride])
}

func count(open bool) int {
	if open {
		return 1
	}
	return 0
}
