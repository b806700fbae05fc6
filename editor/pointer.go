package editor

import (
	"context"

	"mazewright/level"
	"mazewright/solver/keys"
)

// pointer is the cell that the mouse, or the cursor when it last moved, is on.
type pointer struct {
	cell    level.Cell
	held    Modifiers
	present bool
	spent   bool // the tool was just used here, so a preview would hide the result
}

// Point says that the user points at c, with the given keys held.
func (e *Editor) Point(c level.Cell, held Modifiers) {
	e.pointer = pointer{cell: c, held: held, present: true}
	e.changed()
}

// PointAway says that the user points at no cell.
func (e *Editor) PointAway() {
	e.pointer.present = false
	e.changed()
}

// Pointed returns the cell that the user points at.
func (e *Editor) Pointed() (level.Cell, bool) {
	return e.pointer.cell, e.pointer.present && e.Level().Contains(e.pointer.cell)
}

// Preview is what a press at the pointer would do.
type Preview struct {
	Level  *level.Level // nil if it would do nothing
	Counts *keys.Counts // of Level, during [Starts]; nil until known, and without an exit
}

type previewKey struct {
	stroke   stroke
	from, to level.Cell
	counting bool
}

// Preview returns what a press at the pointer would do.
func (e *Editor) Preview() Answer[Preview] { return e.analysis.preview.Answer }

func (e *Editor) analysePreview() {
	cell, wanted := e.Pointed()
	wanted = wanted && !e.pointer.spent && e.gesture == nil && e.play == nil && e.tool != Select
	var key previewKey
	if wanted {
		s, from := e.strokeAt(cell, e.pointer.held)
		key = previewKey{s, from, cell, e.analysis.puzzle == Starts}
	}
	e.analysis.preview.keep(e, key, wanted, 0, key.solve)
}

func (k previewKey) solve(ctx context.Context, publish func(Preview)) (Preview, error) {
	if err := ctx.Err(); err != nil {
		return Preview{}, err
	}
	next, err := k.stroke.draw(k.stroke.base, k.to, k.from, k.to)
	if err != nil || next == k.stroke.base {
		return Preview{}, err
	}
	p := Preview{Level: next}
	if k.counting && !next.PlaysSame(k.stroke.base) {
		publish(p)
		if starts, err := keys.Classify(ctx, next); err == nil {
			p.Counts = &starts.Counts
		}
	}
	return p, nil
}
