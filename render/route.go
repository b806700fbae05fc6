package render

import (
	"image/color"
	"math"

	"mazewright/level"
)

// Route is a line through the centres of cells.
type Route struct {
	Runs  []level.Rect // straight stretches, each one cell thick
	Color color.NRGBA  // opaque, since runs overlap at corners
	Width float64      // as a share of a cell
}

func (r Route) draw(to Surface) {
	view := to.Visible()
	for _, run := range r.Runs {
		if !run.Intersect(view).Empty() {
			to.Line(run, r.Width, r.Color)
		}
	}
}

// Runs joins a walk into straight stretches. A wait or a move by stairs ends one.
func Runs(walk []level.Cell) []level.Rect {
	var runs []level.Rect
	for from := 0; from < len(walk)-1; {
		to := from + 1
		heading := walk[to].Sub(walk[from])
		for to+1 < len(walk) && walk[to+1].Sub(walk[to]) == heading {
			to++
		}
		if isStep(walk[from], walk[from+1]) {
			runs = append(runs, level.Span(walk[from], walk[to]))
		}
		from = to
	}
	return runs
}

func isStep(from, to level.Cell) bool {
	d := to.Sub(from)
	return d.Row*d.Row+d.Col*d.Col == 1
}

// place puts a figure part of the way through a move. By stairs, it goes at once at the half.
func (f *Figure) place(from, to level.Cell, part float64) {
	if !isStep(from, to) {
		part = math.Round(part)
	}
	f.Row, f.Col = float64(from.Row)+part*float64(to.Row-from.Row), float64(from.Col)+part*float64(to.Col-from.Col)
}

// sharedRuns joins many walks, so that a passage which hundreds share is drawn once.
func sharedRuns(l *level.Level, walkers []Walker) []level.Rect {
	const right, down = 1, 2
	cols := l.Cols()
	steps := make([]uint8, l.Rows()*cols) // the neighbours that someone steps to or from
	for _, w := range walkers {
		for second := range w.Leaves() {
			if from, to := w.At(second), w.At(second+1); isStep(from, to) && l.Contains(from) && l.Contains(to) {
				step := level.Span(from, to)
				steps[step.Min.Row*cols+step.Min.Col] |= uint8((step.Cols()-1)*right + (step.Rows()-1)*down)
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
