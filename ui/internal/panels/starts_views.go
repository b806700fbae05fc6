package panels

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/internal/base/words"
	"mazewright/internal/depgraph"
	"mazewright/internal/render"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// whenNew returns a sync function that calls show each time that part yields a new value that is current.
func whenNew[T any](part func() (value *T, current bool), show func(*T)) func() bool {
	var shown *T
	return func() bool {
		value, current := part()
		current = current && value != nil
		if current && value != shown {
			shown = value
			show(value)
		}
		return current
	}
}

// tileRow returns a row about a door or a key.
func tileRow(sh *shell.Shell, t level.Tile, heading, detail string, cells []level.Cell) *widgets.Tappable {
	text := widgets.Column(0, widgets.NewText(widgets.Body, heading), widgets.NewText(widgets.Caption, detail))
	return sh.CellRow(widgets.NewTilePicture(26, t), widgets.Middle(text), cells)
}

func newDoorsView(sh *shell.Shell) *startsView {
	start, summary, rows := widgets.NewText(widgets.Body, ""), widgets.NewText(widgets.Quiet, ""), widgets.Column(0)
	syncRoles := whenNew(func() (*keys.Roles, bool) {
		a := sh.Editor.Doors()
		return a.Value.Roles, a.Ready()
	}, func(roles *keys.Roles) {
		why := sh.Editor.Doors().Value.Why
		start.Set(fmt.Sprintf("The start is %v: %s.", why.Verdict, why.Sentence))
		summary.Set(roles.Summary)
		if !roles.Proved {
			summary.Set(roles.Summary + " Time ran out before shortcuts were told from decoys for certain.")
		}
		var objects []fyne.CanvasObject
		for _, door := range roles.Doors {
			objects = append(objects, tileRow(sh, level.Door(door.Letter), door.Sentence, "", door.Cells))
		}
		for _, key := range roles.Keys {
			objects = append(objects, tileRow(sh, level.Key(key.Letter), key.Sentence, "", key.Cells))
		}
		widgets.SetObjects(rows, objects...)
	})
	return &startsView{
		tab: "Doors", action: "Door Roles", needsStart: true, sync: syncRoles,
		content: scrolling(widgets.Column(6, start, summary, widgets.Margin(0, -4, rows))),
	}
}

func newGraphView(sh *shell.Shell) *startsView {
	about := widgets.NewText(widgets.Caption, "")
	var pointed *keys.Node
	graph := widgets.NewGraph(func(n *keys.Node) {
		pointed = n
		sh.Ring(cmp.Or(n, new(keys.Node)).Cells)
		sh.Changed()
	}, func(n *keys.Node) { sh.JumpTo(n.Cells...) })
	syncGraph := whenNew(func() (*depgraph.Layout, bool) {
		a := sh.Editor.Doors()
		return a.Value.Layout, a.Ready()
	}, graph.SetLayout)
	return &startsView{
		tab: "Graph", action: "Dependency Graph", needsStart: true,
		content: widgets.Frame(nil, widgets.Margin(4, panelMargin, widgets.Sized(0, 32, about)), nil, nil, container.NewScroll(graph)),
		sync: func() bool {
			if !syncGraph() {
				return false
			}
			d, lit := sh.Editor.Doors().Value.Graph, -1
			if cell, ok := sh.Editor.Pointed(); ok {
				lit = slices.IndexFunc(d.Nodes, func(n keys.Node) bool { return n.Kind != keys.ChoiceNode && slices.Contains(n.Cells, cell) })
			}
			graph.Light(lit)
			switch {
			case pointed != nil:
				about.Set(pointed.Sentence)
			case lit >= 0:
				about.Set(d.Nodes[lit].Sentence)
			case !d.Complete:
				about.Set(depgraph.Legend + " Some choices are left out.")
			default:
				about.Set(depgraph.Legend)
			}
			return true
		},
	}
}

func newRouteView(sh *shell.Shell) *startsView {
	summary, position, rows := widgets.NewText(widgets.Strong, ""), widgets.NewLine(widgets.Caption, ""), widgets.Column(0)
	var (
		route     *keys.Walkthrough
		steps     []*widgets.Tappable
		transport *widgets.Transport
	)
	showPosition := func() {
		if route == nil {
			return
		}
		move := int(transport.Time())
		position.Set(fmt.Sprintf("Step %s of %s", words.Figure(move), words.Figure(len(route.Route))))
		for i, button := range steps {
			button.SetChosen(route.Steps[i].Move <= move && (i+1 == len(steps) || route.Steps[i+1].Move > move))
		}
		if a := sh.Editor.Doors(); a.Ready() && a.Value.Walkthrough == route && move > 0 {
			sh.Grid.Reveal(a.Value.Walk[move])
		}
		sh.Grid.Refresh()
	}
	transport = widgets.NewTransport(showPosition)
	controls := widgets.Column(2, transport.Container, position)
	syncRoute := whenNew(func() (*keys.Walkthrough, bool) {
		a := sh.Editor.Doors()
		return a.Value.Walkthrough, a.Ready()
	}, func(next *keys.Walkthrough) {
		route, steps = next, nil
		transport.Load(len(route.Route))
		var objects []fyne.CanvasObject
		for _, step := range route.Steps {
			button := tileRow(sh, step.Tile, words.Capital(step.String()), fmt.Sprintf("Step %s, on %v", words.Figure(step.Move), step.Cell), []level.Cell{step.Cell})
			button.OnTapped = func() { transport.Seek(step.Move) }
			steps, objects = append(steps, button), append(objects, button)
		}
		widgets.SetObjects(rows, objects...)
		showPosition()
	})
	return &startsView{
		tab: "Route", action: "Walkthrough", needsStart: true, transport: transport,
		content: widgets.Frame(widgets.Margin(6, panelMargin, widgets.Column(2, summary, controls)), nil, nil, nil, container.NewVScroll(widgets.Margin(0, 8, rows))),
		sync: func() bool {
			a := sh.Editor.Doors()
			unsolvable := a.Ready() && a.Value.Why != nil && a.Value.Why.Verdict == keys.Unsolvable
			current := syncRoute()
			widgets.SetVisible(controls, !unsolvable)
			widgets.SetVisible(rows, !unsolvable)
			if unsolvable {
				summary.Set("There is no route: " + a.Value.Why.Sentence + ".")
			} else if current {
				summary.Set(route.Summary())
			}
			return current || unsolvable
		},
		draw: func(s *render.Scene) {
			if a := sh.Editor.Doors(); a.Ready() && a.Value.Walkthrough == route && route != nil {
				s.Shading = nil
				s.Routes = append(s.Routes, render.Route{Runs: a.Value.Runs, Color: s.Theme.Accent, Width: render.RouteWidth})
				if time := transport.Time(); time > 0 {
					s.Figures = append(s.Figures, render.Player(a.Value.Walk, time))
				}
			}
		},
	}
}

func newHeatView(sh *shell.Shell) *startsView {
	about := widgets.NewText(widgets.Body, "")
	heat := func() (*keys.Heat, bool) {
		a := sh.Editor.Doors()
		return a.Value.Heat, a.Ready()
	}
	place := widgets.NewButton("Put the Start on the Hardest Cell", func() {
		if h, current := heat(); current && h != nil && h.Max > 0 {
			sh.Editor.Apply("Move the start", sh.Editor.Level().With(h.Hardest, level.Start))
			sh.JumpTo(h.Hardest)
		}
	})
	describe := whenNew(heat, func(h *keys.Heat) {
		needs := words.Count(h.Max, "door")
		if !h.Exact {
			needs = "at least " + needs
		}
		if h.Max == 0 {
			about.Set("No cell is a valid start yet. Put a door on the way to the exit, and its key before it.")
		} else {
			about.Set(fmt.Sprintf("Each valid start shows the fewest doors that a player opens from there. The hardest, on %v, needs %s.", h.Hardest, needs))
		}
	})
	return &startsView{
		tab: "Heat", action: "Difficulty Heat Map", content: scrolling(widgets.Column(10, about, place)),
		sync: func() bool {
			current := describe()
			widgets.SetEnabled(place, current && sh.Editor.Doors().Value.Heat.Max > 0)
			return current
		},
		draw: func(s *render.Scene) {
			a := sh.Editor.Doors()
			s.Shading, s.Stale = a.Value.HeatShading, !a.Current
			if h := a.Value.Heat; a.Ready() && h != nil && h.Max > 0 {
				s.Spots = append(s.Spots, render.Spot{Cells: []level.Cell{h.Hardest}, Color: s.Theme.Alert})
			}
		},
	}
}

func newSuggestView(sh *shell.Shell) *startsView {
	about, rows := widgets.NewText(widgets.Quiet, "Looking for edits…"), widgets.Column(0)
	var shown *keys.Suggestions
	var pointed *keys.Suggestion
	current := func() bool {
		a := sh.Editor.Suggestions()
		return a.Ready() && a.Value == shown
	}
	row := func(edit keys.Suggestion) fyne.CanvasObject {
		gain := fmt.Sprintf("Valid starts %s → %s", words.Figure(edit.Valid-edit.Gain), words.Figure(edit.Valid))
		button := tileRow(sh, edit.Tile, edit.Sentence, gain, nil)
		button.OnPointed = func(on bool) {
			pointed = nil
			if on {
				pointed = &edit
			}
			sh.Grid.Refresh()
		}
		button.OnTapped = func() {
			if current() {
				sh.Editor.Apply("Apply suggestion", sh.Editor.Level().With(edit.Cell, edit.Tile))
				sh.JumpTo(edit.Cell)
			}
		}
		return button
	}
	return &startsView{
		tab: "Suggest", action: "Suggest Edits", content: scrolling(widgets.Column(6, about, widgets.Margin(0, -4, rows))),
		sync: whenNew(func() (*keys.Suggestions, bool) {
			a := sh.Editor.Suggestions()
			return a.Value, a.Ready()
		}, func(s *keys.Suggestions) {
			shown, pointed = s, nil
			text := "These single edits gain the most valid starts. Point at one to see it, and click to make it."
			if len(s.Edits) == 0 {
				text = "No single edit was found that gains a valid start."
			}
			if !s.Complete {
				text += " Time ran out before every edit was tried."
			}
			about.Set(text)
			var objects []fyne.CanvasObject
			for _, edit := range s.Edits {
				objects = append(objects, row(edit))
			}
			widgets.SetObjects(rows, objects...)
		}),
		draw: func(s *render.Scene) {
			if pointed != nil && current() {
				s.Proposal = s.Level.With(pointed.Cell, pointed.Tile)
				s.Spots = append(s.Spots, render.Spot{Cells: []level.Cell{pointed.Cell}, Color: s.Theme.Accent})
			}
		},
	}
}
