package window

import (
	"testing"

	"fyne.io/fyne/v2"

	"mazewright/level"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

func TestTheEscapePanelOpensDoorsAndFollows(t *testing.T) {
	u := newUser(t)
	u.do("fire drill")
	u.sees("25 seconds\nThe proved least time")
	uitest.Press(uitest.All[*widgets.Check](u.Win)[1])
	u.sees("17 seconds\nThe proved least time") // the last plan: each new one rewinds
	u.taps("Pick an adventurer")
	u.click(2, 4, left, 0)
	u.sees("Adventurer 2, who leaves at")
	u.keys(fyne.KeyPeriod, fyne.KeyPeriod)
	u.sees("Second 2 of 17")
	if u.Editor.UndoName() != "Open door A" {
		t.Errorf("picking an adventurer made the edit %q", u.Editor.UndoName())
	}
}

func TestACrowdIsFilledInLetOutAndAdvised(t *testing.T) {
	u := newUser(t)
	u.draw("...A*", "...#.", ".....")
	u.do("fill with people")
	u.click(1, 2, left, 0)
	u.click(1, 3, left, 0)
	u.sees("There are no ropes")
	u.taps("Open the Exits")
	u.sees("7 seconds\nThe proved least time")
	u.taps("Exits")
	u.sees("2 at row 1, column 5")

	u.taps("What Helps")
	u.sees("Saves 4: 7 → 3 seconds")
	u.taps("Open door A")
	u.sees("3 seconds\nThe proved least time")
	if info := u.Editor.Level().Info(); !info.OpenExits || info.OpenDoors != level.Letters(0).With(0) || u.Editor.UndoName() != "Open door A" {
		t.Errorf("after %q the level has %+v", u.Editor.UndoName(), info)
	}
}
