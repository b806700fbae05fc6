package window

import (
	"context"
	"errors"
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/render"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/widgets"
)

const nobody = -1

type escapePanel struct {
	w    *Window
	page fyne.CanvasObject

	plan     *escape.Plan // the one that the controls are set for
	followed int          // an adventurer, or nobody
	runs     []level.Rect // of the one followed
	picking  bool

	headline, about, position, following, limit *widgets.Text
	progress                                    *widgets.Progress
	again                                       *widgets.Button
	details                                     *widgets.Veil
	transport                                   *widgets.Transport
	chart                                       *widgets.Chart
	routes, congestion, showLimit               *widgets.Check
	pickPad                                     *widgets.Pad
	doors                                       *doorSwitches
}

func (w *Window) newEscapePanel() *escapePanel {
	redraw := func(bool) { w.changed() }
	p := &escapePanel{
		w: w, followed: nobody, headline: widgets.NewLine(widgets.Headline, ""), about: widgets.NewText(widgets.Body, ""),
		position: widgets.NewLine(widgets.Caption, ""), following: widgets.NewLine(widgets.Body, ""), limit: widgets.NewText(widgets.Body, ""),
		progress: widgets.NewProgress(w.editor.StopSearch), again: widgets.NewButton("Solve Again", w.editor.SearchAgain),
		routes: widgets.NewCheck("Routes", redraw), congestion: widgets.NewCheck("Congestion", redraw), showLimit: widgets.NewCheck("Limit", redraw),
		doors: w.newDoorSwitches(),
	}
	p.routes.Set(true)
	p.showLimit.Set(true)
	p.transport = widgets.NewTransport(p.showTime)
	p.chart = widgets.NewChart(p.transport.Seek)
	p.pickPad = widgets.NewPad(widgets.Margin(5, 6, p.following), func() {
		if p.picking = !p.picking && p.followed == nobody; !p.picking {
			p.follow(nobody)
		}
		w.focusGrid()
		w.changed()
	})
	step := func(by int) func() {
		return func() {
			if p.plan != nil {
				// Nobody has a place in the cycle, before the first adventurer.
				places := len(p.plan.Routes) + 1
				p.follow((p.followed+1+by+places)%places - 1)
			}
		}
	}
	follow := widgets.Between(nil, p.pickPad, widgets.Row(0,
		widgets.NewIconPad(theme.NavigateBackIcon(), "Follow the previous adventurer", step(-1)),
		widgets.NewIconPad(theme.NavigateNextIcon(), "Follow the next adventurer", step(1))))

	p.details = widgets.NewVeil(widgets.Column(6,
		p.transport.Container, p.chart, p.position,
		widgets.Margin(0, -6, widgets.Column(0, widgets.Row(0, p.routes, p.congestion, p.showLimit), follow)),
		widget.NewSeparator(), widgets.NewLabel(widgets.Section, "WHY NOT FASTER"), p.limit))
	p.page = scrolling(widgets.Column(6, p.headline, p.about, p.progress.Container, p.again, p.doors.Container, p.details.Container))
	return p
}

func (p *escapePanel) content() fyne.CanvasObject   { return p.page }
func (p *escapePanel) playback() *widgets.Transport { return p.transport }

// current returns the plan on show, if it is for the level as it is.
func (p *escapePanel) current() (editor.EscapePlan, bool) {
	a := p.w.editor.EscapePlan()
	return a.Value, a.Ready() && a.Value.Plan != nil && a.Value.Plan == p.plan
}

func (p *escapePanel) sync() {
	a := p.w.editor.EscapePlan()
	if plan := a.Value.Plan; a.Ready() && plan != nil && plan != p.plan {
		p.plan = plan
		p.transport.Load(plan.Time)
		p.limit.Set(plan.Limit.Reason)
		p.follow(min(p.followed, len(plan.Routes)-1))
	} else if plan == nil || !a.Current {
		p.transport.Pause()
	}
	headline, about := escapeSummary(a)
	p.headline.SetColored(headline, staleColor(a.Current && !a.Running))
	p.about.SetColored(about, staleColor(a.Current))
	progress := a.Value.Progress
	p.progress.Set(a.Running && a.Current, float64(progress.Routed)/float64(max(1, progress.Total)))
	widgets.SetVisible(p.again, a.Current && errors.Is(a.Err, context.Canceled))
	widgets.SetVisible(p.details.Container, a.Value.Plan != nil)
	p.details.SetStale(!a.Current)
	p.pickPad.SetChosen(p.picking || p.followed != nobody)
	p.doors.sync()
}

func escapeSummary(a editor.Answer[editor.EscapePlan]) (headline, about string) {
	plan, progress := a.Value.Plan, a.Value.Progress
	switch {
	case outcome.KindOf(a.Err) == outcome.Impossible:
		return "No escape", failureText(a.Err)
	case outcome.KindOf(a.Err) == outcome.Lacking:
		return "No plan yet", failureText(a.Err)
	case a.Err != nil:
		return "Stopped", fmt.Sprintf("%s The escape takes at least %s.", failureText(a.Err), words.Count(progress.Bound, "second"))
	case plan == nil && progress.Total > 0:
		return "At least " + words.Figure(progress.Bound), fmt.Sprintf("%s of %s have a route so far.", words.Figure(progress.Routed), words.Count(progress.Total, "adventurer"))
	case plan == nil:
		return "Working…", ""
	}
	about = "The proved least time for " + words.Count(len(plan.Routes), "adventurer") + "."
	if plan.BlindBound < plan.Time {
		about += fmt.Sprintf(" It would be %s if they could share cells.", words.Figure(plan.BlindBound))
	}
	return words.Count(plan.Time, "second"), about
}

func (p *escapePanel) showTime() {
	shown, ok := p.current()
	if !ok {
		return
	}
	second := int(p.transport.Time())
	p.chart.Set(shown.Remaining, second)
	p.position.Set(fmt.Sprintf("Second %s of %s: %s still to leave", words.Figure(second), words.Figure(p.plan.Time), words.Figure(shown.Remaining[second])))
	if p.followed != nobody {
		p.w.grid.Reveal(p.plan.Routes[p.followed].At(second))
	}
	p.w.grid.Refresh()
}

func (p *escapePanel) follow(adventurer int) {
	p.followed, p.picking, p.runs = nobody, false, nil
	p.following.Set("Pick an adventurer to follow")
	if shown, ok := p.current(); ok && adventurer != nobody {
		p.followed, p.runs = adventurer, render.Runs(shown.Crowd.Walk(adventurer))
		p.following.Set(fmt.Sprintf("Adventurer %d, who leaves at %d", adventurer+1, p.plan.Routes[adventurer].Leaves()))
	}
	p.showTime()
	p.w.changed()
}

// pick follows the adventurer on a cell, and reports whether the click was taken for that. While
// the crowd moves it always is, since a near miss would otherwise paint.
func (p *escapePanel) pick(c level.Cell) bool {
	shown, ok := p.current()
	if !ok {
		return false
	}
	adventurer, found := shown.Crowd.WalkerOn(c, int(p.transport.Time()+0.5))
	if found && (p.picking || p.transport.Time() > 0) {
		p.follow(adventurer)
		return true
	}
	return p.picking || p.transport.Playing()
}

func (p *escapePanel) draw(s *render.Scene) {
	s.OpenDoors = true
	shown, ok := p.current()
	if a := p.w.editor.EscapePlan(); !ok {
		if a.Current {
			drawFailure(s, a.Err)
		}
		return
	}
	if p.congestion.Checked {
		s.Shading = shown.Shading
	}
	if p.followed != nobody {
		s.Routes = []render.Route{{Runs: p.runs, Color: s.Theme.Accent, Width: 1.5 * render.RouteWidth}}
		s.Spots = append(s.Spots, render.Spot{Cells: []level.Cell{p.plan.Routes[p.followed].At(int(p.transport.Time() + 0.5))}, Color: s.Theme.Accent})
	} else if p.routes.Checked {
		s.Routes = shown.Crowd.Routes(s.Theme)
	}
	if cells := p.plan.Limit.Cells; p.showLimit.Checked && p.transport.Time() == 0 && len(cells) > 0 {
		// The first is the one that the panel names.
		s.Spots = append(s.Spots, render.Spot{Cells: cells[1:], Color: render.Fade(s.Theme.Alert, 0.5)}, render.Spot{Cells: cells[:1], Color: s.Theme.Alert})
	}
	shown.Crowd.Show(s, p.transport.Time())
}

func (p *escapePanel) describe(c level.Cell) string {
	shown, ok := p.current()
	if !ok {
		return ""
	}
	if i, found := shown.Crowd.WalkerOn(c, int(p.transport.Time())); found {
		route := p.plan.Routes[i]
		return fmt.Sprintf("adventurer %d, who leaves at second %d by the rope on %v", i+1, route.Leaves(), route.Rope())
	}
	if busy := shown.Congestion.At(c); busy > 0 {
		return fmt.Sprintf("%s, occupied for %s", contents(p.w.editor.Level(), c), words.Count(busy, "second"))
	}
	return ""
}

// doorSwitches opens and shuts each door for the escape.
type doorSwitches struct {
	*fyne.Container
	w     *Window
	pads  [level.LetterCount]*widgets.Pad
	tiles *level.Level // whose doors are on show
}

func (w *Window) newDoorSwitches() *doorSwitches {
	d := &doorSwitches{w: w}
	grid := container.NewGridWrap(fyne.NewSquareSize(32))
	for letter := range level.AllLetters.All() {
		d.pads[letter] = widgets.NewPad(widgets.Margin(4, 4, widgets.NewTilePicture(24, level.Door(letter))), func() {
			name := "Open door "
			if w.editor.Level().Info().OpenDoors.Has(letter) {
				name = "Shut door "
			}
			w.editor.Describe(name+letter.String(), func(info *level.Info) { info.OpenDoors ^= level.Letters(0).With(letter) })
		})
		d.pads[letter].Tip = "Open or shut for the escape. A shut door is a wall."
		grid.Add(d.pads[letter])
	}
	d.Container = widgets.Between(widgets.Column(0, widgets.Margin(7, 0, widgets.NewLabel(widgets.Body, "Open doors"))), grid, nil)
	return d
}

func (d *doorSwitches) sync() {
	l := d.w.editor.Level()
	for letter, pad := range d.pads {
		pad.SetChosen(l.Info().OpenDoors.Has(level.Letter(letter)))
	}
	if d.tiles != nil && (d.tiles.SameTiles(l) || d.w.editor.InGesture()) {
		return
	}
	d.tiles = l
	doors, _ := l.Letters()
	for letter, pad := range d.pads {
		widgets.SetVisible(pad, doors.Has(level.Letter(letter)))
	}
	widgets.SetVisible(d.Container, doors != 0)
	d.Refresh()
}
