package lengthen

import (
	"slices"

	"mazewright/internal/grid"
	"mazewright/level"
)

// appendRun appends a straight run of walls from a drawn wall to a place on the route, and perhaps beyond it.
// It appends nothing if that takes more than the given walls.
func (a *annealer) appendRun(cells []grid.Index, place, most int) []grid.Index {
	at, step, first := a.routes[0].cells[place], a.Moves()[a.random.IntN(4)], len(cells)
	foot := at
	for a.Tiles[foot] != level.Wall && (a.usable(foot) || !a.isOpen(foot)) {
		foot -= step
	}
	if a.Tiles[foot] != level.Wall || !a.usable(at) {
		return cells
	}
	for next := foot + step; next != at; next += step {
		if a.isOpen(next) { // it may go on from an earlier run
			cells = append(cells, next)
		}
	}
	// A run gains most if it stops just short of the far side.
	room := 0
	for a.usable(at + grid.Index(room)*step) {
		room++
	}
	for beyond := range grid.Index([...]int{1, max(room-1, 1), 1 + a.random.IntN(room)}[a.random.IntN(3)]) {
		cells = append(cells, at+beyond*step)
	}
	if len(cells)-first > most {
		return cells[:first]
	}
	return cells
}

// proposeRuns is [annealer.propose] for the tidy style.
func (a *annealer) proposeRuns(most int, focus grid.Index) [][]grid.Index {
	barriers, cells, place := a.barriers[:0], a.barrierCells[:0], a.placePicker(focus)
	for tries := 0; tries < 3*a.width && len(barriers) < a.width; tries++ {
		first := len(cells)
		if cells = a.appendRun(cells, place(), most); len(cells) > first {
			barriers = append(barriers, cells[first:])
		}
	}
	a.barriers, a.barrierCells = barriers, cells
	return barriers
}

// removeLoose takes out the walls that no straight run joins to a drawn wall, and returns their number.
func (a *annealer) removeLoose() (count int) {
	isLoose := func(at grid.Index) bool {
		moves := a.Moves()
		return !slices.ContainsFunc(moves[:], func(step grid.Index) bool {
			foot := at
			for a.Tiles[foot] != level.Wall && !a.isOpen(foot) {
				foot += step
			}
			return a.Tiles[foot] == level.Wall
		})
	}
	for i := slices.IndexFunc(a.walls, isLoose); i >= 0; i = slices.IndexFunc(a.walls, isLoose) {
		a.remove(i)
		count++
	}
	return count
}
