package judgewindow

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/internal/testing/leveltest"
	"mazewright/internal/testing/tooltest"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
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
		Editor:    editor.New(editor.Host{Post: fyne.Do, Changed: func() {}}, level.Single(leveltest.Parse(t, ".a.", "#.#", ".A*"))),
		OpenLevel: func(l *level.Level) { u.opened = l },
	})
	t.Cleanup(store.Wait)
	t.Cleanup(u.Shutdown)
	t.Cleanup(u.Editor.Close)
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

func (u *user) typeInto(n int, text string) { uitest.All[*widgets.Field](u.win)[n].SetText(text) }

// writePackage writes the chosen problem's package in the user's folder, and returns its path.
func (u *user) writePackage() string {
	dir := filepath.Join(u.dir, u.problem.ShortName())
	u.Tap(u.win, "Package")
	u.answers <- u.dir
	u.Tap(u.win, "Choose…")
	u.awaitField(0, dir)
	u.run()
	u.See(u.win, "Package written")
	return dir
}

func TestACounterexampleJoinsThePackageAndOutlivesAReplacement(t *testing.T) {
	tooltest.Require(t, "echo")
	u := newUser(t)
	dir := u.writePackage()
	u.run()
	u.See(u.win, "You have changed nothing")
	if u.running {
		t.Error("it asks before the job has ended, so after Cancel the tabs would not turn")
	}
	u.Tap(u.win, "Cancel")

	u.Tap(u.win, "Test")
	u.typeInto(1, "echo 0")
	u.typeInto(2, "60") // seconds a test, which a busy machine may need
	u.run()
	u.See(u.win, "The first to fail is")

	u.Tap(u.win, "Stress")
	u.typeInto(1, "60")
	u.typeInto(3, "60") // seconds in all
	u.run()
	u.See(u.win, "A right output:")
	u.Tap(u.win, "Open as a Level")
	if u.opened.Rows()*u.opened.Cols() != 4 {
		t.Errorf("the counterexample is %q, want a start, a key, a door and an exit", u.opened.Text())
	}
	u.Tap(u.win, "Add to Package…")
	u.Tap(u.win, "Show as a sample")
	u.run()
	u.See(u.win, "data/sample/03-")

	u.Tap(u.win, "Package")
	for answer, samples := range []int{3, 2} {
		u.run()
		u.See(u.win, "You changed or added:\ndata/sample/03-")
		u.Tap(u.win, []string{"Keep Them", "Discard My Changes"}[answer])
		u.See(u.win, "Package written")
		if got := leveltest.Glob(t, filepath.Join(dir, "data", "sample", "*.in")); len(got) != samples {
			t.Errorf("the samples are %q", got)
		}
	}
}

func TestAddingTheEditorsLevel(t *testing.T) {
	u := newUser(t)
	dir := u.writePackage()
	u.ShowAdding()
	u.run()
	u.See(u.win, "Nothing new")
	u.Editor.AddLevels("Add", leveltest.Parse(t, "*Q.q").WithInfo(level.Info{Name: "The Vault"}))
	u.run()
	u.See(u.win, "-the-vault.in")
	if answer, err := os.ReadFile(leveltest.Glob(t, filepath.Join(dir, "data", "secret", "*-the-vault.ans"))[0]); string(answer) != "1\n" {
		t.Errorf("the answer is %q, %v", answer, err)
	}
}

func TestOfficialFormFromCheckToZip(t *testing.T) {
	u := newUser(t)
	u.Tap(u.win, "Cross the Maze")
	u.Tap(u.win, "Official")
	u.choose(0, "still.in", "1 1 1\n1 1\n1 1\n")
	u.run()
	u.See(u.win, "the contest needs at least 1")

	u.Tap(u.win, "Package")
	u.Tap(u.win, "Add the editor's levels")
	u.writePackage()
	u.Tap(u.win, "Official")
	u.Tap(u.win, "DOMjudge")
	u.answers <- filepath.Join(u.dir, "D.zip")
	u.run()
	u.See(u.win, "D.zip has a time limit of 1s")
	if _, err := os.Stat(filepath.Join(u.dir, "D.zip")); err != nil || !u.official.Checked {
		t.Errorf("%v; the window shows the package's form: %v", err, u.official.Checked)
	}
}

func TestSubmissionsAreListedAgainstTheirFolders(t *testing.T) {
	tooltest.Require(t, "python3")
	u := newUser(t)
	if err := os.CopyFS(filepath.Join(u.dir, "maze"), fstest.MapFS{
		"problem.yaml":     {Data: []byte("keywords: mazewright maze-with-keys\nlimits: {time_limit: 60}\n")},
		"data/secret/1.in": {Data: []byte("{\".aA*\"}\n")}, "data/secret/1.ans": {Data: []byte("1\n")},
		"submissions/accepted/one.py": {Data: []byte("print(1)")}, "submissions/accepted/zero.py": {Data: []byte("print(0)")},
	}); err != nil {
		t.Fatal(err)
	}
	u.Tap(u.win, "Submissions")
	u.typeInto(0, filepath.Join(u.dir, "maze"))
	u.run()
	u.See(u.win, "1 of 2 submissions did as expected")
	u.See(u.win, "accepted/zero.py")
	u.See(u.win, "secret/1: the output says 0")
}

func TestATestIsRemovedByName(t *testing.T) {
	u := newUser(t)
	dir := u.writePackage()
	u.Tap(u.win, "Remove Tests")
	u.run()
	u.See(u.win, "Name a test first.")
	u.typeInto(1, "smallest, ")
	u.run()
	u.See(u.win, "Removed")
	if left, _ := filepath.Glob(filepath.Join(dir, "data", "*", "*-smallest.*")); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
}
