package window

import (
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"mazewright/level"
	"mazewright/solver"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/panels"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

func TestTheStartsPanelLeadsWithTheStateOfTheStart(t *testing.T) {
	u := newUser(t)
	for _, c := range []struct{ row, headline, inList string }{
		{"*&@!&!", "Proved safe", "4 steps, proved safe"},
		{"*&@!&.", "Can get stuck", "4 steps, can get stuck"},
		{"*B@.Bb", "Unsolvable", "unsolvable\n1 × 6"},
		{"*A.a..", "3 valid starts", "Draw a start"},
		{"@a.b..", "No exit yet", "and an exit (5)"},
	} {
		u.draw(c.row)
		u.sees(c.headline)
		u.sees(c.inList)
	}
}

// lockLattice is 13 × 13 cells with a lock between each two, a treasure in each corner, and 26 small keys.
// That is too few, but the ways to spend them are too many to search on any machine.
func lockLattice() []string {
	const locks, smallKeys = 12, 26
	rows := slices.Repeat([]string{strings.Repeat(".&", locks) + ".", strings.Repeat("&#", locks) + "&"}, locks+1)[:2*locks+1]
	for i, row := range rows {
		switch i {
		case 0, 2 * locks:
			rows[i] = "?" + row[1:2*locks] + "?" + strings.Repeat("#", smallKeys+2)
		case locks:
			rows[i] += "@" + strings.Repeat("!", smallKeys) + "*"
		default:
			rows[i] += strings.Repeat("#", smallKeys+2)
		}
	}
	return rows
}

func TestTheStartIsExplainedThoughTheOtherCellsAreUnsettled(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the whole budget")
	}
	rows := lockLattice()
	rows[len(rows)/2] = strings.Replace(rows[len(rows)/2], "@", ".", 1)
	rows[0] = strings.TrimSuffix(rows[0], "#") + "@"
	u := newUser(t)
	u.draw(rows...)
	u.taps("Valid starts")
	u.do("door roles")
	u.sees("No exit can be reached")
	u.sees("unsettled, marked ?")
	u.do("softlocks and repairs")
	u.sees("Walls cut this cell off from every exit")
	u.Grid.MouseIn(u.mouse(13, 52, 0, 0)) // a wall here would shut the exit off
	u.sees("valid starts ? → 0")
}

func TestAStartThatTheSearchCannotDecideIsUnsettled(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for the whole budget")
	}
	u := newUser(t)
	u.draw("*&@!&.")
	u.sees("Then: proved safe")
	u.draw(lockLattice()...)
	u.sees("Unsettled\nNo softlock was found, and none is ruled out")
	if shown := uitest.Text(u.Win.Content()); strings.Contains(shown, "Replay") || strings.Contains(shown, "Then:") {
		t.Errorf("the last level's softlock still shows:\n%s", shown)
	}
	u.draw("*&@!&!")
	u.sees("Proved safe")
}

func TestTheLevelListTellsUnsettledFromUnplayable(t *testing.T) {
	uitest.NewApp(t)
	for standing, want := range map[solver.Standing]string{
		{}:                          "",
		{Unsettled: true}:           "unsettled",
		{Unsettled: true, Steps: 9}: "≤ 9 steps, unsettled",
	} {
		if got := panels.StandingLook(standing, false).Name; got != want {
			t.Errorf("%+v is called %q, want %q", standing, got, want)
		}
	}
}

func TestASoftlockIsReplayedAndRepaired(t *testing.T) {
	u := newUser(t)
	u.draw("*&@!&.")
	u.sees("Spend the key on the lock at row 1, column 5")
	u.sees("Move 2, onto row 1, column 5, cannot be undone")
	u.taps("Expect no softlock")
	u.taps("Replay")
	u.keys(fyne.KeyPeriod, fyne.KeyPeriod)
	u.sees("You are stuck")
	u.keys(fyne.KeyU)
	if play := u.Editor.Playtest.Play(); play.Steps() != 1 || len(play.Held()) != 1 || play.Held()[0].Tile != level.SmallKey {
		t.Errorf("U went back to step %d, holding %v", play.Steps(), play.Held())
	}
	u.keys(fyne.KeyLeft, fyne.KeyLeft, fyne.KeyLeft)
	u.sees("You reached the exit. No route is shorter.")
	u.keys(fyne.KeyReturn)

	u.sees("Then: proved safe")
	repair := u.rowWith("Then: proved safe")
	repair.MouseIn(nil)
	preview := u.scene().Proposal
	uitest.Press(repair)
	u.sees("Proved safe")
	if l := u.Editor.Level(); preview == nil || !preview.SameTiles(l) || !l.Info().Expect.NoSoftlock {
		t.Errorf("the repair gave %q with %+v, after the preview %v", l.Text(), l.Info(), preview)
	}
	u.do("undo")
	u.wantRows("*&@!&.")
}

func TestAKeyBehindItsDoorIsMovedOut(t *testing.T) {
	u := newUser(t)
	u.draw("@..Bb*")
	u.taps("Move key b")
	u.sees("Proved safe")
}

func TestTheRouteTabToursALevelWithNoExit(t *testing.T) {
	u := newUser(t)
	u.draw("bA.@.a")
	u.taps("Route")
	u.sees("To pick up everything: 7 steps")
}

func TestAPlaytestTakesStairsAndGoesOnToTheNextLevel(t *testing.T) {
	u := newUser(t)
	u.draw("@!.#.?&*")
	u.keys(fyne.KeyS)
	u.click(1, 3, left, 0)
	u.sees("Now click the other end of the stairs")
	u.click(1, 5, left, 0)
	u.do("duplicate level")
	u.keys(fyne.KeyPageUp, fyne.KeyF5, fyne.KeyRight, fyne.KeyRight)
	u.sees("Press Enter to take the stairs")
	u.keys(fyne.KeyReturn, fyne.KeyRight)
	u.sees("Treasure: 1 of 1")
	u.keys(fyne.KeyRight, fyne.KeyRight)
	u.taps("Next Level")
	if play := u.Editor.Playtest.Play(); u.Editor.Index() != 1 || play == nil || play.Steps() != 0 || play.Cell() != (level.Cell{}) {
		t.Errorf("on level %d, the playtest is %v", u.Editor.Index()+1, play)
	}

	// Moves from the shared game can be pasted during a playtest too.
	u.Clipboard().SetContent("Level 1: RRTRRR")
	u.shortcut(action.Ctrl(fyne.KeyV))
	u.keys(slices.Repeat([]fyne.KeyName{fyne.KeyPeriod}, 6)...)
	u.sees("You reached the exit")
	if u.Editor.Index() != 0 {
		t.Error("the moves were not replayed on their level")
	}
}

func TestOTurnsTheArrowAndEscDropsHalfDrawnStairs(t *testing.T) {
	u := newUser(t)
	u.draw(".....")
	for range 5 {
		u.keys(fyne.KeyO, fyne.KeyReturn, fyne.KeyRight)
	}
	u.wantRows(">_<^>")
	u.keys(fyne.KeyS, fyne.KeyReturn, fyne.KeyEscape, fyne.KeyLeft, fyne.KeyReturn)
	if ends := u.Editor.Level().Marks(level.Stairs); len(ends) > 0 {
		t.Errorf("stairs join %v", ends)
	}
}

func TestTheGeneratorMakesASafeDungeon(t *testing.T) {
	u := newUser(t)
	u.do("generate maze")
	for i, text := range []string{"15", "31", "1", "2", "1", "2"} { // rows, columns, doors, small keys, one-way tiles, floors
		uitest.All[*widgets.Field](u.Win)[i].SetText(text)
	}
	u.taps("Use This One")
	u.sees("Proved safe")
	l := u.Editor.Level()
	if text := strings.Join(l.Text(), ""); strings.Count(text, "&") != 2 || !strings.ContainsAny(text, "<>^_") || len(l.Marks(level.Stairs)) == 0 {
		t.Errorf("it made %q, with stairs on %v", l.Text(), l.Marks(level.Stairs))
	}
}

func TestNoTypedKeyEditsDuringAPlaytest(t *testing.T) {
	u := newUser(t)
	for _, row := range panels.Rows {
		u.draw("*&@!&.", "......")
		u.Editor.SetPuzzle(row.Puzzle)
		for _, a := range u.Menus.All() {
			if len(a.Keys) > 0 && a.Keys[0].Typed() && a.Keys[0].Key != fyne.KeyF1 {
				u.Editor.Playtest.Start(level.Cell{Col: 2})
				u.input.typed(a.Keys[0])
				u.Drain()
			}
		}
		if step := u.Editor.UndoName(); step != "" {
			t.Errorf("beside %s, a key made the edit %q", row.Title, step)
		}
	}
}

func TestALongRouteListsOnlyItsFirstSteps(t *testing.T) {
	u := newUser(t)
	u.draw("@" + strings.Repeat("?", 230) + "*")
	u.taps("Route")
	u.sees("And 31 more.")
}
