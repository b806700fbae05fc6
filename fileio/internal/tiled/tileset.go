package tiled

import (
	_ "embed"
	"iter"

	"mazewright/level"
)

//go:generate go run ./drawtiles mazewright-tiles.png

// Image is our tileset's picture, which belongs beside each map under the name [ImageName].
//
//go:embed mazewright-tiles.png
var Image string

// The layout of our tileset: the plain tiles in the first row, then two rows of doors and two of keys.
const (
	ImageName = "mazewright-tiles.png"
	TileSize  = 32
	Columns   = level.LetterCount / 2
	Rows      = 5
)

// Tiles yields each tile with its place in our tileset, counted from 0.
func Tiles() iter.Seq2[int, level.Tile] {
	return func(yield func(int, level.Tile) bool) {
		var tiles [Rows * Columns]level.Tile
		copy(tiles[:], plainTiles[:])
		for letter := range level.AllLetters.All() {
			tiles[Columns+int(letter)], tiles[3*Columns+int(letter)] = level.Door(letter), level.Key(letter)
		}
		for i, t := range tiles {
			if t != 0 && !yield(i, t) {
				return
			}
		}
	}
}
