package panels

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// escapeSetup holds what the designer chooses for an escape: the open exits and doors, and how densely to add people.
type escapeSetup struct {
	*fyne.Container
	editor  *editor.Editor
	exits   *widgets.Check
	density *widgets.Choice
	doors   *fyne.Container
	checks  [level.LetterCount]*widgets.Check
	tiles   *level.Level // whose doors are on show
}

var densities = []int{5, 10, 25, 50, 75, 100}

func setOpenExits(sh *shell.Shell, open bool) {
	name := "Shut the exits"
	if open {
		name = "Open the exits"
	}
	sh.Editor.Describe(name, func(info *level.Info) { info.OpenExits = open })
	sh.FocusGrid()
}

func fillWithPeople(sh *shell.Shell, density int) {
	sh.Editor.Tools.SetDensity(density)
	sh.Flash(fmt.Sprintf("Drag over an area, or use the bucket, to put people on %d%% of its cells.", density))
	sh.FocusGrid()
}

func newEscapeSetup(sh *shell.Shell) *escapeSetup {
	d := &escapeSetup{editor: sh.Editor, exits: widgets.NewCheck("Anyone may leave by an exit", func(open bool) { setOpenExits(sh, open) })}
	var percentages []string
	for _, density := range densities {
		percentages = append(percentages, fmt.Sprintf("%d%%", density))
	}
	d.density = widgets.NewChoice(percentages, func(i int) { fillWithPeople(sh, densities[i]) })
	fill := widgets.NewButton("Fill with People", func() { fillWithPeople(sh, sh.Editor.Tools.Density()) })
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
	d.doors = widgets.Between(widgets.Column(0, widgets.Margin(6, 0, widgets.NewLabel(widgets.Body, "Open doors"))), grid, nil)
	d.Container = widgets.Column(2, widgets.Between(nil, fill, widgets.Sized(88, 0, d.density)), widgets.Margin(0, -6, d.exits), d.doors)
	return d
}

func (d *escapeSetup) sync() {
	l := d.editor.Level()
	d.exits.Set(l.Info().OpenExits)
	d.density.Set(d.density.Options, slices.Index(densities, d.editor.Tools.Density()))
	for letter, check := range d.checks {
		check.Set(l.Info().OpenDoors.Has(level.Letter(letter)))
	}
	if d.tiles != nil && (d.tiles.SameTiles(l) || d.editor.Tools.InGesture()) {
		return
	}
	d.tiles = l
	doors, _ := l.Letters()
	for letter, check := range d.checks {
		widgets.SetVisible(check, doors.Has(level.Letter(letter)))
	}
	widgets.SetVisible(d.doors, doors != 0)
	d.Refresh()
}
