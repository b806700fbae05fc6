package window

import (
	"runtime"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

func TestKeysWorkOnEveryLayout(t *testing.T) {
	for _, c := range []struct {
		layout string
		name   fyne.KeyName // as Fyne reports it
		place  rune
		typed  string
		want   level.Tile
	}{
		{"Russian", fyne.KeyUnknown, 'K', "л", level.SmallKey},
		{"Russian bracket", fyne.KeyUnknown, ']', "ъ", level.Door(1)},
		{"German AltGr", fyne.Key9, '9', "]", level.Door(1)},
		{"French digit", fyne.Key5, '5', "5", level.Exit},
		{"French digit without Shift", fyne.Key7, '7', "è", level.Door(0)},
		{"Dvorak", fyne.KeyT, 'K', "t", level.Treasure},
		{"Dvorak punctuation", fyne.KeySlash, '[', "/", level.Wall},
		{"Caps Lock", fyne.KeyK, 'K', "K", level.SmallKey},
	} {
		t.Run(c.layout, func(t *testing.T) {
			u := newUser(t)
			u.Type(u.Win, &fyne.KeyEvent{Name: c.name, Physical: fyne.HardwareKey{ScanCode: int(c.place)}}, c.typed)
			if got := u.Editor.Palette.Ink(); got != editor.TileInk(c.want) {
				t.Errorf("%s chose %v, want %v", c.typed, got, c.want)
			}
		})
	}
}

// The test driver reports no modifiers, as the real one does once a held key has repeated.
func TestTheWheelZoomsForAsLongAsCtrlIsHeld(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("Cmd zooms, and does not repeat")
	}
	u := newUser(t)
	zooms := func() bool {
		at := u.mouse(1, 1, 0, 0).PointEvent
		before := u.Grid.Percent()
		u.Grid.Scrolled(&fyne.ScrollEvent{PointEvent: at, Scrolled: fyne.Delta{DY: 25}})
		return u.Grid.Percent() > before
	}
	ctrl := &fyne.KeyEvent{Name: desktop.KeyControlLeft}
	u.Grid.KeyDown(ctrl)
	if !zooms() {
		t.Error("it does not zoom while Ctrl is held")
	}
	u.Grid.KeyUp(ctrl)
	if zooms() {
		t.Error("it zooms after Ctrl is released")
	}
	u.Grid.KeyDown(ctrl)
	u.do("resize")
	u.keys(fyne.KeyEscape)
	if zooms() {
		t.Error("it zooms after Ctrl was released over a sheet")
	}
}

func TestALevelTakesADoubleClickAndARightClick(t *testing.T) {
	u := newUser(t)
	u.do("lessons")
	second := uitest.All[*widgets.ListItem](u.Win)[1]
	second.MouseDown(nil)
	second.DoubleTapped(nil)
	uitest.All[*widgets.Field](u.Win)[0].SetText("Renamed")
	u.keys(fyne.KeyReturn)
	if name := u.Editor.Pack().At(1).Info().Name; name != "Renamed" {
		t.Errorf("the second level is named %q", name)
	}

	second.TappedSecondary(new(fyne.PointEvent))
	items := uitest.All[*widget.PopUpMenu](u.Win)[0].Items
	items[slices.Index(levelActions, action.DeleteLevel)].(fyne.Tappable).Tapped(nil)
	if u.Editor.Pack().Len() != 2 || u.Editor.Pack().At(1).Info().Name == "Renamed" {
		t.Errorf("after the menu's Delete, the last step is %q", u.Editor.UndoName())
	}
}

func TestResizePadsWithWall(t *testing.T) {
	u := newUser(t)
	u.draw("a.")
	u.do("resize")
	uitest.All[*widgets.Field](u.Win)[0].SetText("2")
	uitest.All[*widgets.Choice](u.Win)[0].SetSelected("Wall")
	u.keys(fyne.KeyReturn)
	u.wantRows("a.", "##")
}

func TestGenerateRemembersItsSettings(t *testing.T) {
	dir := t.TempDir()
	form := func(u *user) (values []string) {
		for _, field := range uitest.All[*widgets.Field](u.Win) {
			values = append(values, field.Text)
		}
		return append(values, uitest.All[*widgets.Choice](u.Win)[1].Selected)
	}
	var want []string
	t.Run("first launch", func(t *testing.T) {
		u := newUserIn(t, dir)
		u.draw("#.")
		u.do("generate maze")
		for _, field := range uitest.All[*widgets.Field](u.Win)[:3] {
			field.SetText("11")
		}
		uitest.All[*widgets.Choice](u.Win)[1].SetSelectedIndex(1)
		want = form(u)
		u.keys(fyne.KeyEscape)
	})
	u := newUserIn(t, dir)
	u.draw("#.")
	u.do("generate maze")
	if got := form(u); !slices.Equal(got, want) {
		t.Errorf("the form holds %q, want %q", got, want)
	}
}

func TestALevelWithARepeatedPropertyCanBeRenamed(t *testing.T) {
	u := newUser(t)
	properties := []level.Property{{Name: "tag", Value: "a"}, {Name: "tag", Value: "b"}, {Name: "music", Value: "c"}}
	u.Editor.Describe("Describe", func(info *level.Info) { info.Properties = properties })
	u.do("name, notes")
	fields := uitest.All[*widgets.Field](u.Win)
	music := fields[slices.IndexFunc(fields, func(f *widgets.Field) bool { return f.Text == "music" })]
	fields[0].SetText("Cave")
	music.SetText("tag")
	u.keys(fyne.KeyReturn)
	u.sees(`Two properties are named "tag"`)
	music.SetText("music")
	u.keys(fyne.KeyReturn)
	if info := u.Editor.Level().Info(); info.Name != "Cave" || !slices.Equal(info.Properties, properties) {
		t.Errorf("the level has %+v", info)
	}
}

func TestPastingNothingInOtherSymbolsSaysSo(t *testing.T) {
	u := newUser(t)
	u.draw("a.")
	u.do("paste in other symbols")
	u.Settle()
	u.sees("the clipboard")
	u.keys(fyne.KeyEscape)
	u.wantRows("a.")
}

func TestThePreviewLeavesAndReturnsWithThePointer(t *testing.T) {
	u := newUser(t)
	u.draw("...")
	previews := func() bool {
		u.Settle()
		return u.scene().Proposal != nil
	}
	event := u.mouse(1, 2, 0, 0)
	u.Grid.MouseIn(event)
	if !previews() {
		t.Fatal("there is no preview under the pointer")
	}
	u.PointerLeft()
	u.Grid.MouseMoved(event) // the last move, which Fyne held back
	if previews() {
		t.Error("the preview stays after the pointer has left the window")
	}
	u.Grid.MouseMoved(event)
	if !previews() {
		t.Error("the preview does not come back with the pointer")
	}
}
