package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// Banner is a strip that says something without stopping the work.
type Banner struct {
	*fyne.Container
	buttons *fyne.Container
	text    *Text
}

// NewBanner returns a hidden banner.
func NewBanner(tint fyne.ThemeColorName, buttons ...fyne.CanvasObject) *Banner {
	b := &Banner{text: NewText(Body, ""), buttons: Row(6, buttons...)}
	b.Container = container.NewStack(NewTint(tint, 0.16), Margin(6, 10, Between(nil, Middle(b.text), Middle(b.buttons))))
	b.Hide()
	return b
}

// Set shows text, or hides the banner if there is none.
func (b *Banner) Set(text string) {
	b.text.Set(text)
	SetVisible(b.Container, text != "")
}

// Say shows text, with buttons of its own, until the user closes it.
func (b *Banner) Say(text string, buttons ...fyne.CanvasObject) {
	SetObjects(b.buttons, append(buttons, NewIconButton(theme.CancelIcon(), "Close", func() { b.Set("") }))...)
	b.Set(text)
}
