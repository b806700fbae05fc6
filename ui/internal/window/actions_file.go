package window

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/examples"
	"mazewright/fileio"
	"mazewright/internal/export"
	"mazewright/internal/judge"
)

func (w *Window) fileMenu() *action {
	return submenu("File", group{
		{name: "New…", keys: []chord{ctrl(fyne.KeyN)}, icon: theme.FileIcon(), run: w.askNewFile},
		{name: "Open…", keys: []chord{ctrl(fyne.KeyO)}, icon: theme.FolderOpenIcon(), run: w.pickAndOpen},
		{name: "Open Recent", submenu: w.recentFiles},
		submenu("Examples", w.exampleActions()),
	}, group{
		{name: "Read Again As…", enabled: func() bool { return w.editor.File().Path != "" }, run: w.readAgainAs},
		{name: "Recover Unsaved Work…", run: func() { w.offerLostWork(true) }},
	}, group{
		{name: "Save", keys: []chord{ctrl(fyne.KeyS)}, icon: theme.DocumentSaveIcon(), run: func() { w.save(nil) }},
		{name: "Save As…", keys: []chord{ctrlShift(fyne.KeyS)}, run: func() { w.saveAs(nil) }},
	}, group{
		{name: "Quit", keys: []chord{ctrl(fyne.KeyQ)}, run: w.quit},
	})
}

func (w *Window) recentFiles() []group {
	var files group
	for _, path := range w.prefs.Recent {
		name := filepath.Base(path) + "  in " + filepath.Base(filepath.Dir(path))
		files = append(files, &action{name: name, run: func() { w.open(path, fileio.ReadOptions{}) }})
	}
	if len(files) == 0 {
		files = group{heading("No files yet")}
	}
	return []group{files}
}

func (w *Window) exampleActions() group {
	var actions group
	for _, e := range examples.All() {
		actions = append(actions, &action{name: e.Title + ": " + e.About, run: func() {
			w.afterSaving(func() { w.loadExample(e) })
		}})
	}
	return actions
}

func (w *Window) exportMenu() *action {
	submenus := func(groups ...export.Group) (actions group) {
		for _, g := range groups {
			actions = append(actions, submenu(string(g), w.exportActions(g)))
		}
		return actions
	}
	return submenu("Export", group{{
		name: "Repeat Last Export", keys: []chord{ctrl(fyne.KeyE)}, run: w.repeatExport,
		label: func() string {
			if last, ok := w.lastExport(); ok {
				return "Export Again to " + filepath.Base(last.Path)
			}
			return "Repeat Last Export"
		},
	}},
		submenus(export.JudgeGroup(judge.MazeWithKeys), export.JudgeGroup(judge.PuzzleRooms), export.JudgeGroup(judge.CrossTheMaze)),
		submenus(export.KeyMaze, export.EscapePlan, export.Picture, export.LevelFile),
		group{{name: "Judge Window…", keys: []chord{ctrl(fyne.KeyJ)}, run: w.openJudge}})
}

func (w *Window) exportActions(g export.Group) group {
	var actions group
	for _, kind := range export.Kinds() {
		if kind.Group == g {
			actions = append(actions, &action{name: kind.Title + "…", run: func() { w.export(kind) }})
		}
	}
	return actions
}

func (w *Window) helpMenu() *action {
	return submenu("Help", group{
		{name: "Find a Command…", keys: []chord{ctrl(fyne.KeyK)}, icon: theme.SearchIcon(), run: w.showCommandPalette},
		{name: "Keyboard and Mouse", keys: []chord{bare(fyne.KeyF1)}, run: w.showShortcuts},
	}, group{
		{name: "About", run: w.showAbout},
	})
}
