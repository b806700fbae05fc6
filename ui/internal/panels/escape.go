package panels

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/sheets"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

const nobody = -1

// The tabs of the Escape panel.
const (
	planTab = iota
	exitsTab
	adviceTab
)

type escapePanel struct {
	Base

	plan     *escape.Plan // the one that the controls are set for
	followed int          // an adventurer, or nobody
	runs     []level.Rect // of the one followed
	picking  *shell.Prompt
	tab      int

	headline, about, position, following, limit *widgets.Text
	caution                                     *widgets.Text
	progress                                    *widgets.Progress
	again, openExits                            *widgets.Button
	tabs                                        *widgets.Tabs
	details, counts                             *widgets.Dimmer
	transport                                   *widgets.Transport
	chart                                       *widgets.Chart
	routes, congestion                          *widgets.Check
	pickButton                                  *widgets.Tappable
	setup                                       *escapeSetup
	exits                                       *exitsView
	advice                                      *adviceView
}

func newEscapePanel(sh *shell.Shell) Panel {
	redraw := func(bool) {
		sh.FocusGrid()
		sh.Changed()
	}
	p := &escapePanel{
		Base: Base{Shell: sh}, followed: nobody, headline: widgets.NewText(widgets.Headline, ""), about: widgets.NewText(widgets.Body, ""),
		position: widgets.NewLine(widgets.Caption, ""), following: widgets.NewLine(widgets.Body, ""), limit: widgets.NewText(widgets.Body, ""),
		progress: widgets.NewProgress(sh.Editor.Escape.Stop), again: widgets.NewButton("Solve Again", sh.Editor.Escape.Again),
		routes: widgets.NewCheck("Routes", redraw), congestion: widgets.NewCheck("Congestion", redraw),
		openExits: widgets.NewMainButton("Open the Exits", func() { setOpenExits(sh, true) }),
		setup:     newEscapeSetup(sh), exits: &exitsView{Shell: sh, rows: widgets.Column(0)}, caution: widgets.NewText(widgets.Caption, escape.Caution), advice: newAdviceView(sh),
	}
	p.routes.Set(true)
	p.picking = &shell.Prompt{Text: "Click someone to follow, or press Esc.", Click: p.pick}
	p.transport = widgets.NewTransport(p.showTime)
	p.chart = widgets.NewChart(p.transport.Seek)
	p.pickButton = widgets.NewTappable(widgets.Margin(5, 6, p.following), func() {
		if sh.Prompt == p.picking || p.followed != nobody {
			p.follow(nobody)
		} else {
			sh.Prompt = p.picking
		}
		sh.FocusGrid()
		sh.Changed()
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
	follow := widgets.Between(nil, p.pickButton, widgets.Row(0,
		widgets.NewIconButton(theme.NavigateBackIcon(), "Follow the one before", step(-1)),
		widgets.NewIconButton(theme.NavigateNextIcon(), "Follow the next", step(1))))

	limit := widgets.NewTappable(widgets.Margin(4, 4, p.limit), func() {
		if _, ok := p.current(); ok {
			p.transport.Seek(0)
			sh.JumpTo(p.plan.Limit.Cells...)
		}
	})
	limit.Tip = "Go to the ringed cell"

	p.details = widgets.NewDimmer(widgets.Column(6,
		p.transport.Container, p.chart, p.position,
		widgets.Margin(0, -6, widgets.Column(0, widgets.Row(0, p.routes, p.congestion), follow)),
		widget.NewSeparator(), widgets.NewLabel(widgets.Section, "WHY NOT FASTER"), widgets.Margin(-4, -4, limit)))
	p.counts = widgets.NewDimmer(widgets.Margin(0, -4, p.exits.rows))
	p.tabs = widgets.NewTabs(widgets.Small, []string{"Plan", "Exits", "What Helps"}, p.choose)
	p.Page = scrolling(widgets.Column(6, p.headline, p.about, p.caution, p.progress.Container, p.again, p.openExits, p.setup.Container,
		widget.NewSeparator(), p.tabs.Container, p.details.Container, p.counts.Container, p.advice.content))
	return p
}

func (p *escapePanel) Playback() *widgets.Transport { return p.transport }

func (p *escapePanel) Actions() action.Group {
	inPanel := func(run func()) func() {
		return func() {
			p.Editor.SetPuzzle(editor.Escape)
			run()
		}
	}
	areOpen := func() bool { return p.Editor.Level().Info().OpenExits }
	return action.Group{
		{Name: "Leave by the Exits", Checked: areOpen, Run: inPanel(func() { setOpenExits(p.Shell, !areOpen()) })},
		{Name: "Fill with People", Run: inPanel(func() { fillWithPeople(p.Shell, p.Editor.Tools.Density()) })},
		{Name: "Fill with a Head Count…", Run: inPanel(func() { askHeadCount(p.Shell) })},
		{Name: "Block an Exit or an Area", Checked: func() bool { return p.Prompt == p.setup.blocking }, Run: inPanel(p.setup.toggleBlocking)},
		{Name: "Name the Area…", Run: inPanel(func() { sheets.NameArea(p.Shell) })},
		{Name: "Cell Size and Walking Speed…", Run: inPanel(func() { askScale(p.Shell) })},
		{Name: "What Would Help the Escape", Run: inPanel(func() { p.choose(adviceTab) })},
	}
}

func (p *escapePanel) choose(tab int) {
	p.tab = tab
	p.transport.Seek(0)
	p.Editor.Escape.Advise(tab == adviceTab)
	p.Editor.Escape.WeighExits(tab == exitsTab)
	p.FocusGrid()
}

// current returns the plan on show, if it is for the level as it is.
func (p *escapePanel) current() (editor.EscapePlan, bool) {
	a := p.Editor.Escape.Plan
	return a.Value, a.Current && p.plan != nil && a.Value.Progress.Best == p.plan
}

func (p *escapePanel) Sync() {
	a, l := p.Editor.Escape.Plan, p.Editor.Level()
	progress := a.Value.Progress
	if plan := progress.Best; a.Current && plan != nil && plan != p.plan {
		p.plan = plan
		p.transport.Load(plan.Time)
		p.follow(min(p.followed, len(plan.Routes)-1))
	} else if plan == nil || !a.Current {
		p.transport.Pause()
	}
	w := escape.WordingOf(l)
	headline, about := escapeSummary(w, a, p.Editor.InDoubt())
	if comparison := a.Value.Comparison(w); comparison != "" && !a.Running {
		about += " " + comparison
	}
	widgets.SetVisible(p.caution, progress.Best != nil)
	p.headline.SetColored(headline, staleColor(a.Current && !a.Running))
	p.about.SetColored(about, staleColor(a.Current))
	if a.Value.Plan != nil {
		p.limit.Set(a.Value.Plan.Limit.Reason)
	} else {
		p.limit.Set("That is known once the search has ended.")
	}
	p.progress.Set(a.Running && a.Current, float64(progress.Routed)/float64(max(1, progress.Total)))
	widgets.SetVisible(p.again, a.Current && errors.Is(a.Err, context.Canceled))
	lacksRopes := a.Current && (outcome.KindOf(a.Err) == outcome.Impossible || len(l.Marks(level.Rope)) == 0)
	widgets.SetVisible(p.openExits, lacksRopes && !l.Info().OpenExits && l.HasExit())
	p.setup.sync()

	p.tabs.Choose(p.tab)
	for tab, page := range [...]*widgets.Dimmer{planTab: p.details, exitsTab: p.counts} {
		widgets.SetVisible(page.Container, p.tab == tab && progress.Best != nil)
		page.SetStale(!a.Current)
	}
	widgets.SetVisible(p.advice.content, p.tab == adviceTab)
	p.advice.sync()
	p.exits.sync()
	p.pickButton.SetChosen(p.Prompt == p.picking || p.followed != nobody)
}

func escapeSummary(w escape.Wording, a editor.Answer[editor.EscapePlan], inDoubt bool) (headline, about string) {
	plan, progress := a.Value.Plan, a.Value.Progress
	switch {
	case plan != nil:
	case outcome.KindOf(a.Err) == outcome.Impossible, outcome.KindOf(a.Err) == outcome.Lacking && len(a.Value.Blocked) > 0:
		return "No escape", failureText(a.Err)
	case outcome.KindOf(a.Err) == outcome.Lacking:
		return "No plan yet", failureText(a.Err)
	case progress.Best != nil && progress.Best.Time == progress.Bound && !inDoubt:
		return w.Time(progress.Bound), "This is the least time. The plan on show is not yet tidied."
	case progress.Best != nil:
		about = fmt.Sprintf("At most %s, and at least %s.", w.Time(progress.Best.Time), w.Seconds(progress.Bound))
		if outcome.KindOf(a.Err) == outcome.OverBudget {
			about += " " + failureText(a.Err)
		}
		return fmt.Sprintf("%s to %s", w.Seconds(progress.Bound), w.Time(progress.Best.Time)), about + " The best plan so far is on show."
	case a.Err != nil:
		return "Stopped", fmt.Sprintf("%s The escape takes at least %s.", failureText(a.Err), w.Time(progress.Bound))
	case progress.Total > 0:
		return "At least " + w.Seconds(progress.Bound), fmt.Sprintf("%s of %s have a route so far.", words.Figure(progress.Routed), w.Count(progress.Total))
	default:
		return "Working…", ""
	}
	about = "The proved least time for " + w.Count(len(plan.Routes)) + "."
	if inDoubt {
		about = "The least time, as the file was read, for " + w.Count(len(plan.Routes)) + "."
	}
	if plan.BlindBound < plan.Time {
		about += fmt.Sprintf(" It would be %s if they could share cells.", w.Seconds(plan.BlindBound))
	}
	if w.IsBuilding() {
		return "At least " + w.Time(plan.Time), about
	}
	return w.Time(plan.Time), about
}

func (p *escapePanel) showTime() {
	shown, ok := p.current()
	if !ok {
		return
	}
	second, w := int(p.transport.Time()), escape.WordingOf(p.Editor.Level())
	p.chart.Set(shown.Remaining, second)
	p.position.Set(fmt.Sprintf("Second %s of %s: %s still to leave", w.Seconds(second), w.Seconds(p.plan.Time), words.Figure(shown.Remaining[second])))
	if p.followed != nobody {
		p.Grid.Reveal(p.plan.Routes[p.followed].At(second))
	}
	p.Grid.ViewChanged()
}

func (p *escapePanel) follow(adventurer int) {
	p.followed, p.runs = nobody, nil
	if p.Prompt == p.picking {
		p.Prompt = nil
	}
	w := escape.WordingOf(p.Editor.Level())
	p.following.Set("Pick someone to follow")
	if shown, ok := p.current(); ok && adventurer != nobody {
		p.followed, p.runs = adventurer, render.Runs(shown.Crowd.Walk(adventurer))
		p.following.Set(fmt.Sprintf("%s %d, who leaves at %s", words.Capital(w.One), adventurer+1, w.Seconds(p.plan.Routes[adventurer].Leaves())))
	}
	p.showTime()
	p.Changed()
}

// adventurerOn returns who is on a cell at the second on show.
func (p *escapePanel) adventurerOn(c level.Cell) (int, bool) {
	if shown, ok := p.current(); ok {
		return shown.Crowd.WalkerOn(c, int(p.transport.Time()+0.5))
	}
	return nobody, false
}

func (p *escapePanel) pick(c level.Cell) {
	if adventurer, found := p.adventurerOn(c); found {
		p.follow(adventurer)
	}
}

// Press follows an adventurer who has set off. While the crowd moves it takes every click, since a
// near miss would otherwise paint.
func (p *escapePanel) Press(c level.Cell) bool {
	if _, found := p.adventurerOn(c); found && p.transport.Time() > 0 {
		p.pick(c)
		return true
	}
	return p.transport.Playing()
}

func (p *escapePanel) Draw(s *render.Scene) {
	s.OpenDoors = true
	for _, area := range s.Level.Info().Areas {
		s.Boxes = append(s.Boxes, render.Box{Rect: area.Rect, Color: render.Fade(s.Theme.Ink, 0.4)})
	}
	if blocked := p.Editor.Escape.Blocked(); len(blocked) > 0 {
		if a := p.Editor.Escape.Plan; a.Current {
			s.Proposal = a.Value.Level
		}
		for _, block := range blocked {
			s.Boxes = append(s.Boxes, render.Box{Rect: block, Color: s.Theme.Alert, Filled: true})
		}
	}
	if p.tab == adviceTab && p.advice.draw(s) {
		return
	}
	shown, ok := p.current()
	if a := p.Editor.Escape.Plan; !ok {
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
	if cells := p.plan.Limit.Cells; p.transport.Time() == 0 && len(cells) > 0 {
		// The first is the one that the panel names. Hundreds of others would only hide the crowd.
		const most = 40
		if len(cells) > most {
			cells = cells[:1]
		}
		s.Spots = append(s.Spots, render.Spot{Cells: cells[1:], Color: render.Fade(s.Theme.Alert, 0.5)}, render.Spot{Cells: cells[:1], Color: s.Theme.Accent})
	}
	shown.Crowd.Show(s, p.transport.Time())
}

func (p *escapePanel) Describe(c level.Cell) string {
	shown, ok := p.current()
	if !ok {
		return ""
	}
	l := p.Editor.Level()
	w := escape.WordingOf(l)
	if shown.Level.At(c) != l.At(c) {
		return "blocked"
	}
	if i, found := p.adventurerOn(c); found {
		route := p.plan.Routes[i]
		way := "rope"
		if l.Info().OpenExits && l.RuleAt(route.Rope()).Wins {
			way = "exit"
		}
		return fmt.Sprintf("%s %d, who leaves at second %s by the %s on %s", w.One, i+1, w.Seconds(route.Leaves()), way, p.Editor.Level().Locate(route.Rope()))
	}
	// The level's adventurers may have walked off, so only its ropes and tiles are named.
	about := l.Name(l.At(c))
	if rope := slices.Index(l.Marks(level.Rope), c); rope >= 0 {
		about = fmt.Sprintf("rope %d on %s", rope+1, about)
	}
	if i := slices.IndexFunc(shown.Exits, func(exit escape.ExitUse) bool { return slices.Contains(exit.Cells, c) }); i >= 0 {
		return fmt.Sprintf("%s, used by %s", about, w.Count(shown.Exits[i].Adventurers))
	}
	if busy := shown.Congestion.At(c); busy > 0 {
		about += ", occupied for " + w.Time(busy)
	}
	if area, ok := l.AreaAt(c); ok {
		about += ", in " + area.Name
	}
	return about
}
