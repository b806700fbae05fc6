package judgewindow

import (
	"os"
	"path/filepath"
	"testing"

	"mazewright/editor"
	"mazewright/internal/prefs"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

type user struct {
	*Window
	*uitest.App
	t       *testing.T
	dir     string
	answers chan string
	opened  *level.Level
}

func newUser(t *testing.T) *user {
	u := &user{App: uitest.NewApp(t), t: t, dir: t.TempDir(), answers: make(chan string, 1)}
	u.Settings().SetTheme(widgets.NewTheme(prefs.LightTheme))
	store, err := prefs.Open(filepath.Join(u.dir, "preferences.json"), func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	u.Window = New(u.App, Host{
		Prefs: store, Picker: picker.New(func(picker.Request) (string, error) { return <-u.answers, nil }, store),
		Editor:    editor.New(editor.Host{}, level.Single(leveltest.Parse(t, ".a.", "#.#", ".A*"))),
		OpenLevel: func(l *level.Level) { u.opened = l },
	})
	t.Cleanup(store.Wait)
	t.Cleanup(u.Shutdown)
	return u
}

// choose gives a file to the page's nth Choose button.
func (u *user) choose(n int, name, content string) {
	path := filepath.Join(u.dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		u.t.Fatal(err)
	}
	u.answers <- path
	u.TapNth(u.win, "Choose…", n)
	u.awaitField(n, path)
}

func (u *user) awaitField(n int, text string) {
	u.Until(u.t, "a field holds "+text, func() bool {
		fields := uitest.All[*widgets.Field](u.win)
		return n < len(fields) && fields[n].Text == text
	})
}

func TestValidateNamesTheFirstBreach(t *testing.T) {
	u := newUser(t)
	u.Tap(u.win, "Puzzle Rooms")
	u.run()
	u.See(u.win, "Choose an input file first.")
	u.choose(0, "wide.in", "1\n101\n")
	u.run()
	u.See(u.win, "wide.in:2:1:")
	u.choose(0, "good.in", "1\n100\n")
	u.run()
	u.See(u.win, "good.in keeps every rule")
}

func TestCheckShowsACollisionAtItsSecond(t *testing.T) {
	u := newUser(t)
	u.Tap(u.win, "Cross the Maze")
	u.Tap(u.win, "Check")
	u.choose(0, "plus.in", "2 3 3\n1 2\n2 1\n3 2\n2 3\n")
	u.choose(1, "plus.out", "2\n1 2 3 2 DDP\n2 1 2 3 RRP\n")
	u.run()
	u.See(u.win, "adventurers 1 and 2 are both on row 2, column 2")
	scene, focus := u.result.Scene()
	if centre := (level.Cell{Row: 1, Col: 1}); focus != centre || u.result.transport.Time() != 1 || scene.Figures[2].Row != 1 || scene.Figures[2].Col != 0.8 || scene.Figures[3].Col != 1.2 {
		t.Errorf("at second %v the grid points at %v, with %v", u.result.transport.Time(), focus, scene.Figures)
	}
}

func TestPackageTestAndStress(t *testing.T) {
	tooltest.Require(t, "echo")
	u := newUser(t)
	u.Tap(u.win, "Package")
	u.answers <- u.dir
	u.Tap(u.win, "Choose…")
	u.awaitField(0, filepath.Join(u.dir, "mazewithkeys"))
	u.run()
	u.See(u.win, "Package written")
	u.run()
	u.See(u.win, "Replace the package?")
	u.Tap(u.win, "Cancel")

	u.Tap(u.win, "Test")
	uitest.All[*widgets.Field](u.win)[1].SetText("echo 0")
	u.run()
	u.See(u.win, "The first to fail is")

	u.Tap(u.win, "Stress")
	u.run()
	u.See(u.win, "A right output:")
	if u.Tap(u.win, "Open as a Level"); u.opened.Rows()*u.opened.Cols() != 4 {
		t.Errorf("the counterexample is %q, want a start, a key, a door and an exit", u.opened.Text())
	}
}
