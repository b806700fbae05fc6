package panels

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/base/words"
	"mazewright/internal/render"
	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

var (
	roomBudgets     = []time.Duration{0, time.Minute, 5 * time.Minute}
	roomBudgetNames = []string{words.Count(int(room.DefaultBudget.Seconds()), "second"), "1 minute", "5 minutes"}
)

type roomPanel struct {
	Base

	now, best, verdict, warning, area *widgets.Text
	progress                          *widgets.Progress
	apply, another, again, afresh     *widgets.Button
	preview, scratch                  *widgets.Check
	exit, from, to                    *endChoice
}

// endChoice picks one end of the route, and shows only when there is a choice.
type endChoice struct {
	*widgets.Choice
	row fyne.CanvasObject
}

func newRoomPanel(sh *shell.Shell) Panel {
	e := sh.Editor
	choose := func(change func(c *editor.RoomChoices, ends room.Ends)) {
		choices := e.RoomChoices()
		change(&choices, e.RoomSearch().Value.Ends)
		e.SetRoomChoices(choices)
		sh.FocusGrid()
	}
	fromScratch := func(on bool) {
		choose(func(c *editor.RoomChoices, _ room.Ends) { *c = editor.RoomChoices{FromScratch: on, Budget: c.Budget} })
	}
	end := func(label string, set func(c *editor.RoomChoices, ends room.Ends, i int)) *endChoice {
		c := widgets.NewChoice(nil, func(i int) {
			choose(func(choices *editor.RoomChoices, ends room.Ends) { set(choices, ends, i) })
		})
		return &endChoice{c, widgets.Column(2, widgets.NewLine(widgets.Caption, label), c)}
	}
	p := &roomPanel{
		Base: Base{Shell: sh}, now: widgets.NewLine(widgets.Headline, ""), best: widgets.NewLine(widgets.Headline, ""),
		verdict: widgets.NewText(widgets.Body, ""), warning: widgets.NewText(widgets.Body, ""), area: widgets.NewText(widgets.Quiet, ""),
		progress: widgets.NewProgress(e.StopSearch),
		apply:    widgets.NewMainButton("Apply", e.ApplyDesign),
		another:  widgets.NewButton("Another", e.AnotherDesign),
		afresh:   widgets.NewButton("Design from Scratch", func() { fromScratch(true) }),
		again:    widgets.NewButton("Search Again", e.SearchAgain),
		preview:  widgets.NewCheck("Show the design on the grid", func(bool) { sh.Changed() }),
		scratch:  widgets.NewCheck("From scratch, ignoring what is drawn", fromScratch),
		exit:     end("End at the exit on", func(c *editor.RoomChoices, ends room.Ends, i int) { c.Exit = item(ends.Exits, i) }),
		from:     end("Enter the selection by", func(c *editor.RoomChoices, ends room.Ends, i int) { c.From = item(ends.Corridors, i) }),
		to:       end("Leave the selection by", func(c *editor.RoomChoices, ends room.Ends, i int) { c.To = item(ends.Corridors, i) }),
	}
	p.preview.Set(true)
	budget := widgets.NewChoice(roomBudgetNames, func(i int) {
		choose(func(c *editor.RoomChoices, _ room.Ends) { c.Budget = roomBudgets[i] })
	})
	figure := func(caption string, value *widgets.Text) fyne.CanvasObject {
		return widgets.Column(0, value, widgets.NewLine(widgets.Caption, caption))
	}
	p.Page = scrolling(widgets.Column(8,
		container.NewGridWithColumns(2, figure("steps in the best design", p.best), figure("steps now, with doors open", p.now)),
		container.NewGridWithColumns(2, p.apply, p.another),
		p.verdict, p.warning, p.progress.Container, p.again, p.afresh,
		widget.NewSeparator(), p.area,
		widgets.Margin(0, -6, widgets.Column(0, p.scratch, p.preview)),
		p.exit.row, p.from.row, p.to.row, widgets.Labelled("Search for", budget)))
	return p
}

// item returns a pointer to list[i], or nil if the list has changed and has no such item.
func item[T any](list []T, i int) *T {
	if i < 0 || i >= len(list) {
		return nil
	}
	return &list[i]
}

// showEnds fills a choice with the places for an end.
func showEnds[T interface {
	comparable
	fmt.Stringer
}](c *endChoice, places []T, chosen *T) {
	const most = 200
	offered := chosen != nil && len(places) > 1
	widgets.SetVisible(c.row, offered)
	if offered {
		names := widgets.Names(places[:min(len(places), most)])
		c.Set(names, slices.Index(places, *chosen))
	}
}

func (p *roomPanel) Actions() action.Group {
	e := p.Editor
	open := func() bool { return e.Puzzle() == editor.Room && e.Play() == nil }
	return action.Group{
		{Name: "Apply Room Design", Keys: action.Ctrl(fyne.KeyReturn), Enabled: open, Run: e.ApplyDesign},
		{Name: "Another Room Design", Keys: action.Bare(fyne.KeyN), Enabled: open, Run: e.AnotherDesign},
	}
}

func (p *roomPanel) Sync() {
	e := p.Editor
	present, search := e.PresentRoute(), e.RoomSearch()
	now, best, design := "–", "–", search.Value.Design
	if present.Err == nil && present.Value.Distance > 0 {
		now = words.Figure(present.Value.Distance)
	}
	if design != nil {
		best = words.Figure(design.Distance)
	}
	if outcome.KindOf(search.Err) == outcome.Impossible {
		best = "None"
	}
	p.now.SetColored(now, staleColor(present.Current))
	p.best.SetColored(best, staleColor(search.Current))
	p.verdict.SetColored(p.verdictText(search), staleColor(search.Current))

	usable := search.Ready() && design != nil
	warnings := ""
	if usable {
		warnings = designWarnings(design)
	}
	p.warning.SetColored(warnings, theme.ColorNameWarning)
	p.progress.Set(search.Running && search.Current, search.Value.Fraction)
	widgets.SetEnabled(p.apply, usable && !p.isApplied(design))
	widgets.SetEnabled(p.another, usable && !search.Running)
	kind := outcome.KindOf(search.Err)
	widgets.SetVisible(p.again, search.Current && !search.Running && design == nil && kind != outcome.Impossible && kind != outcome.Lacking)

	stuck := kind == outcome.Impossible || usable && design.Proved && p.isApplied(design)
	widgets.SetVisible(p.afresh, search.Current && stuck && !e.RoomChoices().FromScratch)

	p.scratch.Set(e.RoomChoices().FromScratch)
	if area := e.Selection(); area.Rows()*area.Cols() > 1 {
		p.area.Set(fmt.Sprintf("Designing the selection, %d × %d.", area.Rows(), area.Cols()))
	} else {
		p.area.Set("Designing the whole level. Select an area (R) to design just that.")
	}
	ends := search.Value.Ends
	showEnds(p.exit, ends.Exits, ends.Exit)
	showEnds(p.from, ends.Corridors, ends.From)
	showEnds(p.to, ends.Corridors, ends.To)
}

// firstConflict names the first of the cells that are ringed.
func (p *roomPanel) firstConflict(err error) string {
	if f, ok := errors.AsType[*outcome.Failure](err); ok && len(f.Cells) > 0 {
		return fmt.Sprintf(" See %v: %s.", f.Cells[0], Contents(p.Editor.Level(), f.Cells[0]))
	}
	return ""
}

func (p *roomPanel) isApplied(d *editor.Design) bool {
	return d.Level.SameTiles(p.Editor.Level()) && d.Level.SameMarks(p.Editor.Level())
}

func (p *roomPanel) verdictText(a editor.Answer[editor.RoomSearch]) string {
	design := a.Value.Design
	switch {
	case !a.Current:
		return "Searching…"
	case outcome.KindOf(a.Err) == outcome.Impossible && !p.Editor.RoomChoices().FromScratch:
		return "Impossible, since every key, door, waypoint and mark must lie on the route. " + failureText(a.Err) + p.firstConflict(a.Err)
	case a.Err != nil:
		return failureText(a.Err)
	case design == nil:
		return fmt.Sprintf("Searching. At most %s possible.", words.Figure(a.Value.UpperBound))
	}
	text := fmt.Sprintf("Best found, at most %s possible.", words.Figure(a.Value.UpperBound))
	switch keepsDrawing := !p.Editor.RoomChoices().FromScratch && !a.Value.Blank; {
	case design.Proved && keepsDrawing && p.isApplied(design):
		text = "No wall can be added that makes the way longer."
	case design.Proved && keepsDrawing:
		text = "Proved best, around what is drawn."
	case design.Proved:
		text = "Proved best."
	}
	switch number, total := p.Editor.DesignNumber(); {
	case total == 1:
		text += " No other design is as long."
	case total > 1:
		text += fmt.Sprintf(" Design %d of %d.", number, total)
	case number > 1:
		text += fmt.Sprintf(" Design %d.", number)
	}
	return text
}

// designWarnings says what applying a design would spoil.
func designWarnings(d *editor.Design) string {
	var warnings []string
	if n := len(d.CutOff); n == 1 {
		warnings = append(warnings, fmt.Sprintf("It cuts off %v.", d.CutOff[0]))
	} else if n > 1 {
		warnings = append(warnings, fmt.Sprintf("It cuts off %d corridors, ringed on the grid.", n))
	}
	if n := len(d.RemovedExits); n > 0 {
		warnings = append(warnings, fmt.Sprintf("It removes %s.", words.Count(n, "other exit")))
	}
	if d.StrandsStart {
		warnings = append(warnings, "It would leave the start unsolvable: rooms count doors as open, but a player needs their keys first.")
	}
	return strings.Join(warnings, " ")
}

func (p *roomPanel) Draw(s *render.Scene) {
	route := func(runs []level.Rect) {
		s.Routes = append(s.Routes, render.Route{Runs: runs, Color: s.Theme.Accent, Width: render.RouteWidth})
	}
	search := p.Editor.RoomSearch()
	if d := search.Value.Design; search.Ready() && d != nil && p.preview.Checked {
		s.Proposal = d.Level
		// On the smallest cells the route would cover every open one.
		if p.Grid.View().Side >= 4 {
			route(d.Runs)
		}
		s.Spots = append(s.Spots, render.Spot{Cells: d.RemovedExits, Color: s.Theme.Alert})
		for _, corridor := range d.CutOff {
			s.Boxes = append(s.Boxes, render.Box{Rect: corridor.Outside, Color: s.Theme.Alert, Filled: true})
		}
		return
	}
	if present := p.Editor.PresentRoute(); present.Ready() {
		route(present.Value.Runs)
	}
	if search.Current {
		drawFailure(s, search.Err)
	}
}
