package level

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"

	"mazewright/level/rule"
)

// Cell is a position, counted from 0 at the top left. Its text and JSON forms count from 1.
type Cell struct{ Row, Col int }

// String gives the position as a person reads it: "row 3, column 5".
func (c Cell) String() string { return fmt.Sprintf("row %d, column %d", c.Row+1, c.Col+1) }

// MarshalJSON writes [row, column], counted from 1.
func (c Cell) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "[%d,%d]", c.Row+1, c.Col+1), nil
}

// UnmarshalJSON reads [row, column], counted from 1.
func (c *Cell) UnmarshalJSON(data []byte) error {
	var pair []int
	err := json.Unmarshal(data, &pair)
	switch {
	case err == nil && pair == nil: // by convention, null changes nothing
		return nil
	case err != nil || len(pair) != 2:
		return fmt.Errorf("%s is not a cell; write [row, column]", data)
	}
	*c = Cell{pair[0] - 1, pair[1] - 1}
	return nil
}

// Compare orders cells as they are read: by row, and then by column.
func (c Cell) Compare(other Cell) int { return cmp.Or(c.Row-other.Row, c.Col-other.Col) }

// Add returns c moved by offset.
func (c Cell) Add(offset Cell) Cell { return Cell{c.Row + offset.Row, c.Col + offset.Col} }

// Sub returns the offset from origin to c.
func (c Cell) Sub(origin Cell) Cell { return Cell{c.Row - origin.Row, c.Col - origin.Col} }

// Step returns the neighbour of c in direction d, which may lie outside the grid.
func (c Cell) Step(d Direction) Cell {
	switch d {
	case Up:
		c.Row--
	case Down:
		c.Row++
	case Left:
		c.Col--
	case Right:
		c.Col++
	}
	return c
}

// Steps returns the moves from c to other on an open floor.
func (c Cell) Steps(other Cell) int {
	d := c.Sub(other)
	return max(d.Row, -d.Row) + max(d.Col, -d.Col)
}

// Toward returns the direction from c to next, if next is its neighbour.
func (c Cell) Toward(next Cell) (Direction, bool) {
	for _, d := range Directions() {
		if c.Step(d) == next {
			return d, true
		}
	}
	return 0, false
}

// Direction is one move. Its value is the move's letter in a route.
type Direction byte

// The four moves.
const (
	Up    Direction = 'U'
	Down  Direction = 'D'
	Left  Direction = 'L'
	Right Direction = 'R'
)

// TakeStairs is the fifth move: from one end of stairs to the other.
const TakeStairs Direction = 'T'

// Directions returns the four moves.
func Directions() [4]Direction { return [4]Direction{Up, Down, Left, Right} }

// Moves returns the four moves and [TakeStairs].
func Moves() [5]Direction { return [5]Direction{Up, Down, Left, Right, TakeStairs} }

// Way returns d as a rule names it. Stairs have no way.
func (d Direction) Way() rule.Ways { return ways[d] }

var ways = [256]rule.Ways{Up: rule.Up, Down: rule.Down, Left: rule.Left, Right: rule.Right}

// DirectionOf returns the first move among some ways, or 0.
func DirectionOf(w rule.Ways) Direction {
	for _, d := range Directions() {
		if w&d.Way() != 0 {
			return d
		}
	}
	return 0
}

// Opposite returns the move that leads back.
func (d Direction) Opposite() Direction {
	switch d {
	case Up:
		return Down
	case Down:
		return Up
	case Left:
		return Right
	case Right:
		return Left
	}
	return d
}

// Rect is the block of cells from Min up to, but not including, Max.
type Rect struct{ Min, Max Cell }

// Span returns the smallest Rect that holds both a and b.
func Span(a, b Cell) Rect {
	return Rect{
		Cell{min(a.Row, b.Row), min(a.Col, b.Col)},
		Cell{max(a.Row, b.Row) + 1, max(a.Col, b.Col) + 1},
	}
}

// Rows returns the height of r.
func (r Rect) Rows() int { return r.Max.Row - r.Min.Row }

// Cols returns the width of r.
func (r Rect) Cols() int { return r.Max.Col - r.Min.Col }

// Last returns the cell at the bottom right of r.
func (r Rect) Last() Cell { return r.Max.Sub(Cell{1, 1}) }

// Empty reports whether r holds no cell.
func (r Rect) Empty() bool { return r.Rows() <= 0 || r.Cols() <= 0 }

// Contains reports whether c lies in r.
func (r Rect) Contains(c Cell) bool {
	return c.Row >= r.Min.Row && c.Row < r.Max.Row && c.Col >= r.Min.Col && c.Col < r.Max.Col
}

// Intersect returns the cells in both r and s, or the zero Rect if there are none.
func (r Rect) Intersect(s Rect) Rect {
	both := Rect{
		Cell{max(r.Min.Row, s.Min.Row), max(r.Min.Col, s.Min.Col)},
		Cell{min(r.Max.Row, s.Max.Row), min(r.Max.Col, s.Max.Col)},
	}
	if both.Empty() {
		return Rect{}
	}
	return both
}

// Cells yields every cell of r in reading order.
func (r Rect) Cells() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for row := r.Min.Row; row < r.Max.Row; row++ {
			for col := r.Min.Col; col < r.Max.Col; col++ {
				if !yield(Cell{row, col}) {
					return
				}
			}
		}
	}
}
