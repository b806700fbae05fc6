package sprite

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"
)

func TestBlendIsDrawOverButForRounding(t *testing.T) {
	line := image.Rect(0, 0, 511, 1)
	under, over := image.NewRGBA(line), image.NewRGBA(line)
	for x := range line.Dx() {
		under.Set(x, 0, color.NRGBA{uint8(x * 7), uint8(x * 13), 0xff, 0xff})
		over.Set(x, 0, color.NRGBA{0xff, uint8(x * 5), uint8(x * 11), uint8(x * 2 / 3)})
	}
	got := slices.Clone(under.Pix)
	Blend(got, over.Pix)
	draw.Draw(under, line, over, image.Point{}, draw.Over)
	for i, want := range under.Pix {
		if max(got[i], want)-min(got[i], want) > 1 || i%4 == 3 && got[i] != 0xff {
			t.Fatalf("channel %d of pixel %d is %d, want %d", i%4, i/4, got[i], want)
		}
	}
}
