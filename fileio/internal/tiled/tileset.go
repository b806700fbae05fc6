package tiled

import (
	"iter"
	"slices"

	"mazewright/level"
)

// The layout of our tileset.
const (
	tilesetName = "Mazewright"
	ImageName   = "mazewright-tiles.png"
	TileSize    = 32
	Columns     = level.LetterCount / 2
)

// layout lists the tiles by their place. Games' loaders rely on the places, and maps share one picture, so released
// tiles stay where they are; a space is a place that is not used. Any further kind goes on the end.
var layout = func() []level.Tile {
	tiles := []level.Tile(".#*@+        " + "ABCDEFGHIJKLMNOPQRSTUVWXYZ" + "abcdefghijklmnopqrstuvwxyz")
	for _, kind := range level.Kinds() {
		if !slices.Contains(tiles, kind.Tile) {
			tiles = append(tiles, kind.Tiles()...)
		}
	}
	return tiles
}()

// Rows is the height of our tileset, in tiles.
var Rows = rowsFor(len(layout))

// Tiles yields each tile with its place in our tileset, counted from 0.
func Tiles() iter.Seq2[int, level.Tile] {
	return func(yield func(int, level.Tile) bool) {
		for i, t := range layout {
			if t != ' ' && !yield(i, t) {
				return
			}
		}
	}
}
