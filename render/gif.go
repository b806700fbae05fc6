package render

import (
	"cmp"
	"context"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"io"
	"maps"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// Film is a scene that changes over a number of steps. A still one has none.
type Film struct {
	Steps int
	At    func(step float64) *Scene
}

// stillFilm returns the film that shows s and nothing else.
func stillFilm(s *Scene) Film { return Film{At: func(float64) *Scene { return s }} }

const (
	// The encoder holds every frame in memory, so long films skip steps to stay within this.
	maxFramePixels = 150 << 20
	framesPerStep  = 4
	frameDelay     = 7 // hundredths of a second
	endDelay       = 100
	captionHeight  = 28
)

// WriteGIF writes the film as a looping animation.
func WriteGIF(ctx context.Context, w io.Writer, film Film) error {
	first, face := film.At(0), regularFace(15)
	v, grid := fileView(first.Level, 800)
	bounds := grid
	if first.Caption != "" {
		// The first caption's numbers may yet gain digits.
		bounds.Max = image.Pt(max(grid.Max.X, font.MeasureString(face, first.Caption+"00,000").Ceil()), grid.Max.Y+captionHeight)
		v.Origin.X += (bounds.Dx() - grid.Dx()) / 2
	}
	frames := min(film.Steps*framesPerStep, max(1, maxFramePixels/(bounds.Dx()*bounds.Dy())), 600)
	var painter Painter
	img := image.NewRGBA(bounds)
	paint := func(step float64) *image.RGBA {
		s := film.At(step)
		painter.Paint(img, s, v)
		pen := font.Drawer{Dst: img, Src: image.NewUniform(s.Theme.Ink), Face: face, Dot: fixed.P(8, bounds.Max.Y-9)}
		pen.DrawString(s.Caption)
		return img
	}

	counts := map[uint32]int{}
	for _, share := range []float64{0, 0.5, 1} {
		countColors(counts, paint(share*float64(film.Steps)))
	}
	colors := newGIFColors(counts)

	anim := &gif.GIF{Config: image.Config{ColorModel: colors.palette, Width: bounds.Dx(), Height: bounds.Dy()}}
	before := image.NewRGBA(bounds)
	for i := range frames + 1 {
		if err := ctx.Err(); err != nil {
			return err
		}
		paint(float64(i*film.Steps) / float64(max(1, frames)))
		delay := frameDelay
		if i == 0 || i == frames {
			delay = endDelay
		}
		anim.Image, anim.Delay = append(anim.Image, colors.changes(before, img)), append(anim.Delay, delay)
		before, img = img, before
	}
	return Encode(ctx, w, func(w io.Writer) error { return gif.EncodeAll(w, anim) })
}

func countColors(counts map[uint32]int, img *image.RGBA) {
	for i := 0; i < len(img.Pix); i += 4 {
		counts[binary.LittleEndian.Uint32(img.Pix[i:])]++
	}
}

// gifColors is a transparent entry followed by the film's commonest colours.
type gifColors struct {
	palette color.Palette
	nearest map[uint32]uint8
}

func newGIFColors(counts map[uint32]int) *gifColors {
	words := slices.SortedFunc(maps.Keys(counts), func(a, b uint32) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	c := &gifColors{color.Palette{color.RGBA{}}, map[uint32]uint8{}}
	for _, word := range words[:min(len(words), 255)] {
		c.palette = append(c.palette, unpacked(word))
	}
	return c
}

func unpacked(word uint32) color.RGBA {
	return color.RGBA{uint8(word), uint8(word >> 8), uint8(word >> 16), 0xff}
}

// changes returns the frame that turns before into after, transparent where they agree.
func (c *gifColors) changes(before, after *image.RGBA) *image.Paletted {
	frame := image.NewPaletted(after.Rect, c.palette)
	for i := range frame.Pix {
		word := binary.LittleEndian.Uint32(after.Pix[4*i:])
		if word == binary.LittleEndian.Uint32(before.Pix[4*i:]) {
			continue
		}
		index, ok := c.nearest[word]
		if !ok {
			index = 1 + uint8(c.palette[1:].Index(unpacked(word)))
			c.nearest[word] = index
		}
		frame.Pix[i] = index
	}
	return frame
}
