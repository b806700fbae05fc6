package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/render"
)

// Tint is a flat area in one of the theme's colours, which follows a change of theme.
type Tint struct {
	widget.BaseWidget
	color   fyne.ThemeColorName
	opacity float32
	area    *canvas.Rectangle
}

// NewTint returns a tint.
func NewTint(name fyne.ThemeColorName, opacity float32) *Tint {
	w := &Tint{color: name, opacity: opacity, area: new(canvas.Rectangle)}
	w.ExtendBaseWidget(w)
	return w
}

// CreateRenderer is part of [fyne.Widget].
func (w *Tint) CreateRenderer() fyne.WidgetRenderer {
	r := tintRenderer{widget.NewSimpleRenderer(w.area), w}
	r.Refresh()
	return r
}

type tintRenderer struct {
	fyne.WidgetRenderer
	tint *Tint
}

func (r tintRenderer) Refresh() {
	w := r.tint
	w.area.FillColor = render.Fade(color.NRGBAModel.Convert(theme.Color(w.color)).(color.NRGBA), w.opacity)
	w.area.Refresh()
}

// Dimmer dims an answer while it belongs to an earlier version of the level.
type Dimmer struct {
	*fyne.Container
	tint *Tint
}

// NewDimmer returns content that is not yet dimmed.
func NewDimmer(content fyne.CanvasObject) *Dimmer {
	tint := NewTint(theme.ColorNameBackground, 0.7)
	tint.Hide()
	return &Dimmer{container.NewStack(content, tint), tint}
}

// SetStale dims the content, or not.
func (v *Dimmer) SetStale(stale bool) { SetVisible(v.tint, stale) }
