package tilemap

// What package world needs to join the maps of a reading.

import (
	"cmp"

	"mazewright/level"
)

// Bounds returns the cells that a map takes up, in its own counting.
func (r *Reader) Bounds(m *Map) (level.Rect, error) {
	if m.Infinite {
		return r.drawnBounds(m, false)
	}
	return level.Rect{Max: level.Cell{Row: m.Rows, Col: m.Cols}}, nil
}

// Part is a map as it lies in a level.
type Part struct {
	*Map
	Block  level.Rect // of the level
	Corner level.Cell // the first cell of that, as the map's editor counts; zero unless the map is infinite
}

// Parts returns the maps that were read, in their order.
func (r *Reading) Parts() (parts []Part) {
	for _, m := range r.maps {
		parts = append(parts, Part{m.Map, m.block(), m.bounds.Min})
	}
	return parts
}

// Parts returns the maps of level i.
func (g *GameMap) Parts(i int) []Part { return g.Readings[i].Parts() }

// nearest returns the cell of its own map that is nearest to an object, so that a doubt can tell which map that is.
func (l *LayerReading) nearest(u *Use) level.Cell {
	c, first, last := u.object.middle(), l.owner.bounds.Min, l.owner.bounds.Last()
	return level.Cell{Row: min(max(c.Row, first.Row), last.Row), Col: min(max(c.Col, first.Col), last.Col)}.Add(l.owner.shift)
}

// IsOutside reports whether w lies outside its map, so that its cell is only the nearest.
func (w Warp) IsOutside() bool { return w.use.isOutside }

// DoubtWarp records a doubt that only a change to a map can settle. The message has a %s for the warp's symbol.
func (r *Reading) DoubtWarp(w Warp, message string, cells ...level.Cell) {
	f := r.fault(w.use, cmp.Or(w.Symbol, w.use.mainSymbol()), message)
	f.cells, f.inFile = cells, true
}

// Doubt records one that is about no symbol.
func (r *Reading) Doubt(message string) { r.faults = append(r.faults, fault{message: message}) }
