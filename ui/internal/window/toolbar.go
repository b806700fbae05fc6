package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/icons"
	"mazewright/ui/internal/widgets"
)

var toolbarGroups = [][]string{
	{"New…", "Open…", "Save"},
	{"Undo", "Redo"},
	{"Brush", "Line", "Rectangle", "Filled Rectangle", "Bucket Fill", "Eraser", "Select"},
	{"Mirror Left and Right", "Mirror Top and Bottom"},
	{"Zoom Out", "Zoom In", "Fit in Window"},
}

func (w *Window) newToolbar() fyne.CanvasObject {
	bar := widgets.Row(2)
	for _, names := range toolbarGroups {
		for _, name := range names {
			bar.Add(w.actionPad(name))
		}
		bar.Add(widgets.Margin(5, 5, widget.NewSeparator()))
	}
	playtest := w.menus.named("Playtest")
	label := widgets.Row(4, widget.NewIcon(theme.MediaPlayIcon()), widgets.NewLabel(widgets.Body, playtest.name))
	play := widgets.NewPad(widgets.Margin(5, 7, label), func() { w.perform(playtest) })
	play.Tip = playtest.tip()
	w.onSync(func() { play.SetChosen(playtest.isChecked()) })
	bar.Add(play)
	bar.Add(layout.NewSpacer())
	bar.Add(w.actionPad("Find a Command…"))
	return widgets.Margin(4, 8, bar)
}

// Icon returns a picture from the icons package.
func Icon(file string) fyne.Resource {
	content, err := icons.Files.ReadFile(file)
	if err != nil {
		panic("window: " + err.Error())
	}
	return fyne.NewStaticResource(file, content)
}

func themedIcon(name string) fyne.Resource { return theme.NewThemedResource(Icon(name + ".svg")) }
