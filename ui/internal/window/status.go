package window

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/base/words"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/ui/internal/widgets"
)

// statusBar tells of the cell pointed at, of what a click would change, and of the level.
type statusBar struct {
	*fyne.Container
	w                                 *Window
	cell, whatIf, size, zoom, problem *widgets.Text
	message                           string
}

func (w *Window) newStatusBar() *statusBar {
	s := &statusBar{
		w: w, cell: widgets.NewLine(widgets.Small, ""), whatIf: widgets.NewLabel(widgets.Small, ""),
		size: widgets.NewLabel(widgets.Small, ""), zoom: widgets.NewLabel(widgets.Small, ""), problem: widgets.NewLabel(widgets.Small, ""),
	}
	s.Container = widgets.Margin(5, 10, widgets.Between(nil, s.cell, widgets.Row(18, s.whatIf, s.size, s.zoom, s.problem)))
	w.onSync(s.sync)
	return s
}

// flash shows a message until the user points at another cell or presses a key.
func (s *statusBar) flash(message string) {
	if message != s.message {
		s.message = message
		s.w.changed()
	}
}

func (s *statusBar) sync() {
	e := s.w.editor
	s.cell.Set(s.mainText())
	s.whatIf.SetColored(whatIf(e))
	size := fmt.Sprintf("%d × %d", e.Level().Rows(), e.Level().Cols())
	if selection := e.Selection(); !selection.Empty() {
		size = fmt.Sprintf("%d × %d selected of %s", selection.Rows(), selection.Cols(), size)
	}
	s.size.SetColored(size, widgets.Faint)
	s.zoom.SetColored(fmt.Sprintf("%.0f%%", s.w.grid.Percent()), widgets.Faint)
	s.problem.SetColored(problemCount(e.Problems()))
}

func (s *statusBar) mainText() string {
	w, e := s.w, s.w.editor
	cell, pointed := e.Pointed()
	switch {
	case w.hand.relettering != nil:
		return fmt.Sprintf("Type a new letter for %v, or press Esc.", e.Level().At(*w.hand.relettering))
	case s.message != "":
		return s.message
	case e.Play() != nil:
		return "Arrow keys move, Backspace takes a move back, R restarts, and Esc goes back to editing."
	case w.panels.escape.picking && e.Puzzle() == editor.Escape:
		return "Click the adventurer to follow, or press Esc."
	case e.OffersKey():
		return fmt.Sprintf("Now place %v, which opens door %v.", e.Ink(), e.Letter())
	case !pointed:
		return toolHints[e.Tool()]
	}
	about := w.panels.current().describe(cell)
	if about == "" {
		about = contents(e.Level(), cell)
	}
	return words.Capital(cell.String()) + ": " + about
}

var toolHints = map[editor.Tool]string{
	editor.Brush:           "Click or drag to paint, and use the right button to erase. Shift-click draws a line.",
	editor.Eraser:          "Click or drag to erase. Shift-click erases a line.",
	editor.Bucket:          "Click to fill the joined cells that hold the same tile.",
	editor.Line:            "Drag from one end of the line to the other.",
	editor.Rectangle:       "Drag from corner to corner.",
	editor.FilledRectangle: "Drag from corner to corner.",
	editor.Select:          "Drag to select, and drag the selection to move it. X and Y flip it, and Z rotates it.",
}

// contents names what is on a cell: "adventurer 3 on floor".
func contents(l *level.Level, c level.Cell) string {
	var marks []string
	for _, m := range editor.MarksOn(l, c) {
		marks = append(marks, fmt.Sprintf("%v %d", m.Mark, m.Index+1))
	}
	if len(marks) == 0 {
		return l.At(c).String()
	}
	return strings.Join(marks, " and ") + " on " + l.At(c).String()
}

func whatIf(e *editor.Editor) (string, fyne.ThemeColorName) {
	now, then := e.Verdicts(), e.Preview()
	if e.Puzzle() != editor.Starts || !now.Current || !then.Ready() || then.Value.Counts == nil {
		return "", widgets.Faint
	}
	before, after, color := 0, then.Value.Counts.Valid, widgets.Faint
	if now.Err == nil {
		before = now.Value.Valid
	}
	if after > before {
		color = theme.ColorNameSuccess
	} else if after < before {
		color = theme.ColorNameWarning
	}
	return fmt.Sprintf("valid starts %s → %s", words.Figure(before), words.Figure(after)), color
}

func problemCount(a editor.Answer[[]solver.Problem]) (string, fyne.ThemeColorName) {
	count, color := 0, theme.ColorNameWarning
	for _, p := range a.Value {
		if p.Severity != solver.Hint {
			count++
		}
		if p.Severity == solver.Error {
			color = theme.ColorNameError
		}
	}
	switch {
	case !a.Current || a.Running && count == 0:
		return "checking…", widgets.Faint
	case count == 0:
		return "no problems", widgets.Faint
	}
	return words.Count(count, "problem"), color
}
