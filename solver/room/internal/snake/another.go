// Enumeration of equally long snakes: plateau moves, symmetries, and then Lawler's partition.

package snake

import (
	"context"
	"slices"
	"time"

	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// Another returns a snake as long as those seen that differs from them all. There must be at least one.
// If it returns none, exhausted says whether it has proved that there is none, or ctx has ended.
func Another(ctx context.Context, b *board.Board, seen [][]grid.Index) (snake []grid.Index, exhausted bool) {
	t, _ := presolve(ctx, b)
	if t == nil {
		return nil, false
	}
	latest := seen[len(seen)-1]
	if t.usable == len(latest) {
		return nil, true
	}
	isNew := func(path []grid.Index) bool {
		return !slices.ContainsFunc(seen, func(old []grid.Index) bool { return sameSnake(old, path) })
	}
	p := newPolisher(newDraft(ctx, t, uint64(len(seen))))
	p.keepLength = true
	drift := 5*time.Millisecond + min(time.Duration(t.area())*50*time.Microsecond, 200*time.Millisecond)
	for round, beam := 1, 4*firstBeam; ctx.Err() == nil; round, beam = round+1, min(4*beam, widestBeam) {
		path := p.polish(latest, windowSizes[round%len(windowSizes)], drift)
		if isNew(path) {
			return path, false
		}
		for _, old := range slices.Backward(seen) {
			for turn := range board.Turn(board.Turns) {
				if path := t.turned(old, turn); path != nil && isNew(path) {
					return path, false
				}
			}
		}
		if t.sweepable() {
			e := enumeration{ctx: ctx, cells: len(latest), beam: beam}
			path, exhausted = e.avoid(t.Clone(), seen)
			if path != nil || exhausted {
				return path, exhausted
			}
		}
	}
	return nil, false
}

func sameSnake(a, b []grid.Index) bool {
	if a[0] != b[0] {
		b = slices.Clone(b)
		slices.Reverse(b)
	}
	return slices.Equal(a, b)
}

// turned returns the image of the path under a turn of the extent, if that is a snake of the instance.
func (t *instance) turned(path []grid.Index, turn board.Turn) []grid.Index {
	v := t.View(t.extent, turn)
	if v.Rows != t.extent.Rows() {
		return nil
	}
	image := make([]grid.Index, len(path))
	required := 0
	for i, s := range path {
		c := t.Cell(s).Sub(t.extent.Min)
		image[i] = v.Index(c.Row, c.Col)
		kind, isEnd := t.Kinds[image[i]], i == 0 || i == len(path)-1
		if kind == board.Blocked || isEnd && !kind.MayEnd() || !isEnd && kind == board.End {
			return nil
		}
		if kind.Required() {
			required++
		}
	}
	if required < len(t.required) {
		return nil
	}
	return image
}

// enumeration searches all snakes of one length, by Lawler's partition.
type enumeration struct {
	ctx         context.Context
	cells, beam int
	sweeper     sweep.Sweeper
}

// avoid looks for a snake of b that is not among seen, which are all snakes of b. A different snake of the same
// length lacks a cell of the first of them, so the cases are told apart by the first cell that it lacks.
func (e *enumeration) avoid(b *board.Board, seen [][]grid.Index) (snake []grid.Index, exhausted bool) {
	if len(seen) == 0 {
		path, refuted := decide(e.ctx, &e.sweeper, b, e.cells, e.beam)
		if len(path) > e.cells {
			return nil, false
		}
		return path, refuted
	}
	exhausted = true
	for _, s := range seen[0] {
		if e.ctx.Err() != nil {
			return nil, false
		}
		if b.Kinds[s] != board.Free {
			continue
		}
		var with, without [][]grid.Index
		for _, path := range seen {
			if slices.Contains(path, s) {
				with = append(with, path)
			} else {
				without = append(without, path)
			}
		}
		lacking := b.Clone()
		lacking.Kinds[s] = board.Blocked
		path, refuted := e.avoid(lacking, without)
		if path != nil {
			return path, false
		}
		b.Kinds[s], seen, exhausted = board.Visit, with, exhausted && refuted
	}
	return nil, exhausted
}
