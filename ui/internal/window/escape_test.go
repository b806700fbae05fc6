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
	u.taps("Pick someone")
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
	u.sees("Open the Exits")
	u.click(1, 2, left, 0)
	u.click(1, 3, left, 0)
	u.sees("The exits are shut")
	u.taps("Open the Exits")
	u.sees("At least 7 seconds\nThe proved least time for 2 people.")
	u.sees("Real crowds are slower.")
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

func TestAnExitIsBlockedAndTheTimeIsToldInRealSeconds(t *testing.T) {
	u := newUser(t)
	u.draw("*.......*")
	answer := func(action, text string) {
		u.do(action)
		u.Win.Canvas().Focused().(*widgets.Field).SetText(text)
		u.taps("OK")
	}
	answer("fill with a head count", "1")
	u.click(1, 3, left, 0)
	u.taps("Open the Exits")
	u.sees("At least 2 seconds")
	u.taps("Exits")
	u.sees("1 at row 1, column 1\nWithout it, 6 seconds (4 more)")

	u.taps("Block")
	u.click(1, 1, left, 0)
	u.sees("With the cells blocked it takes 6 seconds; without, it takes 2 seconds.")
	if u.Editor.UndoName() != "Open the exits" {
		t.Errorf("blocking made the edit %q", u.Editor.UndoName())
	}
	answer("cell size and walking speed", "0,6")
	u.sees("At least 3 seconds")
	u.taps("Plan")
	u.sees("is 3.6 m from the nearest exit")
	u.taps("Exits")
	u.taps("Unblock All")
	u.sees("At least 1 second")

	u.Editor.Selection.Set(level.Rect{Max: level.Cell{Row: 1, Col: 2}})
	answer("name the area", "Lobby")
	u.sees("1 at row 1, column 1 (Lobby)")
}
