package editor

import (
	"context"

	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
)

// Preview is what a press at the pointer would do.
type Preview struct {
	Level *level.Level // nil if it would do nothing
	// During [Starts], one of these arrives later: Counts while the starts are counted, if Level has an exit.
	Counts   *keys.Counts
	Standing *solver.Standing
}

type previewKey struct {
	stroke           stroke
	from, to         level.Cell
	judged, counting bool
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
	return previewKey{s, from, cell, t.e.Puzzle() == Starts, t.e.Starts.CountsStarts()}, true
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
	if !k.judged || next.PlaysSame(k.stroke.base) {
		return p, nil
	}
	publish(p)
	if !k.counting {
		standing, err := solver.StandingOf(ctx, next)
		p.Standing = &standing
		return p, err
	}
	if starts, err := keys.Classify(ctx, next); err == nil {
		p.Counts = &starts.Counts
	}
	return p, nil
}
