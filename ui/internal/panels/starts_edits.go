package panels

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/render"
	"mazewright/solver/keys"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// hasPuzzleEdits reports whether a level is of the kind in which one wall or crate can change the whole solution.
func hasPuzzleEdits(l *level.Level) bool {
	_, hasStart := l.Start()
	return hasStart && (len(l.Marks(level.Crate)) > 0 || l.Has((*rule.Rule).Forces))
}

func newEditsView(sh *shell.Shell) *startsView {
	summary, offer := widgets.NewText(widgets.Body, "Trying each edit…"), widgets.NewText(widgets.Quiet, "")
	spareRows, list := widgets.Column(0), newEditList(sh, "Lengthen the solution")
	var spare []level.Cell
	sync := whenNew(latest(&sh.Editor.Starts.Variations), func(v *keys.Variations) *keys.Variations { return v }, func(v *keys.Variations) {
		summary.Set(v.Summary())
		var rows []fyne.CanvasObject
		if len(v.SpareCrates) > 0 {
			rows = append(rows, tileRow(sh, 0, words.Count(len(v.SpareCrates), "spare crate"), "", v.SpareCrates))
		}
		if len(v.SpareWalls) > 0 {
			rows = append(rows, tileRow(sh, level.Wall, words.Count(len(v.SpareWalls), "spare wall"), "", v.SpareWalls))
		}
		widgets.SetObjects(spareRows, rows...)
		spare = slices.Concat(v.SpareCrates, v.SpareWalls)

		var edits []edit
		for _, x := range v.Longer {
			edits = append(edits, edit{x.Sentence, fmt.Sprintf("Moves %s → %s", words.Figure(v.Moves), words.Figure(len(x.Route))), x.Cells, x.Level})
		}
		list.set(edits)
		text := v.Offer()
		if len(edits) > 0 {
			text += " Point at one to see it, and click to make it."
		}
		offer.Set(text + " " + v.Doubt())
	})
	return &startsView{
		tab: "Edits", action: "Spare Parts and Longer Solutions", needsStart: true,
		content: scrolling(widgets.Column(6, summary, widgets.Margin(0, -4, spareRows), offer, list.content)),
		sync: func() status {
			shown := sync()
			list.current = shown.current
			return shown
		},
		draw: func(s *render.Scene) bool {
			if list.current && !list.draw(s) {
				s.Shading, s.Spots = nil, append(s.Spots, render.Spot{Cells: spare, Color: s.Theme.Accent})
			}
			return list.current
		},
	}
}
