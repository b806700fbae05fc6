package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// Convert returns the map in cells, with what its groups pass down to their layers.
func (m *Map) Convert() (*tilemap.Map, error) {
	info, err := infoFrom(m.properties)
	if err != nil {
		return nil, m.place.Errorf("%v", err)
	}
	common := &tilemap.Map{Place: m.place, Rows: m.rows, Cols: m.cols, Infinite: m.infinite, Info: info, TileID: m.tileID}
	if !m.isOurs() {
		common.Draw = m.draw
	}
	for _, set := range m.tilesets {
		common.Unreadable = append(common.Unreadable, set.missing)
		for _, id := range slices.Sorted(maps.Keys(set.tiles)) {
			common.Palette = append(common.Palette, set.firstID+id)
			common.HasWallType = common.HasWallType || tilemap.TypeMeaning(set.tiles[id].Type).Tile() == level.Wall
		}
	}
	common.Unreadable = slices.DeleteFunc(append(common.Unreadable, m.noClasses), func(err error) bool { return err == nil })
	for i, l := range m.layers {
		if l.kind == imageLayer {
			continue
		}
		l.common = m.convertLayer(l, cmp.Or(l.id, i+1))
		common.Layers = append(common.Layers, l.common)
	}
	tellApart(common.Layers)
	common.Align()
	return common, nil
}

// effective returns l with what its groups add.
func (l *layer) effective() layer {
	all := *l
	for up := l.group; up != nil; up = up.group {
		all.hidden, all.offset, all.tint = all.hidden || up.hidden, all.offset.Add(up.offset), art.Multiply(all.tint, up.tint)
	}
	return all
}

func (m *Map) inCells(pixels art.Point) art.Point { return pixels.Div(art.Pt(m.tileSize)) }

func (m *Map) convertLayer(l *layer, id int) *tilemap.Layer {
	const longestName = 200
	var names, symbols, own []string
	var class string
	for up := l; up != nil; up = up.group {
		name := fmt.Sprintf("%.*s", longestName, cmp.Or(up.name, "unnamed"))
		names, symbols = append([]string{name}, names...), append(symbols, "layer:"+name)
		if up.class != "" {
			class, own = cmp.Or(class, up.class), append(own, "type:"+up.class)
		}
		for _, p := range m.resolved(up.properties, up.class, "layer") {
			if p.Value == "true" {
				own = append(own, "property:"+p.Name)
			} else if p.SaysSolid() {
				own = append(own, "property:"+p.Name+"/"+p.Value)
			}
		}
	}
	all, path := l.effective(), strings.Join(names, "/")
	common := &tilemap.Layer{
		Place: l.place, Name: path, Type: class, Hidden: all.hidden, Symbol: "layer:" + path,
		Symbols: slices.Compact(slices.Concat([]string{fmt.Sprintf("layer:%s#%d", path, id), "layer:" + path}, symbols, own)),
	}
	common.Shift, common.Rest = tilemap.NearestCell(m.inCells(all.offset))
	if l.kind == tileLayer {
		common.Cover = m.cover
		common.Tiles = func(visit func(level.Cell, []uint32) error) error { return l.decode(l.chunks, visit) }
		common.Tile = func(id uint32) *tilemap.Thing {
			thing := m.thing(m.tilesetOf(id), id)
			thing.Properties = m.resolved(thing.Properties, thing.Type, "tile")
			return &thing
		}
	}
	for _, o := range l.objects {
		m.convertObject(o, all.offset)
		common.Objects = append(common.Objects, &o.Object)
	}
	return common
}

// tellApart numbers the names that repeat, and lists a layer by its ID if its name would mean others too.
func tellApart(layers []*tilemap.Layer) {
	meant, taken := map[string]int{}, map[string]bool{}
	for _, l := range layers {
		for _, symbol := range l.Symbols {
			meant[strings.ToLower(symbol)]++
		}
	}
	for _, l := range layers {
		if meant[strings.ToLower(l.Symbol)] > 1 {
			l.Symbol = l.Symbols[0]
		}
		for n, path := 2, l.Name; taken[l.Name]; n++ {
			l.Name = fmt.Sprintf("%s (%d)", path, n)
		}
		taken[l.Name] = true
		if !l.Has("layer:" + l.Name) {
			l.Symbols = slices.Insert(l.Symbols, 1, "layer:"+l.Name)
		}
	}
}

// tilesetOf returns the tileset that a global id belongs to, or an empty one.
func (m *Map) tilesetOf(id uint32) usedTileset {
	best := usedTileset{tileset: noTileset}
	for _, set := range m.tilesets {
		if set.firstID <= id&tilemap.IDBits && set.firstID >= best.firstID {
			best = set
		}
	}
	return best
}

var noTileset, noTile = new(tileset), new(tile)

func (set usedTileset) index(id uint32) uint32 { return id&tilemap.IDBits - set.firstID }

func (set *tileset) tile(index uint32) *tile { return cmp.Or(set.tiles[index], noTile) }

func (m *Map) thing(set usedTileset, id uint32) tilemap.Thing {
	t, name := set.tile(set.index(id)), set.name
	if first := slices.IndexFunc(m.tilesets, func(other usedTileset) bool { return other.name == name }); first >= 0 && m.tilesets[first].tileset != set.tileset {
		name += "#" + strconv.Itoa(int(set.firstID))
	}
	thing := t.Thing
	thing.Symbol, thing.Unreadable = fmt.Sprintf("tile:%s/%d", name, set.index(id)), set.missing
	thing.Tags = slices.Concat(thing.Tags, set.terrains[set.index(id)], []string{"gid:" + strconv.Itoa(int(id&tilemap.IDBits))})
	thing.Picture = func() *image.RGBA { return m.clip(set.tileset, set.index(id)).Pixels() }
	return thing
}

func (m *Map) tileID(symbol string) uint32 {
	_, index := (&tilemap.Thing{Symbol: symbol}).Tile()
	for _, set := range m.tilesets {
		id := set.firstID + uint32(index)
		exists := index < set.count || set.count == 0 || set.tiles[uint32(index)] != nil
		if exists && strings.EqualFold(m.thing(m.tilesetOf(id), id).Symbol, symbol) {
			return id
		}
	}
	return 0
}

// tilesetOfObject prefers its template's, which has ids of its own.
func (m *Map) tilesetOfObject(o *object) usedTileset {
	if o.tileset.tileset != nil {
		return o.tileset
	}
	return m.tilesetOf(o.GID)
}

func (m *Map) convertObject(o *object, offset art.Point) {
	o.Rotation, o.Hidden = valueOr(o.rotation, 0), valueOr(o.visible, 1) == 0
	if o.id != 0 {
		o.ID = m.scope + strconv.Itoa(o.id)
	}
	var corner art.Point // of its box, from its position
	if o.GID&tilemap.IDBits != 0 {
		set := m.tilesetOfObject(o)
		thing, natural := m.thing(set, o.GID), m.sizeOf(set, o.GID)
		thing.Name, thing.Type, thing.Properties = o.Name, cmp.Or(o.Type, thing.Type), inherit(o.Properties, thing.Properties)
		thing.Unreadable = cmp.Or(o.Unreadable, thing.Unreadable)
		o.Thing, o.size = thing, cmp.Or(o.size, natural)
		scale := o.size.Div(natural)
		corner = set.corner(o.size).Add(set.offset.Mul(scale))
		if size := m.inCells(o.size); max(size.X, size.Y) > 1 {
			o.Solid = m.solidShapes(set, o.GID, func(fromCentre art.Point) art.Point {
				return offset.Add(o.at).Add(corner.Add(o.size.Scale(0.5)).Add(fromCentre.Mul(scale)).Rotate(o.Rotation))
			})
		}
	}
	o.Properties = m.resolved(o.Properties, o.Type, "object")
	o.outline(&o.Object, func(p art.Point) art.Point { return m.inCells(offset.Add(o.at).Add(corner.Add(p).Rotate(o.Rotation))) })
}
