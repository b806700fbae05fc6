package engine

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
)

// Place tells apart the cells at which edits do different jobs: by a cell's own area, or for a
// wall by what it lies between.
type Place struct {
	Areas        [4]int32
	Wall, AtExit bool
}

// Job is what an edit does: of edits with one job, only the best is listed.
type Job struct {
	Place Place
	Kind  *level.Kind
}

// Edit puts a tile on one cell, and gains some valid starts.
type Edit struct {
	Cell level.Cell
	Tile level.Tile
	Gain int
	Job  Job
}

// Edits keeps the best edits of a level, the greatest gain first.
type Edits struct {
	Level *level.Level
	Meter *budget.Meter
	Most  int
	Best  []Edit
}

// ToBeat returns the gain that an edit with a job must exceed to be listed.
func (e *Edits) ToBeat(j Job) int {
	if i := slices.IndexFunc(e.Best, func(known Edit) bool { return known.Job == j }); i >= 0 {
		return e.Best[i].Gain
	}
	if len(e.Best) == e.Most {
		return e.Best[e.Most-1].Gain
	}
	return 0
}

// Keep lists an edit if it is among the best, and joins no floors.
func (e *Edits) Keep(edit Edit) {
	if edit.Gain <= e.ToBeat(edit.Job) || e.Meter.Err() != nil || e.Level.JoinsFloors(edit.Cell) {
		return
	}
	e.Best = append(slices.DeleteFunc(e.Best, func(known Edit) bool { return known.Job == edit.Job }), edit)
	slices.SortStableFunc(e.Best, func(a, b Edit) int { return b.Gain - a.Gain })
	e.Best = e.Best[:min(len(e.Best), e.Most)]
}

// Counts holds the number of candidate cells with each verdict.
type Counts struct{ Valid, Boring, Unsolvable int }

// Count adds up the verdicts of areas.
func Count(s Surveyor, verdicts []Verdict) Counts {
	var cells [Unknown + 1]int
	for area, verdict := range verdicts {
		if verdict != NoVerdict {
			cells[verdict] += s.Candidates(area)
		}
	}
	return Counts{cells[Valid], cells[Boring], cells[Unsolvable]}
}
