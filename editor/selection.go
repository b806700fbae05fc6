package editor

import "mazewright/level"

// Selection returns the selected cells, which may be none.
func (e *Editor) Selection() level.Rect {
	if e.gesture != nil {
		return e.gesture.selection
	}
	return e.place.selection
}

// SetSelection selects the cells of r that are on the grid.
func (e *Editor) SetSelection(r level.Rect) {
	e.gesture, e.floating = nil, nil
	e.place.selection = r
	e.changed()
}

// Deselect selects nothing.
func (e *Editor) Deselect() { e.SetSelection(level.Rect{}) }

// ExtendSelection steps the cursor, and selects from the far corner of the selection to it.
func (e *Editor) ExtendSelection(d level.Direction) {
	anchor := e.cursor
	if s := e.place.selection; s.Contains(e.cursor) {
		anchor = s.Min
		if e.cursor.Row == s.Min.Row {
			anchor.Row = s.Max.Row - 1
		}
		if e.cursor.Col == s.Min.Col {
			anchor.Col = s.Max.Col - 1
		}
	}
	e.cursor = clamp(e.cursor.Step(d), e.committed().Bounds())
	e.SetSelection(level.Span(anchor, e.cursor))
}

// target returns the selection or, without one, the cursor's cell.
func (e *Editor) target() level.Rect {
	if e.place.selection.Empty() {
		return level.Span(e.cursor, e.cursor)
	}
	return e.place.selection
}

// Delete clears the selection, or else the cursor's cell, of tiles and marks.
func (e *Editor) Delete() { e.clear("Delete", e.target()) }

func (e *Editor) clear(name string, r level.Rect) {
	l := e.committed()
	d := l.Edit()
	d.Fill(r, level.Floor)
	e.Apply(name, carryMarks(d.Level(), l, func(c level.Cell) (level.Cell, bool) { return c, !r.Contains(c) }))
}

// Nudge moves what is selected by one cell.
func (e *Editor) Nudge(d level.Direction) {
	if !e.place.selection.Empty() {
		e.land("Move selection", e.lift().moved(level.Cell{}.Step(d)))
	}
}

// Turn flips or rotates what is selected, about its middle. With no selection it turns the whole level.
func (e *Editor) Turn(t Turn) {
	l, selection := e.committed(), e.place.selection
	if selection.Empty() || selection == l.Bounds() {
		next := turned(l, t)
		if !selection.Empty() {
			selection = next.Bounds()
		}
		e.applyAt(t.String(), next, selection)
		return
	}
	f := *e.lift()
	f.piece, f.turn = turned(f.piece, t), f.turn.then(t.of(f.piece))
	// Division towards zero makes a second rotation take back the shift of the first.
	shift := level.Cell{Row: (selection.Rows() - f.piece.Rows()) / 2, Col: (selection.Cols() - f.piece.Cols()) / 2}
	e.land(t.String(), f.moved(shift))
}
