package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
)

// Fill paints r in c, which may be translucent.
func Fill(img *image.RGBA, r image.Rectangle, c color.NRGBA) {
	r = r.Intersect(img.Rect)
	if r.Empty() {
		return
	}
	if c.A != 0xff {
		draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Over)
		return
	}
	// Routes fill many thousands of slivers a frame, where draw.Draw's set-up would dominate.
	first := pixelRow(img, r.Min.X, r.Max.X, r.Min.Y)
	for i, word := 0, packed(c); i < len(first); i += 4 {
		binary.LittleEndian.PutUint32(first[i:], word)
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(pixelRow(img, r.Min.X, r.Max.X, y), first)
	}
}

// Frame paints the band of the given width just inside r.
func Frame(img *image.RGBA, r image.Rectangle, width int, c color.NRGBA) {
	fillAround(img, r, r.Inset(width), c)
}

// fillAround paints the part of outer that is not in inner.
func fillAround(img *image.RGBA, outer, inner image.Rectangle, c color.NRGBA) {
	inner = inner.Intersect(outer)
	if inner.Empty() {
		Fill(img, outer, c)
		return
	}
	Fill(img, image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), c)
	Fill(img, image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y), c)
	Fill(img, image.Rect(outer.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), c)
	Fill(img, image.Rect(inner.Max.X, inner.Min.Y, outer.Max.X, inner.Max.Y), c)
}

func pixelRow(img *image.RGBA, x0, x1, y int) []byte {
	at := img.PixOffset(x0, y)
	return img.Pix[at : at+4*(x1-x0)]
}

// packed returns c as the four bytes of a pixel, with its alpha multiplied in.
func packed(c color.NRGBA) uint32 {
	r, g, b, a := c.RGBA()
	return r>>8 | g>>8<<8 | b>>8<<16 | a>>8<<24
}

// evenBytes masks the four channels of a widened pixel. Each has 16 bits, so one multiplication by a
// weight of up to 256 scales them all.
const evenBytes = 0x00ff00ff00ff00ff

func widen(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & evenBytes }

func narrow(wide uint64) uint32 { return uint32(wide | wide>>24) }
