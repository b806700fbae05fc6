package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"mazewright/ui/internal/widgets"
)

// banner is a strip above the grid that says something without stopping the work.
type banner struct {
	*fyne.Container
	text    *widgets.Text
	buttons *fyne.Container
}

func newBanner(tint fyne.ThemeColorName) *banner {
	b := &banner{text: widgets.NewText(widgets.Body, ""), buttons: widgets.Row(6)}
	b.Container = container.NewStack(
		widgets.NewWash(tint, 0.16),
		widgets.Margin(6, 10, widgets.Between(nil, widgets.Middle(b.text), widgets.Middle(b.buttons))))
	b.Hide()
	return b
}

// set shows text, or hides the banner if there is none.
func (b *banner) set(text string) {
	b.text.Set(text)
	widgets.SetVisible(b.Container, text != "")
}

func (b *banner) setButtons(buttons ...fyne.CanvasObject) { widgets.SetObjects(b.buttons, buttons...) }

// show says something until the user closes it.
func (b *banner) show(text string, buttons ...fyne.CanvasObject) {
	b.setButtons(append(buttons, widgets.NewIconPad(theme.CancelIcon(), "Close", func() { b.set("") }))...)
	b.set(text)
}

// newOutsideBanner asks what to do when another program changes the file.
func (w *Window) newOutsideBanner() fyne.CanvasObject {
	b := newBanner(theme.ColorNameWarning)
	reload := widgets.NewButton("Reload", w.editor.Reload)
	b.setButtons(reload, widgets.NewButton("Keep Mine", w.editor.KeepEdits))
	w.onSync(func() {
		switch change := w.editor.OutsideChange(); {
		case change == nil:
			b.set("")
		case change.Opened == nil:
			widgets.SetVisible(reload, false)
			b.set("Another program has removed or damaged this file. " + widgets.Sentence(change.Err.Error()))
		default:
			widgets.SetVisible(reload, true)
			b.set("Another program has changed " + w.editor.File().Name() + ". Reload it? Undo brings your edits back.")
		}
	})
	return b.Container
}
