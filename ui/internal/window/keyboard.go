package window

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"mazewright/ui/internal/action"
	"mazewright/ui/internal/widgets"
)

// handleKeyboard turns the keys that are pressed without Ctrl into chords, on any layout.
//
// A key that types a character counts as that character, since a layout may need AltGr and a digit
// for "]". If the character is none of ours, the key counts by its place: Russian "и" is B, and
// French "é" is 2.
func handleKeyboard(win fyne.Window, keyAt func(fyne.HardwareKey) fyne.KeyName, typed func(action.Chord)) {
	var pressed fyne.KeyEvent // the key whose character is still to come
	shift := func() fyne.KeyModifier { return widgets.Modifiers() & fyne.KeyModifierShift }
	widgets.HandleKeys(win, func(key *fyne.KeyEvent) {
		pressed = fyne.KeyEvent{}
		if len(key.Name) > 1 {
			typed(action.Chord{Key: key.Name, Held: shift()})
		} else {
			pressed = *key
		}
	})
	win.Canvas().SetOnTypedRune(func(r rune) {
		name := fyne.KeyName(unicode.ToUpper(r))
		switch {
		case widgets.TopSheet(win) != nil || r == ' ':
			return
		case strings.ContainsRune("[],.", r) || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)):
		case pressed.Name >= fyne.Key0 && pressed.Name <= fyne.Key9:
			name = pressed.Name
		case r >= utf8.RuneSelf && pressed != fyne.KeyEvent{}:
			name = keyAt(pressed.Physical)
		}
		pressed = fyne.KeyEvent{}
		// Shift is part of typing anything but a letter.
		if name >= fyne.KeyA && name <= fyne.KeyZ {
			typed(action.Chord{Key: name, Held: shift()})
		} else {
			typed(action.Chord{Key: name})
		}
	})
}
