package render

import (
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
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
		cells := func(pixels int) int { return int(math.Ceil(float64(pixels) / view.Side)) }
		at := namePlace(s.Level, a.Rect, cells(tag.Dx()))
		corner := view.Pixels(level.Span(at, at))
		if at.Row < a.Rect.Min.Row {
			corner.Min.Y = corner.Max.Y - height
		}
		if placed := tag.Add(corner.Min.Sub(tag.Min)); placed.Min.In(within) {
			tag = placed
		}
		for tag.Min.X < r.Max.X {
			i := slices.IndexFunc(tags, tag.Overlaps)
			if i < 0 {
				break
			}
			tag = tag.Add(image.Pt(tags[i].Max.X+1-tag.Min.X, 0))
		}
		least := min(tag.Dx(), pixels(48)) // a few letters of a long name tell nothing
		if tag.Max.X = min(tag.Max.X, r.Max.X); tag.Dx() < least || r.Dy() < height {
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

		width := min(letter*float64(utf8.RuneCountInString(a.Name)), max(1, float64(r.Cols())-2*pad))
		at := namePlace(s.Level, r, int(math.Ceil(width+2*pad)))
		x, y := float64(at.Col)+taken[at], float64(at.Row)
		if at.Row < r.Min.Row {
			y += 1 - height
		}
		taken[at] += width + 3*pad
		// Some viewers draw text badly at sizes below 1.
		fmt.Fprintf(svg.out, `<g transform="translate(%.2f %.2f) scale(0.01)"><rect width="%.0f" height="%.0f" fill="%s"/>`, x, y, 100*(width+2*pad), 100*height, ink)
		fmt.Fprintf(svg.out, `<text x="%.0f" y="45" font-family="sans-serif" font-size="44" textLength="%.0f" lengthAdjust="spacingAndGlyphs" fill="%s">`, 100*pad, 100*width, sprite.Hex(s.Theme.Backdrop))
		xml.EscapeText(svg.out, []byte(a.Name))
		svg.out.WriteString("</text></g>\n")
	}
}

// namePlace returns where an area's name begins, so that it hides no door: on the wall above the area if it can, or
// else on one of its first rows.
func namePlace(l *level.Level, area level.Rect, width int) level.Cell {
	const mostRows, mostCols = 3, 20
	width = min(width, area.Cols())
	for row := max(0, area.Min.Row-1); row < min(area.Max.Row, area.Min.Row+mostRows); row++ {
		blank := string(rune(level.Wall))
		if row >= area.Min.Row {
			blank += string(rune(level.Floor))
		}
		for col := area.Min.Col; col <= min(area.Max.Col-width, area.Min.Col+mostCols); col++ {
			if row < l.Rows() && col+width <= l.Cols() && col >= 0 && strings.Trim(l.Row(row)[col:col+width], blank) == "" {
				return level.Cell{Row: row, Col: col}
			}
		}
	}
	return area.Min
}
