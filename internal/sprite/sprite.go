// Package sprite holds the drawing of each tile, mark and sign. A drawing is a few filled outlines, so
// the canvas, the picture files and the Tiled tileset all show the same one, crisp at any size.
package sprite

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/vector"

	"mazewright/level"
	"mazewright/level/rule"
)

// Picture is a drawing that fills one cell. It is comparable, so that it can be the key of a cache.
type Picture struct {
	Name  string      // the legend name of a tile or a mark, or one of the constants
	Label string      // a letter or a short number
	Color color.NRGBA // its alpha fades the whole picture

	// An own tile shows these over its drawing.
	Badge            string // the letter of its item
	NoEnter, NoLeave rule.Ways
}

// Shape is one layer of a picture.
type Shape struct {
	Path Path
	Fill color.NRGBA // opaque
}

var builtIn = func() *Set {
	pictures := new(Set)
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

// OfTile returns the picture of a built-in tile. For a tile that is drawn, ask [OfTiles].
func OfTile(t level.Tile) Picture { return builtIn[t] }

// OfStairs returns the picture on both ends of a level's nth stairs, counted from 0.
func OfStairs(n int) Picture { return numbered("stairs", n, 9) }

// OfPortal returns the pictures on the start and the end of a level's nth portal, counted from 0.
func OfPortal(n int) (start, end Picture) {
	return numbered("portal", n, 3), numbered("portal-end", n, 3)
}

// numbered takes its colours from an offset, to keep them from those of the first doors.
func numbered(name string, n, offset int) Picture {
	return Picture{Name: name, Label: strconv.Itoa(n + 1), Color: RGB(letterColors[(offset+n)%len(letterColors)])}
}

// OfCrate returns the picture of a crate that stands on a tile with the given rule.
func OfCrate(under *rule.Rule) Picture {
	if under.Target {
		return Named("crate-placed")
	}
	return Named("crate")
}

// IsGround reports whether p is something to walk over, which a route must not go under.
func (p Picture) IsGround() bool {
	switch p.Name {
	case "ice", "water", "conveyor", "plate", "hole", "hole" + opened:
		return true
	}
	return false
}

// Used returns what is left of p after play: an open barrier, a filled hole, a switch that is thrown,
// or a faint trace of a thing taken.
func (p Picture) Used() Picture {
	p.NoEnter, p.NoLeave, p.Badge = 0, 0, ""
	if _, opens := drawings[p.Name+opened]; opens {
		p.Name += opened
	} else if p.Name == "gate-shut" {
		p.Name = "gate-open"
	} else if p.Name != "gate-open" {
		p.Color.A /= 5
	}
	return p
}

// Swapped returns how p looks while its item has switched it from the state that it is drawn in.
// Most pictures stay as they are.
func (p Picture) Swapped() Picture {
	switch p.Name {
	case "gate-shut":
		p.Name = "gate-open"
	case "gate-open":
		p.Name = "gate-shut"
	case "door", "lever", "button":
		p.Name += opened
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
	return slices.Concat(d.shapes(p.Color, p.Label), sides(p.Color, p.NoEnter, p.NoLeave), badge(p.Color, p.Badge, 1, 1))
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
