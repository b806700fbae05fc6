package window

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/render"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/sheets"
	"mazewright/ui/internal/uitest"
	"mazewright/ui/internal/widgets"
)

// user works a window that is drawn in memory. File dialogs return the paths queued for them.
type user struct {
	*Window
	*uitest.App
	t          *testing.T
	dir        string
	answers    chan string
	slowDialog bool // waits for its answer, where others are cancelled without one
}

func newUser(t *testing.T) *user { return newUserIn(t, t.TempDir()) }

func newUserIn(t *testing.T, dir string) *user {
	u := &user{App: uitest.NewApp(t), t: t, dir: dir, answers: make(chan string, 1)}
	u.Window = New(u.App, filepath.Join(dir, "home"), System{KeyAt: letterAt, Dialog: func(picker.Request) (string, error) {
		if u.slowDialog {
			return <-u.answers, nil
		}
		select {
		case path := <-u.answers:
			return path, nil
		default:
			return "", nil
		}
	}})
	u.Win.Resize(fyne.NewSize(1024, 640))
	u.Drain()
	t.Cleanup(func() {
		// Nothing may still be writing when the folder is removed, nor post to the next test's app.
		u.Editor.Close()
		u.Settle()
		if err := u.Shutdown(); err != nil {
			t.Error(err)
		}
	})
	return u
}

// letterAt is a keyboard whose scan codes are the characters of a US one.
func letterAt(key fyne.HardwareKey) fyne.KeyName { return fyne.KeyName(rune(key.ScanCode)) }

func (u *user) file(name, content string) string {
	path := filepath.Join(u.dir, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		u.t.Fatal(err)
	}
	return path
}

func (u *user) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(u.dir, name))
	return string(text)
}

func (u *user) answer(name string) { u.answers <- filepath.Join(u.dir, name) }

func (u *user) draw(rows ...string) {
	u.files.LoadUntitled("", level.Single(leveltest.Parse(u.t, rows...)))
	u.Drain()
}

// do runs the first action that the command palette finds.
func (u *user) do(query string) {
	u.t.Helper()
	matches := sheets.FindActions(u.Menus, query)
	if len(matches) == 0 {
		u.t.Fatalf("no action matches %q", query)
	}
	u.Perform(matches[0].Action)
	u.Drain()
}

func (u *user) keys(names ...fyne.KeyName) {
	for _, name := range names {
		u.Key(u.Win, name)
	}
}

func (u *user) sees(text string)  { u.t.Helper(); u.See(u.Win, text) }
func (u *user) taps(label string) { u.t.Helper(); u.Tap(u.Win, label) }

func (u *user) wantRows(rows ...string) {
	u.t.Helper()
	if got := u.Editor.Level().Text(); !slices.Equal(got, rows) {
		u.t.Errorf("the level is %q, want %q", got, rows)
	}
}

func (u *user) wantFile(name, content string) {
	u.t.Helper()
	u.Until(u.t, name+" holds "+content, func() bool { return strings.Contains(u.read(name), content) })
}

// wantUntouched checks a file once nothing can still be about to write it.
func (u *user) wantUntouched(name, content string) {
	u.t.Helper()
	u.Settle()
	if got := u.read(name); got != content {
		u.t.Errorf("%s holds %q, want %q", name, got, content)
	}
}

// mouse returns an event on the middle of a cell, counted from 1.
func (u *user) mouse(row, col int, button desktop.MouseButton, held fyne.KeyModifier) *desktop.MouseEvent {
	test.WidgetRenderer(u.Grid).Objects()[0].(*canvas.Raster).Generator(int(u.Grid.Size().Width), int(u.Grid.Size().Height))
	c := level.Cell{Row: row - 1, Col: col - 1}
	pixels := u.Grid.View().Pixels(level.Span(c, c))
	at := fyne.NewPos(float32(pixels.Min.X+pixels.Max.X)/2, float32(pixels.Min.Y+pixels.Max.Y)/2)
	return &desktop.MouseEvent{PointEvent: fyne.PointEvent{Position: at}, Button: button, Modifier: held}
}

func (u *user) click(row, col int, button desktop.MouseButton, held fyne.KeyModifier) {
	event := u.mouse(row, col, button, held)
	u.Grid.MouseIn(event)
	u.Grid.MouseDown(event)
	u.Grid.MouseUp(event)
	u.Drain()
}

// shortcut sends a chord with Ctrl, which arrives whether or not its action is enabled.
func (u *user) shortcut(keys []action.Chord) {
	u.t.Helper()
	for _, a := range u.Menus.All() {
		if slices.Contains(a.Keys, keys[0]) {
			u.Perform(a)
			u.Drain()
			return
		}
	}
	u.t.Fatalf("no action has %v", keys[0])
}

// rowWith returns the first row of a list that shows some text.
func (u *user) rowWith(text string) *widgets.Tappable {
	u.t.Helper()
	u.sees(text)
	rows := uitest.All[*widgets.Tappable](u.Win)
	return rows[slices.IndexFunc(rows, func(row *widgets.Tappable) bool { return strings.Contains(uitest.Text(row), text) })]
}

// scene returns what the grid draws.
func (u *user) scene() *render.Scene {
	s, _ := u.input.Scene()
	return s
}
