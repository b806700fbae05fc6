package editor

import "mazewright/level"

// Pointer is where the user's attention is.
type Pointer struct {
	e       *Editor
	cursor  level.Cell // that keys act on
	cell    level.Cell // that the mouse, or the cursor when it last moved, is on
	held    Modifiers
	present bool
	spent   bool // the tool was just used here, so a preview would hide the result
}

// Point says that the user points at c, with the given keys held.
func (p *Pointer) Point(c level.Cell, held Modifiers) {
	p.cell, p.held, p.present, p.spent = c, held, true, false
	p.e.changed()
}

// Leave says that the user points at no cell.
func (p *Pointer) Leave() {
	p.present = false
	p.e.changed()
}

// Cell returns the cell that the user points at.
func (p *Pointer) Cell() (level.Cell, bool) {
	return p.cell, p.present && p.e.Level().Contains(p.cell)
}

// Cursor returns the cell that keys act on.
func (p *Pointer) Cursor() level.Cell { return p.cursor }

// SetCursor moves the cursor to c, or to the nearest cell of the grid.
func (p *Pointer) SetCursor(c level.Cell) {
	p.cursor = clamp(c, p.e.Level().Bounds())
	p.Point(p.cursor, Modifiers{})
}

// JumpTo is SetCursor for a cell that is to be looked at, so no preview of the tool covers it.
func (p *Pointer) JumpTo(c level.Cell) {
	p.cursor = clamp(c, p.e.Level().Bounds())
	p.cell, p.held, p.present, p.spent = p.cursor, Modifiers{}, true, true
	p.e.changed()
}
