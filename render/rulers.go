package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strconv"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"mazewright/level"
)

// rulers number the rows and columns. They hug the grid, and stay at the edge of the image when
// the grid's own edge is out of view.
type rulers struct {
	scale  float64
	face   font.Face
	digits [10]*image.Alpha
	digit  image.Point // the size of each
}

func regularFace(pixels float64) font.Face {
	regular, _ := opentype.Parse(goregular.TTF) // the font is compiled in, so neither call can fail
	face, _ := opentype.NewFace(regular, &opentype.FaceOptions{Size: pixels, DPI: 72, Hinting: font.HintingFull})
	return face
}

// newRulers returns rulers for a display with scale pixels to the unit.
func newRulers(scale float64) *rulers {
	face := regularFace(11 * scale)
	advance, _ := face.GlyphAdvance('0')
	height := int(math.Ceil(9 * scale))
	r := &rulers{scale: scale, face: face, digit: image.Pt(advance.Ceil(), height+1)}
	for d := range r.digits {
		r.digits[d] = image.NewAlpha(image.Rectangle{Max: r.digit})
		pen := font.Drawer{Dst: r.digits[d], Src: image.Opaque, Face: face, Dot: fixed.P(0, height)}
		pen.DrawString(strconv.Itoa(d))
	}
	return r
}

// size returns the width of the left ruler and the height of the top one.
func (r *rulers) size(l *level.Level) image.Point {
	gap := int(12 * r.scale)
	return image.Pt(r.digit.X*max(2, len(strconv.Itoa(l.Rows())))+gap, r.digit.Y+gap)
}

// paint draws the rulers, with the row and column of focus picked out if it is on the grid.
func (r *rulers) paint(img *image.RGBA, s *Scene, v View, focus level.Cell) {
	size, grid := r.size(s.Level), v.Pixels(s.Level.Bounds()).Inset(-1)
	corner := image.Pt(max(grid.Min.X, img.Rect.Min.X+size.X), max(grid.Min.Y, img.Rect.Min.Y+size.Y))
	top := image.Rect(corner.X-size.X, corner.Y-size.Y, img.Rect.Max.X, corner.Y)
	left := image.Rect(corner.X-size.X, corner.Y, corner.X, img.Rect.Max.Y)
	Fill(img, top, s.Theme.Backdrop)
	Fill(img, left, s.Theme.Backdrop)

	cells := v.Cells(image.Rectangle{corner, img.Rect.Max}).Intersect(s.Level.Bounds())
	var zero level.Cell    // from which they count
	if s.Level.IsWorld() { // only the map of the focus is numbered
		m, _ := s.Level.MapAt(focus)
		zero, cells = m.Rect.Min, cells.Intersect(m.Rect)
		if !cells.Empty() {
			cells = level.Rect{Min: cells.Min.Sub(zero), Max: cells.Max.Sub(zero)}
		}
	}
	if !s.Level.Contains(focus) {
		focus = level.Cell{Row: -1, Col: -1}
	}
	gap, focus := int(6*r.scale), focus.Sub(zero)
	r.number(img, s.Theme, cells.Min.Col, cells.Max.Col, focus.Col, float64(r.width(s.Level.Cols())+gap)/v.Side, func(col int) image.Point {
		x := v.Origin.X + v.offset(float64(zero.Col+col)+0.5) - r.width(col+1)/2
		return image.Pt(x, corner.Y-gap-r.digit.Y)
	})
	r.number(img, s.Theme, cells.Min.Row, cells.Max.Row, focus.Row, float64(r.digit.Y+gap/2)/v.Side, func(row int) image.Point {
		return image.Pt(corner.X-gap-r.width(row+1), v.Origin.Y+v.offset(float64(zero.Row+row)+0.5)-r.digit.Y/2)
	})
	Fill(img, image.Rectangle{corner.Sub(size), corner.Sub(image.Pt(gap/2, gap/2))}, s.Theme.Backdrop)
}

// number labels the indexes from first up to end. A label needs the room of spacing cells.
func (r *rulers) number(img *image.RGBA, theme *Theme, first, end, focus int, spacing float64, place func(int) image.Point) {
	step := roundStep(spacing)
	focusShows := focus >= first && focus < end
	for i := (first+step)/step*step - 1; i < end; i += step {
		if crowded := focusShows && math.Abs(float64(i-focus)) < spacing; !crowded {
			r.write(img, i+1, place(i), theme.Faint)
		}
	}
	if focusShows {
		r.write(img, focus+1, place(focus), theme.Accent)
		r.write(img, focus+1, place(focus).Add(image.Pt(1, 0)), theme.Accent)
	}
}

// roundStep returns the least of 1, 2, 5, 10, 20... that is at least spacing.
func roundStep(spacing float64) int {
	for decade := 1; ; decade *= 10 {
		for _, step := range [...]int{decade, 2 * decade, 5 * decade} {
			if float64(step) >= spacing {
				return step
			}
		}
	}
}

func (r *rulers) width(n int) int { return r.digit.X * len(strconv.Itoa(n)) }

func (r *rulers) write(img *image.RGBA, n int, at image.Point, c color.NRGBA) {
	ink := image.NewUniform(c)
	for _, d := range strconv.Itoa(n) {
		draw.DrawMask(img, image.Rectangle{at, at.Add(r.digit)}, ink, image.Point{}, r.digits[d-'0'], image.Point{}, draw.Over)
		at.X += r.digit.X
	}
}
