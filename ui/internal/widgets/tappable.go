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

// Tappable is a flat area that can be pressed, pointed at and chosen: a tool, a tab, a row of a list.
type Tappable struct {
	widget.DisableableWidget
	OnTapped  func()
	OnPointed func(bool) // by the mouse, or by the keyboard's focus
	Tip       string
	Outlined  bool // when chosen, for content that hides the background

	outer                    fyne.Focusable // itself, or the widget that embeds it
	content                  fyne.CanvasObject
	icon                     *widget.Icon
	resource                 fyne.Resource
	chosen, hovered, focused bool
}

// NewTappable returns a tappable area around content.
func NewTappable(content fyne.CanvasObject, tapped func()) *Tappable {
	p := &Tappable{content: content, OnTapped: tapped}
	p.outer = p
	p.ExtendBaseWidget(p)
	return p
}

// NewIconButton returns a button that shows an icon, and says what it does in a tooltip.
func NewIconButton(icon fyne.Resource, tip string, tapped func()) *Tappable {
	picture := widget.NewIcon(icon)
	p := NewTappable(Margin(5, 5, picture), tapped)
	p.icon, p.resource, p.Tip = picture, icon, tip
	return p
}

func (p *Tappable) setIcon(icon fyne.Resource) {
	if icon != p.resource {
		p.resource = icon
		p.Refresh()
	}
}

// SetChosen shows it as the chosen one, or not.
func (p *Tappable) SetChosen(chosen bool) {
	if chosen != p.chosen {
		p.chosen = chosen
		p.Refresh()
	}
}

// Tapped is part of [fyne.Tappable].
func (p *Tappable) Tapped(*fyne.PointEvent) {
	hideTip(p)
	if !p.Disabled() && p.OnTapped != nil {
		p.OnTapped()
	}
}

func (p *Tappable) point(state *bool, on bool) {
	*state = on
	p.Refresh()
	if p.OnPointed != nil {
		p.OnPointed(on)
	}
}

// MouseIn is part of [desktop.Hoverable].
func (p *Tappable) MouseIn(*desktop.MouseEvent) {
	showTip(p, p.Tip)
	p.point(&p.hovered, true)
}

// MouseMoved is part of [desktop.Hoverable].
func (p *Tappable) MouseMoved(*desktop.MouseEvent) {}

// MouseOut is part of [desktop.Hoverable].
func (p *Tappable) MouseOut() {
	hideTip(p)
	p.point(&p.hovered, false)
}

// FocusGained is part of [fyne.Focusable].
func (p *Tappable) FocusGained() { p.point(&p.focused, true) }

// FocusLost is part of [fyne.Focusable].
func (p *Tappable) FocusLost() { p.point(&p.focused, false) }

// TypedRune is part of [fyne.Focusable].
func (p *Tappable) TypedRune(r rune) { passRune(p.outer, r) }

// TypedKey is part of [fyne.Focusable].
func (p *Tappable) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeySpace {
		p.Tapped(nil)
	} else {
		passKey(p.outer, key)
	}
}

// CreateRenderer is part of [fyne.Widget].
func (p *Tappable) CreateRenderer() fyne.WidgetRenderer {
	back := canvas.NewRectangle(color.Transparent)
	back.CornerRadius = 5
	r := &tappableRenderer{widget.NewSimpleRenderer(container.NewStack(back, p.content)), p, back}
	r.restyle()
	return withFocusRing(r, &p.focused)
}

type tappableRenderer struct {
	fyne.WidgetRenderer
	button *Tappable
	back   *canvas.Rectangle
}

func (r *tappableRenderer) Refresh() {
	r.restyle()
	r.WidgetRenderer.Refresh()
}

func (r *tappableRenderer) restyle() {
	p := r.button
	r.back.FillColor, r.back.StrokeColor, r.back.StrokeWidth = color.Transparent, theme.Color(theme.ColorNamePrimary), 0
	switch {
	case p.chosen:
		r.back.FillColor = theme.Color(theme.ColorNameSelection)
	case p.hovered && !p.Disabled():
		r.back.FillColor = theme.Color(theme.ColorNameHover)
	}
	if p.chosen && p.Outlined {
		r.back.StrokeWidth = 2
	}
	if p.icon != nil {
		p.icon.Resource = p.resource
		if p.Disabled() {
			p.icon.Resource = theme.NewDisabledResource(p.resource)
		}
	}
}

// ListItem is a [Tappable] that also takes a double click, and a click of the right button.
type ListItem struct {
	Tappable
	OnDoubleTapped func()
	OnMenu         func(at fyne.Position)
}

// NewListItem returns an item around content.
func NewListItem(content fyne.CanvasObject, tapped func()) *ListItem {
	item := &ListItem{Tappable: Tappable{content: content, OnTapped: tapped}}
	item.outer = item
	item.ExtendBaseWidget(item)
	return item
}

// MouseDown is part of [desktop.Mouseable]. It stands for the tap, which Fyne holds back to see if a second follows.
func (i *ListItem) MouseDown(*desktop.MouseEvent) { i.Tappable.Tapped(nil) }

// MouseUp is part of [desktop.Mouseable].
func (i *ListItem) MouseUp(*desktop.MouseEvent) {}

// Tapped is part of [fyne.Tappable].
func (i *ListItem) Tapped(*fyne.PointEvent) {}

// DoubleTapped is part of [fyne.DoubleTappable].
func (i *ListItem) DoubleTapped(*fyne.PointEvent) { i.OnDoubleTapped() }

// TappedSecondary is part of [fyne.SecondaryTappable].
func (i *ListItem) TappedSecondary(e *fyne.PointEvent) { i.OnMenu(e.AbsolutePosition) }

// Tabs is a row of buttons of which one is chosen.
type Tabs struct {
	*fyne.Container
	Buttons []*Tappable
}

// NewTabs returns tabs of equal width. They call choose, and leave it to that to call Choose.
func NewTabs(style Style, titles []string, choose func(int)) *Tabs {
	t := &Tabs{Container: container.NewGridWithRows(1)}
	for i, title := range titles {
		button := NewTappable(Margin(5, 6, NewLabel(style.Centred(), title)), func() { choose(i) })
		t.Buttons = append(t.Buttons, button)
		t.Add(button)
	}
	return t
}

// Choose shows tab i as chosen.
func (t *Tabs) Choose(i int) {
	for j, button := range t.Buttons {
		button.SetChosen(i == j)
	}
}
