package editor

import (
	"context"

	"mazewright/level"
	"mazewright/solver/keys"
)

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

func (t *Tools) init(e *Editor) {
	t.e = e
	ask(e, &t.Preview, 0, t.previewed, preview)
	ask(e, &t.DeadCells, 0, t.placesCrates, shadeDeadCells)
}

func (t *Tools) previewed() (previewKey, bool) {
	cell, pointed := t.e.Pointer.Cell()
	if !pointed || t.e.Pointer.spent || t.gesture != nil || t.e.Playtest.play != nil || t.tool == Select {
		return previewKey{}, false
	}
	s, from := t.strokeAt(cell, t.e.Pointer.held)
	return previewKey{s, from, cell, t.e.Puzzle() == Starts}, true
}

func preview(ctx context.Context, k previewKey, publish func(Preview)) (Preview, error) {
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
