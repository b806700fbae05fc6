package sheets

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/editor"
	"mazewright/level"
	"mazewright/ui/internal/shell"
	"mazewright/ui/internal/widgets"
)

// NameArea names the selection. With none, it edits the area pointed at.
func NameArea(sh *shell.Shell) {
	l, selection := sh.Editor.Level(), sh.Editor.Selection.Area()
	if !selection.Empty() {
		Area(sh, slices.IndexFunc(l.Info().Areas, func(a level.Area) bool { return a.Rect == selection }))
	} else if area, ok := l.AreaAt(sh.Target()); ok {
		Area(sh, slices.Index(l.Info().Areas, area))
	} else {
		sh.Editor.Tools.SetTool(editor.Select)
		sh.Flash("Drag over a room to select it, and then press Shift+A to name it.")
	}
}

// Area edits the named area with index i, or names the selection if i is -1.
func Area(sh *shell.Shell, i int) {
	e, selection := sh.Editor, sh.Editor.Selection.Area()
	title, area := "Name the selection", level.Area{Rect: selection}
	if i >= 0 {
		title, area = "Edit the area", e.Level().Info().Areas[i]
	}
	name, floor, move := widgets.NewField(area.Name), widgets.NewCheck("It is a floor: only stairs and portals join it to others", nil), widgets.NewCheck("Move it to the selection", nil)
	name.SetPlaceHolder("Crypt")
	floor.Set(area.Floor)
	move.Hidden = selection.Empty() || selection == area.Rect
	next := area
	read := func() error {
		next = level.Area{Name: strings.TrimSpace(name.Text), Rect: area.Rect, Floor: floor.Checked, Map: area.Map}
		if move.Checked {
			next.Rect = selection
		}
		return e.CheckArea(i, next)
	}
	answers := []widgets.Answer{widgets.Cancel}
	if i >= 0 {
		answers = append(answers, widgets.Answer{Label: "Delete", Try: onThisLevel(sh, func() error { return nil }), Run: func() { e.DeleteArea(i) }})
	}
	about := fmt.Sprintf("From %v to %v. Routes, problems and sheets call it by its name.", area.Rect.Min, area.Rect.Last())
	(&widgets.Sheet{
		Title: title, Width: 460, Focus: name,
		Content: widgets.Column(8, widgets.NewText(widgets.Quiet, about), widgets.Labelled("Name", name), widgets.Margin(0, -6, widgets.Column(0, floor, move))),
		Answers: append(answers, widgets.Answer{Label: "OK", Try: onThisLevel(sh, read), Run: func() {
			e.SetArea(i, next)
			e.Selection.Deselect()
		}}),
	}).Show(sh.Win)
}
