package generate

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
)

// largestComponent returns the largest connected set of open cells, breadth first from its first cell.
func largestComponent(g grid.Layout, open func(grid.Index) bool) []grid.Index {
	labels, count := grid.Components(g, budget.Endless(), open)
	if count == 0 {
		return nil
	}
	first := grid.Index(slices.Index(labels, commonest(labels, count)))
	return grid.NewBFS(g, budget.Endless()).Flood(func(_, to grid.Index) bool { return labels[to] != 0 }, first)
}

// commonest returns the label, from 1 to count, that most cells have.
func commonest(labels []int32, count int32) int32 {
	sizes := make([]int, count+1)
	for _, label := range labels {
		sizes[label]++
	}
	return int32(1 + slices.Index(sizes[1:], slices.Max(sizes[1:])))
}
