package window

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"mazewright/editor"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/panels"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// statusBar tells of the cell pointed at, of what a click would change, and of the level.
type statusBar struct {
	*shell.Shell
	panels                            *panels.Panels
	content                           fyne.CanvasObject
	cell, whatIf, size, zoom, problem *widgets.Text
}

func newStatusBar(sh *shell.Shell, p *panels.Panels) *statusBar {
	s := &statusBar{
		Shell: sh, panels: p, cell: widgets.NewLine(widgets.Small, ""), whatIf: widgets.NewLabel(widgets.Small, ""),
		size: widgets.NewLabel(widgets.Small, ""), zoom: widgets.NewLabel(widgets.Small, ""), problem: widgets.NewLabel(widgets.Small, ""),
	}
	s.content = widgets.Margin(5, 10, widgets.Between(nil, s.cell, widgets.Row(18, s.whatIf, s.size, s.zoom, s.problem)))
	sh.OnSync(s.sync)
	return s
}

func (s *statusBar) sync() {
	e := s.Editor
	s.cell.Set(s.mainText())
	s.whatIf.SetColored(whatIf(e))
	size := fmt.Sprintf("%d × %d", e.Level().Rows(), e.Level().Cols())
	if selection := e.Selection.Area(); !selection.Empty() {
		size = fmt.Sprintf("%d × %d selected of %s", selection.Rows(), selection.Cols(), size)
	}
	s.size.SetColored(size, widgets.Faint)
	s.zoom.SetColored(fmt.Sprintf("%.0f%%", s.Grid.Percent()), widgets.Faint)
	s.problem.SetColored(problemCount(e))
}

func (s *statusBar) mainText() string {
	e := s.Editor
	cell, pointed := e.Pointer.Cell()
	ink := e.Palette.Ink()
	_, inMap := e.Level().MapAt(cell)
	_, startsPortal := e.Level().PortalEnd(cell)
	end, awaitsEnd := e.Tools.PendingEnd()
	switch {
	case s.Prompt != nil:
		return s.Prompt.Text
	case s.Message() != "":
		return s.Message()
	case e.Playtest.Play() != nil:
		return "Arrow keys move, Enter takes stairs, Backspace takes a move back, R restarts, and Esc goes back to editing."
	case awaitsEnd && ink.Mark == level.Portal:
		return fmt.Sprintf("Now click where the portal on %s leads, or press Esc.", e.Level().Locate(end))
	case awaitsEnd:
		return fmt.Sprintf("Now click the other end of the stairs that begin on %s, or press Esc.", e.Level().Locate(end))
	case e.Palette.OffersPartner() && ink.IsOwn():
		return fmt.Sprintf("Now place the %v.", ink)
	case e.Palette.OffersPartner():
		return fmt.Sprintf("Now place %v, which opens door %v.", ink, e.Palette.Letter())
	case !pointed && ink == editor.MarkInk(level.Stairs):
		return "Click one end of the stairs, and then the other."
	case !pointed && ink == editor.MarkInk(level.Portal):
		return "Click where the portal starts, and then where it leads."
	case !pointed && e.Tools.DeadCells.Ready():
		return "Point at the grid: from a crossed cell, a crate could never reach a target, plate or hole."
	case !pointed && ink.Arrow() != 0:
		return "Drag, and the arrows point along the drag. For a click, O turns the arrow."
	case !pointed && ink.Clockwise() != ink:
		return ink.Rule().Explain() + " O turns it."
	case !pointed:
		return toolHints[e.Tools.Tool()]
	case e.Level().IsWorld() && !inMap && e.Level().At(cell) == level.Wall:
		return "Between maps."
	case e.Tools.IsDead(cell):
		return words.Capital(e.Level().Locate(cell)) + ": a crate here could never reach a target, plate or hole"
	case startsPortal:
		return words.Capital(e.Level().Locate(cell)) + ": " + panels.Contents(e.Level(), cell)
	}
	return words.Capital(e.Level().Locate(cell)) + ": " + cmp.Or(s.panels.Current().Describe(cell), panels.Contents(e.Level(), cell))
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

func whatIf(e *editor.Editor) (string, fyne.ThemeColorName) {
	now, then := e.Starts.Verdicts, e.Tools.Preview
	if then.Ready() && then.Value.Standing != nil {
		return whatIfPlayed(e.Overview.Standing(e.Index()), *then.Value.Standing, e.InDoubt())
	}
	if e.Puzzle() != editor.Starts || !now.Current || !then.Ready() || then.Value.Counts == nil {
		return "", widgets.Faint
	}
	before, after, color := 0, then.Value.Counts.Valid, widgets.Faint
	if now.Err == nil && now.Value.Unsettled() == 0 {
		before = now.Value.Valid
	} else if outcome.KindOf(now.Err) != outcome.Lacking {
		return "valid starts ? → " + words.Figure(after), color
	}
	if after > before {
		color = theme.ColorNameSuccess
	} else if after < before {
		color = theme.ColorNameWarning
	}
	return fmt.Sprintf("valid starts %s → %s", words.Figure(before), words.Figure(after)), color
}

// whatIfPlayed says what an edit does to the state of the start, or else to the length of the route.
func whatIfPlayed(now, then solver.Standing, inDoubt bool) (string, fyne.ThemeColorName) {
	steps := func(s solver.Standing) string {
		if s.Shortest {
			return words.Figure(s.Steps)
		}
		return "≤ " + words.Figure(s.Steps)
	}
	switch changes := now.State != then.State; {
	case then.Unsettled:
		return "would be unsettled", widgets.Faint
	case changes && then.State == keys.Unwinnable:
		return "would be unsolvable", theme.ColorNameError
	case changes && then.State == keys.CanGetStuck && !then.MayGetStuck && now.State == keys.Safe:
		return "would softlock", theme.ColorNameWarning
	case changes && then.State > keys.Unwinnable:
		look := panels.StandingLook(then, inDoubt)
		return "would give " + look.Name, look.Color
	case now.Steps == 0 || then.Steps == 0:
		return "", widgets.Faint
	case now.Steps == then.Steps:
		return fmt.Sprintf("still %s %ss", steps(then), panels.StepNoun(then)), widgets.Faint
	}
	return fmt.Sprintf("%s → %s %ss", steps(now), steps(then), panels.StepNoun(then)), theme.ColorNameForeground
}

func problemCount(e *editor.Editor) (string, fyne.ThemeColorName) {
	a := e.Overview.Problems
	others, unchecked := e.Overview.Elsewhere()
	count, color := 0, theme.ColorNameWarning
	for _, p := range a.Value {
		if p.Severity != solver.Hint {
			count++
		}
		if p.Severity == solver.Error {
			color = theme.ColorNameError
		}
	}
	if slices.ContainsFunc(others, func(p editor.LevelProblem) bool { return p.Severity == solver.Error }) {
		color = theme.ColorNameError
	}
	switch {
	case a.Current && len(others) > 0:
		return words.Count(count+len(others), "problem") + " in the pack", color
	case !a.Current || (a.Running || unchecked > 0) && count == 0:
		return "checking…", widgets.Faint
	case count == 0 && e.InDoubt():
		return words.Count(len(e.DoubtsOf(e.Index())), "doubt"), color
	case count == 0:
		return "no problems", widgets.Faint
	}
	return words.Count(count, "problem"), color
}
