package render

import (
	"mazewright/level"
)

// ZoomTo zooms and pans so that a block of cells fills the view.
func (v *Viewport) ZoomTo(block level.Rect) {
	if v.img == nil {
		return
	}
	area := v.area().Inset(v.pixels(20))
	side := min(float64(max(1, area.Dx()))/float64(block.Cols()), float64(max(1, area.Dy()))/float64(block.Rows()), maxFitSide*v.rulers.scale)
	v.view = View{Side: snapSide(side)}
	v.wanted = v.view.Side
	v.Pan(centre(area).Sub(centre(v.view.Pixels(block))))
}

// Shows reports whether a block of cells is what the view is about: it is in the middle or wholly in view, and not tiny.
func (v *Viewport) Shows(block level.Rect) bool {
	if v.img == nil {
		return false
	}
	pixels, area := v.view.Pixels(block), v.area()
	isLarge := v.view.Side >= normalSide/2*v.rulers.scale || 2*pixels.Dx() >= area.Dx() || 2*pixels.Dy() >= area.Dy()
	return isLarge && (pixels.In(area) || v.Centre().In(pixels))
}

// IsOverview reports whether cells are too small to aim at.
func (v *Viewport) IsOverview() bool { return v.img != nil && v.view.Side < 4*v.rulers.scale }
