package snake

import (
	"context"

	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// firstBeam is the beam of the first sweep. It is exact for the narrowest boards.
const firstBeam = 64

// whole returns all of the instance as a problem for the sweep.
func (t *instance) whole(turn board.Turn) (*sweep.Problem, board.View) {
	v := t.NarrowView(t.extent, turn)
	return &sweep.Problem{Rows: v.Rows, Cols: v.Cols, Kinds: v.Kinds(nil, t.Board), FreeEnds: t.freeEnds()}, v
}

func (t *instance) width() int { return min(t.extent.Rows(), t.extent.Cols()) }

func (t *instance) area() int { return t.extent.Rows() * t.extent.Cols() }

func (t *instance) sweepable() bool { return t.width() <= sweep.MaxCols && t.area() <= sweep.MaxCells }

// sweepWhole sweeps an instance that is sweepable, with as much of the beam as fits in memory. It returns the
// snake that it found, if any, and a bound. It learns nothing if ctx ends first.
func (t *instance) sweepWhole(ctx context.Context, sw *sweep.Sweeper, turn board.Turn, o sweep.Options) (path []grid.Index, bound int) {
	p, v := t.whole(turn)
	o.Beam, o.Workers = min(o.Beam, p.MaxBeam()), workers()
	result, ok := sw.Run(ctx, p, o)
	if !ok {
		return nil, t.bound
	}
	if result.Cells > 0 {
		open := make([]bool, len(t.Kinds))
		path = t.Trace(nil, open, drawRows(t.Board, open, v, result.Open)[0])
	}
	return path, min(t.bound, result.Bound)
}

// decide looks for a snake of at least minCells, with beams up to the given one.
// If it returns none, refuted says whether it has proved that there is none.
func decide(ctx context.Context, sw *sweep.Sweeper, b *board.Board, minCells, widestBeam int) (path []grid.Index, refuted bool) {
	t, conflict := presolve(ctx, b)
	if t == nil {
		return nil, conflict != nil
	}
	for beam := firstBeam; path == nil && t.bound >= minCells && beam <= widestBeam && t.sweepable(); beam *= 4 {
		path, t.bound = t.sweepWhole(ctx, sw, 0, sweep.Options{Beam: beam, MinCells: minCells})
	}
	return path, t.bound < minCells
}
