package share

import (
	"fmt"
	"strconv"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/keys"
)

// solvedRoute is a solution as a booklet prints it.
type solvedRoute struct {
	walk  []level.Cell // each cell entered; stairs and portals are jumps
	stops []keys.Step
}

// text lists the stops that lie in a part of the level, by their numbers.
func (s solvedRoute) text(part level.Rect) string {
	var stops []string
	for i, stop := range s.stops {
		if part.Contains(stop.Cell) {
			stops = append(stops, fmt.Sprintf("(%d) %s.", i+1, words.Capital(stop.String())))
		}
	}
	return strings.Join(stops, " ")
}

type point struct{ x, y float64 }

// lane is how far a route keeps to the right of the middle of its cells, so that a way there and back shows as two.
const lane = 0.2

// route prints a solution over a grid: a line with arrows, and a number on each stop.
func (g pdfSurface) route(s solvedRoute) {
	if len(s.walk) == 0 {
		return
	}
	pdf, c := g.pdf, routeColor
	pdf.ClipRect(g.x(g.part.Min.Col), g.y(g.part.Min.Row), g.side*float64(g.part.Cols()), g.side*float64(g.part.Rows()), false)
	pdf.SetDrawColor(int(c.R), int(c.G), int(c.B))
	pdf.SetFillColor(int(c.R), int(c.G), int(c.B))
	pdf.SetLineWidth(min(0.12*g.side, 2.5))
	pdf.SetLineCapStyle("round")
	pdf.SetLineJoinStyle("round")
	for from, to := range stretches(1, len(s.walk), func(i int) bool { _, steps := s.walk[i-1].Toward(s.walk[i]); return steps }) {
		g.lane(s.walk[from-1 : to])
		g.arrowheads(s.walk[from-1 : to])
	}
	pdf.SetLineJoinStyle("miter")
	pdf.ClipEnd()
	visits := map[level.Cell]int{}
	for i, stop := range s.stops {
		if c := stop.Cell; g.part.Contains(c) && visits[c] < 4 { // a corner for each
			g.badge(i+1, point{g.x(c.Col + visits[c]%2), g.y(c.Row + visits[c]/2)})
			visits[c]++
		}
	}
}

// offset returns a point that lies ahead of the middle of c and to its right, by shares of a cell.
func (g pdfSurface) offset(c, heading level.Cell, ahead, right float64) point {
	across, down := float64(heading.Col), float64(heading.Row)
	return point{g.x(c.Col) + g.side*(0.5+ahead*across-right*down), g.y(c.Row) + g.side*(0.5+ahead*down+right*across)}
}

// lane draws a walk of two cells or more that has no jump.
func (g pdfSurface) lane(walk []level.Cell) {
	lineTo := func(p point) { g.pdf.LineTo(p.x, p.y) }
	heading := walk[1].Sub(walk[0])
	first := g.offset(walk[0], heading, 0, lane)
	g.pdf.MoveTo(first.x, first.y)
	for i := 1; i < len(walk)-1; i++ {
		switch next := walk[i+1].Sub(walk[i]); next {
		case heading:
		case level.Cell{}.Sub(heading):
			lineTo(g.offset(walk[i], heading, 0, lane))
			lineTo(g.offset(walk[i], next, 0, lane))
			heading = next
		default:
			rightward := float64(heading.Col*next.Row - heading.Row*next.Col)
			lineTo(g.offset(walk[i], heading, -lane*rightward, lane))
			heading = next
		}
	}
	lineTo(g.offset(walk[len(walk)-1], heading, 0, lane))
	g.pdf.DrawPath("D")
}

// arrowheads draws one on the first step of a walk, and then on every few.
func (g pdfSurface) arrowheads(walk []level.Cell) {
	const spacing = 60 // in points
	size := min(0.2, 5/g.side)
	for i := 0; i < len(walk)-1; i += max(2, int(spacing/g.side)) {
		if !g.part.Contains(walk[i]) {
			continue
		}
		heading := walk[i+1].Sub(walk[i])
		tip, left, right := g.offset(walk[i], heading, 0.5+size, lane), g.offset(walk[i], heading, 0.5-size, lane-size), g.offset(walk[i], heading, 0.5-size, lane+size)
		g.pdf.MoveTo(tip.x, tip.y)
		g.pdf.LineTo(left.x, left.y)
		g.pdf.LineTo(right.x, right.y)
		g.pdf.DrawPath("F")
	}
}

func (g pdfSurface) badge(n int, at point) {
	style, text := textStyle{"B", min(max(5, 0.42*g.side), 9), 0xff, 1}, strconv.Itoa(n)
	width := g.width(style, text)
	g.pdf.SetFillColor(0, 0, 0)
	g.pdf.Circle(at.x, at.y, max(0.68*style.size, width/2+0.7), "F")
	g.line(style, text, at.x-width/2, at.y-0.65*style.size)
}
