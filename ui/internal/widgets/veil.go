package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/render"
)

// Wash is a flat area in one of the theme's colours, which follows a change of theme.
type Wash struct {
	widget.BaseWidget
	color   fyne.ThemeColorName
	opacity float32
	area    *canvas.Rectangle
}

// NewWash returns a wash.
func NewWash(name fyne.ThemeColorName, opacity float32) *Wash {
	w := &Wash{color: name, opacity: opacity, area: new(canvas.Rectangle)}
	w.ExtendBaseWidget(w)
	return w
}

// CreateRenderer is part of [fyne.Widget].
func (w *Wash) CreateRenderer() fyne.WidgetRenderer {
	r := washRenderer{widget.NewSimpleRenderer(w.area), w}
	r.Refresh()
	return r
}

type washRenderer struct {
	fyne.WidgetRenderer
	wash *Wash
}

func (r washRenderer) Refresh() {
	w := r.wash
	w.area.FillColor = render.Fade(color.NRGBAModel.Convert(theme.Color(w.color)).(color.NRGBA), w.opacity)
	w.area.Refresh()
}

// Veil dims an answer while it belongs to an earlier version of the level.
type Veil struct {
	*fyne.Container
	wash *Wash
}

// NewVeil returns content under a veil that is lifted.
func NewVeil(content fyne.CanvasObject) *Veil {
	wash := NewWash(theme.ColorNameBackground, 0.7)
	wash.Hide()
	return &Veil{container.NewStack(content, wash), wash}
}

// SetStale lowers or lifts the veil.
func (v *Veil) SetStale(stale bool) { SetVisible(v.wash, stale) }
