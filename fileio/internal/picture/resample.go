package picture

import (
	"image"
	"math"
	"slices"
)

// LikelySide returns a cell's side at which a doorway of most plans is about two cells wide.
func (p *Plan) LikelySide() int { return max(p.Thickness, max(p.Bounds.Dx(), p.Bounds.Dy())/60, 1) }

// A ruler places cells along one direction, so that the outer walls run through the middles of the first and the last.
type ruler struct {
	from, to, cells int
	first, pitch    float64
}

func newRuler(from, to, cells, thickness int) ruler {
	length := float64(to - from)
	inset := min(float64(thickness), length/float64(cells)) / 2
	return ruler{from, to, cells, float64(from) + inset, (length - 2*inset) / float64(max(1, cells-1))}
}

func (r ruler) middle(cell int) int { return min(int(r.first+float64(cell)*r.pitch), r.to-1) }

func (r ruler) cell(at float64) int {
	return max(0, min(r.cells-1, int(math.Floor((at-r.first)/max(r.pitch, 1e-9)+0.5))))
}

// Resampled is a plan as cells.
type Resampled struct {
	plan   *Plan
	rulers [2]ruler // down and across
	walls  []bool
}

// IsWall reports whether a cell is wall. None outside the grid is.
func (s *Resampled) IsWall(row, col int) bool {
	return row >= 0 && col >= 0 && row < s.rulers[0].cells && col < s.rulers[1].cells && s.walls[row*s.rulers[1].cells+col]
}

// At returns the index of the colour in the middle of a cell.
func (s *Resampled) At(row, col int) int {
	return int(s.plan.picture.pixels[s.rulers[0].middle(row)*s.plan.picture.width+s.rulers[1].middle(col)])
}

// Resample lays cells over the plan. Wherever a wall crosses the line between the middles of two cells, one of
// the two is wall, so no way leads through it at any size.
func (p *Plan) Resample(rows, cols int) *Resampled {
	s := &Resampled{p, [2]ruler{
		newRuler(p.Bounds.Min.Y, p.Bounds.Max.Y, rows, p.Thickness), newRuler(p.Bounds.Min.X, p.Bounds.Max.X, cols, p.Thickness),
	}, make([]bool, rows*cols)}
	views := []view{{s, false}, {s, true}}
	for _, v := range views {
		v.markCrossings()
	}
	s.fillCorners()
	for _, v := range views {
		v.openDoorways()
	}
	return s
}

// A view reads the cells as lines, which are its rows or, if turned, its columns.
type view struct {
	*Resampled
	turned bool
}

func (v view) turn(line, i int) (row, col int) {
	if v.turned {
		return i, line
	}
	return line, i
}

func (v view) axes() (lines, along ruler) {
	a, b := v.turn(0, 1)
	return v.rulers[a], v.rulers[b]
}

func (v view) inked(line, i int) bool {
	y, x := v.turn(line, i)
	return v.plan.walls.set[y*v.plan.walls.width+x]
}

func (v view) set(line, i int, wall bool) {
	row, col := v.turn(line, i)
	v.walls[row*v.rulers[1].cells+col] = wall
}

func (v view) isWall(line, i int) bool { return v.IsWall(v.turn(line, i)) }

func (v view) markCrossings() {
	lines, along := v.axes()
	for line := range lines.cells {
		middle := lines.middle(line)
		for at, from := along.from, along.from; at <= along.to; at++ {
			if at < along.to && v.inked(middle, at) {
				continue
			}
			for i := along.cell(float64(from)); at > from && i <= along.cell(float64(at)); i++ {
				if along.middle(i) >= from && along.middle(i) < at || i == along.cell(float64(from+at)/2) {
					v.set(line, i, true)
				}
			}
			from = at + 1
		}
	}
}

// area returns the pixels of a cell.
func (s *Resampled) area(row, col int) image.Rectangle {
	edge := func(r ruler, cell int) int { return int(math.Round(r.first + (float64(cell)-0.5)*r.pitch)) }
	return image.Rect(edge(s.rulers[1], col), edge(s.rulers[0], row), edge(s.rulers[1], col+1), edge(s.rulers[0], row+1)).Intersect(s.plan.Bounds)
}

func (s *Resampled) hasInk(area image.Rectangle) bool {
	walls := s.plan.walls
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if slices.Contains(walls.set[y*walls.width:][area.Min.X:area.Max.X], true) {
			return true
		}
	}
	return false
}

// fillCorners adds the cell in which two walls meet without passing its middle.
func (s *Resampled) fillCorners() {
	filled := slices.Clone(s.walls)
	for i := range filled {
		row, col := i/s.rulers[1].cells, i%s.rulers[1].cells
		for _, d := range [4]image.Point{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			filled[i] = filled[i] || s.IsWall(row+d.Y, col) && s.IsWall(row, col+d.X) && !s.IsWall(row+d.Y, col+d.X) && s.hasInk(s.area(row, col))
		}
	}
	s.walls = filled
}

// openDoorways gives a cell to each gap in a wall that is narrower than a cell, and so has fallen between two middles.
func (v view) openDoorways() {
	lines, along := v.axes()
	for line := range lines.cells {
		for i := 0; i+1 < along.cells; i++ {
			if !v.isWall(line, i) || !v.isWall(line, i+1) {
				continue
			}
			gapFrom, gapTo := v.widestGap(v.area(v.turn(line, i)).Union(v.area(v.turn(line, i+1))))
			if middle := (gapFrom + gapTo) / 2; gapTo-gapFrom <= v.plan.Thickness || middle < along.middle(i) || middle > along.middle(i+1) {
				continue
			}
			nearer := along.cell(float64(gapFrom+gapTo) / 2)
			for _, door := range []int{nearer, 2*i + 1 - nearer} {
				if !v.isWall(line-1, door) && !v.isWall(line+1, door) {
					v.set(line, door, false)
					break
				}
			}
		}
	}
}

// widestGap returns the longest stretch of a band of pixels that is blank right across it, and has ink at both ends.
func (v view) widestGap(band image.Rectangle) (from, to int) {
	_, first := v.turn(band.Min.Y, band.Min.X)
	_, end := v.turn(band.Max.Y, band.Max.X)
	for at, inked := first, -1; at < end; at++ {
		slice := image.Rect(at, band.Min.Y, at+1, band.Max.Y)
		if v.turned {
			slice = image.Rect(band.Min.X, at, band.Max.X, at+1)
		}
		if !v.hasInk(slice) {
			continue
		}
		if inked >= 0 && at-inked-1 > to-from {
			from, to = inked+1, at
		}
		inked = at
	}
	return from, to
}
