package widgets

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const tipDelay = 450 * time.Millisecond

// tips is a window's content with a tooltip above it. An overlay would take the mouse from the
// button that is pointed at.
type tips struct {
	widget.BaseWidget
	content fyne.CanvasObject
	back    *canvas.Rectangle
	text    *canvas.Text
	bubble  *fyne.Container
	owner   fyne.CanvasObject
}

// WithTips returns content for a window whose buttons show their tooltips.
func WithTips(content fyne.CanvasObject) fyne.CanvasObject {
	t := &tips{content: content, back: &canvas.Rectangle{CornerRadius: 4}, text: &canvas.Text{TextSize: 12}}
	t.bubble = container.NewStack(t.back, Margin(4, 8, t.text))
	t.bubble.Hide()
	t.ExtendBaseWidget(t)
	return t
}

func (t *tips) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(t.content, container.NewWithoutLayout(t.bubble)))
}

func tipsOver(o fyne.CanvasObject) (*tips, bool) {
	c := fyne.CurrentApp().Driver().CanvasForObject(o)
	if c == nil {
		return nil, false
	}
	t, ok := c.Content().(*tips)
	return t, ok
}

func showTip(owner fyne.CanvasObject, tip string) {
	t, ok := tipsOver(owner)
	if !ok || tip == "" {
		return
	}
	t.owner = owner
	driver := fyne.CurrentApp().Driver()
	time.AfterFunc(tipDelay, func() {
		driver.DoFromGoroutine(func() {
			if c := driver.CanvasForObject(t); t.owner == owner && c != nil && c.Overlays().Top() == nil {
				t.show(tip)
				// A bubble that was never painted does not know its canvas.
				c.Refresh(t.bubble)
			}
		}, false)
	})
}

func (t *tips) show(tip string) {
	t.text.Text, t.text.Color = tip, theme.Color(theme.ColorNameBackground)
	t.back.FillColor = theme.Color(theme.ColorNameForeground)
	driver, size := fyne.CurrentApp().Driver(), t.bubble.MinSize()
	corner := driver.AbsolutePositionForObject(t.owner).Subtract(driver.AbsolutePositionForObject(t))
	at := corner.AddXY((t.owner.Size().Width-size.Width)/2, t.owner.Size().Height+4)
	at.X = max(2, min(at.X, t.Size().Width-size.Width-2))
	if at.Y+size.Height > t.Size().Height {
		at.Y = corner.Y - size.Height - 4
	}
	t.bubble.Resize(size)
	t.bubble.Move(at)
	SetVisible(t.bubble, true)
}

// HideTip takes a window's tooltip away, since its button may be about to go.
func HideTip(win fyne.Window) { hideTip(win.Content()) }

func hideTip(owner fyne.CanvasObject) {
	if t, ok := tipsOver(owner); ok {
		t.owner = nil
		SetVisible(t.bubble, false)
	}
}
