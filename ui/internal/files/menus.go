package files

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/examples"
	"mazewright/export"
	"mazewright/fileio"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/sheets"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// FileMenu returns the File menu.
func (f *Files) FileMenu(newWindow func() error) *action.Action {
	return action.Menu("File", action.Group{
		{ID: action.NewFile, Name: "New…", Keys: action.Ctrl(fyne.KeyN), Icon: theme.FileIcon(), Run: f.askNewFile},
		{Name: "New Window", Enabled: func() bool { return newWindow != nil }, Run: func() {
			if err := newWindow(); err != nil {
				widgets.Alert(f.Win, "No new window could be opened", err)
			}
		}},
		{ID: action.Open, Name: "Open…", Keys: action.Ctrl(fyne.KeyO), Icon: theme.FolderOpenIcon(), Run: f.pickAndOpen},
		{Name: "Open a Folder of Maps…", Keys: action.CtrlShift(fyne.KeyO), Run: f.pickAndOpenFolder},
		{Name: "Open Recent", Submenu: f.recentFiles},
		action.Menu("Examples", f.exampleActions()),
	}, action.Group{
		{Name: "Read Again As…", Enabled: func() bool { return f.Editor.Document.File().Path != "" }, Run: f.readAgainAs},
		{Name: "Add Levels from File…", Run: f.addLevelsFromFile},
		{Name: "Recover Unsaved Work…", Run: func() { f.offerLostWork(true) }},
	}, action.Group{
		{ID: action.Save, Name: "Save", Keys: action.Ctrl(fyne.KeyS), Icon: theme.DocumentSaveIcon(), Run: func() { f.save(nil) }},
		{Name: "Save As…", Keys: action.CtrlShift(fyne.KeyS), Run: func() { f.saveAs(nil) }},
		f.gameMap.wallMenu(),
	}, action.Group{
		{ID: action.Quit, Name: "Quit", Keys: action.Ctrl(fyne.KeyQ), Run: f.Quit},
	})
}

func (f *Files) recentFiles() []action.Group {
	var files action.Group
	for _, path := range f.Prefs.Recent {
		name := filepath.Base(path) + "  in " + filepath.Base(filepath.Dir(path))
		files = append(files, &action.Action{Name: name, Run: func() { f.open(path, fileio.ReadOptions{}) }})
	}
	if len(files) == 0 {
		files = action.Group{action.Heading("No files yet")}
	}
	return []action.Group{files}
}

func (f *Files) exampleActions() (actions action.Group) {
	for _, e := range examples.All() {
		actions = append(actions, &action.Action{Name: e.Title + ": " + e.About, Run: func() {
			f.afterSaving(func() { f.loadExample(e) })
		}})
	}
	return actions
}

// ExportMenu returns the Export menu, with a submenu for each group of [export.Kinds]. The contests share one, which ends with judging.
func (f *Files) ExportMenu(judging action.Group) *action.Action {
	var judges, others action.Group
	seen := map[export.Group]bool{}
	for _, kind := range export.Kinds() {
		if seen[kind.Group] {
			continue
		}
		seen[kind.Group] = true
		submenu := action.Menu(string(kind.Group), f.ExportActions(func(k export.Kind) bool { return k.Group == kind.Group }))
		if kind.ForJudge() {
			judges = append(judges, submenu)
		} else {
			others = append(others, submenu)
		}
	}
	repeat := &action.Action{Name: "Repeat Last Export", Keys: action.Ctrl(fyne.KeyE), Run: f.repeatExport, Label: func() string {
		if last, ok := f.lastExport(); ok {
			return "Export Again to " + filepath.Base(last.Path)
		}
		return "Repeat Last Export"
	}}
	return action.Menu("Export", action.Group{repeat}, others, action.Group{action.Menu("Contests", judges, judging)})
}

// ExportActions returns an action for each export that is wanted.
func (f *Files) ExportActions(wanted func(export.Kind) bool) (actions action.Group) {
	for _, kind := range export.Kinds() {
		if wanted(kind) {
			actions = append(actions, &action.Action{Name: kind.Title + "…", Run: func() { f.export(kind) }})
		}
	}
	return actions
}

func (f *Files) askNewFile() {
	sheets.Blank(f.Shell, "New file", shell.DefaultRows, shell.DefaultCols, func(l *level.Level) {
		f.afterSaving(func() { f.LoadUntitled("", level.Single(l)) })
	})
}
