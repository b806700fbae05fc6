package window

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/examples"
	"mazewright/fileio"
	"mazewright/internal/prefs"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/widgets"
)

// Begin shows the file named on the command line, or else the last one used, or else an example.
// It reads before the window is shown, so that no key is typed into a level that then goes away.
func (w *Window) Begin(path string) {
	w.loadExample(examples.All()[0])
	if path != "" {
		opened, err := editor.Open(path, fileio.ReadOptions{})
		w.opened(path, fileio.ReadOptions{}, opened, err)
	} else if len(w.prefs.Recent) > 0 {
		if opened, err := editor.Open(w.prefs.Recent[0], fileio.ReadOptions{}); err == nil {
			w.load(opened)
		}
	}
	w.offerLostWork(false)
}

func (w *Window) pickAndOpen() {
	w.picker.Pick(w.win, picker.Request{Mode: picker.OpenFile, Purpose: prefs.Levels, Title: "Open a level"}, func(path string) {
		w.open(path, fileio.ReadOptions{})
	})
}

func (w *Window) dropped(_ fyne.Position, uris []fyne.URI) {
	if len(uris) > 0 && widgets.TopSheet(w.win) == nil {
		// Of a Moving AI map and its scenario, the scenario brings both.
		i := max(0, slices.IndexFunc(uris, func(u fyne.URI) bool { return strings.EqualFold(u.Extension(), ".scen") }))
		w.open(filepath.FromSlash(uris[i].Path()), fileio.ReadOptions{})
	}
}

// open reads a file first and asks about unsaved work after, so that a bad file costs nothing.
func (w *Window) open(path string, options fileio.ReadOptions) {
	widgets.Busy(w.win, "Opening "+filepath.Base(path), func(context.Context) func() {
		opened, err := editor.Open(path, options)
		return func() { w.opened(path, options, opened, err) }
	})
}

func (w *Window) opened(path string, options fileio.ReadOptions, opened *editor.Opened, err error) {
	if err == nil {
		w.afterSaving(func() { w.load(opened) })
		return
	}
	if _, choose := errors.AsType[*fileio.WallsError](err); choose {
		w.showReadAs(path, options)
		return
	}
	answers := []widgets.Answer{{Label: "OK"}}
	if _, system := errors.AsType[*os.PathError](err); !system && !errors.Is(err, fileio.ErrLimit) && !errors.Is(err, errors.ErrUnsupported) {
		answers = []widgets.Answer{{Label: "Close"}, {Label: "Read As…", Run: func() { w.showReadAs(path, options) }}}
	}
	widgets.Ask(w.win, filepath.Base(path)+" cannot be opened", readFailure(err), answers...)
}

// readFailure spells out the place that the command line gives as FILE:LINE:COLUMN.
func readFailure(err error) string {
	if e, ok := errors.AsType[*fileio.Error](err); ok && e.Line > 0 && e.Column > 0 {
		return fmt.Sprintf("Line %d, column %d of %s: %s.", e.Line, e.Column, filepath.Base(e.Path), strings.TrimSuffix(e.Reason, "."))
	}
	return widgets.Sentence(err.Error())
}

func (w *Window) load(opened *editor.Opened) {
	w.editor.Load(opened.File, opened.Pack)
	w.loaded()
	w.prefs.Change(func(p *prefs.Prefs) { p.AddRecent(opened.File.Path) })
	if opened.Format == fileio.Native && len(opened.Notes) == 0 {
		return
	}
	button := "Read As…"
	if opened.Format == fileio.MovingAI {
		button = "Scenario…"
	}
	text := fmt.Sprintf("Read as: %s. %s", opened.Format.Title(), strings.Join(opened.Notes, " "))
	w.notice.show(text, widgets.NewButton(button, w.readAgainAs))
}

func (w *Window) loadExample(e examples.Example) {
	pack, err := e.Pack()
	if err != nil {
		widgets.Alert(w.win, "The example cannot be opened", err)
		return
	}
	w.loadUntitled(e.Title, pack)
	w.notice.show(pack.At(0).Info().Notes)
}

func (w *Window) loadUntitled(title string, pack level.Pack) {
	w.editor.Load(editor.File{Title: title}, pack)
	w.loaded()
}

// loaded readies the window for another pack, and turns to the Escape panel if that is what it is for.
func (w *Window) loaded() {
	w.untitledExport, w.hand.relettering = nil, nil
	w.notice.set("")
	w.grid.Fit()
	w.focusGrid()
	l := w.editor.Level()
	for range l.Find(level.Exit) {
		return
	}
	if len(l.Marks(level.Adventurer)) > 0 {
		w.editor.SetPuzzle(editor.Escape)
	}
}
