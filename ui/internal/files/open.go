package files

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"mazewright/editor"
	"mazewright/examples"
	"mazewright/fileio"
	"mazewright/level"
	"mazewright/ui/internal/picker"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/widgets"
)

// Begin shows the file named on the command line, or else the last one used, or else an example.
// It reads before the window is shown, so that no key is typed into a level that then goes away.
func (f *Files) Begin(path string) {
	f.loadExample(examples.All()[0])
	if path != "" {
		opened, err := editor.Open(path, fileio.ReadOptions{})
		f.taken(f.toOpen(path), fileio.ReadOptions{}, opened, err)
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

func (f *Files) pickAndOpenFolder() {
	f.Picker.Pick(f.Win, picker.Request{Mode: picker.OpenFolder, Purpose: prefs.Levels, Title: "Open a folder of maps as one world"}, func(path string) {
		f.open(path, fileio.ReadOptions{World: true})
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

func (f *Files) open(path string, options fileio.ReadOptions) { f.take(f.toOpen(path), options) }

// toOpen asks about unsaved work only once the file has been read, so that a bad file costs nothing.
func (f *Files) toOpen(path string) input {
	return fileInput(path, "Open", func(opened *editor.Opened) { f.afterSaving(func() { f.load(opened) }) })
}

func (f *Files) load(opened *editor.Opened) {
	f.Editor.Document.Load(opened.File, opened.Pack)
	f.loaded()
	if opened.Plan != nil {
		f.gameMap.tracing = opened.Plan.Art
		f.Changed()
	}
	f.Prefs.Change(func(p *prefs.Prefs) { p.AddRecent(opened.File.Path) })
	if opened.Format.HoldsAll() && len(opened.Notes) == 0 {
		return
	}
	button := "Read As…"
	if opened.Format.NeedsScenario() {
		button = "Scenario…"
	}
	title, notes := opened.Format.Title(), opened.Notes
	buttons := []fyne.CanvasObject{widgets.NewButton(button, f.readAgainAs)}
	if opened.Map != nil && opened.Format.ReadOnly() {
		title += ", read-only"
		notes = append([]string{"Save leaves the project as it is, and keeps the tiles that you draw in its legend."}, notes...)
	}
	if opened.Map != nil && len(notes) > 0 { // the room above the grid is for its doubts
		buttons, notes = slices.Insert(buttons, 0, notesButton(f.Win, "How it was read", notes)), nil
	}
	f.notice.Say(fmt.Sprintf("Read as: %s. %s", title, noteText(notes)), buttons...)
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
	f.Editor.Document.Load(editor.File{Title: title}, pack)
	f.loaded()
}

// loaded readies the window for another pack, and turns to the Escape panel if that is what it is for.
func (f *Files) loaded() {
	f.untitledExport, f.Prompt, f.savesInSymbols = nil, nil, false
	f.gameMap.tracing = nil
	f.notice.Set("")
	f.Grid.Fit()
	f.FocusGrid()
	l := f.Editor.Level()
	if len(l.Marks(level.Adventurer)) > 0 && !l.HasExit() {
		f.Editor.SetPuzzle(editor.Escape)
	}
}
