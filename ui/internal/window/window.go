// Package window puts the editor's main window together. Its parts own their widgets, and know
// each other through a [shell.Shell].
package window

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/version"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/files"
	"mazewright/ui/internal/judgewindow"
	"mazewright/ui/internal/panels"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// System is what the window needs of the platform, beyond what Fyne offers.
type System struct {
	Dialog picker.Dialog
	// KeyAt returns the key that a US keyboard has in a place, or "".
	KeyAt func(fyne.HardwareKey) fyne.KeyName
	// NewWindow starts another editor, on a blank level.
	NewWindow func() error
}

// Window is the main window.
type Window struct {
	*shell.Shell
	files   *files.Files
	palette *palette
	input   *gridInput
	maps    *mapFinder
	judge   *judgewindow.Window // nil until it is opened
}

// New builds the window on a blank level. It keeps its preferences and recovery files in home.
func New(app fyne.App, home string, system System) *Window {
	sh := shell.New(app, home, system.Dialog)
	w := &Window{Shell: sh, files: files.New(sh), palette: newPalette(sh), maps: &mapFinder{Shell: sh}}
	answers := panels.New(sh, w.files.ExportActions)
	status := newStatusBar(sh, answers)
	w.input = &gridInput{sh, answers, status, w.maps}
	sh.Grid = widgets.NewGrid(w.input)
	sh.Menus = action.Group{
		w.files.FileMenu(system.NewWindow), w.notInPlay(w.editMenu()), w.viewMenu(), w.notInPlay(w.levelMenu()),
		action.Menu("Solve", append(answers.Actions(), action.Group{nextProblemAction(sh), action.Menu("Doubts", w.files.DoubtActions())})...),
		w.files.ExportMenu(action.Group{
			{ID: action.JudgeWindow, Name: "Judge Window…", Keys: action.Ctrl(fyne.KeyJ), Run: func() { w.judgeWindow().Show() }},
			{Name: "Add to Package…", Run: func() { w.judgeWindow().ShowAdding() }},
		}),
		w.helpMenu(),
	}
	addMenuBar(sh)

	w.Win.SetContent(widgets.WithTips(widgets.Frame(
		widgets.Column(0, newToolbar(sh), widget.NewSeparator()),
		widgets.Column(0, widget.NewSeparator(), status.content),
		nil, nil, newSides(sh, newLeftColumn(sh, w.palette.content), widgets.Frame(widgets.Column(0, w.files.Banners, w.maps.bar()), nil, nil, nil, w.Grid), answers.Content))))
	w.Win.SetPadded(false)
	w.Win.SetMaster()
	w.Win.SetCloseIntercept(w.files.Quit)
	w.Win.SetOnDropped(w.files.Dropped)
	handleKeyboard(w.Win, system.KeyAt, w.input.typed)
	size := fyne.NewSize(w.Prefs.Width, w.Prefs.Height)
	if size.Width < 400 || size.Height < 300 {
		size = fyne.NewSize(1180, 720)
	}
	w.Win.Resize(size)
	w.OnSync(w.syncTitle)
	// Until the program runs, a change is shown at once, so none may come before every part is built.
	answers.OpenLastUsed()
	w.FocusGrid()
	return w
}

// Begin shows a file, or the last one used if path is empty.
func (w *Window) Begin(path string) { w.files.Begin(path) }

// Show puts the window on screen.
func (w *Window) Show() { w.Win.Show() }

// PointerLeft says that the pointer has left the window, which Fyne does not report. It takes effect after
// the pointer's last move, which Fyne holds back until the end of the frame's events.
func (w *Window) PointerLeft() { w.Post(w.Grid.MouseOut) }

// Interrupt keeps unsaved work for recovery, and stops the window from hearing of background work.
// Any goroutine may call it, so it works even if the UI thread is stuck.
func (w *Window) Interrupt() error {
	w.StopPosting()
	return w.files.Flush()
}

// Shutdown ends background work, and waits for what must outlive the program to be written.
func (w *Window) Shutdown() error {
	err := w.Interrupt()
	w.Editor.Close()
	if w.judge != nil {
		w.judge.Shutdown()
	}
	w.files.Wait()
	size := w.Win.Canvas().Size()
	w.Prefs.Change(func(p *prefs.Prefs) { p.Width, p.Height = size.Width, size.Height })
	w.Prefs.Wait()
	return err
}

func (w *Window) syncTitle() {
	mark := ""
	if w.Editor.Document.Modified() {
		mark = "*"
	}
	if title := fmt.Sprintf("%s%s - %s", w.Editor.Document.File().Name(), mark, version.Name); title != w.Win.Title() {
		w.Win.SetTitle(title)
	}
}

func (w *Window) judgeWindow() *judgewindow.Window {
	if w.judge == nil {
		w.judge = judgewindow.New(w.App, judgewindow.Host{
			Picker: w.Picker, Prefs: w.Prefs, Editor: w.Editor,
			OpenLevel: func(l *level.Level) {
				w.Editor.AddLevels("Add "+l.Info().Name, l)
				w.Win.RequestFocus()
			},
		})
		w.OnSync(w.judge.Sync)
	}
	return w.judge
}
