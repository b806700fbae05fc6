package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"path/filepath"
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
		for _, id := range slices.Sorted(maps.Keys(set.tiles)) {
			common.Palette = append(common.Palette, set.firstID+id)
			common.HasWallType = common.HasWallType || tilemap.TypeMeaning(set.tiles[id].Type).Tile() == level.Wall
		}
	}
	for _, path := range slices.Sorted(maps.Keys(m.templates)) {
		if m.templates[path] == nil {
			common.Notes = append(common.Notes, fmt.Sprintf("The template %s cannot be read, so its objects may lack their type.", filepath.Base(path)))
		}
	}
	for i, l := range m.layers {
		if l.kind == imageLayer {
			continue
		}
		l.common = m.convertLayer(l, cmp.Or(l.id, i+1))
		common.Layers = append(common.Layers, l.common)
	}
	tellApart(common.Layers)
	for _, l := range common.Layers {
		if l.Shift != (level.Cell{}) {
			common.Notes = append(common.Notes, fmt.Sprintf("Layer %q has an offset, and was moved to the nearest cells.", l.Name))
		}
	}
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

// nearestCell rounds a half towards zero.
func nearestCell(p art.Point) level.Cell {
	nearest := func(x float64) int { return max(art.Floor(x+0.499), 0) - max(art.Floor(0.499-x), 0) }
	return level.Cell{Row: nearest(p.Y), Col: nearest(p.X)}
}

func (m *Map) convertLayer(l *layer, id int) *tilemap.Layer {
	const longestName = 200
	var names, symbols []string
	for up := l; up != nil; up = up.group {
		name := fmt.Sprintf("%.*s", longestName, cmp.Or(up.name, "unnamed"))
		names, symbols = append([]string{name}, names...), append(symbols, "layer:"+name)
	}
	all, path := l.effective(), strings.Join(names, "/")
	common := &tilemap.Layer{
		Place: l.place, Name: path, Hidden: all.hidden, Symbol: "layer:" + path,
		Symbols: slices.Compact(append([]string{fmt.Sprintf("layer:%s#%d", path, id), "layer:" + path}, symbols...)),
	}
	if l.kind == tileLayer {
		common.Shift = nearestCell(m.inCells(all.offset))
		common.Tiles = func(visit func(level.Cell, []uint32) error) error { return l.decode(l.chunks, visit) }
		common.Tile = func(id uint32) *tilemap.Thing { return new(m.thing(m.tilesetOf(id), id)) }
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
	thing.Tags = slices.Concat(thing.Tags, set.terrains[set.index(id)])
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
	o.Rotation = valueOr(o.rotation, 0)
	if o.id != 0 {
		o.ID = m.scope + strconv.Itoa(o.id)
	}
	var corner art.Point // of its box, from its position
	if o.GID&tilemap.IDBits != 0 {
		set := m.tilesetOfObject(o)
		thing, t := m.thing(set, o.GID), set.tile(set.index(o.GID))
		thing.Name, thing.Type, thing.Properties = o.Name, cmp.Or(o.Type, thing.Type), inherit(o.Properties, thing.Properties)
		natural := art.Pt(cmp.Or(t.part.Size(), t.size, set.tileSize, m.tileSize))
		o.Thing, o.size = thing, cmp.Or(o.size, natural)
		corner = set.corner(o.size).Add(set.offset.Mul(o.size).Div(art.Point{X: max(natural.X, 1), Y: max(natural.Y, 1)}))
	}
	vector := func(p art.Point) art.Point { return m.inCells(p.Rotate(o.Rotation)) }
	origin := m.inCells(offset.Add(o.at)).Add(vector(corner))
	o.SetBox(origin, vector(art.Point{X: o.size.X}), vector(art.Point{Y: o.size.Y}))
	points := o.points
	if (o.shape == ellipse || o.shape == capsule) && !o.Line {
		points = roundOutline(o.size, o.shape)
	}
	if len(points) > 0 {
		o.Outline, o.Line = make([]art.Point, len(points)), o.shape == polyline
		for i, p := range points {
			o.Outline[i] = origin.Add(vector(p))
		}
	}
}

// roundOutline returns four quarter ellipses. In a capsule they are circles, with straight sides between them.
func roundOutline(size art.Point, s shape) (points []art.Point) {
	const steps = 4
	centre := size.Scale(0.5)
	radius := centre
	if s == capsule {
		least := min(math.Abs(centre.X), math.Abs(centre.Y))
		radius = art.Point{X: least, Y: least}
	}
	for quarter, side := range []art.Point{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		for step := range steps + 1 {
			arm := art.Point{X: 1}.Rotate(90 * (float64(quarter) + float64(step)/steps)).Mul(radius)
			points = append(points, centre.Add(centre.Sub(radius).Mul(side)).Add(arm))
		}
	}
	return points
}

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
