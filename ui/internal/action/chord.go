package action

import (
	"cmp"
	"runtime"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"mazewright/level"
)

// Chord is a key with its modifiers.
type Chord struct {
	Key  fyne.KeyName
	Held fyne.KeyModifier
}

// command is Ctrl, or Cmd on macOS.
const command = fyne.KeyModifierShortcutDefault

// Each of these returns a chord for each key, for [Action.Keys].
var Bare, Shift, Ctrl, CtrlShift = holding(0), holding(fyne.KeyModifierShift), holding(command), holding(command | fyne.KeyModifierShift)

func holding(held fyne.KeyModifier) func(...fyne.KeyName) []Chord {
	return func(keys ...fyne.KeyName) (chords []Chord) {
		for _, key := range keys {
			chords = append(chords, Chord{key, held})
		}
		return chords
	}
}

// Typed reports whether the chord arrives as a typed key, and not as one of Fyne's shortcuts.
func (c Chord) Typed() bool { return c.Held&command == 0 }

var keyNames = map[fyne.KeyName]string{fyne.KeyPageUp: "PageUp", fyne.KeyPageDown: "PageDown", fyne.KeyBackspace: "Backspace"}

func (c Chord) String() string {
	name := cmp.Or(keyNames[c.Key], string(c.Key))
	if c.Held&fyne.KeyModifierShift != 0 {
		name = "Shift+" + name
	}
	switch {
	case c.Typed():
		return name
	case runtime.GOOS == "darwin":
		return "Cmd+" + name
	}
	return "Ctrl+" + name
}

// Shortcut returns what Fyne sends for the chord. Six arrive as its own types.
func (c Chord) Shortcut() fyne.Shortcut {
	clipboard := fyne.CurrentApp().Clipboard()
	for _, own := range []fyne.KeyboardShortcut{
		&fyne.ShortcutUndo{}, &fyne.ShortcutRedo{}, &fyne.ShortcutSelectAll{},
		&fyne.ShortcutCut{Clipboard: clipboard}, &fyne.ShortcutCopy{Clipboard: clipboard}, &fyne.ShortcutPaste{Clipboard: clipboard},
	} {
		if c == (Chord{own.Key(), own.Mod()}) {
			return own
		}
	}
	return &desktop.CustomShortcut{KeyName: c.Key, Modifier: c.Held}
}

// ArrowKeys holds the key for each direction.
var ArrowKeys = map[level.Direction]fyne.KeyName{level.Up: fyne.KeyUp, level.Down: fyne.KeyDown, level.Left: fyne.KeyLeft, level.Right: fyne.KeyRight}

// Arrow returns the direction of an arrow key.
func Arrow(key fyne.KeyName) (level.Direction, bool) {
	for d, name := range ArrowKeys {
		if name == key {
			return d, true
		}
	}
	return 0, false
}
