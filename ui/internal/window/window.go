// Package window is the editor's main window.
//
// All state is in [editor.Editor]. After any change, every part of the window sets itself from it.
package window

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/prefs"
	"mazewright/internal/version"
	"mazewright/level"
	"mazewright/ui/internal/judgewindow"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/widgets"
)

const (
	leftWidth   = 216
	rightWidth  = 316
	defaultRows = 13
	defaultCols = 17
)

// Window is the main window.
type Window struct {
	app      fyne.App
	win      fyne.Window
	editor   *editor.Editor
	prefs    *prefs.Store
	picker   *picker.Picker
	recovery *editor.Recovery
	home     string // the folder of the preferences and recovery files

	grid    *widgets.Grid
	hand    *hand
	menus   *menus
	panels  *panels
	status  *statusBar
	notice  *banner // about the file
	warning *banner // about the preferences and the recovery files
	judge   *judgewindow.Window
	syncers []func()
	syncDue bool
	stopped atomic.Bool
	exports editor.Task // writes one export after another

	untitledExport *prefs.Export // a file's last export is in the preferences
}

// New builds the window on a blank level. It keeps its preferences and recovery files in home.
func New(app fyne.App, home string, dialog picker.Dialog) *Window {
	w := &Window{app: app, home: home, win: app.NewWindow(version.Name)}
	var prefsErr error
	w.prefs, prefsErr = prefs.Open(filepath.Join(home, "preferences.json"), w.warnLater("The preferences cannot be saved"))
	app.Settings().SetTheme(widgets.NewTheme(w.prefs.Theme))
	w.picker = picker.New(dialog, w.prefs)
	w.recovery = editor.NewRecovery(w.recoveryDir(), w.warnLater("Unsaved work cannot be kept for recovery, so save often"))
	blank, _ := level.New(defaultRows, defaultCols) // an allowed size
	w.editor = editor.New(editor.Host{Post: w.post, Changed: w.changed, Refused: w.refused}, level.Single(blank))

	w.win.SetContent(widgets.WithTips(w.build()))
	w.win.SetPadded(false)
	w.win.SetMaster()
	w.win.SetCloseIntercept(w.quit)
	w.win.SetOnDropped(w.dropped)
	widgets.HandleKeys(w.win, w.typedKey)
	size := fyne.NewSize(w.prefs.Width, w.prefs.Height)
	if size.Width < 400 || size.Height < 300 {
		size = fyne.NewSize(1180, 720)
	}
	w.win.Resize(size)
	w.editor.SetPuzzle(editor.Puzzle(min(max(0, w.prefs.Panel), int(editor.Escape))))
	w.focusGrid()
	if prefsErr != nil {
		w.warning.show(widgets.Sentence(prefsErr.Error()))
	}
	return w
}

func (w *Window) build() fyne.CanvasObject {
	w.hand = &hand{Window: w}
	w.grid = widgets.NewGrid(w.hand)
	w.notice, w.warning = newBanner(theme.ColorNamePrimary), newBanner(theme.ColorNameWarning)
	w.panels = w.newPanels()
	w.menus = w.newMenus()
	w.status = w.newStatusBar()

	lists := container.NewVSplit(w.newLevelList(), w.newProblemList())
	lists.Offset = 0.62
	left := widgets.Frame(widgets.Column(0, w.newPalette(), widget.NewSeparator()), nil, nil, nil, lists)
	banners := widgets.Column(0, w.warning.Container, w.newOutsideBanner(), w.notice.Container)
	return widgets.Frame(
		widgets.Column(0, w.newToolbar(), widget.NewSeparator()),
		widgets.Column(0, widget.NewSeparator(), w.status.Container),
		widgets.Row(0, widgets.Sized(leftWidth, 0, left), widget.NewSeparator()),
		widgets.Row(0, widget.NewSeparator(), widgets.Sized(rightWidth, 0, w.panels.Container)),
		widgets.Frame(banners, nil, nil, nil, w.grid))
}

// Show puts the window on screen.
func (w *Window) Show() { w.win.Show() }

// Interrupt keeps unsaved work for recovery, and stops the window from hearing of background work.
// Any goroutine may call it, so it works even if the UI thread is stuck.
func (w *Window) Interrupt() error {
	w.stopped.Store(true)
	return w.recovery.Flush()
}

// Shutdown ends background work, and waits for what must outlive the program to be written.
func (w *Window) Shutdown() error {
	err := w.Interrupt()
	w.editor.Close()
	if w.judge != nil {
		w.judge.Shutdown()
	}
	w.exports.Wait()
	size := w.win.Canvas().Size()
	w.prefs.Change(func(p *prefs.Prefs) { p.Width, p.Height = size.Width, size.Height })
	w.prefs.Wait()
	return err
}

// post runs work on the UI thread. Once that has ended, Fyne would run it on the caller's.
func (w *Window) post(work func()) {
	if !w.stopped.Load() {
		w.app.Driver().DoFromGoroutine(work, false)
	}
}

// onSync adds to what is done after every change.
func (w *Window) onSync(sync func()) { w.syncers = append(w.syncers, sync) }

// changed brings the window up to date, once for all the changes of one event.
func (w *Window) changed() {
	w.recovery.Keep(w.editor)
	if !w.syncDue {
		w.syncDue = true
		w.post(w.sync)
	}
}

func (w *Window) sync() {
	w.syncDue = false
	for _, sync := range w.syncers {
		sync()
	}
	mark := ""
	if w.editor.Modified() {
		mark = "*"
	}
	if title := fmt.Sprintf("%s%s - %s", w.editor.File().Name(), mark, version.Name); title != w.win.Title() {
		w.win.SetTitle(title)
	}
	w.grid.Refresh()
}

func (w *Window) refused(err error) { widgets.Alert(w.win, "That cannot be done", err) }

// warnLater returns a function by which any goroutine can report a failure.
func (w *Window) warnLater(consequence string) func(error) {
	return func(err error) {
		w.post(func() { w.warning.show(fmt.Sprintf("%s: %v.", consequence, err)) })
	}
}

// onThisLevel returns a sheet's check, extended to fail if the level has since become another: by a
// reload, or from the Judge window.
func (w *Window) onThisLevel(check func() error) func() error {
	l := w.editor.Level()
	return func() error {
		if w.editor.Level() != l {
			return errors.New("the level has changed since this opened; cancel, and open it again")
		}
		return check()
	}
}

func (w *Window) focusGrid() {
	if w.win.Canvas().Overlays().Top() == nil {
		w.win.Canvas().Focus(w.grid)
	}
}

// jumpTo puts the cursor on a cell and brings it into view.
func (w *Window) jumpTo(c level.Cell) {
	w.editor.SetCursor(c)
	w.grid.Reveal(c)
	w.focusGrid()
}

func (w *Window) openJudge() {
	if w.judge == nil {
		w.judge = judgewindow.New(w.app, judgewindow.Host{
			Picker: w.picker, Prefs: w.prefs, Editor: w.editor,
			OpenLevel: func(l *level.Level) {
				w.editor.AddLevels("Add "+l.Info().Name, l)
				w.win.RequestFocus()
			},
		})
		w.onSync(w.judge.Sync)
	}
	w.judge.Show()
}
