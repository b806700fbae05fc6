package panels

import (
	"fmt"

	"fyne.io/fyne/v2"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// exitsView says how many leave by each doorway and by rope, and lists the doorways by what their loss costs.
type exitsView struct {
	*shell.Shell
	rows  *fyne.Container
	shown exitsShown
}

// exitsShown is what the rows were made from.
type exitsShown struct {
	plan    *escape.Plan
	losses  *advice.Loss // the first of their list
	level   *level.Level
	pending bool
}

func (v *exitsView) sync() {
	a, weighed := v.Editor.Escape.Plan, v.Editor.Escape.Losses
	now := exitsShown{plan: a.Value.Progress.Best, level: v.Editor.Level(), pending: weighed.Running || !weighed.Current}
	losses := weighed.Value
	if weighed.Current && len(losses) > 0 {
		now.losses = &losses[0]
	}
	if !a.Current || now.plan == nil || now == v.shown {
		return
	}
	if now.losses == nil {
		losses = nil
		for _, exit := range a.Value.Exits {
			losses = append(losses, advice.Loss{ExitUse: exit})
		}
	}
	v.shown = now
	widgets.SetObjects(v.rows, v.list(losses)...)
}

func (v *exitsView) list(exits []advice.Loss) (rows []fyne.CanvasObject) {
	const mostListed = 30
	l, plan := v.shown.level, v.shown.plan
	w, byRope, unlisted := escape.WordingOf(l), len(plan.Routes), 0
	for i, exit := range exits {
		byRope -= exit.Adventurers
		if i >= mostListed {
			unlisted += exit.Adventurers
			continue
		}
		detail := w.Length(len(exit.Cells), "cell") + " wide"
		if exit.Adventurers > 0 {
			detail += "; the last leaves after " + w.Time(exit.Last)
		}
		if exit.Tried || !v.shown.pending {
			detail = exit.Describe(w, plan) + "\n" + detail
		}
		rows = append(rows, tileRow(v.Shell, l.At(exit.Cells[0]), fmt.Sprintf("%s at %s", words.Figure(exit.Adventurers), escape.Place(l, exit.Cells[0])), detail, exit.Cells))
	}
	note := func(text string) { rows = append(rows, widgets.Margin(4, 4, widgets.NewText(widgets.Quiet, text))) }
	if len(exits) > mostListed {
		note(fmt.Sprintf("%s at %s.", words.Figure(unlisted), words.Count(len(exits)-mostListed, "other exit")))
	}
	if len(exits) == 0 {
		note("Everyone leaves by a rope, since no exit is open.")
	} else if byRope > 0 {
		note(words.Figure(byRope) + " by rope.")
	}
	return rows
}
