package shell

import (
	"fyne.io/fyne/v2"

	"mazewright/level"
	"mazewright/solver"
	"mazewright/ui/internal/widgets"
)

// Prompt asks, in the status bar, for a click on the grid or a key. Esc and actions end it.
type Prompt struct {
	Text  string
	Cells []level.Cell       // ringed meanwhile
	Click func(level.Cell)   // if nil, a click ends the prompt and uses the tool
	Key   func(fyne.KeyName) // if nil, keys do as usual
}

// FocusGrid gives the grid the keyboard, unless a sheet or a menu is open.
func (s *Shell) FocusGrid() {
	if c := s.Win.Canvas(); c.Overlays().Top() == nil && c.Focused() != s.Grid {
		c.Focus(s.Grid)
	}
}

// Target returns the cell pointed at, or else the cursor.
func (s *Shell) Target() level.Cell {
	if c, ok := s.Editor.Pointer.Cell(); ok {
		return c
	}
	return s.Editor.Pointer.Cursor()
}

// JumpTo puts the cursor on the first of some cells, if there is one, and brings it into view.
func (s *Shell) JumpTo(cells ...level.Cell) {
	if len(cells) > 0 {
		s.Editor.Pointer.JumpTo(cells[0])
		if m, ok := s.Editor.Level().MapAt(cells[0]); ok && !s.Grid.Shows(m.Rect) {
			s.Grid.ZoomTo(m.Rect)
		}
		s.Grid.Reveal(cells[0])
		s.FocusGrid()
	}
}

// Visit goes to a problem of the level being edited, rings it, and tells it in the status bar.
func (s *Shell) Visit(p solver.Problem) {
	s.JumpTo(p.Cells...)
	s.Ring(p.Cells)
	s.Flash(p.Sentence)
}

// ShowMap fills the view with one map of a world, and puts the cursor in it.
func (s *Shell) ShowMap(m level.Area) {
	s.Grid.ZoomTo(m.Rect)
	s.Editor.Pointer.Leave() // the mouse is now over some other cell
	s.JumpTo(m.Rect.Min)
}

// ShowLevel turns to a level of the pack.
func (s *Shell) ShowLevel(i int) {
	s.Editor.ShowLevel(i)
	s.Grid.Fit()
	s.FocusGrid()
}

// Ring puts rings round cells, in place of any others, until the level changes.
func (s *Shell) Ring(cells []level.Cell) {
	s.ringed, s.ringedOn = cells, s.Editor.Level()
	s.Grid.Refresh()
}

// Ringed returns the cells to ring.
func (s *Shell) Ringed() []level.Cell {
	if s.ringedOn != s.Editor.Level() {
		return nil
	}
	return s.ringed
}

// CellRow returns a row about some cells. Pointing at it rings them, and each press jumps to the next.
func (s *Shell) CellRow(picture, text fyne.CanvasObject, cells []level.Cell) *widgets.Tappable {
	next := 0
	row := widgets.NewTappable(widgets.Margin(4, 4, widgets.Between(widgets.Column(0, picture), text, nil)), func() {
		s.JumpTo(cells[next:]...)
		next = (next + 1) % max(1, len(cells))
	})
	row.OnPointed = func(on bool) {
		s.Ring(nil)
		if on {
			s.Ring(cells)
		}
	}
	return row
}
