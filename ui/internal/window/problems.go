package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/solver"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// mostProblemRows keeps a world's or a pack's problems from holding up the UI thread. F8 still visits them all.
const mostProblemRows = 40

func newProblemList(sh *shell.Shell) fyne.CanvasObject {
	e := sh.Editor
	here, elsewhere := &problemRows{Shell: sh, Container: widgets.Column(0)}, &problemRows{Shell: sh, Container: widgets.Column(0), named: true}
	title, none := widgets.NewLine(widgets.Section, ""), widgets.NewText(widgets.Quiet, "")
	noneRow := widgets.Margin(0, 4, none)
	dimmer := widgets.NewDimmer(widgets.Column(0, noneRow, here.Container))
	sh.OnSync(func() {
		others, unchecked := e.Overview.Elsewhere()
		elsewhere.set(others)
		dimmer.SetStale(!problemsKnown(e.Overview.Problems))
		if problemsKnown(e.Overview.Problems) {
			here.set(problemsHere(e))
		}
		switch {
		case len(here.shown) > 0:
			none.Set("")
		case len(others) > 0:
			none.Set("None in this level.")
		case unchecked > 0:
			none.Set("None in this level. Checking " + words.Figure(unchecked) + " more…")
		case e.InDoubt():
			none.Set("None as it was read. Settle the doubts above the grid.")
		default:
			none.Set("No problems.")
		}
		widgets.SetVisible(noneRow, none.Visible())
		if len(others) > 0 {
			title.Set("PROBLEMS, " + words.Figure(len(others)) + " IN OTHER LEVELS")
		} else {
			title.Set("PROBLEMS")
		}
	})
	return widgets.Frame(widgets.Margin(5, 8, title), nil, nil, nil, container.NewVScroll(widgets.Margin(0, 4, widgets.Column(0, dimmer.Container, elsewhere.Container))))
}

// problemsHere leaves out that the start is boring, unless starts are being counted. The Starts panel says it in a designer's words.
func problemsHere(e *editor.Editor) (problems []editor.LevelProblem) {
	for _, p := range e.Overview.Problems.Value {
		if p.Kind != solver.StartBoring || e.Starts.CountsStarts() {
			problems = append(problems, editor.LevelProblem{Level: e.Index(), Problem: p})
		}
	}
	return problems
}

// problemRows lists some problems. If they are named by their levels, a click turns to the level.
type problemRows struct {
	*shell.Shell
	*fyne.Container
	named bool
	shown []editor.LevelProblem
}

func (r *problemRows) set(problems []editor.LevelProblem) {
	if slices.EqualFunc(problems, r.shown, sameProblem) {
		return
	}
	var rows []fyne.CanvasObject
	for i, p := range problems[:min(len(problems), mostProblemRows)] {
		icon, sentence := widget.NewIcon(severityIcon(p.Severity)), widgets.NewText(widgets.Small, p.Sentence)
		switch {
		case i < len(r.shown) && sameProblem(p, r.shown[i]):
			rows = append(rows, r.Objects[i])
		case r.named:
			name := newLevelName()
			name.set(r.Editor.Pack(), p.Level)
			row := r.CellRow(icon, widgets.Column(0, name, sentence), nil)
			row.OnTapped = func() { visitProblem(r.Shell, p) }
			rows = append(rows, row)
		default:
			rows = append(rows, r.CellRow(icon, sentence, p.Cells))
		}
	}
	if more := len(problems) - mostProblemRows; more > 0 {
		rows = append(rows, widgets.Margin(4, 4, widgets.NewText(widgets.Quiet, "And "+words.Figure(more)+" more. F8 goes to each.")))
	}
	r.shown = problems
	widgets.SetObjects(r.Container, rows...)
}

func visitProblem(sh *shell.Shell, p editor.LevelProblem) {
	if p.Level != sh.Editor.Index() {
		sh.ShowLevel(p.Level)
	}
	sh.Visit(p.Problem)
}

func sameProblem(a, b editor.LevelProblem) bool {
	return a.Level == b.Level && a.Sentence == b.Sentence && a.Severity == b.Severity && slices.Equal(a.Cells, b.Cells)
}

func severityIcon(s solver.Severity) fyne.Resource {
	switch s {
	case solver.Error:
		return theme.NewErrorThemedResource(theme.ErrorIcon())
	case solver.Warning:
		return theme.NewWarningThemedResource(theme.WarningIcon())
	}
	return theme.NewDisabledResource(theme.InfoIcon())
}

// nextProblemAction goes to each problem of the level in turn, and then on through the pack.
func nextProblemAction(sh *shell.Shell) *action.Action {
	e, visited, visitedIn := sh.Editor, 0, 0
	return &action.Action{Name: "Next Problem", Keys: action.Bare(fyne.KeyF8), Run: func() {
		if visitedIn != e.Index() {
			visited, visitedIn = 0, e.Index()
		}
		here := problemsHere(e)
		others, unchecked := e.Overview.Elsewhere()
		switch {
		case !problemsKnown(e.Overview.Problems):
			sh.Flash("The level is still being checked.")
		case visited >= len(here) && len(others) > 0:
			p := others[max(0, slices.IndexFunc(others, func(p editor.LevelProblem) bool { return p.Level > e.Index() }))]
			visited, visitedIn = 1, p.Level
			visitProblem(sh, p)
		case len(here) > 0:
			visitProblem(sh, here[visited%len(here)])
			visited++
		case unchecked > 0:
			sh.Flash("The other levels are still being checked.")
		default:
			sh.Flash("No problems.")
		}
	}}
}

// problemsKnown reports whether the list may be shown. The quick problems come first, so an empty
// list means nothing until the rest are known.
func problemsKnown(a editor.Answer[[]solver.Problem]) bool {
	return a.Ready() && (!a.Running || len(a.Value) > 0)
}
