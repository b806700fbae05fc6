package panels

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/base/words"
	"mazewright/internal/render"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// startsView is one tab of the Starts panel.
type startsView struct {
	tab, action string
	content     fyne.CanvasObject
	needsStart  bool
	sync        func() (current bool)
	draw        func(*render.Scene) // may be nil
	transport   *widgets.Transport  // may be nil
}

type startsPanel struct {
	Base

	headline, failure *widgets.Text
	legend            [3]*widgets.Text
	answer            *fyne.Container
	tabs              *widgets.Tabs
	views             []*startsView
	view, suggestions *startsView
	noStart           *widgets.Text
	dimmer            *widgets.Dimmer
}

var verdicts = [3]keys.Verdict{keys.Valid, keys.Boring, keys.Unsolvable}

var verdictMeanings = [3]string{
	"The exit can be reached, but only by opening a door",
	"The exit can be reached without opening any door",
	"The exit cannot be reached",
}

func newStartsPanel(sh *shell.Shell) Panel {
	p := &startsPanel{
		Base: Base{Shell: sh}, headline: widgets.NewLine(widgets.Headline, ""),
		failure: widgets.NewText(widgets.Body, "Draw an exit (press 5). Then wall it off, and add a door (7) and its key. Every cell will show whether it is a valid, boring or unsolvable start."),
		noStart: widgets.NewText(widgets.Quiet, "Draw a start (press 4) to see what each door does, in which order, and the shortest route."), suggestions: newSuggestView(sh),
	}
	p.views = []*startsView{newDoorsView(sh), newGraphView(sh), newRouteView(sh), newHeatView(sh), p.suggestions}
	p.view = p.views[0]

	legend := container.NewGridWithColumns(len(verdicts))
	for i, v := range verdicts {
		p.legend[i] = widgets.NewLine(widgets.Body, "")
		text := widgets.Column(-2, p.legend[i], widgets.NewLabel(widgets.Caption, v.String()))
		entry := widgets.NewTappable(widgets.Margin(1, 0, widgets.Between(widgets.NewShadePicture(26, render.VerdictShade(v)), text, nil)), nil)
		entry.Tip = verdictMeanings[i]
		legend.Add(entry)
	}
	var titles []string
	pages := container.NewStack(scrolling(p.noStart))
	for _, view := range p.views {
		titles = append(titles, view.tab)
		pages.Add(view.content)
	}
	p.tabs = widgets.NewTabs(widgets.Small, titles, func(i int) { p.choose(p.views[i]) })
	p.dimmer = widgets.NewDimmer(pages)
	p.answer = widgets.Frame(
		widgets.Column(6, widgets.Margin(0, panelMargin, legend), widget.NewSeparator(), widgets.Margin(0, 8, p.tabs.Container)),
		nil, nil, nil, p.dimmer.Container)
	caption := widgets.NewLine(widgets.Caption, "Cells that reach the exit, but only through a door")
	p.Page = widgets.Frame(widgets.Margin(5, panelMargin, widgets.Column(10, widgets.Column(0, p.headline, caption), p.failure)), nil, nil, nil, p.answer)
	return p
}

func (p *startsPanel) Actions() action.Group {
	var views action.Group
	for _, view := range p.views {
		views = append(views, &action.Action{Name: view.action, Run: func() {
			p.Editor.SetPuzzle(editor.Starts)
			p.choose(view)
		}})
	}
	return action.Group{action.Menu("Key Maze", views)}
}

func (p *startsPanel) Playback() *widgets.Transport { return p.view.transport }

func (p *startsPanel) choose(view *startsView) {
	if t := p.Playback(); t != nil {
		t.Pause()
	}
	p.view = view
	p.Editor.Suggest(view == p.suggestions)
	p.FocusGrid()
}

func (p *startsPanel) Sync() {
	a := p.Editor.Verdicts()
	widgets.SetVisible(p.failure, a.Err != nil)
	widgets.SetVisible(p.answer, a.Value.Starts != nil)
	switch {
	case a.Err != nil:
		p.headline.SetColored("No exit yet", staleColor(a.Current))
		return
	case a.Value.Starts == nil:
		p.headline.SetColored("Working…", staleColor(false))
		return
	}
	counts := a.Value.Counts
	p.headline.SetColored(words.Count(counts.Valid, "valid start"), staleColor(a.Current))
	for i, count := range [...]int{counts.Valid, counts.Boring, counts.Unsolvable} {
		p.legend[i].SetColored(words.Figure(count), staleColor(a.Current))
	}

	_, hasStart := p.Editor.Level().Start()
	lacking := p.view.needsStart && !hasStart
	widgets.SetVisible(p.noStart, lacking)
	for _, view := range p.views {
		widgets.SetVisible(view.content, view == p.view && !lacking)
	}
	p.tabs.Choose(slices.Index(p.views, p.view))
	p.dimmer.SetStale(!p.view.sync() && !lacking)
}

func (p *startsPanel) Draw(s *render.Scene) {
	a := p.Editor.Verdicts()
	s.Shading, s.Stale = a.Value.Shading, !a.Current
	if x := p.Editor.Explanation(); x.Ready() && !p.Prefs.Unexplained && p.view.draw == nil && p.pointed() {
		drawExplanation(s, x.Value)
	}
	if p.view.draw != nil {
		p.view.draw(s)
	}
}

func (p *startsPanel) pointed() bool {
	_, pointed := p.Editor.Pointed()
	return pointed && !p.Editor.InGesture()
}

func drawExplanation(s *render.Scene, x editor.Explanation) {
	switch x.Verdict {
	case keys.Valid:
		cells := make([]level.Cell, len(x.Steps))
		for i, step := range x.Steps {
			cells[i] = step.Cell
		}
		s.Spots = append(s.Spots, render.Spot{Cells: cells, Color: render.VerdictShade(keys.Valid).Color})
	case keys.Boring:
		s.Routes = append(s.Routes, render.Route{Runs: x.Runs, Color: render.VerdictShade(keys.Boring).Color, Width: render.RouteWidth})
		s.Spots = append(s.Spots, render.Spot{Cells: x.Gap, Color: s.Theme.Alert})
	case keys.Unsolvable:
		s.Shading = x.Shading
		s.Spots = append(s.Spots, render.Spot{Cells: x.Blockers, Color: s.Theme.Alert})
	}
}

func (p *startsPanel) Describe(level.Cell) string {
	x := p.Editor.Explanation()
	if !x.Ready() || !p.pointed() || x.Value.Verdict == keys.NoVerdict {
		return ""
	}
	return fmt.Sprintf("%v start – %s", x.Value.Verdict, x.Value.Sentence)
}
