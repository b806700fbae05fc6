package gamemap

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// withWalls returns the legend with the choices of [ReadOptions.Walls], which are short forms of its entries.
// A layer's name is one layer's full name or, failing that, that of any layer or group in any letter case.
func withWalls(r *codec.Reading, all []*tilemap.Map) (legend.Legend, error) {
	var layers []*tilemap.Layer
	for _, m := range all {
		layers = append(layers, m.Layers...)
	}
	given, wall := r.Legend, legend.Of(level.Wall)
	for _, name := range r.Options.Walls.Layers {
		symbol := "layer:" + name
		named := slices.DeleteFunc(slices.Clone(layers), func(l *tilemap.Layer) bool { return !l.Has(symbol) })
		if i := slices.IndexFunc(layers, func(l *tilemap.Layer) bool { return l.Name == name }); i >= 0 && len(all) == 1 {
			symbol = layers[i].Symbol
			if len(named) > 1 {
				r.Note("Several layers are called %q, and only %s was taken; the others are %s.", name, symbol, listLayers(
					slices.DeleteFunc(named, func(l *tilemap.Layer) bool { return l == layers[i] })))
			}
		} else if len(named) == 0 {
			return nil, all[0].Place.Errorf("the map has no layer %s; choose from %s", source.Quote(name), listLayers(layers))
		}
		given = given.With(legend.Entry{Symbol: symbol, Meaning: wall})
	}
	if i := slices.IndexFunc(layers, func(l *tilemap.Layer) bool { return l.Tiles != nil }); i >= 0 && r.Map.Apply != nil {
		for _, id := range r.Options.Walls.Tiles {
			given = given.With(legend.Entry{Symbol: layers[i].Tile(id).Symbol, Meaning: wall})
		}
	}
	return given, nil
}

func listLayers(layers []*tilemap.Layer) string {
	const most = 20
	var names []string
	for _, l := range layers {
		if name := strconv.Quote(l.Name); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > most {
		names = append(names[:most], "and more")
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

// unknowns is what has no meaning in the maps of a file.
type unknowns struct {
	tiles, objects int
	values         map[string]bool // of IntGrids, with their names
	unreadable     error           // why a tileset of those tiles cannot be read
}

func survey(readings []*tilemap.Reading) (s codec.Survey, unknown unknowns) {
	s.Rows, s.Cols = readings[0].Level.Rows(), readings[0].Level.Cols()
	unknown.values = map[string]bool{}
	layers, tiles := map[string]int{}, map[string]*codec.TileUse{}
	for _, each := range readings {
		for _, l := range each.Layers {
			if layers[l.Name] == 0 {
				s.Layers = append(s.Layers, codec.Layer{Name: l.Name, Objects: l.Tiles == nil, Hidden: l.Hidden, Suggested: tilemap.SuggestsWalls(l.Name)})
				layers[l.Name] = len(s.Layers)
			}
			count := &s.Layers[layers[l.Name]-1].Count
			for _, u := range l.ObjectUses {
				*count++
				if !u.Known() {
					unknown.objects++
				}
			}
			for id, u := range l.Uses {
				if tiles[u.Symbol] == nil {
					set, index := u.Tile()
					tiles[u.Symbol] = &codec.TileUse{ID: id & tilemap.IDBits, Tileset: set, Index: index, Type: u.Type}
				}
				*count += u.Count
				tiles[u.Symbol].Count += u.Count
				if !u.Known() {
					unknown.tiles, unknown.unreadable = unknown.tiles+u.Count, cmp.Or(unknown.unreadable, u.Unreadable)
				}
				if !u.Known() && strings.HasPrefix(u.Symbol, "value:") {
					unknown.values[strings.TrimSpace(u.Symbol+" "+u.Name)] = true
				}
			}
		}
	}
	for _, t := range tiles {
		s.Tiles = append(s.Tiles, *t)
	}
	slices.SortFunc(s.Tiles, func(a, b codec.TileUse) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.ID, b.ID)) })
	return s, unknown
}

// checkWalls refuses maps that do not say what their walls are, and otherwise notes what was left out.
func checkWalls(r *codec.Reading, reader *tilemap.Reader, given legend.Legend) error {
	s, unknown := survey(r.Map.Readings)
	r.Tiled = &s
	answered := r.Options.Walls.None || len(r.Options.Walls.Tiles) > 0 ||
		slices.ContainsFunc(given, func(e legend.Entry) bool { return reader.Has(e.Symbol) })
	const choice = "choose the layers or tiles that are walls"
	switch {
	case unknown.unreadable != nil && !answered:
		return &codec.WallsError{Path: r.Text.Path(), Reason: fmt.Sprintf("a tileset cannot be read (%v); put it back, or %s", unknown.unreadable, choice), Survey: s, Symbols: r.Symbols}
	case unknown.unreadable != nil:
		reader.Note("A tileset cannot be read, so its tiles have no types (%v).", unknown.unreadable)
	case answered:
	case (unknown.tiles > 0 || len(s.Tiles) == 0 && unknown.objects > 0) && !reader.KnowsWalls():
		return &codec.WallsError{Path: r.Text.Path(), Reason: `no tile has the type "wall", so ` + choice, Survey: s, Symbols: r.Symbols}
	case unknown.tiles > 0 && r.Format != codec.LDtk:
		reader.Note("Tiles of no known type, %d in all, were left out.", unknown.tiles)
	}
	if len(unknown.values) > 0 && !answered {
		reader.Note("Values that have no meaning were read as floor: %s.", strings.Join(slices.Sorted(maps.Keys(unknown.values)), ", "))
	}
	if unknown.objects > 0 && len(r.Legend) == 0 {
		reader.Note("Objects of no known type, %d in all, were left out.", unknown.objects)
	}
	for _, e := range r.Options.Legend {
		if !reader.Has(e.Symbol) {
			reader.Note("The legend names %s, which is not in the map.", source.Quote(e.Symbol))
		}
	}
	return nil
}
