package tilemap

import (
	"slices"

	"mazewright/fileio/internal/art"
	"mazewright/level"
)

// withOccupied marks the cells that hold an object which l does not show, so that no search builds on one.
func (r *Reading) withOccupied(l *level.Level) (*level.Level, error) {
	var cells []level.Cell
	var taken []bool
	work := 0
	for _, layer := range r.Layers {
		for i := range layer.ObjectUses {
			u, bounds := &layer.ObjectUses[i], layer.owner.bounds
			if u.tile == level.Wall || u.tile == level.Floor || u.isEdge {
				continue
			}
			_, isMark := u.Mark()
			low, high := art.Extent(u.object.Outline...)
			middle := cellAt(low.Add(high).Scale(0.5))
			occupy := func(own level.Cell) {
				c := own.Add(layer.owner.shift)
				if !bounds.Contains(own) || l.At(c) == u.tile || isMark && own == middle {
					return
				}
				if taken == nil {
					taken = make([]bool, l.Rows()*l.Cols())
				}
				if at := c.Row*l.Cols() + c.Col; !taken[at] {
					taken[at], cells = true, append(cells, c)
				}
			}
			if size := high.Sub(low); max(size.X, size.Y) < 1+slack { // as most are
				occupy(middle)
				continue
			}
			block := u.object.block().Intersect(bounds)
			if u.object.isRegion(block, bounds) {
				continue
			}
			work += block.Rows()*block.Cols() + (block.Rows()+block.Cols())*len(u.object.Outline)
			if work > 4*MaxCells {
				return nil, u.object.Place.Limitf("the objects are past the limit of 64 times 2048x2048 cells; remove some")
			}
			u.object.cells(bounds, occupy)
		}
	}
	slices.SortFunc(cells, level.Cell.Compare)
	return l.WithMarks(level.Occupied, cells)
}

// isRegion reports whether o is a bare shape that takes in all of its map but the rim, as a camera's bounds
// or a zone of music does. It is about the map, and stands nowhere in it.
func (o *Object) isRegion(block, bounds level.Rect) bool {
	rim := level.Cell{Row: 1, Col: 1}
	inside := level.Rect{Min: bounds.Min.Add(rim), Max: bounds.Max.Sub(rim)}
	return o.GID == 0 && !o.Line && inside.Rows() > 1 && inside.Cols() > 1 && block.Intersect(inside) == inside
}
