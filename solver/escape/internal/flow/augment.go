// Maximum flow by augmenting paths (Ford and Fulkerson), one best-first search for each adventurer.

package flow

import "mazewright/solver/escape/internal/floor"

// augmenter routes the adventurers who can leave only if other routes change.
type augmenter struct {
	*residual
	allRopes *floor.BFS // expanded from every rope
	ropeSeen []bool
	free     []floor.Cell
}

// greedy makes a search head for a free rope, and favour time to spare over few moves.
// It finds paths in about a tenth of the steps of a breadth-first search.
var greedy = weights{steps: 3, seconds: 1}

// maximise routes as many of the waiting as can leave within the horizon, calls routed for each,
// and returns the starts of the rest.
func (a *augmenter) maximise(horizon int32, waiting []floor.Cell, routed func()) []floor.Cell {
	if len(waiting) == 0 || a.meter.Err() != nil {
		return nil
	}
	a.horizon, a.ropes, a.weights = horizon, a.allRopes, greedy
	a.forget()
	a.updateGuide(waiting)
	var stuck []floor.Cell
	sinceUpdate := 0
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
		const cellsPerReach = 20
		sinceUpdate += len(a.reaches)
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

// updateGuide expands the guide from the free ropes as far as the given starts.
func (a *augmenter) updateGuide(starts []floor.Cell) {
	a.free = a.free[:0]
	for rope, leaves := range a.leaves {
		if leaves == floor.None {
			a.free = append(a.free, a.floor.Ropes[rope])
		}
	}
	a.guide.Distances(a.free, starts)
}

// flood marks all that the stuck can reach and is not marked yet: the near side of a minimum cut.
func (a *augmenter) flood(stuck []floor.Cell) {
	for _, start := range stuck {
		a.search(start)
	}
}

// search returns a reach that is on a free rope, or None.
func (a *augmenter) search(start floor.Cell) int32 {
	a.begin(start)
	for index := a.next(); index != floor.None; index = a.next() {
		r := &a.reaches[index]
		if rope := a.floor.RopeAt[r.cell]; rope != floor.None && !a.ropeSeen[rope] {
			if a.leaves[rope] == floor.None {
				return index
			}
			a.ropeSeen[rope] = true
			a.displace(r.cell, a.leaves[rope], step{index, claimRope, r.moves})
		}
		a.expand(index)
	}
	return floor.None
}
