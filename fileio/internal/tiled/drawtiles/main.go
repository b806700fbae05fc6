// Command drawtiles draws the tileset image of our Tiled maps. The image is committed,
// so that reading and writing files needs no font and no rasteriser.
package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log"
	"math"
	"os"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"mazewright/fileio/internal/tiled"
	"mazewright/level"
)

// The colours are near those of the editor's light theme, so that a door is the same colour in both programs.
var (
	paper, seam, stone, mortar = rgb(0xfbfbfc), rgb(0xdde1e7), rgb(0x465062), rgb(0x323a47)
	white, green, blue, violet = rgb(0xffffff), rgb(0x14894a), rgb(0x0072b2), rgb(0x9b6fe0)

	letterColors = [...]uint32{
		0xd6336c, 0x1c7ed6, 0xd9660b, 0x8a4fe0, 0x0c8f9e, 0xa67c00, 0xb83fc4, 0x5c940d, 0xd63a2f, 0x5568e8, 0x9c6644, 0x12876a, 0x6b7a90,
	}
)

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: drawtiles OUT.png")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(path string) error {
	bold, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(bold, &opentype.FaceOptions{Size: 16, DPI: 72})
	if err != nil {
		return err
	}
	const size = tiled.TileSize
	sheet := image.NewRGBA(image.Rect(0, 0, tiled.Columns*size, tiled.Rows*size))
	for i, t := range tiled.Tiles() {
		c := canvas{image.NewRGBA(image.Rect(0, 0, size, size)), face}
		c.tile(t)
		draw.Draw(sheet, c.Rect.Add(image.Pt(i%tiled.Columns*size, i/tiled.Columns*size)), c, image.Point{}, draw.Src)
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestCompression}).Encode(&file, sheet); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}

type canvas struct {
	*image.RGBA
	face font.Face
}

func (c canvas) tile(t level.Tile) {
	c.box(seam, 0, 0, 32, 32)
	c.box(paper, 0, 0, 31, 31)
	ink := rgb(letterColors[int(t.Letter())%len(letterColors)])
	switch {
	case t == level.Wall:
		c.box(mortar, 0, 0, 32, 32)
		c.box(stone, 0, 0, 31, 15)
		c.box(stone, 0, 16, 15, 31)
		c.box(stone, 16, 16, 32, 31)
	case t == level.Exit:
		c.box(green, 2, 2, 29, 29)
		c.box(white, 9, 7, 11, 25)
		c.polygon(white, 11, 7, 24, 7, 20.5, 12, 24, 17, 11, 17)
	case t == level.Start:
		c.disc(blue, 15.5, 15.5, 12.5)
		c.polygon(white, 11.5, 8.5, 23, 15.5, 11.5, 22.5)
	case t == level.Waypoint:
		c.polygon(violet, 15.5, 4.5, 26.5, 15.5, 15.5, 26.5, 4.5, 15.5)
		c.disc(paper, 15.5, 15.5, 3.5)
	case t.IsDoor():
		c.disc(ink, 15.5, 14.5, 12.5)
		c.box(ink, 3, 14.5, 28, 30)
		c.letter(t, 15.5, 17)
	case t.IsKey():
		c.box(ink, 16, 13, 30, 17)
		c.box(ink, 27, 16, 30, 23)
		c.box(ink, 22, 16, 25, 21)
		c.disc(ink, 10.5, 15.5, 10)
		c.letter(t, 10.5, 15.5)
	}
}

// polygon takes the x and y of each corner in turn.
func (c canvas) polygon(fill color.RGBA, xy ...float32) {
	r := vector.NewRasterizer(c.Rect.Dx(), c.Rect.Dy())
	r.MoveTo(xy[0], xy[1])
	for i := 2; i < len(xy); i += 2 {
		r.LineTo(xy[i], xy[i+1])
	}
	r.ClosePath()
	r.Draw(c.RGBA, c.Rect, image.NewUniform(fill), image.Point{})
}

func (c canvas) box(fill color.RGBA, left, top, right, bottom float32) {
	c.polygon(fill, left, top, right, top, right, bottom, left, bottom)
}

func (c canvas) disc(fill color.RGBA, x, y, radius float64) {
	const corners = 64
	var xy []float32
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		xy = append(xy, float32(x+radius*sin), float32(y-radius*cos))
	}
	c.polygon(fill, xy...)
}

// letter centres the tile's character on a point.
func (c canvas) letter(t level.Tile, x, y float64) {
	text := string(rune(t))
	bounds, _ := font.BoundString(c.face, text)
	centre := bounds.Min.Add(bounds.Max).Div(fixed.I(2))
	dot := fixed.Point26_6{X: fixed.Int26_6(x*64) - centre.X, Y: fixed.I((fixed.Int26_6(y*64) - centre.Y).Round())}
	(&font.Drawer{Dst: c.RGBA, Src: image.NewUniform(white), Face: c.face, Dot: dot}).DrawString(text)
}
