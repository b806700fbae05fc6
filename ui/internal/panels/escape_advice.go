package panels

import (
	"slices"

	"fyne.io/fyne/v2"

	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// adviceView lists the single changes that would help an escape. Pointing at one previews it, and a click makes it.
type adviceView struct {
	*shell.Shell
	content  *fyne.Container
	about    *widgets.Text
	progress *widgets.Progress
	rows     *fyne.Container
	shown    []advice.Change
	shownFor *level.Level
	pointed  *advice.Change
}

func newAdviceView(sh *shell.Shell) *adviceView {
	v := &adviceView{Shell: sh, about: widgets.NewText(widgets.Quiet, ""), progress: widgets.NewProgress(sh.Editor.Escape.Stop), rows: widgets.Column(0)}
	v.content = widgets.Column(6, v.about, widgets.Margin(0, -4, v.rows), v.progress.Container)
	return v
}

func (v *adviceView) sync() {
	a, found := v.Editor.Escape.Advice, new(advice.Advice)
	if a.Current {
		found = a.Value
	}
	v.progress.Set(a.Running && a.Current, found.Done)
	switch {
	case !a.Current && !a.Running:
		v.about.Set("Changes are tried once the least time is known.")
	case a.Running:
		v.about.Set("Solving the escape again for each single change…")
	case len(found.Changes) == 0:
		v.about.Set("No single change was found that helps. " + found.Extent())
	default:
		v.about.Set("Point at a change to see it, and click to make it. " + found.Extent())
	}
	if l := v.Editor.Level(); !slices.Equal(found.Changes, v.shown) || l != v.shownFor {
		v.shown, v.shownFor, v.pointed = found.Changes, l, nil
		var rows []fyne.CanvasObject
		for _, change := range v.shown {
			rows = append(rows, v.row(l, change))
		}
		widgets.SetObjects(v.rows, rows...)
	}
}

func (v *adviceView) row(l *level.Level, change advice.Change) fyne.CanvasObject {
	outcome := change.Gain(escape.WordingOf(l), v.Editor.Escape.Plan.Value.Plan)
	button := tileRow(v.Shell, change.Apply(l).At(change.Cell), change.Describe(l), outcome, nil)
	button.OnPointed = func(on bool) {
		v.pointed = nil
		if on {
			v.pointed = &change
			v.Grid.Reveal(change.Cell)
		}
		v.Grid.Refresh()
	}
	button.OnTapped = func() {
		if v.Editor.Level() == l {
			v.Editor.Apply(change.Describe(l), change.Apply(l))
			v.JumpTo(change.Cell)
		}
	}
	return button
}

// draw shows the change that is pointed at, and reports whether there is one.
func (v *adviceView) draw(s *render.Scene) bool {
	if v.pointed == nil || s.Level != v.shownFor {
		return false
	}
	cells := []level.Cell{v.pointed.Cell}
	if v.pointed.Kind == advice.OpenDoor || v.pointed.Kind == advice.OpenExits {
		cells = slices.Collect(s.Level.Find(s.Level.At(v.pointed.Cell)))
	}
	if v.pointed.Kind == advice.Widen {
		cells = slices.Collect(v.pointed.Walls.Cells())
	}
	s.Proposal = v.pointed.Apply(s.Level)
	s.Spots = append(s.Spots, render.Spot{Cells: cells, Color: s.Theme.Accent})
	return true
}
