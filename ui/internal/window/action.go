package window

import (
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// action is one thing that the user can do. The table of them drives the menus, the toolbar, the
// shortcuts, the command palette and the shortcut sheet.
type action struct {
	name    string
	label   func() string // in menus, if it differs from the name
	keys    []chord       // the first is the one shown
	icon    fyne.Resource
	enabled func() bool
	checked func() bool
	run     func()
	// midGesture lets a gesture go on. Other actions commit it first, and so act on what shows.
	midGesture bool

	submenu func() []group // in place of run
}

// group is actions that stand together in a menu.
type group []*action

func (a *action) title() string {
	if a.label != nil {
		return a.label()
	}
	return a.name
}

func (a *action) isEnabled() bool { return a.enabled == nil || a.enabled() }

func (a *action) isChecked() bool { return a.checked != nil && a.checked() }

// tip returns the name with its shortcut.
func (a *action) tip() string {
	name := strings.TrimSuffix(a.name, "…")
	if len(a.keys) == 0 {
		return name
	}
	return name + " (" + a.keys[0].String() + ")"
}

// heading returns a line of a menu that cannot be chosen.
func heading(text string) *action { return &action{name: text, enabled: func() bool { return false }} }

func submenu(name string, groups ...group) *action {
	return &action{name: name, submenu: func() []group { return groups }}
}

// walk calls visit for every action that can be run, with the names of the menus above it.
func walk(path []string, groups []group, visit func(path []string, a *action)) {
	for _, g := range groups {
		for _, a := range g {
			if a.submenu != nil {
				walk(append(path[:len(path):len(path)], a.name), a.submenu(), visit)
			} else {
				visit(path, a)
			}
		}
	}
}

// chord is a key with its modifiers.
type chord struct {
	key  fyne.KeyName
	held fyne.KeyModifier
}

// command is Ctrl, or Cmd on macOS.
const command = fyne.KeyModifierShortcutDefault

func bare(key fyne.KeyName) chord      { return chord{key, 0} }
func shift(key fyne.KeyName) chord     { return chord{key, fyne.KeyModifierShift} }
func ctrl(key fyne.KeyName) chord      { return chord{key, command} }
func ctrlShift(key fyne.KeyName) chord { return chord{key, command | fyne.KeyModifierShift} }

// typed reports whether the chord arrives as a typed key, and not as one of Fyne's shortcuts.
func (c chord) typed() bool { return c.held&command == 0 }

func commandName() string {
	if runtime.GOOS == "darwin" {
		return "Cmd"
	}
	return "Ctrl"
}

func (c chord) String() string {
	name := string(c.key)
	switch c.key {
	case fyne.KeyPageUp:
		name = "PageUp"
	case fyne.KeyPageDown:
		name = "PageDown"
	case fyne.KeyBackspace:
		name = "Backspace"
	}
	if c.held&fyne.KeyModifierShift != 0 {
		name = "Shift+" + name
	}
	if !c.typed() {
		name = commandName() + "+" + name
	}
	return name
}

// shortcut returns what Fyne sends for the chord. Six arrive as its own types.
func (c chord) shortcut() fyne.Shortcut {
	clipboard := fyne.CurrentApp().Clipboard()
	switch c {
	case ctrl(fyne.KeyZ):
		return &fyne.ShortcutUndo{}
	case ctrl(fyne.KeyY):
		return &fyne.ShortcutRedo{}
	case ctrl(fyne.KeyX):
		return &fyne.ShortcutCut{Clipboard: clipboard}
	case ctrl(fyne.KeyC):
		return &fyne.ShortcutCopy{Clipboard: clipboard}
	case ctrl(fyne.KeyV):
		return &fyne.ShortcutPaste{Clipboard: clipboard}
	case ctrl(fyne.KeyA):
		return &fyne.ShortcutSelectAll{}
	}
	return &desktop.CustomShortcut{KeyName: c.key, Modifier: c.held}
}
