// Package panels is the right side of the main window: the answers, and the playtest.
package panels

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/export"
	"mazewright/judge"
	"mazewright/level"
	"mazewright/render"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/prefs"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// Row describes a panel.
type Row struct {
	Title, Question string
	Puzzle          editor.Puzzle // what the editor works on while the panel is open
	Exports         Exports
	New             func(*shell.Shell) Panel
}

// Exports is what a panel's Export button offers besides the level itself.
type Exports struct {
	Answers  []export.Group
	Pictures []render.Overlay
	Contest  judge.Problem
}

// menu puts the contest last, which is nearest to the button.
func (x Exports) menu(actions func(func(export.Kind) bool) action.Group) (groups []action.Group) {
	of := func(g export.Group) action.Group {
		return actions(func(k export.Kind) bool { return k.Group == g && (g != export.Picture || k.Draws(x.Pictures...)) })
	}
	var submenus action.Group
	for _, g := range []export.Group{export.Share, export.Picture, export.LevelFile} {
		submenus = append(submenus, action.Menu(string(g), of(g)))
	}
	groups = append(groups, submenus)
	for _, g := range append(slices.Clip(x.Answers), export.JudgeGroup(x.Contest)) {
		groups = append(groups, append(action.Group{action.Heading(string(g))}, of(g)...))
	}
	return groups
}

// Rows is the table of panels, from the left.
var Rows = []Row{
	{"Starts", "Can it be won, in what order, and from which cells?", editor.Starts, Exports{
		[]export.Group{export.Solution},
		[]render.Overlay{render.NoOverlay, render.ProgressOverlay, render.StartsOverlay, render.RouteOverlay, render.SoftlockOverlay}, judge.MazeWithKeys,
	}, newStartsPanel},
	{"Room", "Which walls make the way to the exit longest?", editor.Room, Exports{
		nil, []render.Overlay{render.NoOverlay, render.RouteOverlay}, judge.PuzzleRooms,
	}, newRoomPanel},
	{"Escape", "How soon can the crowd leave by its ropes and exits?", editor.Escape, Exports{
		[]export.Group{export.EscapePlan}, []render.Overlay{render.NoOverlay, render.PlanOverlay}, judge.CrossTheMaze,
	}, newEscapePanel},
}

// Panel answers one question, beside the grid and on it. Embed [Base] for all but Sync and Draw.
type Panel interface {
	Content() fyne.CanvasObject
	// Sync sets the widgets from the editor, after every change while the panel is open.
	Sync()
	Draw(*render.Scene)
	// Describe says what the answer means for a cell, or returns "".
	Describe(level.Cell) string
	// Press reports whether the panel takes a click on the grid from the tool.
	Press(level.Cell) bool
	// Playback returns what Space plays, or nil.
	Playback() *widgets.Transport
	// Actions returns the entries of the panel's submenu of Solve.
	Actions() action.Group
}

// Base is a panel that only shows its page.
type Base struct {
	*shell.Shell
	Page fyne.CanvasObject
}

func (b Base) Content() fyne.CanvasObject { return b.Page }
func (Base) Describe(level.Cell) string   { return "" }
func (Base) Press(level.Cell) bool        { return false }
func (Base) Playback() *widgets.Transport { return nil }
func (Base) Actions() action.Group        { return nil }

// Panels shows one panel at a time, or the playtest.
type Panels struct {
	*shell.Shell
	Content fyne.CanvasObject
	all     []Panel // by row
	chosen  int
	play    *playtest
}

const panelMargin = 12

// New builds a panel for each row.
func New(sh *shell.Shell, exportActions func(func(export.Kind) bool) action.Group) *Panels {
	p := &Panels{Shell: sh, chosen: max(0, min(sh.Prefs.Panel, len(Rows)-1))}
	var titles []string
	pages := container.NewStack()
	for i, row := range Rows {
		p.all, titles = append(p.all, row.New(sh)), append(titles, row.Title)
		pages.Add(p.all[i].Content())
	}
	tabs := widgets.NewTabs(widgets.Strong, titles, p.choose)
	for i, row := range Rows {
		tabs.Buttons[i].Tip = row.Question
	}
	exportButton := widgets.NewButton("Export…", nil)
	exportButton.OnTapped = func() {
		menu := sh.PopUpMenu(Rows[p.index()].Exports.menu(exportActions)...)
		menu.Resize(menu.MinSize().Max(fyne.NewSize(exportButton.Size().Width, 0)))
		menu.ShowAtRelativePosition(fyne.NewPos(0, -menu.MinSize().Height-2), exportButton)
	}
	answers := widgets.Frame(
		widgets.Column(0, widgets.Margin(6, 8, tabs.Container), widget.NewSeparator()),
		widgets.Margin(8, panelMargin, exportButton), nil, nil, pages)
	p.play = newPlaytest(sh)
	p.Content = container.NewStack(answers, p.play.page)

	sh.OnSync(func() {
		widgets.SetVisible(answers, sh.Editor.Playtest.Play() == nil)
		widgets.SetVisible(p.play.page, sh.Editor.Playtest.Play() != nil)
		tabs.Choose(p.index())
		for _, panel := range p.all {
			widgets.SetVisible(panel.Content(), panel == p.Current())
			if t := panel.Playback(); t != nil && t != p.Playback() {
				t.Pause()
			}
		}
		p.Current().Sync()
		p.play.sync()
	})
	return p
}

// OpenLastUsed opens the panel that the preferences name.
func (p *Panels) OpenLastUsed() { p.Editor.SetPuzzle(Rows[p.chosen].Puzzle) }

// index returns the chosen row or, if the editor has since turned to another puzzle, the first row for that.
func (p *Panels) index() int {
	if Rows[p.chosen].Puzzle == p.Editor.Puzzle() {
		return p.chosen
	}
	return slices.IndexFunc(Rows, func(row Row) bool { return row.Puzzle == p.Editor.Puzzle() })
}

// Current returns the open panel.
func (p *Panels) Current() Panel { return p.all[p.index()] }

// Playback returns what Space plays, or nil.
func (p *Panels) Playback() *widgets.Transport {
	if p.Editor.Playtest.Play() != nil {
		return p.play.transport
	}
	return p.Current().Playback()
}

func (p *Panels) choose(i int) {
	p.chosen, p.Prompt = i, nil
	p.Editor.SetPuzzle(Rows[i].Puzzle)
	p.Prefs.Change(func(saved *prefs.Prefs) { saved.Panel, saved.Right.Hidden = i, false })
	p.FocusGrid()
}

// Actions returns the groups of the Solve menu.
func (p *Panels) Actions() []action.Group {
	var tabs, own action.Group
	for i, row := range Rows {
		tabs = append(tabs, &action.Action{
			Name: row.Title, Keys: action.Ctrl(fyne.KeyName(strconv.Itoa(i + 1))),
			Checked: func() bool { return p.index() == i }, Run: func() { p.choose(i) },
		})
		if actions := p.all[i].Actions(); len(actions) > 0 {
			own = append(own, action.Menu(row.Title+" Panel", actions))
		}
	}
	playable := func() bool { return p.Playback() != nil }
	playing := func() bool { return p.Editor.Playtest.Play() != nil }
	return []action.Group{tabs, append(own, &action.Action{Name: "Stop Searching", Run: p.stopSearching}), {
		{Name: "Play or Pause", Enabled: playable, Run: func() { p.Playback().Toggle() }},
		{Name: "Step Back", Keys: action.Bare(fyne.KeyComma), Enabled: playable, Run: func() { p.Playback().Step(-1) }},
		{Name: "Step Forward", Keys: action.Bare(fyne.KeyPeriod), Enabled: playable, Run: func() { p.Playback().Step(1) }},
	}, {
		{ID: action.Playtest, Name: "Playtest", Keys: action.Bare(fyne.KeyF5), Checked: playing, Run: p.play.toggle},
		{Name: "Playtest from Here", Keys: action.Shift(fyne.KeyF5), Run: func() { p.Editor.Playtest.Start(p.Target()) }},
	}}
}

func (p *Panels) stopSearching() {
	p.Editor.Room.Stop()
	p.Editor.Escape.Stop()
}
