package render

import (
	"image"
	"math"

	"mazewright/level"
)

// Sides of a cell, in units of the display.
const (
	normalSide = 32 // at 100%
	maxFitSide = 64
	maxSide    = 128
)

// Viewport is a window onto a scene that can be zoomed and panned, with rulers, named areas and a minimap.
// It keeps the whole level in view until it is first moved. The zero Viewport is ready to use.
type Viewport struct {
	badges Painter // only for its pictures
	view   View
	moved  bool
	wanted float64 // the side before snapping, so that small turns of a wheel add up

	level          *level.Level
	img            *image.RGBA
	rulers         *rulers
	grid, overview Painter
}

// Paint draws s into an image that it reuses. There are scale pixels to a unit of the display.
// The rulers pick out the row and column of focus.
func (v *Viewport) Paint(s *Scene, size image.Point, scale float64, focus level.Cell) *image.RGBA {
	if v.img == nil || v.img.Rect.Max != size {
		v.img = image.NewRGBA(image.Rectangle{Max: size})
	}
	if v.rulers == nil || math.Abs(v.rulers.scale-scale) > 0.01 {
		v.rulers = newRulers(scale)
	}
	v.level = s.Level
	v.settle()
	v.grid.Paint(v.img, s, v.view)
	v.enlargeBadges(s)
	paintAreas(v.img, s, v.view, v.area(), v.rulers.face, v.rulers.scale)
	v.rulers.paint(v.img, s, v.view, focus)
	v.paintMinimap(s)
	return v.img
}

func (v *Viewport) pixels(units float64) int { return int(math.Round(units * v.rulers.scale)) }

// area returns the part of the image that the rulers never cover.
func (v *Viewport) area() image.Rectangle {
	return image.Rectangle{v.rulers.size(v.level), v.img.Rect.Max}
}

func (v *Viewport) fitted() View {
	area, margin := v.area(), v.pixels(14)
	area.Min = area.Min.Add(image.Pt(1, 1)) // so that the rulers do not cover the frame
	area.Max = area.Max.Sub(image.Pt(margin, margin))
	return Fit(v.level, area, maxFitSide*v.rulers.scale)
}

// settle fits the level, or else keeps some of it in view.
func (v *Viewport) settle() {
	if !v.moved {
		v.view = v.fitted()
		v.wanted = v.view.Side
		return
	}
	area, size := v.area().Inset(v.pixels(48)), v.view.Pixels(v.level.Bounds()).Size()
	v.view.Origin.X = max(area.Min.X-size.X, min(v.view.Origin.X, area.Max.X))
	v.view.Origin.Y = max(area.Min.Y-size.Y, min(v.view.Origin.Y, area.Max.Y))
}

// View returns where the grid is drawn.
func (v *Viewport) View() View { return v.view }

// Percent returns the zoom, or 0 before the first paint.
func (v *Viewport) Percent() float64 {
	if v.img == nil {
		return 0
	}
	return 100 * v.view.Side / (normalSide * v.rulers.scale)
}

// Fit shows the whole level, and keeps doing so as it or the window changes size.
func (v *Viewport) Fit() {
	v.moved = false
	if v.img != nil {
		v.settle()
	}
}

// Pan moves the grid by a number of pixels. It then stays there, whatever changes size.
func (v *Viewport) Pan(by image.Point) {
	if v.img != nil {
		v.moved, v.view.Origin = true, v.view.Origin.Add(by)
		v.settle()
	}
}

// Zoom scales the grid about a pixel.
func (v *Viewport) Zoom(factor float64, about image.Point) {
	if v.img == nil {
		return
	}
	least := min(v.fitted().Side, 4*v.rulers.scale)
	v.wanted = max(least, min(v.wanted*factor, maxSide*v.rulers.scale))
	side := snapSide(v.wanted + 1e-9)
	from := about.Sub(v.view.Origin)
	stretch := func(d int) int { return d - int(math.Round(float64(d)*side/v.view.Side)) }
	shift := image.Pt(stretch(from.X), stretch(from.Y))
	v.view.Side = side
	v.Pan(shift)
}

// Centre returns the pixel in the middle of the view.
func (v *Viewport) Centre() image.Point {
	if v.img == nil {
		return image.Point{}
	}
	return centre(v.area())
}

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }

// Reveal pans as little as brings c into view, or centres it if it is far away or under the minimap.
func (v *Viewport) Reveal(c level.Cell) {
	if !v.moved {
		return
	}
	cell, area := v.view.Pixels(level.Span(c, c)).Inset(-v.pixels(8)), v.area()
	small, hasMinimap := v.minimap()
	if !cell.Overlaps(area.Inset(-cell.Dx())) || hasMinimap && cell.Overlaps(v.minimapBounds(small)) {
		v.Pan(v.Centre().Sub(centre(cell)))
		return
	}
	v.Pan(image.Pt(
		max(0, area.Min.X-cell.Min.X)+min(0, area.Max.X-cell.Max.X),
		max(0, area.Min.Y-cell.Min.Y)+min(0, area.Max.Y-cell.Max.Y)))
}

// Chase pans a zoomed view towards a pixel that lies outside it, so that a drag can go on past the edge.
func (v *Viewport) Chase(p image.Point) {
	if !v.moved {
		return
	}
	area, most := v.area(), v.pixels(16)
	by := func(at, from, to int) int { return max(-most, min(max(0, from-at)+min(0, to-at), most)) }
	v.Pan(image.Pt(by(p.X, area.Min.X, area.Max.X), by(p.Y, area.Min.Y, area.Max.Y)))
}

// Covers reports whether a ruler or the minimap hides the grid at a pixel.
func (v *Viewport) Covers(p image.Point) bool {
	return v.img == nil || !p.In(v.area()) || v.OnMinimap(p)
}
