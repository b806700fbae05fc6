package window

import (
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

func TestAFolderOpensAsAWorldWhoseMapsAndWarpsCanBeVisited(t *testing.T) {
	u := newUserIn(t, leveltest.LargeWorld(t, 60))
	u.file("cave.tmx", leveltest.WorldMap("tiles.tsx", []string{"...", "..."}, "Warp 1 2 map=m7 x=2 y=4", "Warp 2 3 map=gone x=0 y=0"))
	u.answer("")
	u.do("open a folder of maps")
	u.sees("Play cannot reach cave.tmx")
	wantAt := func(place string) {
		t.Helper()
		l, c := u.Editor.Level(), u.Editor.Pointer.Cursor()
		if m, _ := l.MapAt(c); l.Address(c) != place || !u.Grid.Shows(m.Rect) || u.Editor.Document.Modified() {
			t.Fatalf("the cursor is on %s, want %s; in view: %v", l.Address(c), place, u.Grid.Shows(m.Rect))
		}
	}
	click := func(m int, c level.Cell, held fyne.KeyModifier) {
		u.Win.Canvas().Capture()
		c = c.Add(u.Editor.Level().Maps()[m].Rect.Min)
		u.click(c.Row+1, c.Col+1, desktop.MouseButtonPrimary, held)
	}
	click(2, level.Cell{Row: 8, Col: 8}, 0)
	wantAt("m1.tmx:1,1")

	u.do("go to a map")
	uitest.All[*widgets.Field](u.Win)[0].SetText("problem")
	u.sees("2 problems")
	u.keys(fyne.KeyReturn)
	wantAt("cave.tmx:1,1")

	u.keys(fyne.KeyRight, fyne.KeyJ)
	wantAt("m7.tmx:5,3")
	u.input.typed(action.Shift(fyne.KeyJ)[0])
	wantAt("cave.tmx:1,2")
	click(0, level.Cell{Col: 1}, fyne.KeyModifierShortcutDefault)
	wantAt("m7.tmx:5,3")
	u.keys(fyne.KeyF8)
	wantAt("cave.tmx:2,3")

	u.file("cave.tmx", leveltest.WorldMap("tiles.tsx", []string{"...", "..."}, "Warp 2 3 map=m7 x=1 y=1"))
	u.sees("into the wall at row 2, column 2 of m7.tmx")
}

func TestAWorldWithNoExitLeadsWithItsWorstFinding(t *testing.T) {
	town := func(warps ...string) string { return leveltest.WorldMap("tiles.tsx", []string{"...", "..#"}, warps...) }
	u := newUserIn(t, leveltest.WorldFolder(t, map[string]string{
		"cave.tmx": town("Warp 1 3 map=town x=2 y=1"), "town.tmx": town("Warp 1 3 map=cave x=0 y=0"), "vault.tmx": town(),
	}))
	u.Begin(u.dir)
	u.sees("1 broken warp\n3 maps, joined by 2 warps")
	u.sees("Traps: not looked for")
	u.taps("1 broken warp")
	if at := u.Editor.Level().Address(u.Editor.Pointer.Cursor()); at != "cave.tmx:1,3" {
		t.Errorf("the cursor is on %s", at)
	}

	u.file("cave.tmx", town("Warp 1 3 map=town x=0 y=0"))
	u.sees("No broken warps\n3 maps")
	u.keys(fyne.KeyLeft, fyne.Key4, fyne.KeyReturn)
	u.sees("1 unreached map\n3 maps")
	u.sees("No traps")
}
