package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// ringed draws a ring over a widget while it has the keyboard. It is in the colour of text, which no chosen or
// coloured control hides.
type ringed struct {
	fyne.WidgetRenderer
	ring    *canvas.Rectangle
	focused *bool
}

func withFocusRing(r fyne.WidgetRenderer, focused *bool) fyne.WidgetRenderer {
	ring := &canvas.Rectangle{CornerRadius: 5, StrokeWidth: 2, StrokeColor: theme.Color(theme.ColorNameForeground)}
	ring.Hidden = !*focused
	return ringed{r, ring, focused}
}

func (r ringed) Layout(size fyne.Size) {
	r.WidgetRenderer.Layout(size)
	r.ring.Resize(size)
}

func (r ringed) Objects() []fyne.CanvasObject {
	objects := r.WidgetRenderer.Objects()
	return append(objects[:len(objects):len(objects)], r.ring)
}

func (r ringed) Refresh() {
	r.ring.StrokeColor, r.ring.Hidden = theme.Color(theme.ColorNameForeground), !*r.focused
	r.WidgetRenderer.Refresh()
	r.ring.Refresh()
}

// List is a list whose rows take the keyboard themselves. Fyne's would be a Tab stop of its own, with nothing to show for it.
type List struct{ widget.List }

// NewList is as [widget.NewList], without lines between the rows.
func NewList(length func() int, create func() fyne.CanvasObject, update func(int, fyne.CanvasObject)) *List {
	l := new(List)
	l.Length, l.CreateItem, l.UpdateItem, l.HideSeparators = length, create, update, true
	l.ExtendBaseWidget(l)
	return l
}

// Disabled is part of [fyne.Disableable]. Only the order of Tab stops asks.
func (*List) Disabled() bool { return true }

// Disable is part of [fyne.Disableable].
func (*List) Disable() {}

// Enable is part of [fyne.Disableable].
func (*List) Enable() {}
