package widgets

import (
	"image"
	"math"

	"fyne.io/fyne/v2"

	"mazewright/level"
	"mazewright/render"
)

// MapPicture is a [Picture] that can show a map's art, be zoomed and dragged, and whose cells can be clicked.
type MapPicture struct {
	Picture
	Paints  bool // a drag clicks the cells that it crosses, and does not move the map
	clicked func(level.Cell)
}

// NewMapPicture returns an empty picture of the given least size.
func NewMapPicture(width, height float32, clicked func(level.Cell)) *MapPicture {
	p := &MapPicture{Picture: Picture{size: fyne.NewSize(width, height)}, clicked: clicked}
	p.ExtendBaseWidget(p)
	return p
}

// Set shows a level, or nothing if it is nil. Over art, walls are tinted, since that is what the viewer is checking.
func (p *MapPicture) Set(l *level.Level, art render.Art) {
	if old := p.scene.Level; l == nil || old == nil || old.Bounds() != l.Bounds() || old.Info().Name != l.Info().Name {
		p.zoomed, p.scene.Spots = nil, nil
	}
	p.scene.Art, p.scene.Routes = art, nil
	if art != nil {
		walls := render.Route{Width: 1, Color: render.Fade(Colors().Alert, 0.45)}
		for c := range l.Find(level.Wall) {
			if last := len(walls.Runs) - 1; c.Col > 0 && l.At(c.Step(level.Left)) == level.Wall {
				walls.Runs[last].Max.Col++
			} else {
				walls.Runs = append(walls.Runs, level.Span(c, c))
			}
		}
		p.scene.Routes = []render.Route{walls}
	}
	p.SetLevel(l)
}

// Ring marks one cell.
func (p *MapPicture) Ring(c level.Cell) {
	p.scene.Spots = []render.Spot{{Cells: []level.Cell{c}, Color: Colors().Accent}}
	p.Refresh()
}

func (p *MapPicture) pixel(at fyne.Position) image.Point {
	scale := float32(p.painted.X) / p.Size().Width
	return image.Pt(int(at.X*scale), int(at.Y*scale))
}

func (p *MapPicture) isShown() bool { return p.scene.Level != nil && p.painted.X > 0 }

func (p *MapPicture) click(at image.Point) {
	if c := p.view().CellAt(at); p.scene.Level.Contains(c) {
		p.clicked(c)
	}
}

// Tapped is part of [fyne.Tappable].
func (p *MapPicture) Tapped(e *fyne.PointEvent) {
	if p.isShown() {
		p.click(p.pixel(e.Position))
	}
}

// Dragged is part of [fyne.Draggable].
func (p *MapPicture) Dragged(e *fyne.DragEvent) {
	if !p.isShown() {
		return
	}
	from, to := p.pixel(e.Position.Subtract(e.Dragged)), p.pixel(e.Position)
	if !p.Paints {
		view := p.view()
		view.Origin = view.Origin.Add(to.Sub(from))
		p.look(view)
		return
	}
	step := to.Sub(from)
	steps := 1 + int(2*math.Hypot(float64(step.X), float64(step.Y))/max(p.view().Side, 1))
	for i := range steps + 1 {
		if at := from.Add(step.Mul(i).Div(steps)); at.In(image.Rectangle{Max: p.painted}) {
			p.click(at)
		}
	}
}

// DragEnd is part of [fyne.Draggable].
func (p *MapPicture) DragEnd() {}

// Scrolled is part of [fyne.Scrollable]. The wheel zooms about the pointer.
func (p *MapPicture) Scrolled(e *fyne.ScrollEvent) {
	if p.isShown() && e.Scrolled.DY != 0 {
		p.zoomAt(math.Pow(1.008, float64(max(-60, min(e.Scrolled.DY, 60)))), p.pixel(e.Position))
	}
}

// Zoom makes the cells so many times as large, about the middle. It stops where all of them show.
func (p *MapPicture) Zoom(factor float64) {
	if p.isShown() {
		p.zoomAt(factor, p.painted.Div(2))
	}
}

func (p *MapPicture) zoomAt(factor float64, at image.Point) {
	const largest = 96
	view := p.view()
	side := view.Side * factor
	if side > 1 && factor > 1 { // cells have whole pixels
		side = math.Ceil(side)
	} else if side > 1 {
		side = math.Floor(side)
	}
	side = min(side, max(largest, view.Side))
	from := view.Origin.Sub(at)
	view.Origin = at.Add(image.Pt(int(float64(from.X)*side/view.Side), int(float64(from.Y)*side/view.Side)))
	view.Side = side
	p.look(view)
}

// look keeps the map in sight.
func (p *MapPicture) look(view render.View) {
	p.zoomed = nil
	if view.Side > p.view().Side {
		keep := func(origin, size, room int) int { return max(min(0, room-size), min(origin, max(0, room-size))) }
		size := view.Pixels(p.scene.Level.Bounds()).Size()
		view.Origin = image.Pt(keep(view.Origin.X, size.X, p.painted.X), keep(view.Origin.Y, size.Y, p.painted.Y))
		p.zoomed = &view
	}
	p.Refresh()
}
