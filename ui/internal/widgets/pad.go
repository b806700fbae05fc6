package widgets

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Pad is a flat area that can be pressed, pointed at and chosen: a tool, a tab, a row of a list.
type Pad struct {
	widget.DisableableWidget
	OnTapped  func()
	OnPointed func(bool) // by the mouse, or by the keyboard's focus
	Tip       string

	content                  fyne.CanvasObject
	icon                     *widget.Icon
	resource                 fyne.Resource
	chosen, hovered, focused bool
}

// NewPad returns a pad around content.
func NewPad(content fyne.CanvasObject, tapped func()) *Pad {
	p := &Pad{content: content, OnTapped: tapped}
	p.ExtendBaseWidget(p)
	return p
}

// NewIconPad returns a pad that shows an icon, and says what it does in a tooltip.
func NewIconPad(icon fyne.Resource, tip string, tapped func()) *Pad {
	picture := widget.NewIcon(icon)
	p := NewPad(Margin(5, 5, picture), tapped)
	p.icon, p.resource, p.Tip = picture, icon, tip
	return p
}

func (p *Pad) setIcon(icon fyne.Resource) {
	if icon != p.resource {
		p.resource = icon
		p.Refresh()
	}
}

// SetChosen shows the pad as the chosen one, or not.
func (p *Pad) SetChosen(chosen bool) {
	if chosen != p.chosen {
		p.chosen = chosen
		p.Refresh()
	}
}

// Tapped is part of [fyne.Tappable].
func (p *Pad) Tapped(*fyne.PointEvent) {
	hideTip(p)
	if !p.Disabled() && p.OnTapped != nil {
		p.OnTapped()
	}
}

func (p *Pad) point(state *bool, on bool) {
	*state = on
	p.Refresh()
	if p.OnPointed != nil {
		p.OnPointed(on)
	}
}

// MouseIn is part of [desktop.Hoverable].
func (p *Pad) MouseIn(*desktop.MouseEvent) {
	showTip(p, p.Tip)
	p.point(&p.hovered, true)
}

// MouseMoved is part of [desktop.Hoverable].
func (p *Pad) MouseMoved(*desktop.MouseEvent) {}

// MouseOut is part of [desktop.Hoverable].
func (p *Pad) MouseOut() {
	hideTip(p)
	p.point(&p.hovered, false)
}

// FocusGained is part of [fyne.Focusable].
func (p *Pad) FocusGained() { p.point(&p.focused, true) }

// FocusLost is part of [fyne.Focusable].
func (p *Pad) FocusLost() { p.point(&p.focused, false) }

// TypedRune is part of [fyne.Focusable].
func (p *Pad) TypedRune(rune) {}

// TypedKey is part of [fyne.Focusable].
func (p *Pad) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeySpace {
		p.Tapped(nil)
	} else {
		passKey(p, key)
	}
}

// CreateRenderer is part of [fyne.Widget].
func (p *Pad) CreateRenderer() fyne.WidgetRenderer {
	back := canvas.NewRectangle(color.Transparent)
	back.CornerRadius = 5
	r := &padRenderer{widget.NewSimpleRenderer(container.NewStack(back, p.content)), p, back}
	r.restyle()
	return r
}

type padRenderer struct {
	fyne.WidgetRenderer
	pad  *Pad
	back *canvas.Rectangle
}

func (r *padRenderer) Refresh() {
	r.restyle()
	r.WidgetRenderer.Refresh()
}

func (r *padRenderer) restyle() {
	p := r.pad
	r.back.FillColor, r.back.StrokeColor, r.back.StrokeWidth = color.Transparent, theme.Color(theme.ColorNamePrimary), 0
	switch {
	case p.chosen:
		r.back.FillColor = theme.Color(theme.ColorNameSelection)
	case p.hovered && !p.Disabled():
		r.back.FillColor = theme.Color(theme.ColorNameHover)
	}
	if p.focused {
		r.back.StrokeWidth = 1
	}
	if p.icon != nil {
		if p.icon.Resource = p.resource; p.Disabled() {
			p.icon.Resource = theme.NewDisabledResource(p.resource)
		}
	}
}

// Tabs is a row of pads of which one is chosen.
type Tabs struct {
	*fyne.Container
	Pads []*Pad
}

// NewTabs returns tabs of equal width. They call choose, and leave it to that to call Choose.
func NewTabs(style Style, titles []string, choose func(int)) *Tabs {
	t := &Tabs{Container: container.NewGridWithRows(1)}
	for i, title := range titles {
		pad := NewPad(Margin(5, 4, NewLabel(style.Centred(), title)), func() { choose(i) })
		t.Pads = append(t.Pads, pad)
		t.Add(pad)
	}
	return t
}

// Choose shows tab i as chosen.
func (t *Tabs) Choose(i int) {
	for j, pad := range t.Pads {
		pad.SetChosen(i == j)
	}
}
