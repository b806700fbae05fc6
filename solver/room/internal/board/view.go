package board

import (
	"mazewright/internal/grid"
	"mazewright/level"
)

// Turn is one of the eight ways to turn or mirror a block.
type Turn uint8

// A turn is any sum of these.
const (
	FlipRows Turn = 1 << iota
	FlipCols
	Transpose

	Turns = 8 // how many there are
)

// View is a block of a board, turned.
type View struct {
	Rows, Cols  int
	Origin      grid.Index
	Down, Right grid.Index
}

// View returns the given block of b under a turn.
func (b *Board) View(block level.Rect, turn Turn) View {
	v := View{Rows: block.Rows(), Cols: block.Cols(), Origin: b.Index(block.Min), Down: b.Stride, Right: 1}
	if turn&Transpose != 0 {
		v.Rows, v.Cols, v.Down, v.Right = v.Cols, v.Rows, v.Right, v.Down
	}
	if turn&FlipRows != 0 {
		v.Origin, v.Down = v.Index(v.Rows-1, 0), -v.Down
	}
	if turn&FlipCols != 0 {
		v.Origin, v.Right = v.Index(0, v.Cols-1), -v.Right
	}
	return v
}

// NarrowView is like [Board.View], but transposes or not so that rows run along the shorter side.
func (b *Board) NarrowView(block level.Rect, turn Turn) View {
	switch {
	case block.Cols() > block.Rows():
		turn |= Transpose
	case block.Cols() < block.Rows():
		turn &^= Transpose
	}
	return b.View(block, turn)
}

// Index returns the board's index at a row and column of the view.
func (v View) Index(row, col int) grid.Index {
	return v.Origin + grid.Index(row)*v.Down + grid.Index(col)*v.Right
}

// Kinds appends the view's cells of b to kinds, in the view's reading order.
func (v View) Kinds(kinds []Kind, b *Board) []Kind {
	for row := range v.Rows {
		for col := range v.Cols {
			kinds = append(kinds, b.Kinds[v.Index(row, col)])
		}
	}
	return kinds
}

// Block returns the cells of b that the view shows.
func (v View) Block(b *Board) level.Rect {
	return level.Span(b.Cell(v.Origin), b.Cell(v.Index(v.Rows-1, v.Cols-1)))
}
