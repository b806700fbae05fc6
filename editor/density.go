package editor

import (
	"cmp"
	"math"

	"mazewright/level"
)

// Density returns the percentage of an area's cells on which the bucket and the filled rectangle put an
// adventurer. At first it is 100.
func (t *Tools) Density() int { return cmp.Or(t.density, 100) }

// SetDensity chooses a percentage from 1 to 100, and a tool and the ink that fill an area with adventurers.
func (t *Tools) SetDensity(percent int) {
	t.density = min(max(percent, 1), 100)
	t.e.Palette.SetInk(MarkInk(level.Adventurer))
	if !t.tool.fills() {
		t.SetTool(FilledRectangle)
	}
}

func (t Tool) fills() bool { return t == Bucket || t == FilledRectangle }

// takesMark reports whether a stroke that covers c puts its mark there.
func (s stroke) takesMark(l *level.Level, c level.Cell) bool {
	switch {
	case !s.tool.fills():
		return true
	case s.ink.Mark == level.Adventurer && ditherThreshold(c) >= float64(s.density):
		return false
	}
	return !l.BlocksEscape(l.At(c))
}

// ditherThreshold returns the density above which c is filled, by Roberts's R2 sequence. That spreads people evenly
// over any shape, and since it depends on the cell alone, filling twice adds nobody and a higher density only adds.
func ditherThreshold(c level.Cell) float64 {
	const plastic = 1.32471795724474602596
	_, threshold := math.Modf(float64(c.Col)/plastic + float64(c.Row)/(plastic*plastic))
	return 100 * threshold
}
