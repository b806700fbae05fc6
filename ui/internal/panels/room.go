package panels

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/sprite"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/render"
	"mazewright/solver"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

type roomPanel struct {
	Base
	request *roomRequest

	now, after, verdict, warning  *widgets.Text
	progress                      *widgets.Progress
	apply, another, again, afresh *widgets.Button
	preview                       *widgets.Check

	chartBox     fyne.CanvasObject
	chart        *widgets.Chart
	chartCaption *widgets.Text
	pointed      int // the walls under the pointer on the chart, or -1

	drawn *solver.Design
	legs  [][]level.Rect // of drawn
}

func newRoomPanel(sh *shell.Shell) Panel {
	e, request := sh.Editor, newRoomRequest(sh)
	p := &roomPanel{
		Base: Base{Shell: sh}, request: request, now: widgets.NewLine(widgets.Headline, ""), after: widgets.NewLine(widgets.Headline, ""),
		verdict: widgets.NewText(widgets.Body, ""), warning: widgets.NewText(widgets.Body, ""),
		progress: widgets.NewProgress(e.Room.Stop),
		apply:    widgets.NewMainButton("Apply", e.Room.Apply),
		another:  widgets.NewButton("Another", e.Room.Another),
		afresh:   widgets.NewButton("Design from Scratch", func() { request.setFromScratch(true) }),
		again:    widgets.NewButton("Search Again", e.Room.Again),
		preview:  widgets.NewCheck("Show the design on the grid", func(bool) { sh.Changed() }),
		chart:    widgets.NewChart(e.Room.Preview), chartCaption: widgets.NewLine(widgets.Caption, ""), pointed: -1,
	}
	p.preview.Set(true)
	p.chart.OnPointed = func(walls int) {
		p.pointed = walls
		sh.Changed()
	}
	p.chartBox = widgets.Column(2, p.chart, p.chartCaption)
	figure := func(caption string, value *widgets.Text) fyne.CanvasObject {
		return widgets.Column(0, value, widgets.NewLine(widgets.Caption, caption))
	}
	answer := widgets.Column(6, p.chartBox, p.verdict, p.warning, p.progress.Container, p.afresh)
	p.Page = scrolling(widgets.Column(6,
		container.NewGridWithColumns(2, figure("steps now", p.now), figure("steps with the design", p.after)),
		container.NewGridWithColumns(2, p.apply, container.NewStack(p.another, p.again)),
		container.NewStack(widgets.Sized(0, answerHeight, widgets.Column(0)), answer),
		widget.NewSeparator(), request.content, widgets.Margin(-6, -6, p.preview)))
	return p
}

// answerHeight is room for the chart, a verdict and the progress bar, so that the controls below stay put.
const answerHeight = 132

func (p *roomPanel) Actions() action.Group {
	e := p.Editor
	open := func() bool { return e.Puzzle() == editor.Room && e.Playtest.Play() == nil }
	return action.Group{
		{Name: "Apply Room Design", Keys: action.Ctrl(fyne.KeyReturn), Enabled: open, Run: e.Room.Apply},
		{Name: "Another Room Design", Keys: action.Bare(fyne.KeyN), Enabled: open, Run: e.Room.Another},
		{Name: "Design with Fewer Walls", Enabled: open, Run: func() { p.stepChart(-1) }},
		{Name: "Design with More Walls", Enabled: open, Run: func() { p.stepChart(1) }},
		{Name: "Pick Checkpoints", Enabled: open, Run: p.request.pickCheckpoints},
		{Name: "Pick a Block of Starts", Enabled: open, Run: p.request.pickStarts},
	}
}

// stepChart previews the next design along the chart.
func (p *roomPanel) stepChart(by int) {
	s := p.Editor.Room.Search().Value
	if s.Chart == nil {
		return
	}
	for walls := s.Design.Walls; walls >= 0 && walls < len(s.Chart); walls += by {
		if s.Chart[walls] != s.Design.Walk {
			p.Editor.Room.Preview(walls)
			return
		}
	}
}

func (p *roomPanel) Sync() {
	search := p.Editor.Room.Search()
	design, kind := search.Value.Design, outcome.KindOf(search.Err)
	p.now.SetColored(stepsOf(search.Value.Before), staleColor(search.Current))
	p.after.SetColored(stepsOf(design), staleColor(search.Current))
	p.verdict.SetColored(p.verdictText(search)+p.tidyCost(search), staleColor(search.Current))
	p.syncChart(search.Value)

	usable := search.Ready() && design != nil
	warnings := ""
	if usable {
		warnings = designWarnings(design)
	}
	p.warning.SetColored(warnings, theme.ColorNameWarning)
	p.progress.Set(search.Running && search.Current, search.Value.Fraction)
	widgets.SetEnabled(p.apply, usable && !p.isApplied(design))
	hasOthers := search.Value.Snake && design != nil
	widgets.SetVisible(p.another, hasOthers)
	widgets.SetEnabled(p.another, usable && !search.Running)
	widgets.SetVisible(p.again, !hasOthers)
	settled := kind == outcome.Impossible || kind == outcome.Lacking || usable && design.Proved
	widgets.SetEnabled(p.again, search.Current && !search.Running && !settled)

	stuck := kind == outcome.Impossible || usable && design.Proved && p.isApplied(design)
	widgets.SetVisible(p.afresh, search.Current && stuck && !p.Editor.Room.Choices().FromScratch)
	p.request.sync()
}

// stepsOf returns the whole level's real walk, or a dash if it has none.
func stepsOf(d *solver.Design) string {
	if d == nil || d.Walk == 0 {
		return "–"
	}
	return words.Figure(d.Walk)
}

func (p *roomPanel) syncChart(s editor.RoomSearch) {
	widgets.SetVisible(p.chartBox, s.Chart != nil)
	if s.Chart == nil {
		return
	}
	p.chart.Set(s.Chart, s.Design.Walls)
	if p.pointed >= 0 && p.pointed < len(s.Chart) {
		p.chartCaption.Set(fmt.Sprintf("%s with %s", words.Count(s.Chart[p.pointed], "step"), words.Count(p.pointed, "wall")))
	} else {
		p.chartCaption.Set(fmt.Sprintf("Steps for 0 to %s. Click to preview.", words.Count(len(s.Chart)-1, "wall")))
	}
}

func (p *roomPanel) isApplied(d *solver.Design) bool {
	return d.Level.SameTiles(p.Editor.Level()) && d.Level.SameMarks(p.Editor.Level())
}

func (p *roomPanel) verdictText(a editor.Answer[editor.RoomSearch]) string {
	s := a.Value
	switch {
	case !a.Current:
		return "Searching…"
	case outcome.KindOf(a.Err) == outcome.Impossible && s.Snake && !p.Editor.Room.Choices().FromScratch && s.Before == nil:
		return "Draw a start and an exit to lengthen the walk between them. Until then, all that is drawn must lie on one route. " + failureText(a.Err) + p.firstConflict(a.Err)
	case a.Err != nil:
		return failureText(a.Err)
	case s.Applied:
		return "Applied. Search again to add more walls."
	case p.Editor.InDoubt() && s.Design != nil && s.Design.Proved:
		return "The best there is, as the file was read."
	case s.Snake:
		return p.snakeVerdict(s)
	case s.Design.Walls == 0 && s.Design.Proved:
		return "Proved: no walls that you allow make the walk longer."
	case s.Design.Walls == 0 && a.Running && s.Chart == nil:
		return "Searching…"
	case s.Design.Walls == 0 && s.Chart == nil:
		return "No walls were found that make the walk longer."
	case s.Design.Proved:
		return fmt.Sprintf("Proved best: it adds %s.", words.Count(s.Design.Walls, "wall"))
	}
	return fmt.Sprintf("Best found with %s.", words.Count(s.Design.Walls, "wall"))
}

// tidyCost says how many more steps the best design in any style has.
func (p *roomPanel) tidyCost(a editor.Answer[editor.RoomSearch]) string {
	s := a.Value
	switch isBest := s.Design != nil && s.Design.Walls >= len(s.Chart)-1; {
	case !a.Ready() || !p.Editor.Room.Choices().Tidy || s.Snake || s.Applied || !isBest:
		return ""
	case s.TidyCost > 0:
		return fmt.Sprintf(" Being tidy costs %s: scattered walls reach %s.", words.Count(s.TidyCost, "step"), words.Figure(s.Design.Walk+s.TidyCost))
	case a.Running || s.Design.Walls == 0:
		return ""
	}
	return " No scattered walls were found that do better."
}

// firstConflict names the first of the cells that are ringed.
func (p *roomPanel) firstConflict(err error) string {
	if f, ok := errors.AsType[*outcome.Failure](err); ok && len(f.Cells) > 0 {
		return fmt.Sprintf(" See %s: %s.", p.Editor.Level().Locate(f.Cells[0]), Contents(p.Editor.Level(), f.Cells[0]))
	}
	return ""
}

func (p *roomPanel) snakeVerdict(s editor.RoomSearch) string {
	d, choices := s.Design, p.Editor.Room.Choices()
	if d == nil {
		return fmt.Sprintf("Searching. At most %s possible.", words.Figure(s.UpperBound))
	}
	text := fmt.Sprintf("Best found, at most %s possible.", words.Figure(s.UpperBound))
	switch keepsDrawing := !choices.FromScratch && !s.Blank; {
	case d.Proved && keepsDrawing && p.isApplied(d):
		text = "No wall can be added that makes the way longer."
	case d.Proved && keepsDrawing:
		text = "Proved best, with all that is drawn kept on the route."
	case d.Proved:
		text = "Proved best."
	}
	if d.Distance != d.Walk {
		text = fmt.Sprintf("The designed part takes %s, with doors open. %s", words.Count(d.Distance, "step"), text)
	}
	switch number, total := p.Editor.Room.DesignNumber(); {
	case total == 1:
		text += " No other design is as long."
	case total > 1:
		text += fmt.Sprintf(" Design %d of %d.", number, total)
	case number > 1:
		text += fmt.Sprintf(" Design %d.", number)
	}
	if choices.MaxWalls > 0 && !choices.FromScratch {
		text += " The limit on walls holds only once the level can be won from its start."
	}
	return text
}

// designWarnings says what applying a design would spoil.
func designWarnings(d *solver.Design) string {
	var warnings []string
	if len(d.Erased) > 0 {
		warnings = append(warnings, fmt.Sprintf("It erases %s.", words.List(d.Erased, "and")))
	}
	if n := len(d.CutOff); n == 1 {
		warnings = append(warnings, fmt.Sprintf("It cuts off %v.", d.CutOff[0]))
	} else if n > 1 {
		warnings = append(warnings, fmt.Sprintf("It cuts off %d corridors, ringed on the grid.", n))
	}
	if n := len(d.RemovedExits); n > 0 {
		warnings = append(warnings, fmt.Sprintf("It removes %s.", words.Count(n, "other exit")))
	}
	if d.Bypassed && d.Walk == d.LevelDistance {
		warnings = append(warnings, "The player can go round it, outside the selection.")
	}
	if d.StrandsStart {
		warnings = append(warnings, "It would leave the start unsolvable.")
	}
	return strings.Join(warnings, " ")
}

func (p *roomPanel) Describe(c level.Cell) string {
	if i := slices.Index(p.Editor.Room.Choices().Via.All(), c); i >= 0 {
		return fmt.Sprintf("checkpoint %d", i+1)
	}
	return ""
}

func (p *roomPanel) Draw(s *render.Scene) {
	p.request.draw(s)
	search := p.Editor.Room.Search()
	if !search.Current {
		return
	}
	drawFailure(s, search.Err)
	d := search.Value.Before
	if p.preview.Checked {
		d = cmp.Or(search.Value.Design, d)
	}
	if d == nil {
		return
	}
	s.Proposal = d.Level
	// On the smallest cells a design's route would cover every open one.
	if p.Grid.View().Side >= 4 || d.Walls == 0 {
		for i, leg := range p.legsOf(d) {
			route := render.Route{Runs: leg, Color: s.Theme.Accent, Width: render.RouteWidth}
			if i > 0 { // thinner, so that an earlier leg shows beside it
				route.Color, route.Width = sprite.LetterColor(level.Letter((i-1)*2%level.LetterCount)), render.RouteWidth/2
			}
			s.Routes = append(s.Routes, route)
		}
	}
	s.Spots = append(s.Spots, render.Spot{Cells: d.RemovedExits, Color: s.Theme.Alert})
	for _, corridor := range d.CutOff {
		s.Boxes = append(s.Boxes, render.Box{Rect: corridor.Outside, Color: s.Theme.Alert, Filled: true})
	}
}

func (p *roomPanel) legsOf(d *solver.Design) [][]level.Rect {
	if d != p.drawn {
		p.drawn, p.legs = d, nil
		for _, leg := range d.Legs {
			p.legs = append(p.legs, render.Runs(leg))
		}
	}
	return p.legs
}
