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
	sheet := image.NewRGBA(image.Rect(0, 0, Columns*TileSize, Rows*TileSize))
	floor := sprite.OfTile(level.Floor).Image(TileSize)
	for i, t := range Tiles() {
		place := floor.Rect.Add(image.Pt(i%Columns, i/Columns).Mul(TileSize))
		draw.Draw(sheet, place, floor, image.Point{}, draw.Src)
		draw.Draw(sheet, place, sprite.OfTile(t).Image(TileSize), image.Point{}, draw.Over)
	}
	var file strings.Builder
	png.Encode(&file, sheet) // the image is sound, and a Builder takes every write
	return file.String()
})
