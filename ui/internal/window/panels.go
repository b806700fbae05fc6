package window

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"mazewright/editor"
	"mazewright/internal/export"
	"mazewright/internal/judge"
	"mazewright/internal/prefs"
	"mazewright/internal/render"
	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/ui/internal/widgets"
)

// panel answers one puzzle, beside the grid and on it.
type panel interface {
	content() fyne.CanvasObject
	sync()
	draw(*render.Scene)
	// describe says what the answer means for a cell, or returns "".
	describe(level.Cell) string
	// playback returns what Space plays, or nil.
	playback() *widgets.Transport
}

// panels is the right side of the window.
type panels struct {
	*fyne.Container
	w      *Window
	starts *startsPanel
	escape *escapePanel
	all    []panel // by puzzle
}

var panelExports = [...][]export.Group{
	editor.Starts: {export.JudgeGroup(judge.MazeWithKeys), export.KeyMaze},
	editor.Room:   {export.JudgeGroup(judge.PuzzleRooms), export.LevelFile},
	editor.Escape: {export.JudgeGroup(judge.CrossTheMaze), export.EscapePlan},
}

func (w *Window) newPanels() *panels {
	p := &panels{w: w, starts: w.newStartsPanel(), escape: w.newEscapePanel()}
	p.all = []panel{p.starts, w.newRoomPanel(), p.escape}
	tabs := widgets.NewTabs(widgets.Strong, widgets.Names(editor.Puzzles()), func(i int) { p.choose(editor.Puzzle(i)) })
	pages := container.NewStack()
	for i, panel := range p.all {
		pages.Add(panel.content())
		tabs.Pads[i].Tip = puzzleQuestions[i]
	}
	var exportButton *widgets.Button
	exportButton = widgets.NewButton("Export…", func() {
		var groups []group
		for _, g := range panelExports[w.editor.Puzzle()] {
			groups = append(groups, append(group{heading(string(g))}, w.exportActions(g)...))
		}
		w.popUpMenu(exportButton, groups)
	})
	answers := widgets.Frame(
		widgets.Column(0, widgets.Margin(6, 8, tabs.Container), widget.NewSeparator()),
		widgets.Margin(8, panelMargin, exportButton), nil, nil, pages)
	play := w.newPlayPage()
	p.Container = container.NewStack(answers, play)

	w.onSync(func() {
		widgets.SetVisible(answers, w.editor.Play() == nil)
		widgets.SetVisible(play, w.editor.Play() != nil)
		tabs.Choose(int(w.editor.Puzzle()))
		for i, panel := range p.all {
			chosen := panel == p.current()
			if widgets.SetVisible(pages.Objects[i], chosen); chosen {
				panel.sync()
			} else if t := panel.playback(); t != nil {
				t.Pause()
			}
		}
	})
	return p
}

const panelMargin = 12

var puzzleQuestions = [...]string{
	editor.Starts: "Which cells reach the exit only through a door?",
	editor.Room:   "Which walls make the way to the exit longest?",
	editor.Escape: "How soon can the crowd leave by its ropes?",
}

func (p *panels) current() panel { return p.all[p.w.editor.Puzzle()] }

func (p *panels) choose(puzzle editor.Puzzle) {
	p.w.editor.SetPuzzle(puzzle)
	p.w.prefs.Change(func(saved *prefs.Prefs) { saved.Panel = int(puzzle) })
	p.w.focusGrid()
}

func scrolling(content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewVScroll(widgets.Margin(8, panelMargin, content))
}

// staleColor returns the colour of a headline, which is faint while it is not for this level.
func staleColor(current bool) fyne.ThemeColorName {
	if current {
		return theme.ColorNameForeground
	}
	return theme.ColorNameDisabled
}

// failureText says why there is no answer, and what to draw.
func failureText(err error) string {
	switch {
	case err == nil:
		return ""
	case errors.Is(err, context.Canceled):
		return "The search was stopped before it had an answer."
	}
	return widgets.Sentence(err.Error())
}

// drawFailure rings the cells that stand in the way of an answer.
func drawFailure(s *render.Scene, err error) {
	if f, ok := errors.AsType[*outcome.Failure](err); ok {
		s.Spots = append(s.Spots, render.Spot{Cells: f.Cells, Color: s.Theme.Alert})
	}
}
