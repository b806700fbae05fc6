package window

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/level"
	"mazewright/solver"
	"mazewright/ui/internal/widgets"
)

func (w *Window) newProblemList() fyne.CanvasObject {
	rows := widgets.Column(0)
	veil := widgets.NewVeil(container.NewVScroll(widgets.Margin(0, 4, rows)))
	var shown []solver.Problem
	w.onSync(func() {
		a := w.editor.Problems()
		// The quick problems come first, so an empty list means nothing until the rest are known.
		known := a.Ready() && (!a.Running || len(a.Value) > 0)
		if veil.SetStale(!known); !known || len(rows.Objects) > 0 && slices.EqualFunc(a.Value, shown, sameProblem) {
			return
		}
		shown = a.Value
		objects := []fyne.CanvasObject{widgets.Margin(2, 4, widgets.NewText(widgets.Quiet, "No problems."))}
		if len(shown) > 0 {
			objects = nil
		}
		for _, p := range shown {
			objects = append(objects, w.cellRow(widget.NewIcon(severityIcon(p.Severity)), widgets.NewText(widgets.Small, p.Sentence), p.Cells))
		}
		widgets.SetObjects(rows, objects...)
	})
	return widgets.Frame(widgets.Margin(6, 8, widgets.NewLabel(widgets.Section, "PROBLEMS")), nil, nil, nil, veil.Container)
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

// cellRow returns a row about some cells. Pointing at it rings them, and each press jumps to the next.
func (w *Window) cellRow(picture, text fyne.CanvasObject, cells []level.Cell) *widgets.Pad {
	if picture != nil {
		picture = widgets.Column(0, picture)
	}
	next := 0
	pad := widgets.NewPad(widgets.Margin(4, 4, widgets.Between(picture, text, nil)), func() {
		if len(cells) > 0 {
			w.jumpTo(cells[next%len(cells)])
			next++
		}
	})
	pad.OnPointed = func(on bool) { w.hand.ring(cells, on) }
	return pad
}
