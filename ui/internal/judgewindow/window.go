// Package judgewindow is the Judge window: a problem setter's tools for the three judge problems.
package judgewindow

import (
	"context"
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/judge"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// Host is what the Judge window takes from the editor's.
type Host struct {
	Picker    *picker.Picker
	Prefs     *prefs.Store
	Editor    *editor.Editor
	OpenLevel func(*level.Level)
}

// Window is the Judge window. It runs one job at a time.
type Window struct {
	Host
	win     fyne.Window
	problem judge.Problem
	page    int
	pages   []page
	folder  *pathField // of the package, on every page that has one
	command string     // as typed, for Test and Stress alike
	adding  *addForm

	task    editor.Task
	running bool
	result  *resultPane

	problemTabs, pageTabs  *widgets.Tabs
	about                  *widgets.Text
	official               *widgets.Check
	officialRow, folderRow fyne.CanvasObject
	start                  *widgets.Button
	progress               *widgets.Progress
	caption                *widgets.Text
}

// page is one tool.
type page struct {
	name, about, verb string
	hasFolder         bool
	form              fyne.CanvasObject
	sync              func()               // may be nil
	prepare           func() (work, error) // reads the form; with no work, it has asked a question first
}

// New builds the window, on the problem whose panel is open in the editor.
func New(app fyne.App, host Host) *Window {
	w := &Window{Host: host, win: app.NewWindow("Judge"), command: host.Prefs.Command, problem: judge.MazeWithKeys}
	if i := int(host.Editor.Puzzle()); i < len(judge.Problems()) {
		w.problem = judge.Problems()[i]
	}
	w.result = newResultPane(host.OpenLevel, func(c *judge.Counterexample) { w.adding.offer(c) })
	w.folder = w.newPathField(picker.OpenFolder, "Choose the package's folder")
	w.folder.picked = w.packageIn
	w.folder.set(w.packageIn(w.usualFolder()))
	w.adding = w.newAddForm()
	w.pages = []page{w.validatePage(), w.checkPage(), w.packagePage(), w.adding.page(), w.removePage(), w.verifyPage(), w.zipPage(), w.testPage(), w.stressPage()}

	var titles, names []string
	for _, p := range judge.Problems() {
		titles = append(titles, p.Title())
	}
	w.about, w.folderRow = widgets.NewText(widgets.Quiet, ""), widgets.Labelled("Package", w.folder.Container)
	w.official = widgets.NewCheck("Official: the contest's own limits and move strings", func(bool) { w.chooseProblem(w.problem.Default()) })
	w.officialRow = checkRow(w.official)
	forms := widgets.Column(8, w.about, w.officialRow, w.folderRow)
	for _, p := range w.pages {
		names = append(names, p.name)
		forms.Add(p.form)
	}
	w.problemTabs = widgets.NewTabs(widgets.Strong, titles, func(i int) { w.chooseProblem(judge.Problems()[i]) })
	w.pageTabs = widgets.NewTabs(widgets.Body, names, w.turnTo)
	w.start, w.progress, w.caption = widgets.NewMainButton("", w.run), widgets.NewProgress(w.task.Stop), widgets.NewText(widgets.Caption, "")

	left := widgets.Frame(nil, widgets.Margin(10, 12, widgets.Column(4, w.caption, w.progress.Container, w.start)),
		nil, nil, container.NewVScroll(widgets.Margin(10, 12, forms)))
	w.win.SetContent(widgets.WithTips(widgets.Frame(
		widgets.Column(0, widgets.Margin(6, 8, widgets.Column(4, w.problemTabs.Container, w.pageTabs.Container)), widget.NewSeparator()), nil,
		widgets.Row(0, widgets.Sized(390, 0, left), widget.NewSeparator()), nil, w.result.Container)))
	w.win.SetPadded(false)
	w.win.Resize(fyne.NewSize(980, 600))
	w.win.SetCloseIntercept(func() {
		w.task.Stop()
		w.result.transport.Pause()
		w.win.Hide()
	})
	widgets.HandleKeys(w.win, w.typedKey)
	w.turnTo(0)
	return w
}

// Show puts the window on screen, in front.
func (w *Window) Show() {
	w.win.Show()
	w.win.RequestFocus()
}

// ShowAdding is Show, on the page that adds the editor's level to a package.
func (w *Window) ShowAdding() { w.adding.offer(nil); w.Show() }

// Shutdown ends the running job, and waits so that no contestant's program outlives the editor.
func (w *Window) Shutdown() {
	w.task.Drop()
	w.task.Wait()
}

func (w *Window) typedKey(key *fyne.KeyEvent) {
	switch {
	case widgets.IsEnter(key.Name):
		w.run()
	case key.Name == fyne.KeyEscape:
		w.task.Stop()
	}
}

func (w *Window) turnTo(page int) {
	if !w.running {
		w.page = page
		w.result.show(result{headline: w.pages[page].name, color: widgets.Faint, text: "The result will show here."})
	}
	w.Sync()
}

// chooseProblem also turns to that problem's package, if the last one was named for its own.
func (w *Window) chooseProblem(p judge.Problem) {
	if w.official.Checked {
		p = p.Official()
	}
	if !w.running {
		if filepath.Base(w.folder.path()) == w.problem.ShortName() {
			w.folder.set(filepath.Join(filepath.Dir(w.folder.path()), p.ShortName()))
		}
		w.problem = p
	}
	w.turnTo(w.page)
}

// Sync brings the window into line with the editor.
func (w *Window) Sync() {
	showing := w.pages[w.page]
	w.problemTabs.Choose(int(w.problem.Default()))
	w.pageTabs.Choose(w.page)
	w.about.Set(showing.about)
	w.official.Set(w.problem.IsOfficial())
	widgets.SetVisible(w.officialRow, w.problem.Official().IsOfficial())
	widgets.SetVisible(w.folderRow, showing.hasFolder)
	for i, p := range w.pages {
		widgets.SetVisible(p.form, i == w.page)
	}
	if showing.sync != nil {
		showing.sync()
	}
	w.start.Set(showing.verb)
	widgets.SetVisible(w.start, !w.running)
	if !w.running {
		w.progress.Set(false, 0)
		w.caption.Set("")
	}
}

func (w *Window) run() {
	if w.running {
		return
	}
	work, err := w.pages[w.page].prepare()
	if err != nil {
		w.result.show(result{headline: "Not ready", color: theme.ColorNameWarning, text: widgets.Sentence(err.Error())})
	} else if work != nil {
		w.begin(work)
	}
}

// work runs off the UI thread, and touches the window only in functions that it hands to its job's report.
type work func(job) (result, error)

type job struct {
	context.Context
	report   func(func())
	progress func(judge.Progress)
}

func (w *Window) begin(work work) {
	w.running = true
	w.progress.Set(true, 0)
	w.result.show(result{headline: "Working…", color: widgets.Faint})
	w.Sync()
	w.task.Start(fyne.Do, 0, func(ctx context.Context, report func(func())) {
		r, err := work(job{ctx, report, func(p judge.Progress) {
			report(func() {
				w.progress.Set(true, p.Done)
				w.caption.Set(words.Capital(p.Caption))
			})
		}})
		if errors.Is(err, context.Canceled) {
			r = result{headline: "Stopped", color: widgets.Faint}
		} else if err != nil {
			r = result{headline: "That failed", color: theme.ColorNameError, text: widgets.Sentence(err.Error())}
		}
		report(func() {
			w.running = false
			w.Sync()
			w.result.show(r)
			if r.ask != nil {
				r.ask()
			}
		})
	})
}
