// Maximum flow by augmenting paths (Ford and Fulkerson), one best-first search for each adventurer.

package flow

import "mazewright/solver/escape/internal/floor"

// augmenter routes the adventurers who can leave only if other routes change.
type augmenter struct {
	*residual
	toGoal   *floor.BFS // expanded from every goal
	ropeSeen []bool
	free     []floor.Cell
}

// greedy makes a search head for a free goal, and favour time to spare over few moves.
// It finds paths in about a tenth of the steps of a breadth-first search.
var greedy = weights{steps: 3, seconds: 1}

// greedier is for a large crowd, where a search that strays covers millions of stays.
var greedier = weights{steps: 12, seconds: 2}

// maximise routes as many of the waiting as can leave within the horizon, calls routed for each,
// and returns the starts of the rest.
func (a *augmenter) maximise(horizon int32, waiting []floor.Cell, routed func()) []floor.Cell {
	if len(waiting) == 0 || a.meter.Err() != nil {
		return nil
	}
	a.horizon, a.goals, a.weights = horizon, a.toGoal, greedy
	a.forget()
	a.updateGuide(waiting)
	var stuck []floor.Cell
	sinceUpdate, cellsPerReach := 0, 20
	if a.isLarge() {
		a.weights, cellsPerReach = greedier, 4
	}
	for i, start := range waiting {
		// A search that fails would fail after any other augmentation too, so once is enough.
		end := a.search(start)
		if end == floor.None {
			stuck = append(stuck, start)
			continue
		}
		a.apply(end)
		a.forget()
		routed()
		// A stale guide misleads, but a fresh one should not cost more than the searches do.
		sinceUpdate += a.reaches.Len()
		if sinceUpdate*cellsPerReach > len(a.guide.Reached()) {
			a.updateGuide(waiting[i+1:])
			sinceUpdate = 0
		}
	}
	return stuck
}

func (a *augmenter) forget() {
	a.seen.forget(a.timetable)
	clear(a.ropeSeen)
}

// updateGuide expands the guide from the free goals as far as the given starts.
func (a *augmenter) updateGuide(starts []floor.Cell) {
	a.free = a.free[:0]
	for goal, v := range a.floor.Goals {
		if a.isFree(int32(goal)) {
			a.free = append(a.free, v)
		}
	}
	a.guide.To(a.free...)
	for _, start := range starts {
		a.guide.ExpandTo(start)
	}
}

// flood marks all that the stuck can reach and is not marked yet: the near side of a minimum cut.
func (a *augmenter) flood(stuck []floor.Cell) {
	for _, start := range stuck {
		a.search(start)
	}
}

// search returns a reach that is on a free goal, or None.
func (a *augmenter) search(start floor.Cell) int32 {
	a.begin(start)
	for index := a.next(); index != floor.None; index = a.next() {
		r := a.reaches.At(index)
		switch goal := a.floor.GoalAt[r.cell]; {
		case goal == floor.None:
		case a.isFree(goal):
			return index
		case !a.ropeSeen[goal]:
			a.ropeSeen[goal] = true
			a.displace(r.cell, a.departures[goal].second, step{index, claimGoal, r.moves})
		}
		a.expand(index)
	}
	return floor.None
}
