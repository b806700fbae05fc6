package floor

import (
	"cmp"
	"maps"
	"slices"
)

// Leg is the part of a route that is spent on one cell, both ends included.
type Leg struct {
	Cell     Cell
	From, To int32
}

// Route is one adventurer's legs, from its start to its goal.
type Route []Leg

// Start returns the cell on which r begins.
func (r Route) Start() Cell { return r[0].Cell }

// End returns the cell from which r leaves.
func (r Route) End() Cell { return r[len(r)-1].Cell }

// Leaves returns the last second of r.
func (r Route) Leaves() int32 { return r[len(r)-1].To }

// Moves returns the number of steps in r.
func (r Route) Moves() int32 { return int32(len(r) - 1) }

// Duration returns the second at which the last of the routes leaves.
func Duration(routes []Route) int32 {
	seconds := int32(0)
	for _, r := range routes {
		seconds = max(seconds, r.Leaves())
	}
	return seconds
}

// Cut is the reason why not everyone can leave within some horizon.
type Cut struct {
	Stranded int    // at least so many cannot
	Cells    []Cell // the cells that hold them up, the busiest first
}

// NewCut returns the cut whose cells are each passed the given number of times.
func NewCut(stranded int, passes map[Cell]int32) Cut {
	return Cut{stranded, slices.SortedFunc(maps.Keys(passes), func(v, w Cell) int {
		return cmp.Or(cmp.Compare(passes[w], passes[v]), cmp.Compare(v, w))
	})}
}
