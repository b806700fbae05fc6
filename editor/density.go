package editor

import (
	"cmp"
	"math"

	"mazewright/level"
)

// Density is the percentage of an area's cells on which the bucket and the filled rectangle put an adventurer.
type Density int

// Density returns the chosen density, which at first is 100.
func (e *Editor) Density() Density { return cmp.Or(e.density, 100) }

// SetDensity chooses a density from 1 to 100, and a tool and the ink that fill an area with adventurers.
func (e *Editor) SetDensity(d Density) {
	e.density = min(max(d, 1), 100)
	e.SetInk(MarkInk(level.Adventurer))
	if !e.tool.fills() {
		e.SetTool(FilledRectangle)
	}
}

func (t Tool) fills() bool { return t == Bucket || t == FilledRectangle }

// takesMark reports whether a stroke that covers c puts its mark there.
func (s stroke) takesMark(l *level.Level, c level.Cell) bool {
	switch {
	case !s.tool.fills():
		return true
	case s.ink.Mark == level.Adventurer && !s.density.picks(c):
		return false
	}
	return !l.BlocksEscape(l.At(c))
}

// picks is ordered dithering by Roberts's R2 sequence. It spreads people evenly over any shape, and
// since it depends on the cell alone, filling twice adds nobody and a higher density only adds.
func (d Density) picks(c level.Cell) bool {
	const plastic = 1.32471795724474602596
	_, threshold := math.Modf(float64(c.Col)/plastic + float64(c.Row)/(plastic*plastic))
	return 100*threshold < float64(d)
}
