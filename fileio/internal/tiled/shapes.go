package tiled

import (
	"cmp"
	"image"
	"math"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/tilemap"
)

// outline gives a shape that of o, whose own pixels place turns into cells.
func (o *object) outline(shape *tilemap.Object, place func(art.Point) art.Point) {
	origin := place(art.Point{})
	shape.SetBox(origin, place(art.Point{X: o.size.X}).Sub(origin), place(art.Point{Y: o.size.Y}).Sub(origin))
	points := o.points
	if (o.shape == ellipse || o.shape == capsule) && !shape.Line {
		points = roundOutline(o.size, o.shape)
	}
	if len(points) > 0 {
		shape.Outline, shape.Line = make([]art.Point, len(points)), o.shape == polyline
		for i, p := range points {
			shape.Outline[i] = place(p)
		}
	}
}

// sizeOf returns the pixels of a tile.
func (m *Map) sizeOf(set usedTileset, id uint32) art.Point {
	t := set.tile(set.index(id))
	size := cmp.Or(t.part.Size(), t.size, set.tileSize, m.tileSize)
	return art.Pt(image.Pt(max(size.X, 1), max(size.Y, 1)))
}

// solidShapes returns the collision shapes of a flipped tile. place turns pixels from its centre into the map's.
func (m *Map) solidShapes(set usedTileset, id uint32, place func(art.Point) art.Point) (shapes []*tilemap.Object) {
	const mostPoints = 64 // a more detailed shape counts as the whole tile, to bound the work for each of many objects
	centre := m.sizeOf(set, id).Scale(0.5)
	for _, o := range set.tile(set.index(id)).solid {
		if len(o.points) > mostPoints {
			return nil
		}
		shape := new(tilemap.Object)
		o.outline(shape, func(p art.Point) art.Point {
			return m.inCells(place(tilemap.Flip(o.at.Add(p.Rotate(valueOr(o.rotation, 0))).Sub(centre), id)))
		})
		shapes = append(shapes, shape)
	}
	return shapes
}

// cover returns the shapes of a tile that is larger than the grid, or that its tileset moves. Tiled draws it from
// the bottom left corner of its cell. Of a solid one only the collision shapes count, if it has any.
func (m *Map) cover(id uint32, solid bool) []*tilemap.Object {
	set := m.tilesetOf(id)
	natural, cell := m.sizeOf(set, id), art.Pt(m.tileSize)
	size := natural
	if set.gridSized {
		size = cell
	}
	scale := size.Div(natural)
	if id&tilemap.FlipDiagonal != 0 {
		size.X, size.Y = size.Y, size.X
	}
	if size.X <= cell.X && size.Y <= cell.Y && set.offset == (art.Point{}) {
		return nil
	}
	corner := art.Point{Y: cell.Y - size.Y}.Add(set.offset.Mul(scale))
	shapes := m.solidShapes(set, id, func(p art.Point) art.Point { return corner.Add(size.Scale(0.5)).Add(p.Mul(scale)) })
	if !solid || len(shapes) == 0 {
		shapes = []*tilemap.Object{new(tilemap.Object)}
		shapes[0].SetBox(m.inCells(corner), m.inCells(art.Point{X: size.X}), m.inCells(art.Point{Y: size.Y}))
	}
	return shapes
}

// roundOutline returns four quarter ellipses. In a capsule they are circles, with straight sides between them.
func roundOutline(size art.Point, s shape) []art.Point {
	points := make([]art.Point, 0, len(unitCircle)*len(unitCircle[0]))
	centre := size.Scale(0.5)
	radius := centre
	if s == capsule {
		least := min(math.Abs(centre.X), math.Abs(centre.Y))
		radius = art.Point{X: least, Y: least}
	}
	for quarter, side := range []art.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		for _, arm := range unitCircle[quarter] {
			points = append(points, centre.Add(centre.Sub(radius).Mul(side)).Add(arm.Mul(radius)))
		}
	}
	return points
}

// unitCircle holds a few points of each quarter, with both of its ends.
var unitCircle = func() (quarters [4][5]art.Point) {
	for q, points := range quarters {
		for step := range points {
			quarters[q][step] = art.Point{X: 1}.Rotate(90 * (float64(q) + float64(step)/float64(len(points)-1)))
		}
	}
	return quarters
}()

// corner returns the top left corner of a tile object, from the point that its position names.
func (set *tileset) corner(size art.Point) art.Point {
	alignment := set.alignment
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	share := func(low, high string) float64 {
		switch {
		case strings.Contains(alignment, low):
			return 0
		case strings.Contains(alignment, high):
			return -1
		}
		return -0.5
	}
	return size.Mul(art.Point{X: share("left", "right"), Y: share("top", "bottom")})
}
