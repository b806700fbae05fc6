package window

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/ui/internal/widgets"
)

// menus is the table of actions, and the menu bar made from it.
type menus struct {
	*Window
	bar   group
	state string // of the menu bar as it was last built
}

func (w *Window) newMenus() *menus {
	m := &menus{Window: w, bar: group{
		w.fileMenu(), w.notInPlay(w.editMenu()), w.viewMenu(), w.notInPlay(w.levelMenu()), w.solveMenu(), w.exportMenu(), w.helpMenu(),
	}}
	m.each(func(_ []string, a *action) {
		for _, c := range a.keys {
			if !c.typed() {
				w.win.Canvas().AddShortcut(c.shortcut(), func(fyne.Shortcut) { w.perform(a) })
			}
		}
	})
	w.onSync(m.sync)
	return m
}

// notInPlay disables a menu's actions during a playtest, so that a slip of the hand cannot edit.
// Undo stays, since it then takes back a move.
func (w *Window) notInPlay(menu *action) *action {
	walk(nil, menu.submenu(), func(_ []string, a *action) {
		if otherwise := *a; a.name != "Undo" {
			a.enabled = func() bool { return w.editor.Play() == nil && otherwise.isEnabled() }
		}
	})
	return menu
}

func (m *menus) each(visit func(path []string, a *action)) { walk(nil, []group{m.bar}, visit) }

// named returns an action of the table, for a button that does the same.
func (m *menus) named(name string) *action {
	var found *action
	m.each(func(_ []string, a *action) {
		if a.name == name && found == nil {
			found = a
		}
	})
	if found == nil {
		panic("window: no action is named " + name)
	}
	return found
}

// press runs the action that has a chord.
func (m *menus) press(c chord) {
	m.each(func(_ []string, a *action) {
		if slices.Contains(a.keys, c) {
			m.perform(a)
		}
	})
}

// perform runs an action if it may run now. A shortcut fires even when its menu item is disabled
// and, on macOS, when a text field in a sheet has the keyboard.
func (w *Window) perform(a *action) {
	if widgets.TopSheet(w.win) != nil {
		if field, ok := w.win.Canvas().Focused().(fyne.Shortcutable); ok && len(a.keys) > 0 {
			field.TypedShortcut(a.keys[0].shortcut())
		}
		return
	}
	if a.isEnabled() {
		w.hand.relettering = nil
		if w.focusGrid(); !a.midGesture {
			w.editor.Release()
		}
		a.run()
		w.changed()
	}
}

// sync rebuilds the menu bar, but only when it would differ, since that closes an open menu.
func (m *menus) sync() {
	var state strings.Builder
	m.each(func(_ []string, a *action) { fmt.Fprint(&state, a.title(), a.isEnabled(), a.isChecked()) })
	if state.String() == m.state {
		return
	}
	m.state = state.String()
	bar := fyne.NewMainMenu()
	for _, top := range m.bar {
		bar.Items = append(bar.Items, m.menu(top.name, top.submenu()))
	}
	file := bar.Items[0].Items
	file[len(file)-1].IsQuit = true
	m.win.SetMainMenu(bar)
}

func (w *Window) menu(name string, groups []group) *fyne.Menu {
	menu, width := fyne.NewMenu(name), menuWidth(groups)
	for i, g := range groups {
		if i > 0 {
			menu.Items = append(menu.Items, fyne.NewMenuItemSeparator())
		}
		for _, a := range g {
			item := &fyne.MenuItem{Label: a.title(), Disabled: !a.isEnabled(), Checked: a.isChecked()}
			if a.submenu != nil {
				item.ChildMenu = w.menu(a.name, a.submenu())
			} else {
				item.Action = func() { w.perform(a) }
			}
			// The menus of macOS would take a bare letter away from text fields.
			if nativeMenus && len(a.keys) > 0 && !a.keys[0].typed() {
				item.Shortcut = a.keys[0].shortcut()
			}
			if !nativeMenus && len(a.keys) > 0 {
				item.Label = spread(item.Label, a.keys[0].String(), width)
			}
			menu.Items = append(menu.Items, item)
		}
	}
	return menu
}

const nativeMenus = runtime.GOOS == "darwin"

func textWidth(text string) float32 {
	return fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width
}

// menuWidth returns the width that holds each action's title, and its shortcut well apart from it.
func menuWidth(groups []group) (width float32) {
	for _, a := range slices.Concat(groups...) {
		if width = max(width, textWidth(a.title())); len(a.keys) > 0 {
			width = max(width, textWidth(a.title()+"        "+a.keys[0].String()))
		}
	}
	return width
}

// spread pads a title so that its shortcut ends at width. Fyne's own column of shortcuts is drawn
// at a fifth of full strength, which cannot be read.
func spread(title, shortcut string, width float32) string {
	const hairSpace = "\u200a"
	gap := width - textWidth(title) - textWidth(shortcut)
	return title + strings.Repeat(hairSpace, int(gap/(textWidth(strings.Repeat(hairSpace, 100))/100)+0.5)) + shortcut
}

// popUpMenu opens a menu just above a button.
func (w *Window) popUpMenu(button fyne.CanvasObject, groups []group) {
	menu := widget.NewPopUpMenu(w.menu("", groups), w.win.Canvas())
	menu.Resize(menu.MinSize().Max(fyne.NewSize(button.Size().Width, 0)))
	menu.ShowAtRelativePosition(fyne.NewPos(0, -menu.MinSize().Height-2), button)
}

// actionPad returns an icon button for an action.
func (w *Window) actionPad(name string) *widgets.Pad {
	a := w.menus.named(name)
	pad := widgets.NewIconPad(a.icon, a.tip(), func() { w.perform(a) })
	w.onSync(func() {
		widgets.SetEnabled(pad, a.isEnabled())
		pad.SetChosen(a.isChecked())
	})
	return pad
}
