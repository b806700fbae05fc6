package window

import (
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

const vaultMap = `<map width="7" height="1" tilewidth="8" tileheight="8"><objectgroup name="o"><object type="Player" x="4" y="4"/>
<object type="Coin" x="12" y="4"><properties><property name="metal" value="tin"/></properties></object><object type="exit" x="20" y="4"/>
<object type="wall" x="28" y="4"/><object type="OakTree" x="36" y="4"/><object type="ElmTree" x="44" y="4"/><object type="Slug" x="52" y="4"/></objectgroup></map>`

func readVaultAs(t *testing.T) *user {
	u := newUser(t)
	u.Begin(u.file("vault.tmx", vaultMap))
	u.taps("Read As…")
	u.sees("leaves 4 doubts")
	return u
}

func (u *user) fieldWithHint(hint string) *widgets.Field {
	u.t.Helper()
	for _, f := range uitest.All[*widgets.Field](u.Win) {
		if strings.Contains(f.PlaceHolder, hint) {
			return f
		}
	}
	u.t.Fatalf("no field has the hint %q", hint)
	return nil
}

func TestReadAsChangesTheFilteredRowsAtOnceAndTakesATypedRule(t *testing.T) {
	u := readVaultAs(t)
	u.fieldWithHint("Filter").SetText("tree")
	u.sees("2 of 8")
	u.taps("All")
	u.means("type:ElmTree", "Wall")
	u.sees("leaves 2 doubts")

	u.fieldWithHint("Filter").SetText("tin")
	u.means("type:Coin", "Type a Rule…")
	rule := u.fieldWithHint("a rule")
	rule.SetText("gives")
	u.sees("names no item")
	rule.SetText("gives 2 {metal}")
	rule.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	u.sees("leaves 1 doubt.")
	u.taps("Open")
	u.sees("Doubt 1 of 1")
	u.wantRows("@1*###.")
	if got := u.Editor.Level().RuleAt(level.Cell{Col: 1}).String(); got != "gives 2 tin" {
		t.Errorf("the coin's rule is %q", got)
	}
}

func TestReadAsPaintsAMeaningOnAZoomedMap(t *testing.T) {
	u := readVaultAs(t)
	preview := uitest.All[*widgets.MapPicture](u.Win)[0]
	test.WidgetRenderer(preview).Objects()[0].(*canvas.Raster).Generator(int(preview.Size().Width), int(preview.Size().Height))
	at := func(across float32) fyne.PointEvent {
		return fyne.PointEvent{Position: fyne.NewPos(across*preview.Size().Width, preview.Size().Height/2)}
	}
	preview.Zoom(10)
	preview.Dragged(&fyne.DragEvent{PointEvent: at(0), Dragged: fyne.Delta{DX: -5000}}) // to the last four cells
	u.taps("Paint It on the Map")
	preview.Dragged(&fyne.DragEvent{PointEvent: at(0.6), Dragged: fyne.Delta{DX: 0.25 * preview.Size().Width}})
	u.sees("leaves 2 doubts")
	u.taps("Undo")
	u.sees("leaves 3 doubts")
	u.taps("Open")
	u.sees("Doubt 1 of 3")
	u.wantRows("@.*##..")
}

func TestWhatIsPastedOrAddedInDoubtStaysSo(t *testing.T) {
	for name, bring := range map[string]func(*user){
		"pasted":          func(u *user) { u.Clipboard().SetContent(slugMap); u.do("paste") },
		"pasted as level": func(u *user) { u.Clipboard().SetContent(slugMap); u.do("paste as new level") },
		"added":           func(u *user) { u.file("hall.tmx", slugMap); u.answer("hall.tmx"); u.do("add levels from file") },
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t)
			u.Begin(u.file("mine.maze", `{"format": "mazewright", "version": 1, "levels": [{"rows": ["@*....", "......", "......", "......"]}]}`))
			u.sees("Proved safe")
			bring(u)
			u.sees("pasted or added here may have been misread")
			u.sees("Safe as read")
			u.do("save")
			u.sees("Accept the level as it was read?")
			u.taps("Cancel")
			u.taps("I have checked it")
			u.sees("Proved safe")
			if u.Editor.Undo(); !u.Editor.InDoubt() {
				t.Error("the doubt is not back")
			}
			u.do("save")
			u.taps("Accept and Save")
			u.Until(t, "it is saved", func() bool { return !u.Editor.Document.Modified() })
			u.sees("Proved safe")
		})
	}
}

func TestAfterSaveAsTheBannerNoLongerTellsOfTheOldFile(t *testing.T) {
	u := newUserIn(t, leveltest.GameProject(t))
	u.Begin(filepath.Join(u.dir, "game.ldtk"))
	u.sees("LDtk project, read-only")
	u.answer("game.maze")
	u.do("save as")
	u.taps("Accept and Save")
	u.sees("Saved ")
	for _, o := range uitest.Showing(u.Win) {
		if text, ok := o.(*widgets.Text); ok && strings.Contains(text.String(), "read-only") {
			t.Errorf("the window says %q", text)
		}
	}
}
