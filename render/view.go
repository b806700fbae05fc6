package render

import (
	"image"
	"math"

	"mazewright/level"
)

// minDetail is the side, in pixels, from which cells show their pictures.
const minDetail = 8

// View places a grid in an image.
type View struct {
	Origin image.Point // of the top left corner of the first cell, in pixels
	Side   float64     // of a cell, in pixels
}

// snapSide returns the largest side, up to the one given, that a [View] may have. From one pixel up
// it is a whole number, since cells of unequal sizes would make a moiré.
func snapSide(side float64) float64 {
	if side >= 1 {
		return math.Floor(side)
	}
	return side
}

// Fit returns the view that centres all of l in area, with cells of at most largest.
func Fit(l *level.Level, area image.Rectangle, largest float64) View {
	side := min(float64(max(1, area.Dx()))/float64(l.Cols()), float64(max(1, area.Dy()))/float64(l.Rows()), largest)
	v := View{Side: snapSide(side)}
	v.Origin = area.Min.Add(area.Size().Sub(v.Pixels(l.Bounds()).Size()).Div(2))
	return v
}

// CellAt returns the cell drawn at a pixel, which may lie outside the grid.
func (v View) CellAt(p image.Point) level.Cell {
	return level.Cell{Row: v.index(p.Y - v.Origin.Y), Col: v.index(p.X - v.Origin.X)}
}

func (v View) index(offset int) int { return int(math.Floor((float64(offset) + 0.5) / v.Side)) }

// offset returns the first pixel that belongs to a position, as index sees it.
func (v View) offset(cells float64) int { return int(math.Ceil(cells*v.Side - 0.5)) }

// Pixels returns where a block of cells is drawn.
func (v View) Pixels(r level.Rect) image.Rectangle {
	return image.Rect(v.offset(float64(r.Min.Col)), v.offset(float64(r.Min.Row)),
		v.offset(float64(r.Max.Col)), v.offset(float64(r.Max.Row))).Add(v.Origin)
}

// Cells returns the cells that show in area, which may reach outside the grid.
func (v View) Cells(area image.Rectangle) level.Rect {
	if area.Empty() {
		return level.Rect{}
	}
	return level.Span(v.CellAt(area.Min), v.CellAt(area.Max.Sub(image.Pt(1, 1))))
}
