package render

import (
	"image"

	"mazewright/level"
)

// minimap places the whole level in a corner, if it is too large for the view.
func (v *Viewport) minimap() (View, bool) {
	if v.img == nil {
		return View{}, false
	}
	area, size := v.area(), v.view.Pixels(v.level.Bounds()).Size()
	if size.X <= area.Dx() && size.Y <= area.Dy() {
		return View{}, false
	}
	longest, margin := min(v.pixels(140), area.Dx()/3, area.Dy()/3), v.pixels(10)
	small := Fit(v.level, image.Rect(0, 0, longest, longest), minDetail-1)
	small.Origin = area.Max.Sub(small.Pixels(v.level.Bounds()).Size()).Sub(image.Pt(margin, margin))
	return small, true
}

func (v *Viewport) minimapBounds(small View) image.Rectangle {
	return small.Pixels(v.level.Bounds()).Inset(-v.pixels(4))
}

func (v *Viewport) paintMinimap(s *Scene) {
	small, shown := v.minimap()
	if !shown {
		return
	}
	bounds := v.minimapBounds(small)
	plain := Scene{Level: s.Level, Theme: s.Theme, Board: s.Board, Proposal: s.Proposal, Shading: s.Shading, Stale: s.Stale, HideMarks: true}
	v.overview.Paint(v.img.SubImage(bounds).(*image.RGBA), &plain, small)
	Frame(v.img, bounds, 1, s.Theme.Frame)
	if inView := v.view.Cells(v.area()).Intersect(s.Level.Bounds()); !inView.Empty() {
		Frame(v.img, small.Pixels(inView).Inset(-v.pixels(2)), v.pixels(2), s.Theme.Accent)
	}
}

// OnMinimap reports whether a pixel shows the minimap.
func (v *Viewport) OnMinimap(p image.Point) bool {
	small, shown := v.minimap()
	return shown && p.In(v.minimapBounds(small))
}

// FollowMinimap centres the view on the cell that the minimap shows at a pixel.
func (v *Viewport) FollowMinimap(p image.Point) {
	if small, shown := v.minimap(); shown {
		c := small.CellAt(p)
		v.Pan(v.Centre().Sub(centre(v.view.Pixels(level.Span(c, c)))))
	}
}
