package window

import (
	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
)

func arrow(key fyne.KeyName) (level.Direction, bool) {
	for d, name := range arrowKeys {
		if name == key {
			return d, true
		}
	}
	return 0, false
}

// typedKey takes the keys that no sheet or control has used.
func (w *Window) typedKey(event *fyne.KeyEvent) {
	w.press(chord{event.Name, widgets.Modifiers() & fyne.KeyModifierShift})
}

func (w *Window) press(c chord) {
	e := w.editor
	defer w.changed()
	w.status.flash("")
	d, isArrow := arrow(c.key)
	switch {
	case w.hand.relettering != nil:
		w.reletterKey(c.key)
	case e.Play() != nil && w.playKey(c.key):
	case isArrow && c.held != 0 && !e.InGesture():
		e.ExtendSelection(d)
		w.grid.Reveal(e.Cursor())
	case isArrow:
		e.MoveCursor(d)
		w.grid.Reveal(e.Cursor())
	case widgets.IsEnter(c.key):
		e.Enter(editor.Modifiers{Join: c.held != 0})
	case c.key == fyne.KeyEscape && e.InGesture():
		e.Cancel()
	case c.key == fyne.KeyEscape:
		w.panels.escape.picking = false
		e.Deselect()
		w.focusGrid()
	default:
		w.menus.press(c)
	}
}

func (w *Window) reletterKey(key fyne.KeyName) {
	if len(key) > 1 && key != fyne.KeyEscape {
		return // Shift, on the way to a capital
	}
	cell := *w.hand.relettering
	if w.hand.relettering = nil; len(key) == 1 && level.Tile(key[0]).IsDoor() {
		w.editor.Reletter(cell, level.Tile(key[0]).Letter())
	}
}
