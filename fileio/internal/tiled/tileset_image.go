package tiled

import (
	"image"
	"image/draw"
	"image/png"
	"strings"
	"sync"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// Image returns our tileset's picture as a PNG, which belongs beside each map under the name [ImageName].
var Image = sync.OnceValue(func() string {
	pictures := make([]sprite.Picture, len(layout))
	for i, t := range Tiles() {
		pictures[i] = sprite.OfTile(t)
	}
	return sheetOf(pictures)
})

func rowsFor(tiles int) int { return (tiles + Columns - 1) / Columns }

// sheetOf returns a PNG of pictures on floor. A zero picture leaves its place empty.
func sheetOf(pictures []sprite.Picture) string {
	sheet := image.NewRGBA(image.Rect(0, 0, Columns*TileSize, rowsFor(len(pictures))*TileSize))
	floor := sprite.OfTile(level.Floor).Image(TileSize)
	for i, p := range pictures {
		if place := floor.Rect.Add(image.Pt(i%Columns, i/Columns).Mul(TileSize)); p != (sprite.Picture{}) {
			draw.Draw(sheet, place, floor, image.Point{}, draw.Src)
			draw.Draw(sheet, place, p.Image(TileSize), image.Point{}, draw.Over)
		}
	}
	var file strings.Builder
	png.Encode(&file, sheet) // the image is sound, and a Builder takes every write
	return file.String()
}
