package render

import (
	"image/color"

	"mazewright/level"
)

// Route is a line through the centres of cells.
type Route struct {
	Runs  []level.Rect // straight stretches, each one cell thick
	Color color.NRGBA  // opaque, since runs overlap at corners
	Width float64      // as a share of a cell
}

// Runs joins a walk, whose cells are neighbours or repeats, into straight stretches.
func Runs(walk []level.Cell) []level.Rect {
	var runs []level.Rect
	for from := 0; from < len(walk)-1; {
		to := from + 1
		heading := walk[to].Sub(walk[from])
		for to+1 < len(walk) && walk[to+1].Sub(walk[to]) == heading {
			to++
		}
		if walk[from] != walk[to] {
			runs = append(runs, level.Span(walk[from], walk[to]))
		}
		from = to
	}
	return runs
}

// sharedRuns joins many walks, so that a passage which hundreds share is drawn once.
func sharedRuns(l *level.Level, walkers []Walker) []level.Rect {
	const right, down = 1, 2
	cols := l.Cols()
	steps := make([]uint8, l.Rows()*cols) // the neighbours that someone steps to or from
	for _, w := range walkers {
		for second := range w.Leaves() {
			if step := level.Span(w.At(second), w.At(second+1)); step.Intersect(l.Bounds()) == step {
				steps[step.Min.Row*cols+step.Min.Col] |= uint8(min(step.Cols()-1, 1)*right + min(step.Rows()-1, 1)*down)
			}
		}
	}
	var runs []level.Rect
	follow := func(from level.Cell, way uint8, d level.Direction) {
		to := from
		for ; steps[to.Row*cols+to.Col]&way != 0; to = to.Step(d) {
			steps[to.Row*cols+to.Col] &^= way
		}
		if to != from {
			runs = append(runs, level.Span(from, to))
		}
	}
	for c := range l.Bounds().Cells() {
		follow(c, right, level.Right)
		follow(c, down, level.Down)
	}
	return runs
}
