package tilemap

// Shapes are filled by scanlines with the even-odd rule, and lines are traced as by a digital differential analyser:
// a cell for each step along the longer axis. Such cells may touch only at corners, which still bars every move.

import (
	"math"
	"slices"

	"mazewright/fileio/internal/art"
	"mazewright/level"
)

func cellAt(p art.Point) level.Cell { return level.Cell{Row: art.Floor(p.Y), Col: art.Floor(p.X)} }

// SetBox gives o the outline of a rectangle, whose edges lead from a corner. If it is thinner than a cell,
// and so might cover no centres, that is the line along its middle.
func (o *Object) SetBox(corner, across, down art.Point) {
	long, short := across, down
	if length(long) < length(short) {
		long, short = short, long
	}
	o.Line = length(short) < 1-slack
	if middle := corner.Add(short.Scale(0.5)); o.Line {
		o.Outline = []art.Point{middle, middle.Add(long)}
	} else {
		o.Outline = []art.Point{corner, corner.Add(across), corner.Add(across).Add(down), corner.Add(down)}
	}
}

// slack allows for rounding in rotations.
const slack = 1e-6

func length(p art.Point) float64 { return math.Hypot(p.X, p.Y) }

// middle returns the cell under the middle of o.
func (o *Object) middle() level.Cell {
	low, high := art.Extent(o.Outline...)
	return cellAt(low.Add(high).Scale(0.5))
}

// isThin reports whether o is a line, or on average less than a cell thick.
func (o *Object) isThin() bool {
	var area, perimeter float64
	for i, p := range o.Outline {
		q := o.Outline[(i+1)%len(o.Outline)]
		area, perimeter = area+(p.X*q.Y-q.X*p.Y)/2, perimeter+length(q.Sub(p))
	}
	low, high := art.Extent(o.Outline...)
	// A shape that is a cell thick has an area of half its perimeter, less what its ends take.
	return o.Line || math.Abs(area) < (perimeter-math.Pi)/2.5 && length(high.Sub(low)) > 2
}

// block returns a block that holds all the cells of o.
func (o *Object) block() level.Rect {
	low, high := art.Extent(o.Outline...)
	half := art.Point{X: 0.5, Y: 0.5}
	covered := level.Rect{Min: cellAt(low.Add(half)), Max: cellAt(high.Add(half))}
	switch {
	case o.isThin():
		return level.Span(cellAt(low), cellAt(high))
	case covered.Empty():
		return level.Span(o.middle(), o.middle())
	}
	return covered
}

// cells visits those of o that lie in area, some perhaps twice. A shape too small to cover a centre has one cell.
func (o *Object) cells(area level.Rect, visit func(level.Cell)) {
	found := false
	inside := func(c level.Cell) {
		if area.Contains(c) {
			found = true
			visit(c)
		}
	}
	if !o.Line {
		fill(o.Outline, o.block().Intersect(area), inside)
	}
	if o.isThin() {
		path := o.Outline
		if !o.Line {
			path = append(slices.Clone(path), path[:min(2, len(path))]...)
		}
		trace(path, area, inside)
	}
	if !found {
		inside(o.middle())
	}
}

// fill visits the cells of area whose centres lie inside a polygon.
func fill(corners []art.Point, area level.Rect, visit func(level.Cell)) {
	var crossings []float64
	for row := area.Min.Row; row < area.Max.Row; row++ {
		y := float64(row) + 0.5
		crossings = crossings[:0]
		for i, p := range corners {
			if q := corners[(i+1)%len(corners)]; (p.Y < y) != (q.Y < y) {
				crossings = append(crossings, p.X+(y-p.Y)/(q.Y-p.Y)*(q.X-p.X))
			}
		}
		slices.Sort(crossings)
		for i := 0; i+1 < len(crossings); i += 2 {
			for col := max(art.Floor(crossings[i]+0.5), area.Min.Col); col < min(art.Floor(crossings[i+1]+0.5), area.Max.Col); col++ {
				visit(level.Cell{Row: row, Col: col})
			}
		}
	}
}

// trace visits the cells along a path. A line between two cells takes the lower or the right one, if area has it.
func trace(path []art.Point, area level.Rect, visit func(level.Cell)) {
	visitPoint := func(p art.Point) {
		c := cellAt(p.Add(art.Point{X: slack, Y: slack}))
		before := cellAt(p.Sub(art.Point{X: slack, Y: slack}))
		visit(level.Cell{Row: max(before.Row, min(c.Row, area.Max.Row-1)), Col: max(before.Col, min(c.Col, area.Max.Col-1))})
	}
	for i := 1; i < len(path); i++ {
		from, step := path[i-1], path[i].Sub(path[i-1])
		if i > 1 || from == path[len(path)-1] && len(path) > 2 {
			visitPoint(from) // a corner
		}
		origin, span, first, end := from.X, step.X, area.Min.Col, area.Max.Col
		if math.Abs(step.Y) > math.Abs(step.X) {
			origin, span, first, end = from.Y, step.Y, area.Min.Row, area.Max.Row
		}
		first, end = max(first, art.Floor(min(origin, origin+span)+0.5-slack)), min(end, art.Floor(max(origin, origin+span)+0.5))
		for n := first; n < end && span != 0; n++ {
			visitPoint(from.Add(step.Scale((float64(n) + 0.5 - origin) / span)))
		}
	}
}
