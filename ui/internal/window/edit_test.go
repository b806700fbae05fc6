package window

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"mazewright/editor"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/sheets"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

const left, right = desktop.MouseButtonPrimary, desktop.MouseButtonSecondary

func TestTheFirstLaunchShowsAnExampleAndTakesKeys(t *testing.T) {
	u := newUser(t)
	u.Begin("")
	u.taps("Valid starts")
	u.sees("111\nvalid starts")
	u.keys(fyne.KeyDown, fyne.KeyRight, fyne.KeyReturn)
	u.sees("110\nvalid starts")
	if title := u.Win.Title(); title != "Keep* - Mazewright" {
		t.Errorf("the title is %q", title)
	}
}

func TestTheMousePaintsErasesAndPicks(t *testing.T) {
	u := newUser(t)
	u.draw("B#..", "....")
	u.click(1, 2, right, 0)
	u.click(2, 1, left, 0)
	u.click(2, 4, left, fyne.KeyModifierShift)
	u.click(1, 1, left, fyne.KeyModifierAlt)
	u.click(1, 3, left, 0)
	u.sees("Now place key b")
	u.click(1, 4, left, 0)
	u.keys(fyne.KeyF2, fyne.KeyE)
	u.wantRows("B.Be", "####")
	if u.Editor.Tools.Tool() != editor.Brush {
		t.Error("the new letter also chose the eraser")
	}
}

func TestAnActionTakesTheSelectionThatShows(t *testing.T) {
	u := newUser(t)
	u.draw("ab..")
	u.keys(fyne.KeyR, fyne.KeyReturn, fyne.KeyRight, fyne.KeyX)
	u.wantRows("ba..")
}

func TestALostReleaseDoesNotGoOnPainting(t *testing.T) {
	u := newUser(t)
	u.draw("...")
	u.Grid.MouseDown(u.mouse(1, 1, left, 0))
	u.Grid.MouseIn(u.mouse(1, 3, 0, 0))
	u.wantRows("#..")
}

func TestASheetRefusesALevelThatIsNotItsOwn(t *testing.T) {
	u := newUser(t)
	u.do("name, notes")
	u.Editor.AddLevels("Add", u.Editor.Level().WithInfo(level.Info{Name: "Other"}))
	u.keys(fyne.KeyReturn)
	u.sees("The level has changed since this opened")
}

func TestEveryActionHasItsOwnKeysAndIsInTheManual(t *testing.T) {
	u := newUser(t)
	owners := map[action.Chord]string{}
	ids := map[action.ID]bool{}
	for _, a := range u.Menus.All() {
		if a.ID != 0 && ids[a.ID] {
			t.Errorf("%s has the ID of another action", a.Name)
		}
		ids[a.ID] = true
		for _, c := range a.Keys {
			if other, taken := owners[c]; taken {
				t.Errorf("%v is for both %s and %s", c, other, a.Name)
			}
			owners[c] = a.Name
		}
	}
	u.dir = "../../../docs"
	manual := u.read("shortcuts.md")
	for _, section := range sheets.ShortcutSections(u.Menus) {
		for _, line := range section.Lines {
			if row := "| " + strings.ReplaceAll(line[0], "Cmd", "Ctrl") + " | " + line[1] + " |"; !strings.Contains(manual, row) {
				t.Errorf("docs/shortcuts.md lacks %s", row)
			}
		}
	}
}

func TestShortcutsGoToTheFieldOfAnOpenSheet(t *testing.T) {
	u := newUser(t)
	u.draw("..")
	u.Clipboard().SetContent("Cave")
	u.do("name, notes")
	u.shortcut(action.Ctrl(fyne.KeyV))
	u.shortcut(action.Ctrl(fyne.KeyD))
	u.keys(fyne.KeyReturn)
	if pack := u.Editor.Pack(); pack.Len() != 1 || pack.At(0).Info().Name != "Cave" || u.Editor.UndoName() != "Rename level" {
		t.Errorf("%d levels, the first named %q", pack.Len(), pack.At(0).Info().Name)
	}
}

func TestASheetKeepsBadInputAndSaysWhy(t *testing.T) {
	u := newUser(t)
	u.draw("#.")
	u.do("resize")
	rows := uitest.All[*widgets.Field](u.Win)[0]
	rows.SetText("9999")
	u.keys(fyne.KeyReturn)
	u.sees("The number of rows must be a whole number from 1 to 2,048.")
	rows.SetText("2")
	u.keys(fyne.KeyReturn)
	u.wantRows("#.", "..")
}

func TestAProblemJumpsToItsCell(t *testing.T) {
	u := newUser(t)
	u.draw("@.*", "..Q")
	u.taps("Door Q")
	if got := u.Editor.Pointer.Cursor(); got != (level.Cell{Row: 1, Col: 2}) {
		t.Errorf("the cursor is on %v", got)
	}
}

func TestTheStartsPanelExplainsAndImproves(t *testing.T) {
	u := newUser(t)
	u.draw(".A*C.", ".#B#.", ".#.#.", "a.@b.")
	u.taps("Doors")
	u.sees("A or B")
	u.Grid.MouseIn(u.mouse(2, 1, 0, 0))
	u.sees("Row 2, column 1: valid start")
	u.sees("valid starts 10 → 8")

	u.draw("@.A*")
	u.taps("Suggest")
	u.taps("Put key a on row 1, column 2")
	u.sees("1 valid start")
	u.taps("Route")
	u.sees("3 steps, proved shortest")

	u.draw(".aAb.B*")
	u.taps("Heat")
	u.taps("Put the Start")
	u.wantRows("@aAb.B*")
}

func TestPlaytestKeysNeverEdit(t *testing.T) {
	u := newUser(t)
	u.draw("a@A*")
	u.keys(fyne.KeyReturn)
	u.do("undo")
	u.keys(fyne.KeyF5, fyne.KeyRight)
	for _, keys := range [][]action.Chord{action.Ctrl(fyne.KeyY), action.CtrlShift(fyne.KeyUp), action.Bare(fyne.KeyDelete)} {
		u.shortcut(keys)
	}
	u.sees("Door A needs key a.")
	u.keys(fyne.KeyDelete, fyne.KeyReturn, fyne.KeyLeft, fyne.KeyRight, fyne.KeyLeft, fyne.KeyBackspace, fyne.KeyRight, fyne.KeyRight)
	u.sees("You reached the exit. No route is shorter.")
	u.keys(fyne.KeyEscape)
	u.wantRows("a@A*")
	if u.Editor.Playtest.Play() != nil {
		t.Error("Esc did not end the playtest")
	}
}

func TestTheGeneratorsAddTheChosenCandidate(t *testing.T) {
	u := newUser(t)
	u.do("generate maze")
	u.TapNth(u.Win, "Seed", 2)
	u.taps("Use This One")
	u.taps("Doors")
	u.sees("Every route opens A, B and C.")
	u.do("generate crowd")
	u.TapNth(u.Win, "Seed", 1)
	u.taps("Use This One")
	if u.Editor.Pack().Len() != 2 || len(u.Editor.Level().Marks(level.Adventurer)) != 10 {
		t.Errorf("%d levels, the last with %d adventurers", u.Editor.Pack().Len(), len(u.Editor.Level().Marks(level.Adventurer)))
	}
}

func TestCopyingHalfOfSomeStairsSaysSo(t *testing.T) {
	u := newUser(t)
	u.draw("....")
	u.Editor.Apply("Add stairs", leveltest.Stairs(t, u.Editor.Level(), level.Cell{}, level.Cell{Col: 3}))
	u.Editor.Selection.Set(level.Span(level.Cell{}, level.Cell{Col: 1}))
	u.shortcut(action.Ctrl(fyne.KeyX))
	u.sees("with one end outside the selection are left out")
}
