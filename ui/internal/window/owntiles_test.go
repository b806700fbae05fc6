package window

import (
	"fmt"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

func (u *user) load(l *level.Level) {
	u.files.LoadUntitled("", level.Single(l))
	u.Drain()
}

// types fills in the field that holds a text, or has it as its placeholder.
func (u *user) types(old, text string) {
	u.t.Helper()
	fields := uitest.All[*widgets.Field](u.Win)
	i := slices.IndexFunc(fields, func(f *widgets.Field) bool { return f.Text == old || f.PlaceHolder == old })
	if i < 0 {
		u.t.Fatalf("no field holds %q", old)
	}
	fields[i].SetText(text)
	u.Drain()
}

func TestATemplateMakesAPairThatLightsAndPlays(t *testing.T) {
	u := newUser(t)
	u.draw("..@.*")
	u.do("new tile")
	u.taps("Counted door")
	u.types("Gem", "Pearl")
	u.types("3", "x")
	u.sees("The count must be a whole number")
	u.types("x", "2")
	u.sees("A wall unless you have 2 × Pearl.")
	u.keys(fyne.KeyReturn)
	u.click(1, 1, left, 0)
	u.sees("Now place the Pearl door.")
	u.click(1, 4, left, 0)
	u.click(1, 1, left, fyne.KeyModifierAlt)
	u.click(1, 2, left, 0)
	u.wantRows("11@2*")
	if s, _ := u.input.Scene(); !slices.Equal(s.Lit.Tiles, []level.Tile{s.Level.At(level.Cell{Col: 3})}) {
		t.Errorf("pointing at a pearl lights %v", s.Lit)
	}
	u.keys(fyne.KeyF5, fyne.KeyRight)
	u.sees("The Pearl door needs 2 × Pearl.")
	u.keys(fyne.KeyLeft, fyne.KeyLeft)
	u.sees("Pearl: 2")
	u.keys(fyne.KeyRight, fyne.KeyRight, fyne.KeyRight, fyne.KeyRight)
	u.sees("You reached the exit.")
}

func TestTheRuleFormAndItsTextFollowEachOther(t *testing.T) {
	u := newUser(t)
	u.load(leveltest.Own(t, []string{"12"}, "1=Key=gives red", "2=Lock=spends red; once"))
	u.do("own tiles lock")
	u.do("edit tile")
	u.sees("Entering costs a Key.")
	u.types("red", "old gold")
	u.sees("No tile of this level gives, sets or presses old-gold yet.")
	u.types("spends old-gold; once", "spend red")
	u.sees(`"spend red" is no clause`)
	u.taps("OK")
	u.types("spend red", "needs no red; enter up")
	uitest.All[*widgets.Choice](u.Win)[1].SetSelected("carries")
	u.sees("A wall while you have red. Carries what comes onto it right.")
	u.types("2", "1")
	u.sees("Its symbol is already that of")
	u.types("1", "é")
	u.taps("OK")
	u.wantRows("1é")
	u.do("delete tile")
	u.sees("It is drawn on 1 cell in 1 level")
	u.taps("Delete")
	u.wantRows("1.")
}

func TestAFullPaletteFitsAndFindsItsTiles(t *testing.T) {
	u := newUser(t)
	l := leveltest.Parse(t, ".")
	for i := range level.MaxOwnTiles {
		l, _ = l.Adopt(level.OwnTile{Name: fmt.Sprint("Key ", i), Rule: fmt.Sprint("gives k", i)})
	}
	u.load(l)
	if size := u.Win.Content().MinSize(); size.Width > 1024 || size.Height > 640 {
		t.Errorf("the window needs %v", size)
	}
	u.types("Find", "key 177")
	u.Win.Canvas().Focus(uitest.All[*widgets.Field](u.Win)[0])
	u.keys(fyne.KeyReturn)
	u.click(1, 1, left, 0)
	if l := u.Editor.Level(); l.Name(l.At(level.Cell{})) != "Key 177" {
		t.Errorf("it painted %s", l.Name(l.At(level.Cell{})))
	}
}

func TestNamingAnArea(t *testing.T) {
	u := newUser(t)
	u.draw("#a.")
	u.Editor.Selection.Set(level.Span(level.Cell{}, level.Cell{Col: 1}))
	u.do("name or edit")
	u.taps("OK")
	u.sees("The area needs a name.")
	u.types("Crypt", "Vault")
	u.taps("It is a floor")
	u.taps("OK")
	u.Editor.Pointer.SetCursor(level.Cell{Col: 1})
	u.sees("key a in the Vault")
	if areas := u.Editor.Level().Info().Areas; len(areas) != 1 || !areas[0].Floor || areas[0].Rect.Cols() != 2 {
		t.Fatalf("the areas are %v", areas)
	}
	u.do("vault")
	u.taps("Delete")
	if areas := u.Editor.Level().Info().Areas; len(areas) != 0 {
		t.Errorf("the areas are %v", areas)
	}
}

func TestAPuzzleIsDrawnFromThePaletteAndPlayed(t *testing.T) {
	u := newUser(t)
	u.draw("@....#")
	for col, name := range []string{"crate", "ice", "ice", "target"} {
		u.do(name)
		u.click(1, col+2, left, 0)
	}
	u.sees("Solvable in 1 move")
	u.keys(fyne.KeyF5)
	u.sees("Targets: 0 of 1")
	u.keys(fyne.KeyRight)
	u.sees("You solved it.")
}
