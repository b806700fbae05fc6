package panels

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// exitRows says how many leave by each doorway, the busiest first, and how many by rope.
func exitRows(sh *shell.Shell, plan *escape.Plan, exits []escape.ExitUse) (rows []fyne.CanvasObject) {
	const mostListed = 30
	byRope, unlisted := len(plan.Routes), 0
	all := doorways(exits)
	for i, d := range all {
		byRope -= d.adventurers
		if i >= mostListed {
			unlisted += d.adventurers
			continue
		}
		detail := "Nobody uses it"
		if d.adventurers > 0 {
			detail = "The last leaves at second " + words.Figure(d.last)
		}
		if len(d.cells) > 1 {
			detail += fmt.Sprintf("; %s cells wide", words.Figure(len(d.cells)))
		}
		rows = append(rows, tileRow(sh, level.Exit, fmt.Sprintf("%s at %v", words.Figure(d.adventurers), d.cells[0]), detail, d.cells))
	}
	note := func(text string) { rows = append(rows, widgets.Margin(4, 4, widgets.NewText(widgets.Quiet, text))) }
	if len(all) > mostListed {
		note(fmt.Sprintf("%s at %s.", words.Figure(unlisted), words.Count(len(all)-mostListed, "other exit")))
	}
	if len(all) == 0 {
		note("Everyone leaves by a rope, since no exit is open.")
	} else if byRope > 0 {
		note(words.Figure(byRope) + " by rope.")
	}
	return rows
}

// doorway is exits that lie side by side, and their use.
type doorway struct {
	cells             []level.Cell
	adventurers, last int
}

func doorways(exits []escape.ExitUse) []doorway {
	unseen := map[level.Cell]escape.ExitUse{}
	for _, exit := range exits {
		unseen[exit.Cell] = exit
	}
	var all []doorway
	for _, first := range exits {
		var d doorway
		add := func(c level.Cell) {
			if exit, ok := unseen[c]; ok {
				d = doorway{append(d.cells, c), d.adventurers + exit.Adventurers, max(d.last, exit.Last)}
				delete(unseen, c)
			}
		}
		add(first.Cell)
		for i := 0; i < len(d.cells); i++ {
			for _, side := range level.Directions() {
				add(d.cells[i].Step(side))
			}
		}
		if len(d.cells) > 0 {
			all = append(all, d)
		}
	}
	slices.SortStableFunc(all, func(a, b doorway) int { return cmp.Compare(b.adventurers, a.adventurers) })
	return all
}
