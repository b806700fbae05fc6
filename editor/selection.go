package editor

import "mazewright/level"

// Selection is the selected cells, and the edits that act on them. The history keeps their bounds, for Undo.
type Selection struct {
	e        *Editor
	floating *floating
	copied   copied
}

// Area returns the selected cells, which may be none.
func (s *Selection) Area() level.Rect {
	if s.e.Tools.gesture != nil {
		return s.e.Tools.gesture.selection
	}
	return s.e.place.selection
}

// Set selects the cells of r that are on the grid.
func (s *Selection) Set(r level.Rect) {
	s.e.Tools.gesture, s.floating = nil, nil
	s.e.place.selection = r
	s.e.changed()
}

// Deselect selects nothing.
func (s *Selection) Deselect() { s.Set(level.Rect{}) }

// Extend steps the cursor, and selects from the far corner of the selection to it.
func (s *Selection) Extend(d level.Direction) {
	anchor := s.e.Pointer.cursor
	if area := s.e.place.selection; area.Contains(s.e.Pointer.cursor) {
		anchor = area.Min
		if s.e.Pointer.cursor.Row == area.Min.Row {
			anchor.Row = area.Max.Row - 1
		}
		if s.e.Pointer.cursor.Col == area.Min.Col {
			anchor.Col = area.Max.Col - 1
		}
	}
	s.e.Pointer.cursor = clamp(s.e.Pointer.cursor.Step(d), s.e.committed().Bounds())
	s.Set(level.Span(anchor, s.e.Pointer.cursor))
}

// target returns the selection or, without one, the cursor's cell.
func (s *Selection) target() level.Rect {
	if s.e.place.selection.Empty() {
		return level.Span(s.e.Pointer.cursor, s.e.Pointer.cursor)
	}
	return s.e.place.selection
}

// Delete clears the selection, or else the cursor's cell, of tiles and marks.
func (s *Selection) Delete() { s.clear("Delete", s.e.committed(), s.target()) }

func (s *Selection) clear(name string, l *level.Level, r level.Rect) {
	d := l.Edit()
	d.Fill(r, level.Floor)
	s.e.Apply(name, carryMarks(d.Level(), l, func(c level.Cell) (level.Cell, bool) { return c, !r.Contains(c) }))
}

// Nudge moves what is selected by one cell.
func (s *Selection) Nudge(d level.Direction) {
	if !s.e.place.selection.Empty() {
		s.land("Move selection", s.lift().moved(level.Cell{}.Step(d)))
	}
}

// Turn flips or rotates what is selected, about its middle. With no selection it turns the whole level.
func (s *Selection) Turn(turn Turn) {
	l, selection := s.e.committed(), s.e.place.selection
	if selection.Empty() || selection == l.Bounds() {
		next, err := turned(l, turn)
		if err != nil {
			s.e.host.Refused(err)
			return
		}
		if !selection.Empty() {
			selection = next.Bounds()
		}
		s.e.applyAt(turn.String(), next, selection)
		return
	}
	f := *s.lift()
	piece, err := turned(f.piece, turn)
	if err != nil {
		s.e.host.Refused(err)
		return
	}
	f.piece, f.turn = piece, f.turn.then(turn.of(f.piece))
	// Division towards zero makes a second rotation take back the shift of the first.
	shift := level.Cell{Row: (selection.Rows() - f.piece.Rows()) / 2, Col: (selection.Cols() - f.piece.Cols()) / 2}
	s.land(turn.String(), f.moved(shift))
}
