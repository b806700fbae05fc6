package panels

import (
	"slices"

	"fyne.io/fyne/v2"

	"mazewright/level"
	"mazewright/render"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// edit is a change that a solver offers.
type edit struct {
	sentence, effect string
	cells            []level.Cell
	result           *level.Level
}

// madeOn returns l with the edit made. The result's own name and crowd may be out of date.
func (x edit) madeOn(l *level.Level) *level.Level {
	made := x.result.WithInfo(l.Info())
	for _, m := range []level.Mark{level.Adventurer, level.Rope} {
		made, _ = made.WithMarks(m, l.Marks(m)) // the two levels have one size
	}
	return made
}

// editList offers edits: pointing at one previews it on the grid, and a click makes it.
type editList struct {
	*shell.Shell
	content fyne.CanvasObject
	current bool // the edits are for the level as it is

	step    string // the name of the undo step
	rows    *fyne.Container
	pointed *edit
}

func newEditList(sh *shell.Shell, step string) *editList {
	rows := widgets.Column(0)
	return &editList{Shell: sh, step: step, rows: rows, content: widgets.Margin(0, -4, rows)}
}

func (l *editList) set(edits []edit) {
	l.pointed = nil
	var rows []fyne.CanvasObject
	for _, x := range edits {
		cell := x.cells[len(x.cells)-1]
		picture := widgets.NewPictureOf(rowPictureSide, x.result, x.result.At(cell))
		if slices.Contains(x.result.Marks(level.Crate), cell) {
			picture = widgets.NewMarkPicture(rowPictureSide, level.Crate)
		}
		row := pictureRow(l.Shell, picture, x.sentence, x.effect, nil)
		row.OnTapped = func() {
			if l.current {
				l.apply(x)
			}
		}
		row.OnPointed = func(on bool) {
			l.pointed = nil
			if on {
				l.pointed = &x
			}
			l.Grid.Refresh()
		}
		rows = append(rows, row)
	}
	widgets.SetObjects(l.rows, rows...)
}

func (l *editList) apply(x edit) {
	l.Editor.Apply(l.step, x.madeOn(l.Editor.Level()))
	l.JumpTo(x.cells[len(x.cells)-1])
}

func (l *editList) draw(s *render.Scene) bool {
	if l.pointed == nil || !l.current {
		return false
	}
	s.Proposal, s.Shading = l.pointed.madeOn(s.Level), nil
	s.Spots = append(s.Spots, render.Spot{Cells: l.pointed.cells, Color: s.Theme.Accent})
	return true
}
