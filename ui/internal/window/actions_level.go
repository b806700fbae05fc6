package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/panels"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/sheets"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

func (w *Window) viewMenu() *action.Action {
	zoom := func(factor float64) func() {
		return func() {
			w.Grid.Zoom(factor, w.Grid.Centre())
			w.Grid.ViewChanged()
		}
	}
	themeAction := func(name string, choice prefs.Theme) *action.Action {
		return &action.Action{Name: name, Checked: func() bool { return w.Prefs.Theme == choice }, Run: func() {
			w.Prefs.Change(func(p *prefs.Prefs) { p.Theme = choice })
			w.App.Settings().SetTheme(widgets.NewTheme(choice))
		}}
	}
	return action.Menu("View", action.Group{
		{ID: action.ZoomIn, Name: "Zoom In", Keys: append(action.Ctrl(fyne.KeyEqual, fyne.KeyPlus), action.CtrlShift(fyne.KeyEqual)...), Icon: theme.ZoomInIcon(), MidGesture: true, Run: zoom(1.5)},
		// A French keyboard has its minus sign on the 6.
		{ID: action.ZoomOut, Name: "Zoom Out", Keys: action.Ctrl(fyne.KeyMinus, fyne.Key6), Icon: theme.ZoomOutIcon(), MidGesture: true, Run: zoom(1 / 1.5)},
		{ID: action.ZoomToFit, Name: "Fit in Window", Keys: action.Ctrl(fyne.Key0), Icon: theme.ZoomFitIcon(), MidGesture: true, Run: w.Grid.Fit},
	}, w.maps.actions(), action.Group{panels.OverlayMenu(w.Shell), {
		Name: "Explain the Cell Pointed At", Keys: action.Bare(fyne.KeyW),
		Checked: func() bool { return !w.Prefs.Unexplained },
		Run: func() {
			off := !w.Prefs.Unexplained
			w.Prefs.Change(func(p *prefs.Prefs) { p.Unexplained = off })
		},
	}, w.files.ArtAction()}, sideActions(w.Shell), action.Group{
		themeAction("System Theme", prefs.SystemTheme), themeAction("Light Theme", prefs.LightTheme), themeAction("Dark Theme", prefs.DarkTheme),
	})
}

func (w *Window) levelMenu() *action.Action {
	e := w.Editor
	hasLevel := func(offset int) func() bool {
		return func() bool { return e.Index()+offset >= 0 && e.Index()+offset < e.Pack().Len() }
	}
	return action.Menu("Level", action.Group{
		{ID: action.DescribeLevel, Name: "Name, Notes and Properties…", Keys: action.Ctrl(fyne.KeyI), Icon: theme.DocumentCreateIcon(), Run: w.sheet(sheets.Description)},
		{Name: "Expectations…", Run: w.sheet(sheets.Expectations)},
		{Name: "Named Areas", Submenu: w.areaActions},
	}, action.Group{
		{Name: "Resize…", Keys: action.Ctrl(fyne.KeyR), Run: w.sheet(sheets.Resize)},
		{Name: "Crop", Run: e.Selection.Crop, Label: func() string {
			if w.hasSelection() {
				return "Crop to the Selection"
			}
			return "Crop to the Drawing"
		}},
		action.Menu("Rows and Columns", action.Group{
			{Name: "Insert Rows Above", Keys: action.CtrlShift(fyne.KeyUp), Run: func() { e.Selection.Insert(level.Up) }},
			{Name: "Insert Rows Below", Keys: action.CtrlShift(fyne.KeyDown), Run: func() { e.Selection.Insert(level.Down) }},
			{Name: "Insert Columns Left", Keys: action.CtrlShift(fyne.KeyLeft), Run: func() { e.Selection.Insert(level.Left) }},
			{Name: "Insert Columns Right", Keys: action.CtrlShift(fyne.KeyRight), Run: func() { e.Selection.Insert(level.Right) }},
		}, action.Group{
			{Name: "Delete Rows", Run: e.Selection.DeleteRows},
			{Name: "Delete Columns", Run: e.Selection.DeleteColumns},
		}),
		action.Menu("Whole Level", w.turnLevelActions()),
	}, action.Group{
		{Name: "Generate Maze…", Keys: action.Ctrl(fyne.KeyG), Run: w.sheet(sheets.GenerateMaze)},
		{Name: "Generate Crowd…", Keys: action.CtrlShift(fyne.KeyG), Run: w.sheet(sheets.GenerateCrowd)},
	}, action.Group{
		{ID: action.PackOverview, Name: "Overview of the Pack…", Keys: action.Ctrl(fyne.KeyL), Icon: theme.GridIcon(), Run: newPackOverview(w.Shell).show},
		{ID: action.AddLevel, Name: "Add Level…", Keys: action.CtrlShift(fyne.KeyN), Icon: theme.ContentAddIcon(), Run: w.sheet(sheets.AddLevel)},
		{ID: action.DuplicateLevel, Name: "Duplicate Level", Keys: action.Ctrl(fyne.KeyD), Icon: theme.ContentCopyIcon(), Run: e.DuplicateLevel},
		{ID: action.DeleteLevel, Name: "Delete Level", Icon: theme.DeleteIcon(), Enabled: func() bool { return e.Pack().Len() > 1 }, Run: e.DeleteLevel},
		{ID: action.MoveLevelUp, Name: "Move Level Up", Keys: action.Ctrl(fyne.KeyPageUp), Icon: theme.MoveUpIcon(), Enabled: hasLevel(-1), Run: func() { e.MoveLevel(e.Index() - 1) }},
		{ID: action.MoveLevelDown, Name: "Move Level Down", Keys: action.Ctrl(fyne.KeyPageDown), Icon: theme.MoveDownIcon(), Enabled: hasLevel(1), Run: func() { e.MoveLevel(e.Index() + 1) }},
		{Name: "Previous Level", Keys: action.Bare(fyne.KeyPageUp), Enabled: hasLevel(-1), Run: func() { w.ShowLevel(e.Index() - 1) }},
		{Name: "Next Level", Keys: action.Bare(fyne.KeyPageDown), Enabled: hasLevel(1), Run: func() { w.ShowLevel(e.Index() + 1) }},
	})
}

// mostAreas is as many as a menu lists. The others are edited by pointing at them.
const mostAreas = 100

func (w *Window) areaActions() []action.Group {
	editing := func() bool { return w.Editor.Playtest.Play() == nil }
	groups := []action.Group{{{Name: "Name or Edit an Area…", Keys: action.Shift(fyne.KeyA), Enabled: editing, Run: w.sheet(sheets.NameArea)}}, nil}
	areas := w.Editor.Level().Info().Areas
	for i, area := range areas[:min(len(areas), mostAreas)] {
		groups[1] = append(groups[1], &action.Action{Name: area.Name + "…", Enabled: editing, Run: func() {
			w.Grid.Reveal(area.Rect.Min)
			sheets.Area(w.Shell, i)
		}})
	}
	return groups
}

func (w *Window) turnLevelActions() (actions action.Group) {
	for turn, name := range turnNames {
		actions = append(actions, &action.Action{Name: name, Run: func() {
			w.Editor.Selection.Deselect()
			w.Editor.Selection.Turn(editor.Turn(turn))
		}})
	}
	return actions
}

func (w *Window) helpMenu() *action.Action {
	return action.Menu("Help", action.Group{
		{ID: action.FindCommand, Name: "Find a Command…", Keys: action.Ctrl(fyne.KeyK), Icon: theme.SearchIcon(), Run: func() {
			sheets.CommandPalette(w.Shell, append(slices.Clip(w.Menus), levelsByName(w.Shell)))
		}},
		{Name: "Keyboard and Mouse", Keys: action.Bare(fyne.KeyF1), Run: w.sheet(sheets.Shortcuts)},
	}, action.Group{
		{Name: "About", Run: w.sheet(sheets.About)},
	})
}

func (w *Window) sheet(show func(*shell.Shell)) func() { return func() { show(w.Shell) } }
