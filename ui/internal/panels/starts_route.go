package panels

import (
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// routeView is the tab that plays the shortest way to the exit or, without one, to every key.
type routeView struct {
	*shell.Shell
	summary, position *widgets.Text
	transport         *widgets.Transport
	rows              *fyne.Container

	shown  editor.Route
	replay *render.Replay
	steps  []*widgets.Tappable
}

func newRouteView(sh *shell.Shell) *startsView {
	v := &routeView{Shell: sh, summary: widgets.NewText(widgets.Strong, ""), position: widgets.NewLine(widgets.Caption, ""), rows: widgets.Column(0)}
	v.transport = widgets.NewTransport(v.showPosition)
	load := whenNew(v.route, func(r editor.Route) *keys.Walkthrough { return r.Walkthrough }, v.load)
	return &startsView{
		tab: "Route", action: "Walkthrough", needsStart: true, exitless: true, transport: v.transport, draw: v.draw,
		sync: func() status {
			defer v.summarise()
			return load()
		},
		content: widgets.Frame(widgets.Margin(6, panelMargin, widgets.Column(2, v.summary, v.transport.Container, v.position)),
			nil, nil, nil, container.NewVScroll(widgets.Margin(0, 8, v.rows))),
	}
}

func (v *routeView) touring() bool {
	return outcome.KindOf(v.Editor.Starts.Verdicts.Err) == outcome.Lacking
}

func (v *routeView) route() editor.Answer[editor.Route] {
	if v.touring() {
		return v.Editor.Starts.Tour
	}
	if editor.IsPuzzle(v.Editor.Level()) {
		return v.Editor.Starts.Solution
	}
	a := v.Editor.Starts.Doors
	if why := a.Value.Why; why != nil && why.Verdict == keys.Unsolvable {
		a.Err = errors.New("there is no route: " + why.Sentence)
	}
	return editor.Answer[editor.Route]{Value: editor.Route{Walkthrough: a.Value.Walkthrough, Runs: a.Value.Runs}, Err: a.Err, Current: a.Current}
}

// current reports whether the route on show is for the level as it is.
func (v *routeView) current() bool {
	a := v.route()
	return a.Current && a.Value.Walkthrough != nil && a.Value.Walkthrough == v.shown.Walkthrough
}

// summarise follows the doubts about the level's reading, which may go while the route stays.
func (v *routeView) summarise() {
	if !v.current() {
		return
	}
	route, lead := *v.shown.Walkthrough, ""
	route.Shortest = route.Shortest && !v.Editor.InDoubt()
	if v.touring() {
		lead = "To pick up everything: "
	}
	v.summary.Set(lead + route.Summary())
}

func (v *routeView) load(route *keys.Walkthrough) {
	v.shown, v.steps = v.route().Value, nil
	v.replay = render.NewReplay(v.Editor.Level(), route.From, route.Route)
	v.transport.Load(len(route.Route))
	var rows []fyne.CanvasObject
	for _, step := range route.Steps[:min(len(route.Steps), mostRows)] {
		if step.Crate {
			step.Tile = 0
		}
		row := tileRow(v.Shell, step.Tile, words.Capital(step.String()), fmt.Sprintf("Step %s, on %s", words.Figure(step.Move), v.Editor.Level().Locate(step.Cell)), []level.Cell{step.Cell})
		row.OnTapped = func() { v.transport.Seek(step.Move) }
		v.steps, rows = append(v.steps, row), append(rows, row)
	}
	widgets.SetObjects(v.rows, append(rows, moreRows(len(route.Steps)))...)
	v.showPosition()
}

func (v *routeView) showPosition() {
	if !v.current() {
		return
	}
	route, move := v.shown.Walkthrough, int(v.transport.Time())
	v.position.Set(fmt.Sprintf("Step %s of %s", words.Figure(move), words.Figure(len(route.Route))))
	for i, row := range v.steps {
		row.SetChosen(route.Steps[i].Move <= move && (i+1 == len(route.Steps) || route.Steps[i+1].Move > move))
	}
	if move > 0 {
		now, _ := v.replay.Move(move)
		v.Grid.Reveal(now.Cell)
	}
	v.Grid.Refresh()
}

func (v *routeView) draw(s *render.Scene) bool {
	if !v.current() {
		return false
	}
	s.Shading = nil
	s.Routes = append(s.Routes, render.Route{Runs: v.shown.Runs, Color: s.Theme.Accent, Width: render.RouteWidth})
	if time := v.transport.Time(); time > 0 {
		v.replay.Show(s, time)
	}
	return true
}
