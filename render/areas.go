package render

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"unicode/utf8"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"mazewright/internal/sprite"
	"mazewright/level"
)

// paintAreas outlines the named areas, floors more heavily, and writes their names where there is room.
func paintAreas(img *image.RGBA, s *Scene, view View, within image.Rectangle, face font.Face, scale float64) {
	pixels := func(units float64) int { return int(math.Round(units * scale)) }
	pad, height := pixels(4), pixels(15)
	color := s.Theme.areaColor()
	var tags []image.Rectangle
	var shown []level.Area
	for _, a := range s.Level.Info().Areas {
		if r := view.Pixels(a.Rect); r.Overlaps(within) {
			width := pixels(1)
			if a.Floor {
				width = pixels(3)
			}
			Frame(img, r, width, color)
			shown = append(shown, a)
		}
	}
	for _, a := range shown {
		r := view.Pixels(a.Rect).Intersect(within)
		tag := image.Rect(0, 0, font.MeasureString(face, a.Name).Ceil()+2*pad, height).Add(r.Min)
		// Above the area there is mostly wall, where a name hides nothing.
		if above := tag.Sub(image.Pt(0, height)); a.Rect.Min.Row > 0 && above.Min.Y >= within.Min.Y && s.Level.At(a.Rect.Min) != level.Wall {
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
		Fill(img, tag, color)
		pen := font.Drawer{Dst: img.SubImage(tag).(*image.RGBA), Src: image.NewUniform(s.Theme.Backdrop), Face: face, Dot: fixed.P(tag.Min.X+pad, tag.Max.Y-pad)}
		pen.DrawString(a.Name)
		tags = append(tags, tag)
	}
}

// areaColor is unlike the selection, which is blue.
func (t *Theme) areaColor() color.NRGBA { return sprite.Mix(t.Faint, rgb(0xb08d57), 0.55) }

// paintFileAreas is paintAreas for a picture file, whose names grow with its cells.
func paintFileAreas(img *image.RGBA, s *Scene, view View) {
	if len(s.Level.Info().Areas) > 0 {
		scale := max(1, view.Side/24)
		paintAreas(img, s, view, view.Pixels(s.Level.Bounds()), regularFace(11*scale), scale)
	}
}

// areas is paintAreas for SVG. A name that is too long for its area is squeezed.
func (svg *svgSurface) areas(s *Scene) {
	const height, letter, pad = 0.6, 0.25, 0.15
	ink := sprite.Hex(s.Theme.areaColor())
	taken := map[level.Cell]float64{} // by corner, the width of the names that are there
	for _, a := range s.Level.AreasWithin() {
		r, stroke := a.Rect, 0.05
		if a.Floor {
			stroke = 0.12
		}
		fmt.Fprintf(svg.out, `<rect x="%d" y="%d" width="%d" height="%d" fill="none" stroke="%s" stroke-width="%g"/>`+"\n", r.Min.Col, r.Min.Row, r.Cols(), r.Rows(), ink, stroke)
		x, y := float64(r.Min.Col)+taken[r.Min], float64(r.Min.Row)
		if r.Min.Row > 0 && s.Level.At(r.Min) != level.Wall {
			y -= height
		}
		width := min(letter*float64(utf8.RuneCountInString(a.Name)), max(1, float64(r.Cols())-2*pad))
		taken[r.Min] += width + 3*pad
		// Some viewers draw text badly at sizes below 1.
		fmt.Fprintf(svg.out, `<g transform="translate(%.2f %.2f) scale(0.01)"><rect width="%.0f" height="%.0f" fill="%s"/>`, x, y, 100*(width+2*pad), 100*height, ink)
		fmt.Fprintf(svg.out, `<text x="%.0f" y="45" font-family="sans-serif" font-size="44" textLength="%.0f" lengthAdjust="spacingAndGlyphs" fill="%s">`, 100*pad, 100*width, sprite.Hex(s.Theme.Backdrop))
		xml.EscapeText(svg.out, []byte(a.Name))
		svg.out.WriteString("</text></g>\n")
	}
}
