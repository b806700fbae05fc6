package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Column stacks objects from the top, gap apart.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(&columnLayout{gap: gap}, objects...)
}

// columnLayout lays itself out again when it finds an object at the wrong height. Fyne would, but
// forgets to if something deeper in a later object has changed too, and then paragraphs overlap.
type columnLayout struct {
	gap  float32
	size fyne.Size
}

func (c *columnLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	c.size = size
	layout.NewCustomPaddedVBoxLayout(c.gap).Layout(objects, size)
}

func (c *columnLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	total, gap, stale := fyne.Size{}, float32(0), false
	for _, o := range objects {
		if _, spacer := o.(layout.SpacerObject); o.Visible() && !spacer {
			size := o.MinSize()
			total, gap = fyne.NewSize(max(total.Width, size.Width), total.Height+gap+size.Height), c.gap
			stale = stale || size.Height != o.Size().Height
		}
	}
	if stale && !c.size.IsZero() {
		c.Layout(objects, c.size)
	}
	return total
}

// Row lines objects up from the left, gap apart.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(gap), objects...)
}

// Wrapped is a [Row] that goes on in another line where it runs out of width.
func Wrapped(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewRowWrapLayoutWithCustomPadding(gap, gap), objects...)
}

// Margin puts space above and below an object, and beside it.
func Margin(vertical, horizontal float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(vertical, vertical, horizontal, horizontal), o)
}

// Between gives middle the width that left and right, which may be nil, leave over.
func Between(left, middle, right fyne.CanvasObject) *fyne.Container {
	return container.NewBorder(nil, nil, left, right, middle)
}

// Middle centres an object vertically, at its full width.
func Middle(o fyne.CanvasObject) *fyne.Container {
	return Column(0, layout.NewSpacer(), o, layout.NewSpacer())
}

// Sized fixes an object's least width and height. A zero leaves that one to the object.
func Sized(width, height float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(sizedLayout{layout.NewStackLayout(), fyne.NewSize(width, height)}, o)
}

type sizedLayout struct {
	stack fyne.Layout
	size  fyne.Size
}

func (s sizedLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	s.stack.Layout(objects, size)
}

func (s sizedLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	size := s.stack.MinSize(objects)
	if s.size.Width > 0 {
		size.Width = s.size.Width
	}
	if s.size.Height > 0 {
		size.Height = s.size.Height
	}
	return size
}

// Labelled is a line of a form.
func Labelled(label string, control fyne.CanvasObject) *fyne.Container {
	return Between(Sized(96, 0, Column(0, Margin(6, 0, NewLine(Body, label)))), control, nil)
}

// SetVisible shows or hides an object.
func SetVisible(o fyne.CanvasObject, visible bool) {
	switch {
	case visible == o.Visible():
	case visible:
		o.Show()
		// A container does not repaint when it is shown.
		o.Refresh()
	default:
		o.Hide()
	}
}

// SetEnabled enables or disables a widget.
func SetEnabled(w fyne.Disableable, enabled bool) {
	switch {
	case enabled != w.Disabled():
	case enabled:
		w.Enable()
	default:
		w.Disable()
	}
}

// SetIcon changes an icon's picture, which may be nil.
func SetIcon(icon *widget.Icon, picture fyne.Resource) {
	if picture != icon.Resource {
		icon.SetResource(picture)
	}
}

// SetObjects replaces what a container holds.
func SetObjects(c *fyne.Container, objects ...fyne.CanvasObject) {
	c.Objects = objects
	c.Refresh()
}

// Frame puts objects, which may be nil, along the edges of middle, with no gaps.
func Frame(top, bottom, left, right, middle fyne.CanvasObject) *fyne.Container {
	// A border layout leaves the theme's padding beside each edge that it fills.
	pad := func(edge fyne.CanvasObject) float32 {
		if edge == nil {
			return 0
		}
		return -theme.Padding()
	}
	inner := container.NewBorder(nil, nil, left, right, container.New(layout.NewCustomPaddedLayout(0, 0, pad(left), pad(right)), middle))
	return container.NewBorder(top, bottom, nil, nil, container.New(layout.NewCustomPaddedLayout(pad(top), pad(bottom), 0, 0), inner))
}

// Tiled sets squares side by side with no gaps, so many to a row.
func Tiled(side float32, columns int, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(tiledLayout{side, columns}, objects...)
}

type tiledLayout struct {
	side    float32
	columns int
}

func (t tiledLayout) Layout(objects []fyne.CanvasObject, _ fyne.Size) {
	for i, o := range objects {
		o.Move(fyne.NewPos(float32(i%t.columns)*t.side, float32(i/t.columns)*t.side))
		o.Resize(fyne.NewSquareSize(t.side))
	}
}

func (t tiledLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(float32(t.columns)*t.side, float32((len(objects)+t.columns-1)/t.columns)*t.side)
}
