package panels

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/ui/internal/sheets"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// escapeSetup holds what the designer chooses for an escape: the open exits and doors, how densely to add people,
// what is blocked, and the scale.
type escapeSetup struct {
	*fyne.Container
	*shell.Shell
	block, unblock *widgets.Button
	blocking       *shell.Prompt
	exits          *widgets.Check
	density        *widgets.Choice
	doors          *fyne.Container
	checks         [level.LetterCount]*widgets.Check
	tiles          *level.Level // whose doors are on show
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

func fillWithPeople(sh *shell.Shell, d editor.Density) {
	sh.Editor.Tools.SetDensity(d)
	what := fmt.Sprintf("people on %d%% of its cells", d.Percent)
	if d.Heads > 0 {
		what = words.Figure(d.Heads) + " in it"
	}
	sh.Flash("Drag over an area, or use the bucket, to put " + what + ".")
	sh.FocusGrid()
}

func newEscapeSetup(sh *shell.Shell) *escapeSetup {
	d := &escapeSetup{Shell: sh, exits: widgets.NewCheck("Anyone may leave by an exit", func(open bool) { setOpenExits(sh, open) })}
	d.density = widgets.NewChoice(nil, func(i int) {
		if i < len(densities) {
			fillWithPeople(sh, editor.Density{Percent: densities[i]})
		} else {
			askHeadCount(sh)
		}
	})
	fill := widgets.NewButton("Fill with People", func() { fillWithPeople(sh, sh.Editor.Tools.Density()) })
	d.blocking = &shell.Prompt{Text: "Click an exit, a named area, the selection or a cell to block or unblock it. Esc ends.", Click: sh.Editor.Escape.ToggleBlock}
	d.block, d.unblock = widgets.NewButton("Block", d.toggleBlocking), widgets.NewButton("Unblock All", sh.Editor.Escape.Unblock)
	more := container.NewGridWithColumns(3, d.block, widgets.NewButton("Name…", func() { sheets.NameArea(sh) }), widgets.NewButton("Scale…", func() { askScale(sh) }))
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
	d.Container = widgets.Column(4, widgets.Margin(0, -6, d.exits), widgets.Between(nil, fill, widgets.Sized(104, 0, d.density)), more, d.unblock, d.doors)
	return d
}

// toggleBlocking makes clicks on the grid block cells, or go back to the tool.
func (d *escapeSetup) toggleBlocking() {
	if d.Prompt == d.blocking {
		d.Prompt = nil
	} else {
		d.Prompt = d.blocking
	}
	d.FocusGrid()
	d.Changed()
}

func (d *escapeSetup) sync() {
	l, density := d.Editor.Level(), d.Editor.Tools.Density()
	d.exits.Set(l.Info().OpenExits)
	var options []string
	for _, percent := range densities {
		options = append(options, fmt.Sprintf("%d%%", percent))
	}
	chosen := slices.Index(densities, density.Percent)
	if density.Heads > 0 {
		chosen, options = len(options), append(options, words.Figure(density.Heads))
	}
	d.density.Set(append(options, "Count…"), chosen)
	if label := map[bool]string{false: "Block", true: "Done"}[d.Prompt == d.blocking]; label != d.block.Text {
		d.block.SetText(label)
	}
	widgets.SetVisible(d.unblock, len(d.Editor.Escape.Blocked()) > 0)
	for letter, check := range d.checks {
		check.Set(l.Info().OpenDoors.Has(level.Letter(letter)))
	}
	if d.tiles != nil && (d.tiles.SameTiles(l) || d.Editor.Tools.InGesture()) {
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
