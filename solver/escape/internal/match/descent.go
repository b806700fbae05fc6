// Shortest paths by distance labels that are raised lazily, as in the shortest-augmenting-path method of Ahuja and Orlin.

package match

import (
	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// descent finds one adventurer after another the nearest free goal. What each learns of the goals that
// are used up serves the next, so a crowd far from its goals does not search the whole floor for each.
type descent struct {
	labels []int32 // by cell: no free goal is nearer
	path   []floor.Cell
}

// nearest returns the nearest free goal to a start, if that is within the bound.
func (d *descent) nearest(s *boundSearch, start floor.Cell) (Pair, bool) {
	d.labels[floor.Wall] = floor.Far
	d.path = append(d.path[:0], start)
	for d.labels[start] <= s.bound.Steps && s.meter.Work(1) {
		steps := len(d.path) - 1
		v := d.path[steps]
		if goal := s.floor.GoalAt[v]; goal != floor.None && s.owners[goal] == floor.None {
			return Pair{goal, int32(steps)}, true
		}
		lowest := floor.Wall
		for _, u := range &s.floor.Next[v] {
			if d.labels[u] < d.labels[lowest] {
				lowest = u
			}
		}
		if d.labels[lowest] < d.labels[v] {
			d.path = append(budget.Grow(s.meter, d.path, 1), lowest)
		} else {
			d.labels[v], d.path = min(d.labels[lowest], floor.Far-1)+1, d.path[:max(1, steps)]
		}
	}
	return Pair{}, false
}
