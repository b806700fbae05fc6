package tiled

import (
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"maps"
	"slices"
	"strconv"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/internal/sprite"
	"mazewright/level"
)

// A level's own tiles go into a second tileset, and its crates, portals and areas onto layers with these names.
const (
	ownTilesetName = "Mazewright own tiles"
	ownType        = "own-tile"

	cratesLayer, portalsLayer, areasLayer = "Crates", "Portals", "Areas"
	landingType, areaType                 = "landing", "area"
	landingProperty                       = "to"
)

func ownPictures(l *level.Level) (pictures []sprite.Picture) {
	for _, kind := range l.OwnKinds() {
		pictures = append(pictures, sprite.OfTiles(l)[kind.Tile])
	}
	return pictures
}

// OwnImageName returns the name of the image of l's own tiles. Maps whose tiles look alike share it.
func OwnImageName(l *level.Level) string {
	return fmt.Sprintf("mazewright-tiles-%.4x.png", sha256.Sum256(fmt.Append(nil, ownPictures(l))))
}

// OwnImage returns that image as a PNG.
func OwnImage(l *level.Level) string { return sheetOf(ownPictures(l)) }

func ownTileset(l *level.Level) writtenTileset {
	set := writtenTileset{name: ownTilesetName, image: OwnImageName(l), firstID: Rows*Columns + 1, rows: rowsFor(len(l.OwnKinds()))}
	for id, kind := range l.OwnKinds() {
		own, tile := kind.Own, writtenTile{id: id, tile: kind.Tile, typeName: ownType}
		var hex string
		if own.Color != (color.NRGBA{}) {
			hex = sprite.Hex(own.Color)
		}
		for _, p := range [][2]string{{"color", hex}, {"name", own.Name}, {"picture", own.Picture}, {"rule", own.Rule}, {"symbol", string(own.Symbol)}, {"verb", own.Verb}} {
			if p[1] != "" || p[0] == "name" || p[0] == "rule" {
				tile.properties = append(tile.properties, newProperty(p[0], p[1], "string"))
			}
		}
		set.tiles = append(set.tiles, tile)
	}
	return set
}

func ownTileOf(properties []tilemap.Property) (tile level.OwnTile, err error) {
	for _, p := range properties {
		switch symbol := []rune(p.Value); {
		case p.Name == "symbol" && len(symbol) == 1:
			tile.Symbol = symbol[0]
		case p.Name == "name":
			tile.Name = p.Value
		case p.Name == "rule":
			tile.Rule = p.Value
		case p.Name == "verb":
			tile.Verb = p.Value
		case p.Name == "picture":
			tile.Picture = p.Value
		case p.Name == "color" && p.Value != "":
			tile.Color, err = sprite.ParseHex(p.Value)
		}
	}
	return tile, err
}

func areaObject(id int, a level.Area) plainObject {
	pixels := func(rows, cols int) art.Point { return art.Pt(image.Pt(cols, rows).Mul(TileSize)) }
	o := plainObject{
		id: id, name: a.Name, typeName: areaType, at: pixels(a.Rect.Min.Row, a.Rect.Min.Col), size: pixels(a.Rect.Rows(), a.Rect.Cols()),
		properties: []property{newProperty(tilemap.FloorProperty, strconv.FormatBool(a.Floor), "bool")},
	}
	if a.Map {
		o.properties = append(o.properties, newProperty(tilemap.MapProperty, "true", "bool"))
	}
	return o
}

// ConvertAlone is [Map.Convert] for a map that is a level by itself. From one of ours it sets apart what it says outright.
func (m *Map) ConvertAlone() (*tilemap.Map, *tilemap.Own, error) {
	own := &tilemap.Own{Place: m.place, ByID: map[uint32]int{}}
	if err := m.takeOwnTiles(own); err != nil {
		return nil, nil, err
	}
	common, err := m.Convert()
	if err != nil || !slices.ContainsFunc(m.tilesets, func(set usedTileset) bool { return set.name == tilesetName }) {
		return common, own, err
	}
	for _, l := range m.layers {
		if l.kind == objectLayer && (l.name == cratesLayer || l.name == portalsLayer || l.name == areasLayer) {
			takeOwnObjects(l.common, own)
		}
	}
	if len(own.Areas) > level.MaxAreas {
		return nil, nil, own.Areas[level.MaxAreas].Place.Limitf("this is past the limit of 10,000 named areas in a level; use fewer")
	}
	return common, own, nil
}

func (m *Map) takeOwnTiles(own *tilemap.Own) error {
	for _, set := range m.tilesets {
		for _, id := range slices.Sorted(maps.Keys(set.tiles)) {
			t := set.tiles[id]
			if set.name != ownTilesetName || t.Type != ownType {
				continue
			}
			tile, err := ownTileOf(t.Properties)
			if err != nil {
				return m.place.Errorf("the own tile %s: %v", source.Quote(tile.Name), err)
			}
			own.Tiles, own.ByID[set.firstID+id] = append(own.Tiles, tile), len(own.Tiles)
			t.Type, t.Properties = level.Floor.Kind().Legend, nil
		}
	}
	return nil
}

// takeOwnObjects leaves a portal that leads to no landing, which so becomes a doubt.
func takeOwnObjects(l *tilemap.Layer, own *tilemap.Own) {
	landings, taken := map[string]*tilemap.Object{}, map[*tilemap.Object]bool{}
	for _, o := range l.Objects {
		if o.Type == landingType {
			landings[o.ID], taken[o] = o, true
		}
	}
	for _, o := range l.Objects {
		to := slices.IndexFunc(o.Properties, func(p tilemap.Property) bool { return p.Name == landingProperty && landings[p.Value] != nil })
		switch {
		case o.Type == level.Crate.String():
			own.Crates, taken[o] = append(own.Crates, o), true
		case o.Type == level.Portal.String() && to >= 0:
			own.Portals, taken[o] = append(own.Portals, o, landings[o.Properties[to].Value]), true
		case o.Type == areaType:
			own.Areas, taken[o] = append(own.Areas, o), true
		}
	}
	l.Objects = slices.DeleteFunc(l.Objects, func(o *tilemap.Object) bool { return taken[o] })
}
