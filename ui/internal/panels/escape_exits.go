package panels

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"mazewright/internal/base/words"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// exitCounts lists how many leave by each open exit.
type exitCounts struct {
	*fyne.Container
	shell *shell.Shell
	rows  *fyne.Container
}

func newExitCounts(sh *shell.Shell) *exitCounts {
	c := &exitCounts{shell: sh, rows: widgets.Column(0)}
	c.Container = widgets.Column(6, widget.NewSeparator(), widgets.NewLabel(widgets.Section, "WHO LEAVES WHERE"), widgets.Margin(-4, -4, c.rows))
	return c
}

func (c *exitCounts) set(plan *escape.Plan, exits []escape.ExitUse) {
	const mostListed = 12
	var rows []fyne.CanvasObject
	add := func(count int, text string, cells ...level.Cell) {
		figure := widgets.Sized(44, 0, widgets.NewLine(widgets.Strong, words.Figure(count)))
		rows = append(rows, c.shell.CellRow(figure, widgets.NewLine(widgets.Body, text), cells))
	}
	byRope, byOthers := len(plan.Routes), 0
	var others []level.Cell
	for i, exit := range exits {
		byRope -= exit.Adventurers
		switch {
		case i >= mostListed && len(exits) > mostListed+1:
			byOthers, others = byOthers+exit.Adventurers, append(others, exit.Cell)
		case exit.Adventurers == 0:
			add(0, words.Capital(exit.Cell.String()), exit.Cell)
		default:
			add(exit.Adventurers, fmt.Sprintf("%s, until %s", words.Capital(exit.Cell.String()), words.Figure(exit.Last)), exit.Cell)
		}
	}
	if len(others) > 0 {
		add(byOthers, words.Count(len(others), "other exit"), others...)
	}
	if byRope > 0 {
		add(byRope, "By rope", c.shell.Editor.Level().Marks(level.Rope)...)
	}
	widgets.SetObjects(c.rows, rows...)
	widgets.SetVisible(c.Container, len(exits) > 0)
}
