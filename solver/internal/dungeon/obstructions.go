// The way with the fewest walls and opposing arrows on it, by Dijkstra's algorithm with buckets.

package dungeon

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/queue"
	"mazewright/level"
)

// Obstructions returns, in order, few walls and one-way tiles whose removal opens a way from what is
// reached to one of some goals. It takes doors, locks and gates as open.
func (g *Graph) Obstructions(m *budget.Meter, from *Reach, goals []level.Cell) (cells []level.Cell) {
	const wallCost, arrowCost = 3, 1 // an arrow is paid on and off, and is still the smaller change
	tiles := g.grid.Tiles
	previous, isGoal := make([]grid.Index, len(tiles)), make([]bool, len(tiles))
	costs := slices.Repeat([]int32{none}, len(tiles))
	frontier := queue.NewBuckets(m)
	offer := func(at, before grid.Index, cost int32) {
		if g.level.Contains(g.grid.Cell(at)) && (costs[at] == none || cost < costs[at]) {
			costs[at], previous[at] = cost, before
			frontier.Push(cost, at)
		}
	}
	for _, c := range goals {
		isGoal[g.grid.Index(c)] = true
	}
	for c := range g.level.Bounds().Cells() {
		if from.Has(c) {
			offer(g.grid.Index(c), grid.None, 0)
		}
	}
	opposes := func(at grid.Index, way int) bool { return opposed[forward][tiles[at]]>>way&1 != 0 }
	end := grid.None
	for end == grid.None && frontier.Len() > 0 && m.Work(1) {
		cost, at := frontier.Pop()
		if isGoal[at] {
			end = at
		}
		for way, next := range g.grid.Neighbours(at) {
			switch {
			case tiles[next] == level.Wall:
				offer(next, at, cost+wallCost)
			case opposes(at, way) || opposes(next, way):
				offer(next, at, cost+arrowCost)
			default:
				offer(next, at, cost)
			}
		}
		offer(g.adjacent(at, forward)[4], at, cost)
	}
	for at := end; previous[at] != grid.None; at = previous[at] {
		around := g.grid.Neighbours(previous[at])
		way := slices.Index(around[:], at)
		for _, cell := range []grid.Index{at, previous[at]} {
			if way >= 0 && (tiles[cell] == level.Wall || opposes(cell, way)) {
				cells = append(cells, g.grid.Cell(cell))
			}
		}
	}
	slices.Reverse(cells)
	return slices.Compact(cells)
}
