package render

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/sprite"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
)

// stripes returns a level whose columns are wall and floor by turns, as a maze's nearly are.
func stripes(t rapid.TB, side int) *level.Level {
	return leveltest.Parse(t, strings.Fields(strings.Repeat(strings.Repeat("#.", side/2)+" ", side))...)
}

func TestStripesBelowAPixelAreOneEvenTone(t *testing.T) {
	l, want := stripes(t, 200), sprite.Mix(Light.Floor, Light.Wall, 0.5)
	for _, side := range []float64{0.07, 0.25, 0.34, 0.5, 0.73, 0.99} {
		img := image.NewRGBA(View{Side: side}.Pixels(l.Bounds()))
		new(Painter).Paint(img, &Scene{Level: l, Theme: Light}, View{Side: side})
		for x := 1; x < img.Rect.Dx()-1; x++ {
			if off := int(colorAt(img, image.Pt(x, 3)).R) - int(want.R); off*off > 5*5 {
				t.Fatalf("at %g pixels a cell, column %d is %v, want %v", side, x, colorAt(img, image.Pt(x, 3)), want)
			}
		}
	}
}

func TestReductionKeepsUpWithEdits(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		s := Scene{Level: leveltest.Grid(30, 30, ".#a").Draw(t, "level"), Theme: Light}
		side := rapid.Float64Range(0.1, 0.99).Draw(t, "side")
		var kept reduction
		for range 4 {
			c := level.Cell{Row: rapid.IntRange(0, s.Level.Rows()-1).Draw(t, "row"), Col: rapid.IntRange(0, s.Level.Cols()-1).Draw(t, "col")}
			switch rapid.IntRange(0, 3).Draw(t, "change") {
			case 0:
				s.Level = s.Level.With(c, level.Wall)
			case 1:
				s.Shading = newShading(s.Level, []Shade{heatShade(0), heatShade(1)}, func(at level.Cell) uint8 { return uint8(min(1, at.Row^c.Row)) })
			case 2:
				s.Theme = Dark
			case 3:
				s.Stale = !s.Stale
			}
			if !bytes.Equal(kept.update(&s, side).Pix, new(reduction).update(&s, side).Pix) {
				t.Fatal("the kept picture differs from a new one")
			}
		}
	})
}

// BenchmarkReduction is a repaint of 1024x1024 in a 1280x800 view in which every cell has changed colour.
func BenchmarkReduction(b *testing.B) {
	s, img := Scene{Level: stripes(b, 1024)}, image.NewRGBA(image.Rect(0, 0, 1280, 800))
	var p Painter
	for i := 0; b.Loop(); i++ {
		s.Theme = []*Theme{Light, Dark}[i%2]
		p.Paint(img, &s, Fit(s.Level, img.Rect.Inset(20), 1))
	}
}
