package tiled

import (
	"math"
	"slices"
	"strings"

	"mazewright/level"
)

// outline returns the corners of o in cells, given the offset of its layer in pixels.
func (m *Map) outline(o *object, alignment string, offset point) []point {
	size := o.size
	if o.tile != 0 && size == (point{}) {
		size = point{float64(m.tileWidth), float64(m.tileHeight)}
	}
	corners := []point{{0, 0}, {size.x, 0}, size, {0, size.y}}
	if len(o.polygon) > 0 {
		corners = slices.Clone(o.polygon)
	} else if o.ellipse {
		corners = make([]point, 16)
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
			corners[i] = point{size.x * (1 + cos) / 2, size.y * (1 + sin) / 2}
		}
	}
	var anchor point
	if o.tile != 0 {
		anchor = anchorOf(alignment)
	}
	sin, cos := math.Sincos(math.Mod(o.rotation, 360) * math.Pi / 180)
	for i, p := range corners {
		x, y := p.x-anchor.x*size.x, p.y-anchor.y*size.y
		corners[i] = m.inCells(point{offset.x + o.at.x + x*cos - y*sin, offset.y + o.at.y + x*sin + y*cos})
	}
	return corners
}

func (m *Map) inCells(pixels point) point {
	return point{pixels.x / float64(max(m.tileWidth, 1)), pixels.y / float64(max(m.tileHeight, 1))}
}

// anchorOf returns the point of a tile object that its position names, as a share of its size.
func anchorOf(alignment string) point {
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	share := func(low, high string) float64 {
		switch {
		case strings.Contains(alignment, low):
			return 0
		case strings.Contains(alignment, high):
			return 1
		}
		return 0.5
	}
	return point{share("left", "right"), share("top", "bottom")}
}

func extent(corners []point) (low, high point) {
	low, high = corners[0], corners[0]
	for _, p := range corners {
		low, high = point{min(low.x, p.x), min(low.y, p.y)}, point{max(high.x, p.x), max(high.y, p.y)}
	}
	return low, high
}

// whole rounds down, to a number that is safe to add to.
func whole(x float64) int { return int(math.Floor(max(-1e9, min(x, 1e9)))) }

// middle returns the cell under the middle of a shape.
func middle(corners []point) level.Cell {
	low, high := extent(corners)
	return level.Cell{Row: whole((low.y + high.y) / 2), Col: whole((low.x + high.x) / 2)}
}

// covered returns the least block that holds every cell whose centre a shape may cover.
func covered(corners []point) level.Rect {
	low, high := extent(corners)
	return level.Rect{
		Min: level.Cell{Row: whole(low.y + 0.5), Col: whole(low.x + 0.5)},
		Max: level.Cell{Row: whole(high.y + 0.5), Col: whole(high.x + 0.5)},
	}
}

// fill calls paint with the cells of area whose centres lie inside a shape.
func fill(corners []point, area level.Rect, paint func(level.Cell)) {
	var crossings []float64
	for row := area.Min.Row; row < area.Max.Row; row++ {
		y := float64(row) + 0.5
		crossings = crossings[:0]
		for i, p := range corners {
			if q := corners[(i+1)%len(corners)]; (p.y < y) != (q.y < y) {
				crossings = append(crossings, p.x+(y-p.y)/(q.y-p.y)*(q.x-p.x))
			}
		}
		slices.Sort(crossings)
		for i := 0; i+1 < len(crossings); i += 2 {
			for col := max(whole(crossings[i]+0.5), area.Min.Col); col < min(whole(crossings[i+1]+0.5), area.Max.Col); col++ {
				paint(level.Cell{Row: row, Col: col})
			}
		}
	}
}
