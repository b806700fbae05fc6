// Package shell is all that a part of the main window sees of the rest of it.
//
// All state is in [editor.Editor]. After any change, every part sets itself from it.
package shell

import (
	"fmt"
	"path/filepath"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/version"
	"mazewright/level"
	"mazewright/render"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// The size of a new file's level.
const DefaultRows, DefaultCols = 13, 17

// Shell is what the parts of the main window share.
type Shell struct {
	App     fyne.App
	Win     fyne.Window
	Home    string // the folder of the preferences and recovery files
	Editor  *editor.Editor
	Prefs   *prefs.Store
	Picker  *picker.Picker
	Warning *widgets.Banner // about the preferences and the recovery files
	Grid    *widgets.Grid
	Art     render.Art   // to draw under the level; nil for the plain tiles
	Menus   action.Group // the table of actions
	Prompt  *Prompt      // nil unless a part awaits a click or a key
	Doubted []level.Cell // the cells whose reading is in doubt
	// OnChange is called at once, where what [Shell.OnSync] adds waits for the end of the event.
	OnChange func()

	message  string
	ringed   []level.Cell
	ringedOn *level.Level
	syncers  []func()
	syncDue  bool
	stopped  atomic.Bool
}

// New returns a shell on a blank level. The caller sets Grid, Menus and OnChange.
func New(app fyne.App, home string, dialog picker.Dialog) *Shell {
	s := &Shell{App: app, Home: home, Win: app.NewWindow(version.Name)}
	store, err := prefs.Open(filepath.Join(home, "preferences.json"), s.WarnLater("The preferences cannot be saved"))
	app.Settings().SetTheme(widgets.NewTheme(store.Theme))
	s.Prefs, s.Picker, s.Warning = store, picker.New(dialog, store), widgets.NewBanner(theme.ColorNameWarning)
	if err != nil {
		s.Warning.Say(widgets.Sentence(err.Error()))
	}
	blank, _ := level.New(DefaultRows, DefaultCols) // an allowed size
	refused := func(err error) { widgets.Alert(s.Win, "That cannot be done", err) }
	s.Editor = editor.New(editor.Host{Post: s.Post, Changed: s.Changed, Refused: refused}, level.Single(blank))
	return s
}

// Post runs work on the UI thread. Once that has ended, Fyne would run it on the caller's.
func (s *Shell) Post(work func()) {
	if !s.stopped.Load() {
		s.App.Driver().DoFromGoroutine(work, false)
	}
}

// StopPosting makes Post drop its work. Any goroutine may call it.
func (s *Shell) StopPosting() { s.stopped.Store(true) }

// OnSync adds to what is done after every change.
func (s *Shell) OnSync(sync func()) { s.syncers = append(s.syncers, sync) }

// Changed brings the window up to date, once for all the changes of one event.
func (s *Shell) Changed() {
	s.OnChange()
	if s.syncDue {
		return
	}
	s.syncDue = true
	s.Post(func() {
		s.syncDue = false
		for _, sync := range s.syncers {
			sync()
		}
		s.Grid.Refresh()
	})
}

// WarnLater returns a function by which any goroutine can report a failure.
func (s *Shell) WarnLater(consequence string) func(error) {
	return func(err error) {
		s.Post(func() {
			s.Warning.Say(fmt.Sprintf("%s: %v.", consequence, err))
			s.Grid.Refresh() // a banner that was never painted cannot ask for a paint itself
		})
	}
}

// Flash shows a message in the status bar until the user points at another cell or presses a key.
func (s *Shell) Flash(message string) {
	if message != s.message {
		s.message = message
		s.Changed()
	}
}

// Message returns what was flashed.
func (s *Shell) Message() string { return s.message }
