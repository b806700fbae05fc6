package files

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
func (f *Files) Begin(path string) {
	f.loadExample(examples.All()[0])
	if path != "" {
		opened, err := editor.Open(path, fileio.ReadOptions{})
		f.opened(path, fileio.ReadOptions{}, opened, err)
	} else if len(f.Prefs.Recent) > 0 {
		opened, err := editor.Open(f.Prefs.Recent[0], fileio.ReadOptions{})
		if err == nil {
			f.load(opened)
		}
	}
	f.offerLostWork(false)
}

func (f *Files) pickAndOpen() {
	f.Picker.Pick(f.Win, picker.Request{Mode: picker.OpenFile, Purpose: prefs.Levels, Title: "Open a level"}, func(path string) {
		f.open(path, fileio.ReadOptions{})
	})
}

// Dropped opens a file that was dropped on the window.
func (f *Files) Dropped(_ fyne.Position, uris []fyne.URI) {
	if len(uris) > 0 && widgets.TopSheet(f.Win) == nil {
		// Of a Moving AI map and its scenario, the scenario brings both.
		i := max(0, slices.IndexFunc(uris, func(u fyne.URI) bool { return strings.EqualFold(u.Extension(), ".scen") }))
		f.open(filepath.FromSlash(uris[i].Path()), fileio.ReadOptions{})
	}
}

// open reads a file first and asks about unsaved work after, so that a bad file costs nothing.
func (f *Files) open(path string, options fileio.ReadOptions) {
	widgets.Busy(f.Win, "Opening "+filepath.Base(path), func(context.Context) func() {
		opened, err := editor.Open(path, options)
		return func() { f.opened(path, options, opened, err) }
	})
}

func (f *Files) opened(path string, options fileio.ReadOptions, opened *editor.Opened, err error) {
	if err == nil {
		f.afterSaving(func() { f.load(opened) })
		return
	}
	if _, choose := errors.AsType[*fileio.WallsError](err); choose {
		f.showReadAs(path, options)
		return
	}
	answers := []widgets.Answer{{Label: "OK"}}
	if _, system := errors.AsType[*os.PathError](err); !system && !errors.Is(err, fileio.ErrLimit) && !errors.Is(err, errors.ErrUnsupported) {
		answers = []widgets.Answer{{Label: "Close"}, {Label: "Read As…", Run: func() { f.showReadAs(path, options) }}}
	}
	widgets.Ask(f.Win, filepath.Base(path)+" cannot be opened", readFailure(err), answers...)
}

// readFailure spells out the place that the command line gives as FILE:LINE:COLUMN.
func readFailure(err error) string {
	if e, ok := errors.AsType[*fileio.Error](err); ok && e.Line > 0 && e.Column > 0 {
		return fmt.Sprintf("Line %d, column %d of %s: %s.", e.Line, e.Column, filepath.Base(e.Path), strings.TrimSuffix(e.Reason, "."))
	}
	return widgets.Sentence(err.Error())
}

func (f *Files) load(opened *editor.Opened) {
	f.Editor.Load(opened.File, opened.Pack)
	f.loaded()
	f.Prefs.Change(func(p *prefs.Prefs) { p.AddRecent(opened.File.Path) })
	if opened.Format == fileio.Native && len(opened.Notes) == 0 {
		return
	}
	button := "Read As…"
	if opened.Format == fileio.MovingAI {
		button = "Scenario…"
	}
	text := fmt.Sprintf("Read as: %s. %s", opened.Format.Title(), strings.Join(opened.Notes, " "))
	f.notice.Say(text, widgets.NewButton(button, f.readAgainAs))
}

func (f *Files) loadExample(e examples.Example) {
	pack, err := e.Pack()
	if err != nil {
		widgets.Alert(f.Win, "The example cannot be opened", err)
		return
	}
	f.LoadUntitled(e.Title, pack)
	f.notice.Say(pack.At(0).Info().Notes)
}

// LoadUntitled starts afresh on a pack that has no file, without asking about unsaved work.
func (f *Files) LoadUntitled(title string, pack level.Pack) {
	f.Editor.Load(editor.File{Title: title}, pack)
	f.loaded()
}

// loaded readies the window for another pack, and turns to the Escape panel if that is what it is for.
func (f *Files) loaded() {
	f.untitledExport, f.Prompt = nil, nil
	f.notice.Set("")
	f.Grid.Fit()
	f.FocusGrid()
	l := f.Editor.Level()
	for range l.Find(level.Exit) {
		return
	}
	if len(l.Marks(level.Adventurer)) > 0 {
		f.Editor.SetPuzzle(editor.Escape)
	}
}
