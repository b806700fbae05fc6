package codec

import (
	"math"

	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// Size is a number of rows and of columns.
type Size struct{ Rows, Cols int }

// Plan is a picture that has no cells of its own, such as a floor plan.
type Plan struct {
	Width, Height int         // in pixels, between its outer walls
	Side          int         // of a cell, in pixels, that is likely to suit it
	Art           tilemap.Art // the picture as it lies under the level; nil unless that was resampled from it
}

// SizeFor returns the size at which each cell is a square with the given side, in pixels.
func (p *Plan) SizeFor(side int) Size {
	cells := func(length int) int {
		return max(1, min(level.MaxSide, int(math.Round(float64(length)/float64(side)))))
	}
	return Size{cells(p.Height), cells(p.Width)}
}
