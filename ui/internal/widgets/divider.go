package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// DividerReach is how far on each side of its line a [Divider] can be caught.
const DividerReach = 3

// Divider is an upright line that can be dragged sideways. Fyne's own split keeps a share, where a side panel should keep its width.
type Divider struct {
	widget.BaseWidget
	OnDragged      func(x float32) // the pointer's place in the window
	OnDropped      func()
	OnDoubleTapped func()
}

// NewDivider returns a divider whose callbacks are yet to be set.
func NewDivider() *Divider {
	d := new(Divider)
	d.ExtendBaseWidget(d)
	return d
}

// CreateRenderer is part of [fyne.Widget].
func (d *Divider) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(Margin(0, DividerReach, widget.NewSeparator()))
}

// Cursor is part of [desktop.Cursorable].
func (*Divider) Cursor() desktop.Cursor { return desktop.HResizeCursor }

// MouseDown is part of [desktop.Mouseable]. It keeps the press from the grid, which the divider overlaps.
func (*Divider) MouseDown(*desktop.MouseEvent) {}

// MouseUp is part of [desktop.Mouseable].
func (*Divider) MouseUp(*desktop.MouseEvent) {}

// Dragged is part of [fyne.Draggable].
func (d *Divider) Dragged(e *fyne.DragEvent) { d.OnDragged(e.AbsolutePosition.X) }

// DragEnd is part of [fyne.Draggable].
func (d *Divider) DragEnd() { d.OnDropped() }

// DoubleTapped is part of [fyne.DoubleTappable].
func (d *Divider) DoubleTapped(*fyne.PointEvent) { d.OnDoubleTapped() }
