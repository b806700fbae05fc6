// Package sprite holds the drawing of each tile, mark and sign. A drawing is a few filled outlines, so
// the canvas, the picture files and the Tiled tileset all show the same one, crisp at any size.
package sprite

import (
	"fmt"
	"image"
	"image/color"
	"strconv"
	"strings"

	"golang.org/x/image/vector"

	"mazewright/level"
)

// Picture is a drawing that fills one cell. It is comparable, so that it can be the key of a cache.
type Picture struct {
	Name  string      // the legend name of a tile or a mark, or one of the constants
	Label string      // a letter or a short number
	Color color.NRGBA // its alpha fades the whole picture
}

// Shape is one layer of a picture.
type Shape struct {
	Path Path
	Fill color.NRGBA // opaque
}

var ofTile = func() (pictures [256]Picture) {
	for _, kind := range level.Kinds() {
		for _, t := range kind.Tiles() {
			pictures[t] = Named(kind.Legend)
			if kind.Lettered {
				pictures[t].Label, pictures[t].Color = string(rune(t)), LetterColor(t.Letter())
			}
		}
	}
	return pictures
}()

// OfTile returns the picture that has the legend name of t's kind.
func OfTile(t level.Tile) Picture { return ofTile[t] }

// OfStairs returns the picture on both ends of a level's nth stairs, counted from 0.
func OfStairs(n int) Picture {
	const first = 9 // far from the colours of the first doors
	return Picture{level.Stairs.String(), strconv.Itoa(n + 1), RGB(letterColors[(first+n)%len(letterColors)])}
}

// Used returns what is left of p after play: an open barrier, or a faint trace of a thing taken.
func (p Picture) Used() Picture {
	if _, opens := drawings[p.Name+opened]; opens {
		p.Name += opened
	} else {
		p.Color.A /= 5
	}
	return p
}

// Named returns a picture in its usual colour.
func Named(name string) Picture { return Picture{Name: name, Color: RGB(drawings[name].color)} }

// Shapes returns the layers at full opacity, from the bottom up. An unknown name has none.
func (p Picture) Shapes() []Shape {
	d, ok := drawings[p.Name]
	if !ok {
		return nil
	}
	p.Color.A = 0xff
	return d.shapes(p.Color, p.Label)
}

// Image draws p on a transparent square of side pixels.
func (p Picture) Image(side int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	pen := vector.NewRasterizer(side, side)
	for _, shape := range p.Shapes() {
		pen.Reset(side, side)
		shape.Path.Trace(pen, float32(side))
		pen.Draw(img, img.Rect, image.NewUniform(shape.Fill), image.Point{})
	}
	for i, channel := range img.Pix {
		img.Pix[i] = uint8(uint(channel) * uint(p.Color.A) / 0xff)
	}
	return img
}

// SVG returns an element that draws p in the unit square.
func (p Picture) SVG() string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<g transform="scale(%g)" opacity="%.2g">`, 1.0/svgUnits, float64(p.Color.A)/0xff)
	for _, shape := range p.Shapes() {
		fmt.Fprintf(&svg, `<path fill="%s" d="%s"/>`, Hex(shape.Fill), shape.Path.SVG())
	}
	return svg.String() + "</g>"
}
