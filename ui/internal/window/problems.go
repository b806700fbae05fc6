package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/solver"
	"mazewright/ui/internal/action"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

func newProblemList(sh *shell.Shell) fyne.CanvasObject {
	rows := widgets.Column(0)
	dimmer := widgets.NewDimmer(container.NewVScroll(widgets.Margin(0, 4, rows)))
	var shown []solver.Problem
	sh.OnSync(func() {
		a := sh.Editor.Overview.Problems
		dimmer.SetStale(!problemsKnown(a))
		if !problemsKnown(a) || len(rows.Objects) > 0 && slices.EqualFunc(a.Value, shown, sameProblem) {
			return
		}
		shown = a.Value
		objects := []fyne.CanvasObject{widgets.Margin(2, 4, widgets.NewText(widgets.Quiet, "No problems."))}
		if len(shown) > 0 {
			objects = nil
		}
		for _, p := range shown {
			objects = append(objects, sh.CellRow(widget.NewIcon(severityIcon(p.Severity)), widgets.NewText(widgets.Small, p.Sentence), p.Cells))
		}
		widgets.SetObjects(rows, objects...)
	})
	return widgets.Frame(widgets.Margin(6, 8, widgets.NewLabel(widgets.Section, "PROBLEMS")), nil, nil, nil, dimmer.Container)
}

func sameProblem(a, b solver.Problem) bool {
	return a.Sentence == b.Sentence && a.Severity == b.Severity && slices.Equal(a.Cells, b.Cells)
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

// nextProblemAction goes to each problem in turn.
func nextProblemAction(sh *shell.Shell) *action.Action {
	next := 0
	return &action.Action{Name: "Next Problem", Keys: action.Bare(fyne.KeyF8), Run: func() {
		switch a := sh.Editor.Overview.Problems; {
		case !problemsKnown(a):
			sh.Flash("The level is still being checked.")
		case len(a.Value) == 0:
			sh.Flash("No problems.")
		default:
			p := a.Value[next%len(a.Value)]
			next++
			sh.JumpTo(p.Cells...)
			sh.Ring(p.Cells)
			sh.Flash(p.Sentence)
		}
	}}
}

// problemsKnown reports whether the list may be shown. The quick problems come first, so an empty
// list means nothing until the rest are known.
func problemsKnown(a editor.Answer[[]solver.Problem]) bool {
	return a.Ready() && (!a.Running || len(a.Value) > 0)
}
