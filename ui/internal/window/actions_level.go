package window

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/prefs"
	"mazewright/level"
	"mazewright/ui/internal/widgets"
)

func (w *Window) viewMenu() *action {
	zoom := func(factor func() float64) func() {
		return func() {
			w.grid.Zoom(factor(), w.grid.Centre())
			w.grid.ViewChanged()
		}
	}
	themeAction := func(name string, choice prefs.Theme) *action {
		return &action{name: name, checked: func() bool { return w.prefs.Theme == choice }, run: func() {
			w.prefs.Change(func(p *prefs.Prefs) { p.Theme = choice })
			w.app.Settings().SetTheme(widgets.NewTheme(choice))
		}}
	}
	return submenu("View", group{
		{name: "Zoom In", keys: []chord{ctrl(fyne.KeyEqual), ctrlShift(fyne.KeyEqual), ctrl(fyne.KeyPlus)}, icon: theme.ZoomInIcon(), midGesture: true, run: zoom(func() float64 { return 1.5 })},
		{name: "Zoom Out", keys: []chord{ctrl(fyne.KeyMinus)}, icon: theme.ZoomOutIcon(), midGesture: true, run: zoom(func() float64 { return 1 / 1.5 })},
		{name: "Fit in Window", keys: []chord{ctrl(fyne.Key0)}, icon: theme.ZoomFitIcon(), midGesture: true, run: w.grid.Fit},
	}, group{{
		name: "Explain the Cell Pointed At", keys: []chord{bare(fyne.KeyW)},
		checked: func() bool { return !w.panels.starts.quiet }, run: func() { w.panels.starts.quiet = !w.panels.starts.quiet },
	}}, group{
		themeAction("System Theme", prefs.SystemTheme), themeAction("Light Theme", prefs.LightTheme), themeAction("Dark Theme", prefs.DarkTheme),
	})
}

func (w *Window) levelMenu() *action {
	e := w.editor
	hasLevel := func(offset int) func() bool {
		return func() bool { return e.Index()+offset >= 0 && e.Index()+offset < e.Pack().Len() }
	}
	return submenu("Level", group{
		{name: "Name, Notes and Properties…", keys: []chord{ctrl(fyne.KeyI)}, icon: theme.DocumentCreateIcon(), run: w.editDescription},
		{name: "Expectations…", run: w.editExpectations},
	}, group{
		{name: "Resize…", keys: []chord{ctrl(fyne.KeyR)}, run: w.askResize},
		{name: "Crop", run: e.Crop, label: func() string {
			if w.hasSelection() {
				return "Crop to the Selection"
			}
			return "Crop to the Drawing"
		}},
		submenu("Rows and Columns", group{
			{name: "Insert Rows Above", keys: []chord{ctrlShift(fyne.KeyUp)}, run: func() { e.Insert(level.Up) }},
			{name: "Insert Rows Below", keys: []chord{ctrlShift(fyne.KeyDown)}, run: func() { e.Insert(level.Down) }},
			{name: "Insert Columns Left", keys: []chord{ctrlShift(fyne.KeyLeft)}, run: func() { e.Insert(level.Left) }},
			{name: "Insert Columns Right", keys: []chord{ctrlShift(fyne.KeyRight)}, run: func() { e.Insert(level.Right) }},
		}, group{
			{name: "Delete Rows", run: e.DeleteRows},
			{name: "Delete Columns", run: e.DeleteColumns},
		}),
		submenu("Whole Level", w.turnLevelActions()),
	}, group{
		{name: "Generate Maze…", keys: []chord{ctrl(fyne.KeyG)}, run: w.showMazeGenerator},
		{name: "Generate Crowd…", keys: []chord{ctrlShift(fyne.KeyG)}, run: w.showCrowdGenerator},
	}, group{
		{name: "Add Level…", keys: []chord{ctrlShift(fyne.KeyN)}, icon: theme.ContentAddIcon(), run: w.askNewLevel},
		{name: "Duplicate Level", keys: []chord{ctrl(fyne.KeyD)}, icon: theme.ContentCopyIcon(), run: e.DuplicateLevel},
		{name: "Delete Level", icon: theme.DeleteIcon(), enabled: func() bool { return e.Pack().Len() > 1 }, run: e.DeleteLevel},
		{name: "Move Level Up", keys: []chord{ctrl(fyne.KeyPageUp)}, icon: theme.MoveUpIcon(), enabled: hasLevel(-1), run: func() { e.MoveLevel(e.Index() - 1) }},
		{name: "Move Level Down", keys: []chord{ctrl(fyne.KeyPageDown)}, icon: theme.MoveDownIcon(), enabled: hasLevel(1), run: func() { e.MoveLevel(e.Index() + 1) }},
		{name: "Previous Level", keys: []chord{bare(fyne.KeyPageUp)}, enabled: hasLevel(-1), run: func() { w.showLevel(e.Index() - 1) }},
		{name: "Next Level", keys: []chord{bare(fyne.KeyPageDown)}, enabled: hasLevel(1), run: func() { w.showLevel(e.Index() + 1) }},
	})
}

func (w *Window) turnLevelActions() (actions group) {
	for turn, name := range turnNames {
		actions = append(actions, &action{name: name, run: func() {
			w.editor.Deselect()
			w.editor.Turn(editor.Turn(turn))
		}})
	}
	return actions
}

func (w *Window) showLevel(i int) {
	w.editor.ShowLevel(i)
	w.grid.Fit()
}

func (w *Window) solveMenu() *action {
	e, p := w.editor, w.panels
	var puzzles group
	for i, puzzle := range editor.Puzzles() {
		puzzles = append(puzzles, &action{
			name: puzzle.String(), keys: []chord{ctrl([]fyne.KeyName{fyne.Key1, fyne.Key2, fyne.Key3}[i])},
			checked: func() bool { return e.Puzzle() == puzzle }, run: func() { p.choose(puzzle) },
		})
	}
	var views group
	for _, view := range p.starts.views {
		views = append(views, &action{name: view.action, run: func() {
			p.choose(editor.Starts)
			p.starts.choose(view)
		}})
	}
	during := func(puzzle editor.Puzzle) func() bool {
		return func() bool { return e.Puzzle() == puzzle && e.Play() == nil }
	}
	transport := func(name string, run func(*widgets.Transport), keys ...chord) *action {
		return &action{name: name, keys: keys, enabled: func() bool { return p.current().playback() != nil }, run: func() { run(p.current().playback()) }}
	}
	return submenu("Solve", puzzles, group{
		submenu("Key Maze", views),
		{name: "Apply Room Design", keys: []chord{ctrl(fyne.KeyReturn)}, enabled: during(editor.Room), run: e.ApplyDesign},
		{name: "Another Room Design", keys: []chord{bare(fyne.KeyN)}, enabled: during(editor.Room), run: e.AnotherDesign},
		{name: "Stop Searching", run: e.StopSearch},
	}, group{
		transport("Play or Pause", (*widgets.Transport).Toggle),
		transport("Step Back", func(t *widgets.Transport) { t.Step(-1) }, bare(fyne.KeyComma)),
		transport("Step Forward", func(t *widgets.Transport) { t.Step(1) }, bare(fyne.KeyPeriod)),
	}, group{
		{name: "Playtest", keys: []chord{bare(fyne.KeyF5)}, checked: func() bool { return e.Play() != nil }, run: w.togglePlay},
		{name: "Playtest from Here", keys: []chord{shift(fyne.KeyF5)}, run: func() { e.StartPlay(w.hand.target()) }},
		{name: "Next Problem", keys: []chord{bare(fyne.KeyF8)}, run: w.hand.nextProblem},
	})
}
