package widgets

import (
	"image"

	"fyne.io/fyne/v2"

	"mazewright/level"
	"mazewright/render"
)

// MapPicture is a [Picture] that can show a map's art, and whose cells can be clicked.
type MapPicture struct {
	Picture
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

// Tapped is part of [fyne.Tappable].
func (p *MapPicture) Tapped(e *fyne.PointEvent) {
	if p.scene.Level == nil || p.painted.X == 0 {
		return
	}
	scale := float32(p.painted.X) / p.Size().Width
	if c := p.view().CellAt(image.Pt(int(e.Position.X*scale), int(e.Position.Y*scale))); p.scene.Level.Contains(c) {
		p.clicked(c)
	}
}
