package tiled

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// Walls is fileio.Walls, which documents it, as Layer and TileUse are the types of those names.
type Walls struct {
	Layers []string
	Tiles  []uint32
	None   bool
}

// Layer describes a layer for the choice of walls.
type Layer struct {
	Name      string
	Count     int
	Objects   bool
	Hidden    bool
	Suggested bool
}

// TileUse describes a tile for the choice of walls.
type TileUse struct {
	ID      uint32
	Tileset string
	Index   int
	Type    string
	Count   int
}

// placedLayer is a layer with all that its groups pass down to it.
type placedLayer struct {
	*layer
	Layer
	offset point
	chosen bool
}

func (m *Map) placeLayers() []*placedLayer {
	const longestName = 200
	placed := make([]*placedLayer, len(m.layers))
	taken := map[string]bool{}
	for i, l := range m.layers {
		p := &placedLayer{layer: l, Layer: Layer{Objects: l.holdsObjects, Count: len(l.objects)}}
		var names []string
		for up := l; up != nil; up = up.group {
			names = append(names, fmt.Sprintf("%.*s", longestName, cmp.Or(up.name, "unnamed")))
			p.Hidden = p.Hidden || up.hidden
			p.offset = point{p.offset.x + up.offset.x, p.offset.y + up.offset.y}
		}
		p.Suggested = slices.ContainsFunc([]string{"wall", "colli", "solid", "obstacle", "block"}, func(word string) bool {
			return strings.Contains(strings.ToLower(names[0]), word)
		})
		slices.Reverse(names)
		p.Name = strings.Join(names, "/")
		for n, path := 2, p.Name; taken[p.Name]; n++ {
			p.Name = fmt.Sprintf("%s (%d)", path, n)
		}
		placed[i], taken[p.Name] = p, true
	}
	return placed
}

// chooseLayers takes a name for one layer's full name or, failing that, for any layer or group in any letter case.
func (m *Map) chooseLayers(layers []*placedLayer, names []string) error {
	for _, name := range names {
		if i := slices.IndexFunc(layers, func(l *placedLayer) bool { return l.Name == name }); i >= 0 {
			layers[i].chosen = true
			continue
		}
		found := false
		for _, l := range layers {
			matches := strings.EqualFold(l.Name, name)
			for up := l.layer; up != nil; up = up.group {
				matches = matches || strings.EqualFold(up.name, name)
			}
			l.chosen, found = l.chosen || matches, found || matches
		}
		if !found {
			return m.place.Errorf("the map has no layer %s; choose from %s", source.Quote(name), listLayers(layers))
		}
	}
	return nil
}

func listLayers(layers []*placedLayer) string {
	const most = 20
	var names []string
	for _, l := range layers[:min(len(layers), most)] {
		names = append(names, fmt.Sprintf("%q", l.Name))
	}
	if len(layers) > most {
		names = append(names, "and more")
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// tileInUse is a tile that has been met in a layer.
type tileInUse struct {
	TileUse
	meaning
	set    *tileset
	chosen bool
}

// tilesetOf returns the tileset that a global id belongs to, or an empty one.
func (m *Map) tilesetOf(id uint32) *tileset {
	best := &tileset{}
	for _, set := range m.tilesets {
		if set.firstID <= id && set.firstID >= best.firstID {
			best = set
		}
	}
	return best
}

func (p *painter) meet(id uint32, place source.Span) (*tileInUse, error) {
	if use := p.uses[id]; use != nil {
		return use, nil
	}
	set := p.tilesetOf(id)
	k := set.tiles[id-set.firstID]
	use := &tileInUse{TileUse{id, set.name, int(id - set.firstID), k.typeName, 0}, k.meaning(), set, slices.Contains(p.walls.Tiles, id)}
	p.uses[id] = use
	if int(id) < len(p.lowUses) {
		p.lowUses[id] = use
	}
	return use, p.countPart(place)
}

func (p *painter) survey() {
	for _, l := range p.placed {
		p.Layers = append(p.Layers, l.Layer)
	}
	uses := slices.SortedFunc(maps.Values(p.uses), func(a, b *tileInUse) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.ID, b.ID)) })
	untyped := 0
	var missing error
	for _, use := range uses {
		p.Tiles = append(p.Tiles, use.TileUse)
		if !use.known() {
			untyped += use.Count
			missing = cmp.Or(missing, use.set.missing)
		}
	}
	const choice = "choose the layers or tiles that are walls"
	switch chosen := len(p.walls.Layers)+len(p.walls.Tiles) > 0 || p.walls.None; {
	case missing != nil && !chosen:
		p.Question = fmt.Sprintf("a tileset cannot be read (%v); put it back, or %s", missing, choice)
	case missing != nil:
		p.note("A tileset cannot be read, so its tiles have no types (%v).", missing)
	case chosen:
	case (untyped > 0 || len(uses) == 0 && p.unknownObjects > 0) && !p.hasWallType():
		p.Question = `no tile has the type "wall", so ` + choice
	case untyped > 0:
		p.note("Tiles of no known type, %d in all, were left out.", untyped)
	}
}

// hasWallType reports whether the map's maker marks walls by type, even if this map has none.
func (p *painter) hasWallType() bool {
	for _, set := range p.tilesets {
		for _, k := range set.tiles {
			if k.meaning().tile == level.Wall {
				return true
			}
		}
	}
	return p.sawWallObject
}
