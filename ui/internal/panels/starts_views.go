package panels

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/render/depgraph"
	"mazewright/solver/keys"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// whenNew returns a sync function that calls show each time that an answer has a new part that is current.
func whenNew[A, T any](answer func() editor.Answer[A], part func(A) *T, show func(*T)) func() status {
	var shown *T
	return func() status {
		a := answer()
		value := part(a.Value)
		switch {
		case !a.Current:
			return status{}
		case value == nil:
			return status{err: a.Err}
		case value != shown:
			shown = value
			show(value)
		}
		return status{current: true}
	}
}

// mostRows keeps a level with thousands of locks or treasures from holding up the UI thread.
const mostRows = 200

// moreRows says how many of a list's rows are left out, or takes no room.
func moreRows(total int) fyne.CanvasObject {
	if total <= mostRows {
		return widgets.NewText(widgets.Quiet, "")
	}
	return widgets.Margin(4, 4, widgets.NewText(widgets.Quiet, fmt.Sprintf("And %s more.", words.Figure(total-mostRows))))
}

const rowPictureSide = 26

// tileRow returns a row about a tile of the level or, if t is 0, about a crate.
func tileRow(sh *shell.Shell, t level.Tile, heading, detail string, cells []level.Cell) *widgets.Tappable {
	if t == 0 {
		return pictureRow(sh, widgets.NewMarkPicture(rowPictureSide, level.Crate), heading, detail, cells)
	}
	return pictureRow(sh, widgets.NewPictureOf(rowPictureSide, sh.Editor.Level(), t), heading, detail, cells)
}

func pictureRow(sh *shell.Shell, picture *widgets.Picture, heading, detail string, cells []level.Cell) *widgets.Tappable {
	text := widgets.Column(0, widgets.NewText(widgets.Body, heading), widgets.NewText(widgets.Caption, detail))
	return sh.CellRow(picture, widgets.Middle(text), cells)
}

func newDoorsView(sh *shell.Shell) *startsView {
	rows := widgets.Column(0)
	sync := whenNew(latest(&sh.Editor.Starts.Doors), func(d editor.Doors) *keys.Roles { return d.Roles }, func(roles *keys.Roles) {
		objects := []fyne.CanvasObject{widgets.Margin(4, 4, widgets.NewText(widgets.Body, roles.Summary+" "+roles.Doubt()))}
		for _, door := range roles.Doors {
			objects = append(objects, tileRow(sh, level.Door(door.Letter), door.Sentence, "", door.Cells))
		}
		for _, barrier := range roles.Barriers[:min(len(roles.Barriers), mostRows)] {
			objects = append(objects, tileRow(sh, barrier.Tile, barrier.Sentence, "", barrier.Cells))
		}
		objects = append(objects, moreRows(len(roles.Barriers)))
		for _, key := range roles.Keys {
			objects = append(objects, tileRow(sh, key.Tile, key.Sentence, "", key.Cells))
		}
		widgets.SetObjects(rows, objects...)
	})
	return &startsView{tab: "Doors", action: "Door Roles", needsStart: true, sync: sync, content: scrolling(widgets.Margin(-4, -4, rows))}
}

func newGraphView(sh *shell.Shell) *startsView {
	about := widgets.NewText(widgets.Caption, "")
	var pointed *keys.Node
	graph := widgets.NewGraph(func(n *keys.Node) {
		pointed = n
		sh.Ring(cmp.Or(n, new(keys.Node)).Cells)
		sh.Changed()
	}, func(n *keys.Node) { sh.JumpTo(n.Cells...) })
	syncGraph := whenNew(latest(&sh.Editor.Starts.Doors), func(d editor.Doors) *depgraph.Layout { return d.Layout }, graph.SetLayout)
	return &startsView{
		tab: "Graph", action: "Dependency Graph", needsStart: true,
		content: widgets.Frame(nil, widgets.Margin(4, panelMargin, widgets.Sized(0, 32, about)), nil, nil, container.NewScroll(graph)),
		sync: func() status {
			shown := syncGraph()
			if !shown.current {
				return shown
			}
			d, lit := sh.Editor.Starts.Doors.Value.Graph, -1
			if cell, ok := sh.Editor.Pointer.Cell(); ok {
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
			return shown
		},
	}
}

func newHeatView(sh *shell.Shell) *startsView {
	e, about := sh.Editor, widgets.NewText(widgets.Body, "")
	hardest := func() (level.Cell, bool) {
		if a := e.Starts.Heat; a.Current && a.Value.Heat != nil {
			return a.Value.Heat.Hardest, a.Value.Heat.Max > 0
		}
		return level.Cell{}, false
	}
	place := widgets.NewButton("Put the Start on the Hardest Cell", func() {
		if c, ok := hardest(); ok {
			e.Apply("Move the start", e.Level().With(c, level.Start))
			sh.JumpTo(c)
		}
	})
	describe := whenNew(latest(&e.Starts.Heat), func(h editor.Heat) *keys.Heat { return h.Heat }, func(h *keys.Heat) {
		needs := words.Figure(h.Max)
		if !h.Exact {
			needs = "at least " + needs
		}
		if h.Max == 0 {
			about.Set("No cell is a valid start yet. Put a door on the way to the exit, and its key before it.")
		} else {
			about.Set(fmt.Sprintf("Each valid start shows the fewest doors and locks that a player opens from there. The hardest, on %s, needs %s.", e.Level().Locate(h.Hardest), needs))
		}
	})
	return &startsView{
		tab: "Heat", countsStarts: true, action: "Difficulty Heat Map", content: scrolling(widgets.Column(10, about, place)),
		sync: func() status {
			_, ok := hardest()
			widgets.SetEnabled(place, ok)
			return describe()
		},
		draw: func(s *render.Scene) bool {
			s.Shading, s.Stale, s.Badges = e.Starts.Heat.Value.Shading, !e.Starts.Heat.Current, nil
			if c, ok := hardest(); ok {
				s.Spots = append(s.Spots, render.Spot{Cells: []level.Cell{c}, Color: s.Theme.Alert})
			}
			return true
		},
	}
}

func newSuggestView(sh *shell.Shell) *startsView {
	about, list := widgets.NewText(widgets.Quiet, "Looking for edits…"), newEditList(sh, "Apply suggestion")
	sync := whenNew(latest(&sh.Editor.Starts.Suggestions), func(s *keys.Suggestions) *keys.Suggestions { return s }, func(s *keys.Suggestions) {
		text := "These single edits gain the most valid starts. Point at one to see it, and click to make it."
		if len(s.Edits) == 0 {
			text = "No single edit was found that gains a valid start."
		}
		about.Set(text + " " + s.Doubt())
		var edits []edit
		for _, x := range s.Edits {
			gain := fmt.Sprintf("Valid starts %s → %s", words.Figure(x.Valid-x.Gain), words.Figure(x.Valid))
			edits = append(edits, edit{x.Sentence, gain, []level.Cell{x.Cell}, sh.Editor.Level().With(x.Cell, x.Tile)})
		}
		list.set(edits)
	})
	return &startsView{
		tab: "Suggest", countsStarts: true, action: "Suggest Edits", content: scrolling(widgets.Column(6, about, list.content)), draw: list.draw,
		sync: func() status {
			shown := sync()
			list.current = shown.current
			return shown
		},
	}
}

func latest[A any](answer *editor.Answer[A]) func() editor.Answer[A] {
	return func() editor.Answer[A] { return *answer }
}
