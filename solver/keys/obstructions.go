// The way with the fewest walls and opposing arrows on it, by Dijkstra's algorithm with buckets.

package keys

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/queue"
	"mazewright/level"
	"mazewright/level/play"
)

// obstructions returns, in order, few walls and one-way tiles whose removal opens a way from what is
// reached to one of some goals. It takes doors, locks and gates as open, and joins no floors.
func obstructions(m *budget.Meter, l *level.Level, reached play.Cells, goals []level.Cell) (cells []level.Cell) {
	const wallCost, arrowCost, unseen = 3, 1, -1 // an arrow is paid on and off, and is still the smaller change
	if len(goals) == 0 {
		return nil
	}
	g := steps(l, true)
	previous, isGoal := make([]grid.Index, g.Size()), g.Set(goals)
	costs := slices.Repeat([]int32{unseen}, g.Size())
	frontier := queue.NewBuckets(m)
	offer := func(at, before grid.Index, cost int32) {
		if costs[at] == unseen || cost < costs[at] {
			costs[at], previous[at] = cost, before
			frontier.Push(cost, at)
		}
	}
	for c := range l.Bounds().Cells() {
		if reached(c) {
			offer(g.Index(c), grid.None, 0)
		}
	}
	// inTheWay returns those of two neighbours that bar the step between them.
	inTheWay := func(from, to level.Cell, move level.Direction) (leaving, entering bool) {
		return l.RuleAt(from).NoLeave&move.Way() != 0, l.RuleAt(to).NoEnter&move.Way() != 0 || l.At(to) == level.Wall
	}
	end := grid.None
	for end == grid.None && frontier.Len() > 0 && m.Work(1) {
		cost, at := frontier.Pop()
		if isGoal[at] {
			end = at
		}
		for _, move := range level.Directions() {
			from := g.Cell(at)
			switch to := from.Step(move); {
			case !l.Contains(to) || l.JoinsFloors(to) || (l.At(to) == level.Wall || l.At(from) == level.Wall) && l.FloorAt(to) != l.FloorAt(from):
			case l.At(to) == level.Wall:
				offer(g.Index(to), at, cost+wallCost)
			default:
				if leaving, entering := inTheWay(from, to, move); leaving || entering {
					offer(g.Index(to), at, cost+arrowCost)
				} else {
					offer(g.Index(to), at, cost)
				}
			}
		}
		for _, next := range g.Listed(at, grid.Forward) {
			if g.Tiles[next] != level.Wall {
				offer(next, at, cost)
			}
		}
	}
	for at := end; previous[at] != grid.None; at = previous[at] {
		from, to := g.Cell(previous[at]), g.Cell(at)
		if move, isBeside := from.Toward(to); isBeside {
			leaving, entering := inTheWay(from, to, move)
			if entering && !l.RuleAt(to).Wins {
				cells = append(cells, to)
			}
			if leaving && !l.RuleAt(from).Starts {
				cells = append(cells, from)
			}
		}
	}
	slices.Reverse(cells)
	return slices.Compact(cells)
}
