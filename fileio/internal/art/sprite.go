package art

import (
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"mazewright/internal/sprite"
)

// Point is a position or a vector.
type Point struct{ X, Y float64 }

// Pt converts whole numbers.
func Pt(p image.Point) Point { return Point{float64(p.X), float64(p.Y)} }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p - q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Scale returns k times p.
func (p Point) Scale(k float64) Point { return Point{p.X * k, p.Y * k} }

// Mul multiplies each coordinate by that of q.
func (p Point) Mul(q Point) Point { return Point{p.X * q.X, p.Y * q.Y} }

// Div divides each coordinate by that of q.
func (p Point) Div(q Point) Point { return Point{p.X / q.X, p.Y / q.Y} }

// Rotate turns p clockwise about the origin.
func (p Point) Rotate(degrees float64) Point {
	if degrees == 0 {
		return p
	}
	sin, cos := math.Sincos(math.Mod(degrees, 360) * math.Pi / 180)
	return Point{p.X*cos - p.Y*sin, p.X*sin + p.Y*cos}
}

// Extent returns the corners of the box around some points.
func Extent(points ...Point) (low, high Point) {
	low, high = points[0], points[0]
	for _, p := range points {
		low, high = Point{min(low.X, p.X), min(low.Y, p.Y)}, Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	return low, high
}

// Floor rounds down, to a number that is safe to add to.
func Floor(x float64) int { return int(math.Floor(max(-1e9, min(x, 1e9)))) }

// White is the tint that changes nothing.
var White = color.NRGBA{0xff, 0xff, 0xff, 0xff}

// ParseColor reads #RRGGBB or #AARRGGBB, with or without the #. Anything else is transparent.
func ParseColor(text string) color.NRGBA {
	text = strings.TrimPrefix(text, "#")
	if len(text) == 6 {
		text = "ff" + text
	}
	n, _ := strconv.ParseUint(text, 16, 32)
	return color.NRGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), uint8(n >> 24)}
}

// Fade returns c with its alpha multiplied by opacity.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A)*max(0, min(opacity, 1)) + 0.5)
	return c
}

// Multiply returns the tint that does what a and b do together.
func Multiply(a, b color.NRGBA) color.NRGBA {
	return color.NRGBA{times(a.R, b.R), times(a.G, b.G), times(a.B, b.B), times(a.A, b.A)}
}

func times(a, b uint8) uint8 { return uint8((uint(a)*uint(b) + 127) / 0xff) }

// Clip is a part of an image. The zero Clip is empty.
type Clip struct {
	Image *image.RGBA
	Rect  image.Rectangle
}

// Solid is a white pixel, for a sprite of one colour.
var Solid = Clip{Swatch(White), image.Rect(0, 0, 1, 1)}

// Swatch returns an image of one pixel.
func Swatch(c color.NRGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 1, 1))
	img.Set(0, 0, c)
	return img
}

// Part returns what c has of r.
func (c Clip) Part(r image.Rectangle) Clip { return Clip{c.Image, c.Rect.Intersect(r)} }

// Pixels returns the clip as an image whose corner is at zero.
func (c Clip) Pixels() *image.RGBA {
	if c.Rect.Empty() {
		return new(image.RGBA)
	}
	part := c.Image.SubImage(c.Rect).(*image.RGBA)
	part.Rect = part.Rect.Sub(part.Rect.Min)
	return part
}

// Sprite is a clip that has been scaled, turned and tinted.
type Sprite struct {
	Clip
	Across, Down Point // where its top edge and its left edge lead, in cells
	Tint         color.NRGBA
}

// Box returns a clip that is stretched to a size in cells.
func Box(clip Clip, size Point, tint color.NRGBA) Sprite {
	return Sprite{clip, Point{X: size.X}, Point{Y: size.Y}, tint}
}

func (s Sprite) extent() (low, high Point) {
	return Extent(Point{}, s.Across, s.Down, s.Across.Add(s.Down))
}

// raster is a sprite's pixels at one zoom.
type raster struct {
	*image.RGBA
	opaque bool
}

// rasterize returns a part of the image in which the box around the sprite has the given size.
func (s Sprite) rasterize(size image.Point, part image.Rectangle, shrink draw.Transformer) *raster {
	low, high := s.extent()
	zoom, from := Pt(size).Div(high.Sub(low)), Pt(s.Rect.Size())
	across, down, corner := s.Across.Mul(zoom).Scale(1/from.X), s.Down.Mul(zoom).Scale(1/from.Y), low.Mul(zoom).Scale(-1)
	if math.Hypot(across.X, across.Y) > 0.999 { // pixel art stays crisp
		shrink = draw.NearestNeighbor
	}
	img := image.NewRGBA(part)
	// With a source whose corner is not at zero, NearestNeighbor puts a plain copy in the wrong row.
	src := s.Pixels()
	shrink.Transform(img, f64.Aff3{across.X, down.X, corner.X, across.Y, down.Y, corner.Y}, src, src.Rect, draw.Src, nil)
	if t := s.Tint; t != White {
		factors := [4]uint8{times(t.R, t.A), times(t.G, t.A), times(t.B, t.A), t.A}
		for i, channel := range img.Pix {
			img.Pix[i] = times(channel, factors[i%4])
		}
	}
	return &raster{img, img.Opaque()}
}

// drawOn lays the raster over area, with its point from at the area's corner.
// A frame has up to a million small ones, for which image/draw is several times slower.
func (r *raster) drawOn(dst *image.RGBA, area image.Rectangle, from image.Point) {
	width := 4 * area.Dx()
	d, s := dst.PixOffset(area.Min.X, area.Min.Y), r.PixOffset(from.X, from.Y)
	for range area.Dy() {
		if r.opaque {
			copy(dst.Pix[d:d+width], r.Pix[s:])
		} else {
			sprite.Blend(dst.Pix[d:d+width], r.Pix[s:s+width])
		}
		d, s = d+dst.Stride, s+r.Stride
	}
}
