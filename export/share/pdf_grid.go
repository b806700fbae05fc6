package share

import (
	"image/color"
	"iter"

	"codeberg.org/go-pdf/fpdf"

	"mazewright/internal/sprite"
	"mazewright/level"
	"mazewright/render"
)

// grid prints a part of a scene. Walls are pale with dark edges, which takes little ink.
func (d *document) grid(s *render.Scene, part level.Rect, x, y, side float64) pdfSurface {
	g := pdfSurface{d, part, x - side*float64(part.Min.Col), y - side*float64(part.Min.Row), side}
	wall := func(row, col int) bool { return s.Level.At(level.Cell{Row: row, Col: col}) == level.Wall }
	width, height := side*float64(part.Cols()), side*float64(part.Rows())

	g.pen(0xc8, 0.25)
	g.edges(func(_, _, _, _ int) bool { return side >= leastDetail })
	d.pdf.SetFillColor(0xdc, 0xdc, 0xdc)
	d.pdf.ClipRect(x, y, width, height, false)
	for row := part.Min.Row; row < part.Max.Row; row++ {
		for from, to := range stretches(part.Min.Col, part.Max.Col, func(col int) bool { return wall(row, col) }) {
			// Rows overlap a little, under the edges, or viewers would show seams between them.
			d.pdf.Rect(g.x(from), g.y(row)-0.2, side*float64(to-from), side+0.4, "F")
		}
	}
	s.DrawLayers(g)
	d.pdf.ClipEnd()
	g.pen(0, min(0.06*side, 1.3))
	g.edges(func(row, col, otherRow, otherCol int) bool { return wall(row, col) != wall(otherRow, otherCol) })
	return g
}

// stretches yields the start and the end of each run of indexes for which in holds.
func stretches(first, end int, in func(int) bool) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := first; i < end; i++ {
			from := i
			for i < end && in(i) {
				i++
			}
			if i > from && !yield(from, i) {
				return
			}
		}
	}
}

// pdfSurface is a [render.Surface] on a page.
type pdfSurface struct {
	*document
	part            level.Rect
	left, top, side float64 // of the level's first cell
}

func (g pdfSurface) x(col int) float64 { return g.left + g.side*float64(col) }
func (g pdfSurface) y(row int) float64 { return g.top + g.side*float64(row) }

func (g pdfSurface) pen(grey int, width float64) {
	g.pdf.SetDrawColor(grey, grey, grey)
	g.pdf.SetLineWidth(width)
	g.pdf.SetLineCapStyle("square")
}

// edges draws the line between each two cells that it should part.
func (g pdfSurface) edges(parts func(row, col, otherRow, otherCol int) bool) {
	first, end := g.part.Min, g.part.Max
	for row := first.Row; row <= end.Row; row++ {
		for from, to := range stretches(first.Col, end.Col, func(col int) bool { return parts(row, col, row-1, col) }) {
			g.pdf.Line(g.x(from), g.y(row), g.x(to), g.y(row))
		}
	}
	for col := first.Col; col <= end.Col; col++ {
		for from, to := range stretches(first.Row, end.Row, func(row int) bool { return parts(row, col, row, col-1) }) {
			g.pdf.Line(g.x(col), g.y(from), g.x(col), g.y(to))
		}
	}
}

func (g pdfSurface) Visible() level.Rect { return g.part }

func (g pdfSurface) Detailed() bool { return true }

func (g pdfSurface) Line(run level.Rect, width float64, c color.NRGBA) {
	inset := g.side * (1 - width) / 2
	g.pdf.SetFillColor(int(c.R), int(c.G), int(c.B))
	g.pdf.Rect(g.x(run.Min.Col)+inset, g.y(run.Min.Row)+inset, g.side*float64(run.Cols())-2*inset, g.side*float64(run.Rows())-2*inset, "F")
}

func (g pdfSurface) Picture(p sprite.Picture, row, col float64) {
	if g.part.Contains(level.Cell{Row: int(row), Col: int(col)}) {
		g.picture(p, g.left+g.side*col, g.top+g.side*row, g.side)
	}
}

func (g pdfSurface) Outline(r level.Rect, c color.NRGBA, _ bool) {
	g.pdf.SetDrawColor(int(c.R), int(c.G), int(c.B))
	g.pdf.Rect(g.x(r.Min.Col), g.y(r.Min.Row), g.side*float64(r.Cols()), g.side*float64(r.Rows()), "D")
}

// picture prints p from a template, so that the file holds each drawing once.
func (d *document) picture(p sprite.Picture, x, y, side float64) {
	if d.measuring {
		return
	}
	const drawnSide = 100
	p.Color = sprite.Mix(p.Color, sprite.RGB(0), 0.15) // or white letters would be weak in grey
	if d.pictures[p] == nil {
		d.pictures[p] = d.pdf.CreateTemplateCustom(fpdf.PointType{}, fpdf.SizeType{Wd: drawnSide, Ht: drawnSide}, func(t *fpdf.Tpl) {
			for _, shape := range p.Shapes() {
				t.SetFillColor(int(shape.Fill.R), int(shape.Fill.G), int(shape.Fill.B))
				shape.Path.Trace(pdfPen{&t.Fpdf}, drawnSide)
				t.DrawPath("F")
			}
		})
	}
	d.pdf.UseTemplateScaled(d.pictures[p], fpdf.PointType{X: x, Y: y}, fpdf.SizeType{Wd: side, Ht: side})
}

// pdfPen is a [sprite.Pen].
type pdfPen struct{ pdf *fpdf.Fpdf }

func (p pdfPen) MoveTo(x, y float32) { p.pdf.MoveTo(float64(x), float64(y)) }
func (p pdfPen) LineTo(x, y float32) { p.pdf.LineTo(float64(x), float64(y)) }
func (p pdfPen) ClosePath()          { p.pdf.ClosePath() }

func (p pdfPen) CubeTo(x1, y1, x2, y2, x, y float32) {
	p.pdf.CurveBezierCubicTo(float64(x1), float64(y1), float64(x2), float64(y2), float64(x), float64(y))
}

// QuadTo draws the cubic curve of the same shape, since PDF has no other kind.
func (p pdfPen) QuadTo(x1, y1, x, y float32) {
	x0, y0 := p.pdf.GetXY()
	p.CubeTo((float32(x0)+2*x1)/3, (float32(y0)+2*y1)/3, (x+2*x1)/3, (y+2*y1)/3, x, y)
}
