package panels

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// doorSwitches opens and shuts each door for the escape.
type doorSwitches struct {
	*fyne.Container
	editor *editor.Editor
	checks [level.LetterCount]*widgets.Check
	tiles  *level.Level // whose doors are on show
}

func newDoorSwitches(sh *shell.Shell) *doorSwitches {
	d := &doorSwitches{editor: sh.Editor}
	grid := container.NewGridWrap(fyne.NewSize(48, 30))
	for letter := range level.AllLetters.All() {
		d.checks[letter] = widgets.NewCheck(letter.String(), func(open bool) {
			name, set := "Shut door ", level.Letters.Without
			if open {
				name, set = "Open door ", level.Letters.With
			}
			sh.Editor.Describe(name+letter.String(), func(info *level.Info) { info.OpenDoors = set(info.OpenDoors, letter) })
			sh.FocusGrid()
		})
		grid.Add(d.checks[letter])
	}
	d.Container = widgets.Between(widgets.Column(0, widgets.Margin(6, 0, widgets.NewLabel(widgets.Body, "Open doors"))), grid, nil)
	return d
}

func (d *doorSwitches) sync() {
	l := d.editor.Level()
	for letter, check := range d.checks {
		check.Set(l.Info().OpenDoors.Has(level.Letter(letter)))
	}
	if d.tiles != nil && (d.tiles.SameTiles(l) || d.editor.InGesture()) {
		return
	}
	d.tiles = l
	doors, _ := l.Letters()
	for letter, check := range d.checks {
		widgets.SetVisible(check, doors.Has(level.Letter(letter)))
	}
	widgets.SetVisible(d.Container, doors != 0)
	d.Refresh()
}
