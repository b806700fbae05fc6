package editor

import (
	"cmp"
	"math"
	"slices"

	"mazewright/level"
)

// Density says how many adventurers the bucket and the filled rectangle put in an area: on a percentage of its
// cells, or as many as make up a head count. One of the two is 0.
type Density struct{ Percent, Heads int }

// Density returns the chosen density. At first it is 100 percent.
func (t *Tools) Density() Density { return cmp.Or(t.density, Density{Percent: 100}) }

// SetDensity chooses a density, and a tool and the ink that fill an area with adventurers.
func (t *Tools) SetDensity(d Density) {
	t.density = d
	t.e.Palette.SetInk(MarkInk(level.Adventurer))
	if !t.tool.fills() {
		t.SetTool(FilledRectangle)
	}
}

func (t Tool) fills() bool { return t == Bucket || t == FilledRectangle }

// toFill returns those of an area's unmarked cells that a fill marks, given how many others have the mark already.
func (s stroke) toFill(l *level.Level, cells []level.Cell, marked int) []level.Cell {
	cells = slices.DeleteFunc(cells, l.BlocksEscapeAt)
	if s.ink.Mark != level.Adventurer {
		return cells
	}
	most := float64(s.density.Percent)
	if wanted := s.density.Heads - marked; s.density.Heads > 0 {
		cells = slices.DeleteFunc(cells, func(c level.Cell) bool { return l.RuleAt(c).Wins })
		thresholds := make([]float64, len(cells))
		for i, c := range cells {
			thresholds[i] = ditherThreshold(c)
		}
		slices.Sort(thresholds)
		most = append(thresholds, 100)[min(max(wanted, 0), len(cells))]
	}
	return slices.DeleteFunc(cells, func(c level.Cell) bool { return ditherThreshold(c) >= most })
}

// ditherThreshold returns the density above which c is filled, by Roberts's R2 sequence. That spreads people evenly
// over any shape, and since it depends on the cell alone, filling twice adds nobody and a higher density only adds.
func ditherThreshold(c level.Cell) float64 {
	const plastic = 1.32471795724474602596
	_, threshold := math.Modf(float64(c.Col)/plastic + float64(c.Row)/(plastic*plastic))
	return 100 * threshold
}
