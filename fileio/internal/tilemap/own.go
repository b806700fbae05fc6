package tilemap

import (
	"errors"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// Own is what a map of ours says outright, so that it needs no legend: own tiles, crates, portals and named areas.
// The layers are read with those tiles as floor and without those objects, and [Reading.AddOwn] then adds them.
type Own struct {
	Place   source.Span
	Tiles   []level.OwnTile
	ByID    map[uint32]int // of those
	Crates  []*Object
	Portals []*Object // the start and the end of each in turn
	Areas   []*Object

	covered []level.Cell // where an own tile was dropped for another thing
}

// Doubts returns those that [Reading.AddOwn] found.
func (own *Own) Doubts() []legend.Doubt {
	if len(own.covered) == 0 {
		return nil
	}
	return []legend.Doubt{{Message: "An own tile shares a cell with another thing, and was dropped. Move one of them.", Cells: own.covered, InFile: true}}
}

// The properties that say what sort of area one is.
const (
	FloorProperty = "floor"
	MapProperty   = "map"
)

// AddOwn completes the level of a single map.
func (r *Reading) AddOwn(own *Own) error {
	all := r.Level.OwnTiles()
	isTaken := func(symbol rune) bool {
		_, isBuiltIn := level.ParseTile(symbol)
		return isBuiltIn || slices.ContainsFunc(all, func(other level.OwnTile) bool { return other.Symbol == symbol })
	}
	for i := range min(len(own.Tiles), level.MaxOwnTiles+1) {
		if tile := &own.Tiles[i]; tile.Symbol == 0 || isTaken(tile.Symbol) { // as of one that was copied in Tiled
			tile.Symbol = level.FreeSymbol(isTaken)
		}
		all = append(all, own.Tiles[i])
	}
	l, err := r.Level.WithOwnTiles(all)
	if err != nil {
		return own.Place.Errorf("%v", err)
	}
	if l, err = r.paintOwn(l, own); err != nil {
		return err
	}
	shift := r.maps[0].shift
	for m, objects := range [...][]*Object{level.Crate: own.Crates, level.Portal: own.Portals} {
		if len(objects) == 0 {
			continue
		}
		cells := slices.Clone(l.Marks(level.Mark(m)))
		before := len(cells)
		for _, o := range objects {
			cells = append(cells, o.middle().Add(shift))
		}
		l, err = l.WithMarks(level.Mark(m), cells)
		if e, ok := errors.AsType[*level.MarkError](err); ok {
			return objects[e.Index-before].Place.Errorf("%v", e).Because(e)
		}
	}
	info := l.Info()
	for _, o := range own.Areas {
		block := o.block()
		block = level.Rect{Min: block.Min.Add(shift), Max: block.Max.Add(shift)}.Intersect(l.Bounds())
		if block.Empty() {
			return o.Place.Errorf("the area %s lies outside the map; move it or remove it", source.Quote(o.Name))
		}
		info.Areas = append(info.Areas, level.Area{Name: o.Name, Rect: block, Floor: o.value(FloorProperty) == "true", Map: o.value(MapProperty) == "true"})
	}
	r.Level = l.WithInfo(info)
	return nil
}

func (r *Reading) paintOwn(l *level.Level, own *Own) (_ *level.Level, err error) {
	if len(own.Tiles) == 0 {
		return l, nil
	}
	tiles := map[uint32]level.Tile{} // by id with its flips, which turn a tile's directions
	for _, layer := range r.Layers {
		for u := range layer.uses() {
			i, isOwn := own.ByID[u.id&IDBits]
			if !isOwn || tiles[u.id] != 0 {
				continue
			}
			tile := own.Tiles[i].Turned(func(d level.Direction) level.Direction { return turn(d, u.id, 0) })
			if same, _ := l.TileOf(tile.Symbol); l.Kind(same).Own != nil && *l.Kind(same).Own == tile {
				tiles[u.id] = same
				continue
			}
			if l, err = l.Adopt(tile); err != nil {
				return nil, layer.Place.Errorf("%v", err)
			}
			tiles[u.id], _ = l.TileLike(tile)
		}
	}
	draft := l.Edit()
	paint := func(c level.Cell, id uint32) {
		switch t := tiles[id]; {
		case t == 0 || !l.Bounds().Contains(c):
		case draft.At(c) == level.Floor:
			draft.Set(c, t)
		case draft.At(c) != level.Wall && draft.At(c) != t && len(own.covered) < legend.MaxDoubtCells:
			own.covered = append(own.covered, c)
		}
	}
	for _, layer := range r.Layers {
		layer.eachRun(func(first level.Cell, ids []uint32) error { // it has been read before, without error
			for i, id := range ids {
				paint(first.Add(layer.owner.shift).Add(level.Cell{Col: i}), id)
			}
			return nil
		})
		for i := range layer.ObjectUses {
			if u := &layer.ObjectUses[i]; tiles[u.id] != 0 {
				layer.cells(u, func(c level.Cell) { paint(c, u.id) })
			}
		}
	}
	return draft.Level(), nil
}
