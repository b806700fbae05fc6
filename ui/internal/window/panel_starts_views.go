package window

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/internal/base/words"
	"mazewright/internal/depgraph"
	"mazewright/internal/render"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/ui/internal/widgets"
)

// whenNew returns a sync function that calls show each time that part yields a new value that is current.
func whenNew[T any](part func() (value *T, current bool), show func(*T)) func() bool {
	var shown *T
	return func() bool {
		value, current := part()
		if current = current && value != nil; current && value != shown {
			shown = value
			show(value)
		}
		return current
	}
}

// tileRow returns a row about a door or a key.
func (w *Window) tileRow(t level.Tile, heading, detail string, cells []level.Cell) *widgets.Pad {
	text := widgets.Column(0, widgets.NewText(widgets.Body, heading), widgets.NewText(widgets.Caption, detail))
	return w.cellRow(widgets.NewTilePicture(26, t), widgets.Middle(text), cells)
}

func (w *Window) newDoorsView() *startsView {
	start, summary, rows := widgets.NewText(widgets.Body, ""), widgets.NewText(widgets.Quiet, ""), widgets.Column(0)
	syncRoles := whenNew(func() (*keys.Roles, bool) {
		a := w.editor.Doors()
		return a.Value.Roles, a.Ready()
	}, func(roles *keys.Roles) {
		why := w.editor.Doors().Value.Why
		start.Set(fmt.Sprintf("The start is %v: %s.", why.Verdict, why.Sentence))
		if summary.Set(roles.Summary); !roles.Proved {
			summary.Set(roles.Summary + " Time ran out before shortcuts were told from decoys for certain.")
		}
		var objects []fyne.CanvasObject
		for _, door := range roles.Doors {
			objects = append(objects, w.tileRow(level.Door(door.Letter), door.Sentence, "", door.Cells))
		}
		for _, key := range roles.Keys {
			objects = append(objects, w.tileRow(level.Key(key.Letter), key.Sentence, "", key.Cells))
		}
		widgets.SetObjects(rows, objects...)
	})
	return &startsView{
		tab: "Doors", action: "Door Roles", needsStart: true, sync: syncRoles,
		content: scrolling(widgets.Column(6, start, summary, widgets.Margin(0, -4, rows))),
	}
}

func (w *Window) newGraphView() *startsView {
	about := widgets.NewText(widgets.Caption, "")
	var pointed *keys.Node
	graph := widgets.NewGraph(func(n *keys.Node) {
		if pointed = n; n != nil {
			w.hand.ring(n.Cells, true)
		} else {
			w.hand.ring(nil, false)
		}
		w.changed()
	}, func(n *keys.Node) {
		if len(n.Cells) > 0 {
			w.jumpTo(n.Cells[0])
		}
	})
	syncGraph := whenNew(func() (*depgraph.Layout, bool) {
		a := w.editor.Doors()
		return a.Value.Layout, a.Ready()
	}, graph.SetLayout)
	return &startsView{
		tab: "Graph", action: "Dependency Graph", needsStart: true,
		content: widgets.Frame(nil, widgets.Margin(4, panelMargin, widgets.Sized(0, 32, about)), nil, nil, container.NewScroll(graph)),
		sync: func() bool {
			if !syncGraph() {
				return false
			}
			d, lit := w.editor.Doors().Value.Graph, -1
			if cell, ok := w.editor.Pointed(); ok {
				lit = slices.IndexFunc(d.Nodes, func(n keys.Node) bool { return n.Kind != keys.ChoiceNode && slices.Contains(n.Cells, cell) })
			}
			switch graph.Light(lit); {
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

func (w *Window) newRouteView() *startsView {
	summary, position, rows := widgets.NewText(widgets.Strong, ""), widgets.NewLine(widgets.Caption, ""), widgets.Column(0)
	var (
		route     *keys.Walkthrough
		steps     []*widgets.Pad
		transport *widgets.Transport
	)
	showPosition := func() {
		if route == nil {
			return
		}
		move := int(transport.Time())
		position.Set(fmt.Sprintf("Step %s of %s", words.Figure(move), words.Figure(len(route.Route))))
		for i, pad := range steps {
			pad.SetChosen(route.Steps[i].Move <= move && (i+1 == len(steps) || route.Steps[i+1].Move > move))
		}
		if a := w.editor.Doors(); a.Ready() && a.Value.Walkthrough == route && move > 0 {
			w.grid.Reveal(a.Value.Walk[move])
		}
		w.grid.Refresh()
	}
	transport = widgets.NewTransport(showPosition)
	controls := widgets.Column(2, transport.Container, position)
	syncRoute := whenNew(func() (*keys.Walkthrough, bool) {
		a := w.editor.Doors()
		return a.Value.Walkthrough, a.Ready()
	}, func(next *keys.Walkthrough) {
		route, steps = next, nil
		transport.Load(len(route.Route))
		var objects []fyne.CanvasObject
		for _, step := range route.Steps {
			pad := w.tileRow(step.Tile, words.Capital(step.String()), fmt.Sprintf("Step %s, on %v", words.Figure(step.Move), step.Cell), []level.Cell{step.Cell})
			pad.OnTapped = func() { transport.Seek(step.Move) }
			steps, objects = append(steps, pad), append(objects, pad)
		}
		widgets.SetObjects(rows, objects...)
		showPosition()
	})
	return &startsView{
		tab: "Route", action: "Walkthrough", needsStart: true, transport: transport,
		content: widgets.Frame(widgets.Margin(6, panelMargin, widgets.Column(2, summary, controls)), nil, nil, nil, container.NewVScroll(widgets.Margin(0, 8, rows))),
		sync: func() bool {
			a := w.editor.Doors()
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
			if a := w.editor.Doors(); a.Ready() && a.Value.Walkthrough == route && route != nil {
				s.Shading = nil
				s.Routes = append(s.Routes, render.Route{Runs: a.Value.Runs, Color: s.Theme.Accent, Width: render.RouteWidth})
				if time := transport.Time(); time > 0 {
					s.Figures = append(s.Figures, render.Player(a.Value.Walk, time))
				}
			}
		},
	}
}

func (w *Window) newHeatView() *startsView {
	about := widgets.NewText(widgets.Body, "")
	heat := func() (*keys.Heat, bool) {
		a := w.editor.Doors()
		return a.Value.Heat, a.Ready()
	}
	place := widgets.NewButton("Put the Start on the Hardest Cell", func() {
		if h, current := heat(); current && h != nil && h.Max > 0 {
			w.editor.Apply("Move the start", w.editor.Level().With(h.Hardest, level.Start))
			w.jumpTo(h.Hardest)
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
			widgets.SetEnabled(place, current && w.editor.Doors().Value.Heat.Max > 0)
			return current
		},
		draw: func(s *render.Scene) {
			a := w.editor.Doors()
			s.Shading, s.Stale = a.Value.HeatShading, !a.Current
			if h := a.Value.Heat; a.Ready() && h != nil && h.Max > 0 {
				s.Spots = append(s.Spots, render.Spot{Cells: []level.Cell{h.Hardest}, Color: s.Theme.Alert})
			}
		},
	}
}

func (w *Window) newSuggestView() *startsView {
	about, rows := widgets.NewText(widgets.Quiet, "Looking for edits…"), widgets.Column(0)
	var shown *keys.Suggestions
	var pointed *keys.Suggestion
	current := func() bool {
		a := w.editor.Suggestions()
		return a.Ready() && a.Value == shown
	}
	row := func(edit keys.Suggestion) fyne.CanvasObject {
		gain := fmt.Sprintf("Valid starts %s → %s", words.Figure(edit.Valid-edit.Gain), words.Figure(edit.Valid))
		pad := w.tileRow(edit.Tile, edit.Sentence, gain, nil)
		pad.OnPointed = func(on bool) {
			if pointed = nil; on {
				pointed = &edit
			}
			w.grid.Refresh()
		}
		pad.OnTapped = func() {
			if current() {
				w.editor.Apply("Apply suggestion", w.editor.Level().With(edit.Cell, edit.Tile))
				w.jumpTo(edit.Cell)
			}
		}
		return pad
	}
	return &startsView{
		tab: "Suggest", action: "Suggest Edits", content: scrolling(widgets.Column(6, about, widgets.Margin(0, -4, rows))),
		sync: whenNew(func() (*keys.Suggestions, bool) {
			a := w.editor.Suggestions()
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
