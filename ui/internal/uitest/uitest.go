// Package uitest works Fyne windows that are drawn in memory, as a user would: by what they show.
package uitest

import (
	"runtime/pprof"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"mazewright/internal/testing/leveltest"
	"mazewright/ui/internal/widgets"
)

// App is Fyne's test app with a real queue for the UI thread. Fyne's own runs posted work on the
// goroutine that posts it, which would be a race.
type App struct {
	fyne.App
	leveltest.Loop
	HasQuit bool
	t       *testing.T
}

// NewApp makes a test app the current one.
func NewApp(t *testing.T) *App {
	a := &App{App: test.NewApp(), t: t}
	fyne.SetCurrentApp(a)
	return a
}

type driver struct {
	fyne.Driver
	loop *leveltest.Loop
}

func (d driver) DoFromGoroutine(work func(), _ bool) { d.loop.Post(work) }

// StartAnimation does nothing. Fyne's one tick would play as far as the machine had been slow.
func (driver) StartAnimation(*fyne.Animation) {}

// Driver is part of [fyne.App].
func (a *App) Driver() fyne.Driver { return driver{a.App.Driver(), &a.Loop} }

// Quit is part of [fyne.App].
func (a *App) Quit() { a.HasQuit = true }

// Settle waits until no goroutine of the program is at work, and all that they posted has run.
func (a *App) Settle() {
	a.t.Helper()
	quiet := 0
	a.Until(a.t, "the background work ends", func() bool {
		// A goroutine may post as it ends, so the queue is run between two looks.
		for quiet = 0; quiet < 2 && !working(); quiet++ {
			a.Drain()
		}
		return quiet == 2 && !working()
	})
}

func working() bool {
	var stacks strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&stacks, 2) // a builder does not fail
	for stack := range strings.SplitSeq(stacks.String(), "\n\n") {
		// The watch on the open file never ends.
		if strings.Contains(stack, "created by mazewright/") && !strings.Contains(stack, "followFile") {
			return true
		}
	}
	return false
}

// Showing returns the visible objects of the topmost sheet or menu, or else of the window.
func Showing(win fyne.Window) []fyne.CanvasObject {
	root := win.Canvas().Overlays().Top()
	if root == nil {
		root = win.Content()
	}
	return within(nil, root)
}

func within(found []fyne.CanvasObject, o fyne.CanvasObject) []fyne.CanvasObject {
	if !o.Visible() {
		return found
	}
	found = append(found, o)
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *widgets.Text:
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		found = within(found, child)
	}
	return found
}

// Text returns what an object says.
func Text(o fyne.CanvasObject) string { return textOf(within(nil, o)) }

func textOf(objects []fyne.CanvasObject) string {
	var lines []string
	for _, o := range objects {
		switch o := o.(type) {
		case *widgets.Text:
			lines = append(lines, o.String())
		case *widgets.Button:
			lines = append(lines, o.Text)
		case *widgets.Check:
			lines = append(lines, o.Text)
		}
	}
	return strings.Join(lines, "\n")
}

func (a *App) until(win fyne.Window, what string, holds func() bool) {
	a.t.Helper()
	met := false
	defer func() {
		if !met {
			a.t.Logf("the window shows:\n%s", textOf(Showing(win)))
		}
	}()
	a.Until(a.t, what, holds)
	met = true
}

// See waits until the window shows some text.
func (a *App) See(win fyne.Window, text string) {
	a.t.Helper()
	a.until(win, "the window shows "+text, func() bool { return strings.Contains(textOf(Showing(win)), text) })
}

// Tap waits for an enabled button, check box or button whose text begins with label, and presses it.
func (a *App) Tap(win fyne.Window, label string) { a.t.Helper(); a.TapNth(win, label, 0) }

// TapNth is Tap for one of several, counted from 0.
func (a *App) TapNth(win fyne.Window, label string, n int) {
	a.t.Helper()
	var matches []fyne.CanvasObject
	a.until(win, label+" can be pressed", func() bool {
		matches = nil
		for _, o := range Showing(win) {
			if Pressable(o) && strings.HasPrefix(Text(o), label) {
				matches = append(matches, o)
			}
		}
		return len(matches) > n
	})
	Press(matches[n])
	a.Drain()
}

// Pressable reports whether o is an enabled button, check box or button.
func Pressable(o fyne.CanvasObject) bool {
	switch o.(type) {
	case *widgets.Button, *widgets.Check, *widgets.Tappable, *widgets.ListItem:
		return !o.(fyne.Disableable).Disabled()
	}
	return false
}

// Press presses what is [Pressable].
func Press(o fyne.CanvasObject) {
	switch o := o.(type) {
	case *widgets.Check:
		o.SetChecked(!o.Checked)
	case *widgets.ListItem:
		o.MouseDown(nil)
	default:
		o.(fyne.Tappable).Tapped(new(fyne.PointEvent))
	}
}

// All returns the visible objects of one type, in the order in which they are laid out.
func All[T fyne.CanvasObject](win fyne.Window) (found []T) {
	for _, o := range Showing(win) {
		if match, ok := o.(T); ok {
			found = append(found, match)
		}
	}
	return found
}

// Key presses a key of a US keyboard.
func (a *App) Key(win fyne.Window, name fyne.KeyName) {
	var typed string
	if len(name) == 1 {
		typed = strings.ToLower(string(name))
	}
	a.Type(win, &fyne.KeyEvent{Name: name}, typed)
}

// Type presses a key, and then sends the characters that it types.
func (a *App) Type(win fyne.Window, key *fyne.KeyEvent, typed string) {
	onKey, onRune := win.Canvas().OnTypedKey(), win.Canvas().OnTypedRune()
	if focused := win.Canvas().Focused(); focused != nil {
		onKey, onRune = focused.TypedKey, focused.TypedRune
	}
	onKey(key)
	for _, r := range typed {
		onRune(r)
	}
	a.Drain()
}
