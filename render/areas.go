package render

import (
	"image"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// paintAreas outlines the named areas, floors more heavily, and writes their names where there is room.
func (v *Viewport) paintAreas(s *Scene) {
	face, pad, height := v.rulers.face, v.pixels(4), v.pixels(15)
	color := sprite.Mix(s.Theme.Faint, rgb(0xb08d57), 0.55) // unlike the selection, which is blue
	var tags []image.Rectangle
	var shown []level.Area
	for _, a := range s.Level.Info().Areas {
		if r := v.view.Pixels(a.Rect); r.Overlaps(v.area()) {
			width := v.pixels(1)
			if a.Floor {
				width = v.pixels(3)
			}
			Frame(v.img, r, width, color)
			shown = append(shown, a)
		}
	}
	for _, a := range shown {
		r := v.view.Pixels(a.Rect).Intersect(v.area())
		tag := image.Rect(0, 0, font.MeasureString(face, a.Name).Ceil()+2*pad, height).Add(r.Min)
		// Above the area there is mostly wall, where a name hides nothing.
		if above := tag.Sub(image.Pt(0, height)); a.Rect.Min.Row > 0 && above.Min.Y >= v.area().Min.Y && s.Level.At(a.Rect.Min) != level.Wall {
			tag = above
		}
		for tag.Min.X < r.Max.X {
			i := slices.IndexFunc(tags, tag.Overlaps)
			if i < 0 {
				break
			}
			tag = tag.Add(image.Pt(tags[i].Max.X+1-tag.Min.X, 0))
		}
		if tag.Max.X = min(tag.Max.X, r.Max.X); tag.Dx() < 3*pad || r.Dy() < height {
			continue
		}
		Fill(v.img, tag, color)
		pen := font.Drawer{Dst: v.img.SubImage(tag).(*image.RGBA), Src: image.NewUniform(s.Theme.Backdrop), Face: face, Dot: fixed.P(tag.Min.X+pad, tag.Max.Y-pad)}
		pen.DrawString(a.Name)
		tags = append(tags, tag)
	}
}
