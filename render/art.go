package render

import (
	"image"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// Art is a map as its own editor draws it.
type Art interface {
	// Draw covers all of img, with the first cell's corner at origin and side pixels to a cell.
	Draw(img *image.RGBA, origin image.Point, side float64)
	// Level returns the level that the art shows.
	Level() *level.Level
}

// Over returns the film with art, which may be nil, under each scene.
func (f Film) Over(art Art) Film {
	at := f.At
	f.At = func(step float64) *Scene {
		s := *at(step)
		s.Art = art
		return &s
	}
	return f
}

func (s *Scene) hasArt() bool { return s.Art != nil && s.Art.Level().Bounds() == s.Level.Bounds() }

// groundTheme returns the theme of the ground, which lets any art show through.
func (s *Scene) groundTheme() *Theme {
	t := *s.Theme
	t.overArt = s.hasArt()
	return &t
}

// paintOverArt paints the ground on a layer of its own, and lays that over the art.
func (p *Painter) paintOverArt(s *Scene, shown image.Rectangle) {
	if p.layer == nil || p.layer.Rect != p.img.Rect {
		p.layer = image.NewRGBA(p.img.Rect)
	}
	s.Art.Draw(p.img.SubImage(shown).(*image.RGBA), p.view.Origin, p.view.Side)
	p.paintGround(p.layer.SubImage(shown).(*image.RGBA), s)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		sprite.Blend(pixelRow(p.img, shown.Min.X, shown.Max.X, y), pixelRow(p.layer, shown.Min.X, shown.Max.X, y))
	}
}

// drawEditsOverArt gives plain ground to the cells for which the art is out of date.
func (s *Scene) drawEditsOverArt(to Surface) {
	if !s.hasArt() {
		return
	}
	view, shades := to.Visible(), s.shades()
	for r := view.Min.Row; r < view.Max.Row; r++ {
		now, before := s.Level.Row(r), s.Art.Level().Row(r)
		if now == before {
			continue
		}
		for c := view.Min.Col; c < view.Max.Col; c++ {
			if cell := (level.Cell{Row: r, Col: c}); now[c] != before[c] {
				to.Line(level.Span(cell, cell), 1, s.Theme.ground(now[c], shades[s.shadeRow(r)[c]]))
			}
		}
	}
}
