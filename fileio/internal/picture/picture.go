// Package picture finds the cells in a picture of a maze.
package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	_ "image/gif"  // registers its decoder
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise
	"slices"

	_ "golang.org/x/image/bmp" // likewise

	"mazewright/fileio/internal/source"
)

// maxPixels is the limit on a picture, which is checked before it is decoded.
const maxPixels = 25_000_000

// maxColours is the most that a picture may have and keep them as they are.
const maxColours = 16

// Is reports whether data starts as a PNG, a JPEG, a GIF or a BMP does.
func Is(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\x89PNG")) || bytes.HasPrefix(data, []byte("\xff\xd8\xff")) ||
		bytes.HasPrefix(data, []byte("GIF8")) && bytes.IndexByte(data, 0) >= 0 ||
		bytes.HasPrefix(data, []byte("BM")) && len(data) > 18 && bytes.Equal(data[15:18], []byte{0, 0, 0})
}

// Picture is pixels of a few colours.
type Picture struct {
	Colours []Colour
	Rounded bool // whether it had so many that each was taken for the nearest pure one

	decoded       image.Image
	pixels        []uint8 // indexes of Colours, row by row
	width, height int
}

// Colour is one of a picture's colours.
type Colour struct {
	Name string // "#rrggbb"
	color.RGBA
}

// Decode reads a picture, as it looks on white. Errors are at place.
func Decode(data []byte, place source.Span) (*Picture, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err == nil && (max(config.Width, config.Height) > maxPixels || config.Width*config.Height > maxPixels) {
		return nil, place.Limitf("a picture of %dx%d is past the limit of 25 million pixels; scale it down", config.Width, config.Height)
	}
	var decoded image.Image
	if err == nil {
		decoded, _, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil {
		return nil, place.Errorf("this cannot be read as a picture (%v); save it again as PNG", err)
	}
	if decoded.Bounds().Empty() {
		return nil, place.Errorf("this picture has no pixels; choose one that shows a maze")
	}
	size := decoded.Bounds().Size()
	p := &Picture{decoded: decoded, width: size.X, height: size.Y, pixels: make([]uint8, size.X*size.Y)}
	if !p.index(decoded) {
		p.Colours, p.Rounded = nil, true
		p.index(decoded)
	}
	return p, nil
}

// index fills in the pixels, and reports whether their colours are few enough.
func (p *Picture) index(decoded image.Image) bool {
	row := image.NewRGBA(image.Rect(0, 0, p.width, 1))
	i := 0
	for y := range p.height {
		draw.Draw(row, row.Rect, decoded, decoded.Bounds().Min.Add(image.Pt(0, y)), draw.Src)
		for x := range p.width {
			pixel := row.Pix[4*x:]
			white := 255 - pixel[3]
			rgb := [3]uint8{pixel[0] + white, pixel[1] + white, pixel[2] + white}
			if p.Rounded {
				rgb = pure(rgb)
			}
			rgba := color.RGBA{rgb[0], rgb[1], rgb[2], 255}
			if i >= len(p.Colours) || p.Colours[i].RGBA != rgba {
				i = slices.IndexFunc(p.Colours, func(c Colour) bool { return c.RGBA == rgba })
			}
			if i < 0 && len(p.Colours) == maxColours {
				return false
			} else if i < 0 {
				i, p.Colours = len(p.Colours), append(p.Colours, Colour{fmt.Sprintf("#%x", rgb), rgba})
			}
			p.pixels[y*p.width+x] = uint8(i)
		}
	}
	return true
}

// pure returns black or white for a greyish colour, and otherwise the nearest corner of the colour cube.
func pure(rgb [3]uint8) (nearest [3]uint8) {
	least, most := int(slices.Min(rgb[:])), int(slices.Max(rgb[:]))
	for i, channel := range rgb {
		if greyish := most-least < 128; greyish && least+most > 255 || !greyish && 2*int(channel) > least+most {
			nearest[i] = 255
		}
	}
	return nearest
}
