package window

import (
	"testing"

	"fyne.io/fyne/v2"

	"mazewright/ui/internal/action"
)

func TestASokobanSolutionIsPastedAndCopied(t *testing.T) {
	u := newUser(t)
	u.Clipboard().SetContent("#######\n#@ $ .#\n#######\n")
	u.shortcut(action.Ctrl(fyne.KeyV))
	u.Until(t, "the puzzle is pasted", func() bool { return u.Editor.Level().Cols() == 7 })
	u.Clipboard().SetContent("3r")
	u.shortcut(action.Ctrl(fyne.KeyV))
	u.shortcut(action.CtrlShift(fyne.KeyC))
	if got := u.Clipboard().Content(); got != "rRR" {
		t.Errorf("the moves are copied as %q", got)
	}
}
