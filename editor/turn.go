package editor

import (
	"iter"
	"slices"

	"mazewright/level"
)

// transform says where a flip or a rotation takes each cell.
type transform func(level.Cell) level.Cell

func unmoved(c level.Cell) level.Cell { return c }

func clockwise(c level.Cell) level.Cell { return level.Cell{Row: c.Col, Col: -c.Row} }

func (f transform) then(g transform) transform {
	return func(c level.Cell) level.Cell { return g(f(c)) }
}

// rect returns the image of a block that is not empty.
func (f transform) rect(r level.Rect) level.Rect {
	return level.Span(f(r.Min), f(r.Last()))
}

// direction returns the image of a direction.
func (f transform) direction(d level.Direction) level.Direction {
	d, _ = f(level.Cell{}).Toward(f(level.Cell{}.Step(d)))
	return d
}

// tile returns a built-in tile with its arrow, if it has one, turned along. It leaves any other as it is.
func (f transform) tile(t level.Tile) level.Tile {
	if arrow := t.Kind().Arrow; arrow != 0 {
		return level.OneWay(f.direction(arrow))
	}
	return t
}

// Turn is a flip or a rotation.
type Turn uint8

// The turns.
const (
	FlipLeftRight Turn = iota
	FlipTopBottom
	RotateRight
	RotateLeft
)

func (t Turn) String() string {
	return [...]string{"Flip left to right", "Flip top to bottom", "Rotate right", "Rotate left"}[t]
}

// of returns what t does to the cells of l.
func (t Turn) of(l *level.Level) transform {
	lastRow, lastCol := l.Rows()-1, l.Cols()-1
	return func(c level.Cell) level.Cell {
		switch t {
		case FlipLeftRight:
			return level.Cell{Row: c.Row, Col: lastCol - c.Col}
		case FlipTopBottom:
			return level.Cell{Row: lastRow - c.Row, Col: c.Col}
		case RotateRight:
			return level.Cell{Row: c.Col, Col: lastRow - c.Row}
		}
		return level.Cell{Row: lastCol - c.Col, Col: c.Row}
	}
}

// turned returns l after a turn. The rules of its own tiles turn with it, so it needs no new ones.
func turned(l *level.Level, t Turn) (*level.Level, error) {
	move := t.of(l)
	next, err := l.Redefined(func(own level.OwnTile) level.OwnTile {
		image := own.Turned(move.direction)
		// An arrow that is its symbol turns too, unless another tile keeps that one.
		if t, taken := l.TileOf(image.Symbol); taken && l.Kind(t).Own != nil && l.Kind(t).Own.Turned(move.direction).Symbol == image.Symbol {
			image.Symbol = own.Symbol
		}
		return image
	})
	if err != nil {
		return nil, err
	}
	width := move.rect(l.Bounds()).Cols()
	tiles := make([]byte, l.Rows()*l.Cols())
	for c := range l.Bounds().Cells() {
		to := move(c)
		tiles[to.Row*width+to.Col] = byte(move.tile(l.At(c)))
	}
	var text []string
	for row := range slices.Chunk(tiles, width) {
		text = append(text, string(row))
	}
	return rebuilt(next, text, func(c level.Cell) (level.Cell, bool) { return move(c), true }, move.rect), nil
}

// Mirror says across which middle lines of the level the tools repeat what they draw.
type Mirror struct{ LeftRight, TopBottom bool }

// images returns a transform for each copy of a drawing, the drawing itself first.
func (m Mirror) images(l *level.Level) []transform {
	images := []transform{unmoved}
	if m.LeftRight {
		images = append(images, FlipLeftRight.of(l))
	}
	if m.TopBottom {
		for _, image := range images {
			images = append(images, image.then(FlipTopBottom.of(l)))
		}
	}
	return images
}

// reflect yields the part of a shape that is on l and its mirror images, each with the index of its transform.
func (m Mirror) reflect(l *level.Level, drawn shape) iter.Seq2[level.Rect, int] {
	images := m.images(l)
	return func(yield func(level.Rect, int) bool) {
		for r := range drawn {
			r = r.Intersect(l.Bounds())
			for i, image := range images {
				if !r.Empty() && !yield(image.rect(r), i) {
					return
				}
			}
		}
	}
}
