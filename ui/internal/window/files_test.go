package window

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"mazewright/editor"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

func TestQuittingAsksAboutUnsavedWork(t *testing.T) {
	u := newUser(t)
	u.draw("..")
	u.keys(fyne.KeyReturn)
	u.do("quit")
	u.keys(fyne.KeyEscape)
	u.do("quit")
	u.answer("kept")
	u.taps("Save")
	u.Until(t, "it quits", func() bool { return u.HasQuit })
	if !strings.Contains(u.read("kept.maze"), `"#."`) {
		t.Error("it quit before saving")
	}
}

func TestAnAddedExtensionAsksBeforeReplacing(t *testing.T) {
	u := newUser(t)
	u.file("taken.maze", "someone's work")
	u.answer("taken")
	u.do("save as")
	u.sees("already holds taken.maze")
	u.keys(fyne.KeyReturn)
	u.wantUntouched("taken.maze", "someone's work")
	if widgets.TopSheet(u.Win) != nil || u.Editor.Document.File().Path != "" {
		t.Error("Enter did not cancel")
	}
}

func TestABadFileNamesThePlaceAndLeavesTheLevel(t *testing.T) {
	u := newUser(t)
	u.draw("a.")
	u.files.Dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(u.file("bad.txt", "..#.\n.#%.\n...*\n"))})
	u.sees("Line 2, column 3 of bad.txt")
	u.wantRows("a.")
}

func TestAForeignFileCanBeReadAnotherWayAndIsSavedOnlyWhole(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("room.txt", "S.#\n..E\n"))
	u.sees("Read as: Text grid")
	u.wantRows("@.#", "..*")
	u.taps("Read As…")
	u.means("S", "Door", "S")
	u.means("E", "Door", "E")
	u.taps("Open")
	u.Until(t, "it is read again", func() bool { return u.Editor.Level().Row(0) == "S.#" })

	u.keys(fyne.Key5, fyne.KeyRight, fyne.KeyReturn)
	u.do("save")
	u.wantFile("room.txt", "S*#\n")
	u.keys(fyne.Key9, fyne.KeyDown, fyne.KeyReturn)
	u.do("save")
	u.sees("room.txt cannot hold all of your work")
}

const art = `<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="art" tilewidth="8" tileheight="8" tilecount="4"/>
<layer name="Grass" width="3" height="1"><data encoding="csv">1,1,1</data></layer>
<layer name="Trees" width="3" height="1"><data encoding="csv">0,2,0</data></layer></map>`

func TestReplacingWhatWeCannotWriteSaysWhatIsLost(t *testing.T) {
	u := newUser(t)
	u.draw(".#.")
	u.file("forest.tmx", art)
	u.answer("forest.tmx")
	u.do("export level tiled map (tmx)")
	u.sees("forest.tmx holds a Tiled map's art")
	u.taps("Replace")
	u.wantFile("forest.tmx", "Mazewright")
	u.wantFile("forest.tmx.bak", art)

	const newer = `{"format": "mazewright", "version": 99}`
	u.file("newer.maze", newer)
	u.answer("newer.maze")
	u.do("save as")
	u.sees("levels that this version of Mazewright cannot read")
	u.keys(fyne.KeyReturn)
	u.wantUntouched("newer.maze", newer)
}

func TestATiledMapAsksForItsWallsAndKeepsItsArt(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("forest.tmx", art))
	u.means("layer:Trees", "Wall")
	u.taps("Open")
	u.sees("Read as: Tiled")
	u.wantRows(".#.")
	u.keys(fyne.KeyReturn)
	u.do("save")
	u.wantFile("forest.tmx", strings.Replace(art, "0,2,0", "2,2,0", 1))
}

func TestSavingOverAnotherProgramsChangeAsks(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("shared.txt", "..*\n"))
	u.keys(fyne.KeyReturn)
	u.file("shared.txt", ".a*\n")
	u.taps("Keep Mine")
	u.do("save")
	u.sees("shared.txt has changed")
	u.wantUntouched("shared.txt", ".a*\n")
	u.taps("Overwrite")
	u.wantFile("shared.txt", "#.*")
}

func TestAnExportSaysWhatItWouldLoseOrBreakFirst(t *testing.T) {
	u := newUser(t)
	u.draw("**")
	u.answer("never")
	u.do("maze with keys judge input")
	u.sees("This cannot be exported")
	u.taps("OK")
	u.do("fire drill")
	u.do("cross the maze judge input")
	u.sees("68 walls")
	if len(u.answers) != 1 {
		t.Fatal("a file dialog opened first")
	}
	u.taps("Export Anyway")
	u.wantFile("never.in", "14 11 17\n2 2\n")
}

func TestAPackExportsAsNumberedPairs(t *testing.T) {
	u := newUser(t)
	u.draw(".a.", "#.#", ".A*")
	u.do("duplicate level")
	u.keys(fyne.KeyReturn)
	u.file("set-2.ans", "old")
	u.answer("set")
	u.do("maze with keys judge input")
	u.taps("All Levels")
	u.taps("Replace")
	u.wantFile("set-2.ans", "2\n")
	u.wantFile("set-1.ans", "3\n")
	u.wantFile("set-2.in", `"#a."`)
}

func TestAnExportNeverReplacesTheOpenFile(t *testing.T) {
	u := newUser(t)
	u.Begin(u.file("maze.txt", "@a\nA*\n"))
	u.answer("maze.txt")
	u.do("walkthrough as text")
	u.sees("is the file that is open")
	u.wantUntouched("maze.txt", "@a\nA*\n")
}

func TestTheNextLaunchRemembersTheFileThePanelTheThemeAndTheExport(t *testing.T) {
	dir := t.TempDir()
	t.Run("first", func(t *testing.T) {
		u := newUserIn(t, dir)
		u.Begin(u.file("maze.txt", ".a.\n#.#\n.A*\n"))
		u.answer("answer.ans")
		u.do("maze with keys judge answer")
		u.sees("Exported")
		u.do("dark theme")
		u.taps("Room")
	})
	u := newUserIn(t, dir)
	u.Begin("")
	u.keys(fyne.KeyReturn)
	u.do("repeat last export")
	u.wantFile("answer.ans", "2\n")
	if u.Editor.Puzzle() != editor.Room || u.Prefs.Theme != prefs.DarkTheme || u.Prefs.Width != 1024 || u.Prefs.Folders[prefs.Exports] != dir {
		t.Errorf("remembered %+v", u.Prefs.Prefs)
	}
	if !strings.HasPrefix(u.Win.Title(), filepath.Base(u.Prefs.Recent[0])) {
		t.Errorf("the title is %q", u.Win.Title())
	}
}

func TestTheDocumentCannotChangeUnderAFileDialog(t *testing.T) {
	u := newUser(t)
	u.draw("a.")
	u.slowDialog = true
	u.do("save as")
	u.do("gallery")
	u.files.Dropped(fyne.Position{}, []fyne.URI{storage.NewFileURI(u.file("other.txt", "##\n"))})
	u.keys(fyne.KeyReturn, fyne.KeyEscape)
	u.answer("mine.maze")
	u.wantFile("mine.maze", `"a."`)
}

func TestRepeatingAnExportFollowsItsLevelAndAsksAboutChangedFiles(t *testing.T) {
	u := newUser(t)
	u.do("lessons")
	u.answer("door.txt")
	u.do("export level text grid")
	u.taps("This Level")
	u.sees("It is One door.")
	u.do("move level down")
	u.keys(fyne.Key5, fyne.KeyReturn, fyne.KeyPageUp)
	u.do("repeat last export")
	u.wantFile("door.txt", "*########\n")
	u.sees("Exported")

	later := time.Now().Add(time.Minute)
	if err := os.Chtimes(u.file("door.txt", "@.*\n"), later, later); err != nil {
		t.Fatal(err)
	}
	u.do("repeat last export")
	u.sees("already holds door.txt")
	u.wantUntouched("door.txt", "@.*\n")
}

func TestDamagedPreferencesAreMentioned(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, fstest.MapFS{"home/preferences.json": {Data: []byte("{")}}); err != nil {
		t.Fatal(err)
	}
	u := newUserIn(t, dir)
	u.Begin("")
	u.sees("the preferences are damaged")
}
