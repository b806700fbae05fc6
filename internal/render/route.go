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

// trails gathers many walks, so that a passage which hundreds share is drawn once.
type trails struct {
	rows, cols  int
	right, down []bool // whether someone steps between a cell and that neighbour
}

func newTrails(l *level.Level) *trails {
	cells := l.Rows() * l.Cols()
	return &trails{l.Rows(), l.Cols(), make([]bool, cells), make([]bool, cells)}
}

func (t *trails) add(from, to level.Cell) {
	first := min(from.Row, to.Row)*t.cols + min(from.Col, to.Col)
	switch {
	case from.Col != to.Col:
		t.right[first] = true
	case from.Row != to.Row:
		t.down[first] = true
	}
}

func (t *trails) runs() []level.Rect {
	var runs []level.Rect
	follow := func(steps []bool, at, stride int) {
		if !steps[at] || at >= stride && steps[at-stride] {
			return
		}
		end := at
		for steps[end] {
			end += stride
		}
		runs = append(runs, level.Span(level.Cell{Row: at / t.cols, Col: at % t.cols}, level.Cell{Row: end / t.cols, Col: end % t.cols}))
	}
	for at := range t.right {
		follow(t.right, at, 1)
		follow(t.down, at, t.cols)
	}
	return runs
}
