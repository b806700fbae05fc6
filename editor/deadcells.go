package editor

import (
	"context"

	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/crates"
)

// placesCrates gives the level whose dead cells are wanted: while the ink is a crate and has somewhere to go.
func (t *Tools) placesCrates() (*level.Level, bool) {
	l := t.e.analysis.tiles
	if t.e.Palette.ink != MarkInk(level.Crate) || t.tool == Select || t.tool == Eraser || !l.Has(crates.IsGoal) {
		return nil, false
	}
	if shaded := t.deadCellsOf; shaded == nil || !shaded.SameTiles(l) { // placing a crate changes nothing
		t.deadCellsOf = l
	}
	return t.deadCellsOf, true
}

func shadeDeadCells(_ context.Context, l *level.Level, _ func(*render.Shading)) (*render.Shading, error) {
	return render.DeadCells(l, crates.Live(l)), nil
}

// IsDead reports whether c is shaded as a cell from which a crate can reach no target, plate or hole.
func (t *Tools) IsDead(c level.Cell) bool {
	return t.DeadCells.Ready() && t.e.Level().At(c) != level.Wall && t.DeadCells.Value.Index[c.Row*t.DeadCells.Value.Cols+c.Col] != 0
}
