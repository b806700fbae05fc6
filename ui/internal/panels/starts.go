package panels

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// startsView is one tab of the Starts panel.
type startsView struct {
	tab, action  string
	content      fyne.CanvasObject
	needsStart   bool
	countsStarts bool // it is about every start, so it shows only while they are counted
	exitless     bool // it has something to show for a level with no exit
	sync         func() status
	draw         func(*render.Scene) (drew bool) // if it is nil or draws nothing, the cell pointed at is explained
	transport    *widgets.Transport              // may be nil
}

// status is whether a view shows the answer for the level as it is and, if it never will, why not.
type status struct {
	current bool
	err     error
}

// startsPanel leads with the state of the start, or without one with the count of valid starts.
type startsPanel struct {
	Base

	mark                      *widget.Icon
	markBox                   fyne.CanvasObject
	headline, caption, notice *widgets.Text
	legend                    [3]*widgets.Text
	unknown                   *widgets.Text // says how many cells are unsettled, if any are
	verdictKey                fyne.CanvasObject
	overlay                   *overlayChoice
	tabs                      *widgets.Tabs
	views                     []*startsView
	view, suggestions, edits  *startsView
	safety                    *safetyView
	world                     *worldView
	dimmer                    *widgets.Dimmer
}

var verdicts = [3]keys.Verdict{keys.Valid, keys.Boring, keys.Unsolvable}

var verdictMeanings = [3]string{
	"The exit can be reached, but only by opening a door",
	"The exit can be reached without opening any door",
	"The exit cannot be reached",
}

func newStartsPanel(sh *shell.Shell) Panel {
	p := &startsPanel{
		Base: Base{Shell: sh}, mark: widget.NewIcon(nil), headline: widgets.NewLine(widgets.Headline, ""), caption: widgets.NewLine(widgets.Caption, ""),
		notice: widgets.NewText(widgets.Body, ""), overlay: newOverlayChoice(sh), safety: newSafetyView(sh), suggestions: newSuggestView(sh),
		edits: newEditsView(sh), world: newWorldView(sh), unknown: widgets.NewLine(widgets.Caption, ""),
	}
	p.views = []*startsView{&p.safety.startsView, newDoorsView(sh), newGraphView(sh), newRouteView(sh), newHeatView(sh), p.suggestions, p.edits}
	p.view, p.markBox = p.views[0], widgets.Sized(28, 0, p.mark)

	legend := container.NewGridWithColumns(len(verdicts))
	for i, v := range verdicts {
		p.legend[i] = widgets.NewLine(widgets.Body, "")
		entry := keyEntry(widgets.NewShadePicture(keySide, render.VerdictShade(v)), p.legend[i], widgets.NewLabel(widgets.Caption, [...]string{"valid starts", "boring", "unsolvable"}[i]))
		entry.Tip = verdictMeanings[i]
		legend.Add(entry)
	}
	var titles []string
	pages := container.NewStack(scrolling(p.notice), p.world.content)
	for _, view := range p.views {
		titles = append(titles, view.tab)
		pages.Add(view.content)
	}
	p.tabs = widgets.NewTabs(widgets.Small, titles, func(i int) { p.choose(p.views[i]) })
	p.tabs.Layout = layout.NewCustomPaddedHBoxLayout(0) // six of equal width would not fit
	p.dimmer = widgets.NewDimmer(pages)
	// The header keeps its height, so the tabs stay where they are while the user draws.
	p.verdictKey = legend
	key := widgets.Sized(0, legend.MinSize().Height, container.NewStack(legend, p.overlay.key, p.overlay.notice))
	header := widgets.Column(4, widgets.Column(0, widgets.Between(nil, p.headline, p.markBox), p.caption), widgets.Margin(0, -4, p.overlay.tabs.Container), key, p.unknown)
	p.Page = widgets.Frame(
		widgets.Column(4, widgets.Margin(4, panelMargin, header), widget.NewSeparator(), widgets.Margin(2, 8, p.tabs.Container)),
		nil, nil, nil, p.dimmer.Container)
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
	return append(views, p.safety.actions()...)
}

func (p *startsPanel) Playback() *widgets.Transport { return p.view.transport }

func (p *startsPanel) choose(view *startsView) {
	if t := p.Playback(); t != nil {
		t.Pause()
	}
	if view.countsStarts && !p.Editor.Starts.CountsStarts() {
		p.Editor.Starts.SetOverlay(render.StartsOverlay)
	}
	p.view = view
	p.Editor.Starts.Suggest(view == p.suggestions)
	p.Editor.Starts.Vary(view == p.edits)
	p.FocusGrid()
}

func (p *startsPanel) Sync() {
	counts := p.Editor.Starts.CountsStarts()
	if p.view.countsStarts && !counts {
		p.choose(p.views[0])
	}
	for i, view := range p.views {
		// Seven tabs would not fit, so a level has either Suggest or Edits.
		hasEdits := p.view == p.edits || p.view != p.suggestions && hasPuzzleEdits(p.Editor.Level())
		widgets.SetVisible(p.tabs.Buttons[i], (counts || !view.countsStarts) && (view != p.edits || hasEdits) && (view != p.suggestions || !hasEdits))
	}
	widgets.SetVisible(p.verdictKey, counts && p.Editor.Starts.Overlay() != render.ProgressOverlay)
	p.overlay.sync()
	p.syncHeader()
	a := p.Editor.Starts.Verdicts
	_, hasStart := p.Editor.Level().Start()
	noExit := outcome.KindOf(a.Err) == outcome.Lacking
	shown, notice := p.view.sync(), ""
	isOpenWorld := editor.IsOpenWorld(p.Editor.Level())
	showsWorld := isOpenWorld && p.view == &p.safety.startsView
	switch {
	case showsWorld:
		shown = status{current: p.Editor.Overview.Problems.Ready()}
	case isOpenWorld && !p.view.exitless:
		notice = "Draw a start (press 4) where the game begins and an exit (5) where it ends, to see what its keys and doors do."
	case noExit && !p.view.exitless:
		notice = "Draw a start (press 4) and an exit (5). Then wall the exit off, and add a door (7) and its key. This panel will say whether a player can win, or get stuck. For a puzzle, draw crates (C) and targets (Shift+T) in place of the exit.\n\n" +
			"Without an exit, the Route tab shows the shortest walk that picks up every key and treasure."
	case p.view.needsStart && !hasStart:
		notice = "Draw a start (press 4) to see whether a player can get stuck, what each door does, and the shortest route."
	case a.Err != nil && !noExit && p.view != &p.safety.startsView && !shown.current: // the start's state does not need the verdicts
		notice = failureText(a.Err)
	default:
		notice = failureText(shown.err)
	}
	p.notice.Set(notice)
	for _, view := range p.views {
		widgets.SetVisible(view.content, view == p.view && notice == "" && !showsWorld)
	}
	widgets.SetVisible(p.world.content, showsWorld)
	p.tabs.Choose(slices.Index(p.views, p.view))
	p.dimmer.SetStale(!shown.current && notice == "")
}

func (p *startsPanel) syncHeader() {
	a, safety := p.Editor.Starts.Verdicts, p.Editor.Starts.Safety
	figures, unsettledStarts := [3]string{"–", "–", "–"}, 0
	if a.Value.Shading != nil {
		unsettledStarts = a.Value.Unsettled()
		figures = [3]string{words.Figure(a.Value.Valid), words.Figure(a.Value.Boring), words.Figure(a.Value.Unsolvable)}
	}
	p.unknown.Set("The search left " + words.Count(unsettledStarts, "cell") + " unsettled, marked ?")
	widgets.SetVisible(p.unknown, unsettledStarts > 0)
	for i, figure := range figures {
		p.legend[i].SetColored(figure, staleColor(a.Current))
	}

	_, hasStart := p.Editor.Level().Start()
	look, caption, current := Look{Color: theme.ColorNameForeground}, "Cells that reach the exit, but only through a door", a.Current
	switch {
	case hasStart && editor.IsPuzzle(p.Editor.Level()):
		look, caption = puzzleLook(p.Editor.Starts.Solution, p.Editor.InDoubt())
		current = p.Editor.Starts.Solution.Current
	case editor.IsOpenWorld(p.Editor.Level()):
		look, caption, current = p.world.sync()
	case outcome.KindOf(a.Err) == outcome.Lacking:
		look.Name, caption = "no exit yet", "A level is won by an exit, or by crates on targets"
	case hasStart && safety.Value.Safety != nil:
		look, caption, current = lookOf(safety.Value.State, p.Editor.InDoubt()), p.stateCaption(safety.Value.Safety), safety.Current
	case hasStart && outcome.KindOf(safety.Err) == outcome.OverBudget:
		look, caption, current = stateLooks()[unsettled], "No softlock was found, and none is ruled out", safety.Current
	case a.Err != nil:
		look, caption = stateLooks()[unsettled], "The search ran out of budget"
	case hasStart || a.Value.Starts == nil:
		look.Name, caption, current = "working…", " ", false
	default:
		look.Name = words.Count(a.Value.Valid, "valid start")
	}
	if !current {
		look.Color, look.Icon = staleColor(false), nil
	}
	p.headline.SetColored(words.Capital(look.Name), look.Color)
	p.caption.Set(caption)
	widgets.SetIcon(p.mark, look.Icon)
	widgets.SetVisible(p.markBox, look.Icon != nil)
}

// puzzleLook returns the headline and caption of a level that has targets and no exit.
func puzzleLook(a editor.Answer[editor.Route], inDoubt bool) (look Look, caption string) {
	switch route := a.Value.Walkthrough; {
	case route != nil:
		look, caption = lookOf(keys.Safe, inDoubt), "No solution is shorter"
		look.Name, look.Icon = "solvable in "+words.Count(len(route.Route), "move"), nil // a long count needs the icon's room
		if !route.Shortest || inDoubt {
			caption = "There may be a shorter solution"
		}
	case a.Err == nil:
		look.Name, caption = "working…", " "
	case outcome.KindOf(a.Err) == outcome.Impossible:
		look, caption = stateLooks()[keys.Unwinnable], "No moves put a crate on every target"
	default:
		look, caption = stateLooks()[unsettled], "No solution was found, and none is ruled out"
	}
	return look, caption
}

func (p *startsPanel) stateCaption(s *keys.Safety) string {
	if s.State == keys.Unwinnable {
		return "From the start, the exit cannot be reached"
	}
	way := "It can be won"
	if a := p.Editor.Starts.Doors; a.Current && a.Value.Walkthrough != nil {
		way = words.Count(len(a.Value.Walkthrough.Route), "step") + " to win"
	}
	if s.Softlock != nil {
		return way + ", or " + words.Count(len(s.Softlock.Route), "step") + " to get stuck"
	}
	if p.Editor.InDoubt() {
		return way + ", if the file was read rightly"
	}
	return way + ", and no way to get stuck"
}

func (p *startsPanel) Draw(s *render.Scene) {
	p.overlay.draw(s)
	drew := p.view.draw != nil && p.view.draw(s)
	if x := p.Editor.Starts.Explanation; x.Ready() && !drew && !p.Prefs.Unexplained && p.pointed() && p.Editor.Starts.Overlay() == render.StartsOverlay {
		drawExplanation(s, x.Value)
	}
}

func (p *startsPanel) pointed() bool {
	_, pointed := p.Editor.Pointer.Cell()
	return pointed && !p.Editor.Tools.InGesture()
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

func (p *startsPanel) Describe(c level.Cell) string {
	if p.Editor.Starts.Overlay() != render.StartsOverlay {
		return p.overlay.describe(c)
	}
	x := p.Editor.Starts.Explanation
	if !x.Ready() || !p.pointed() || x.Value.Verdict == keys.NoVerdict {
		return ""
	}
	return fmt.Sprintf("%v start – %s", x.Value.Verdict, x.Value.Sentence)
}
