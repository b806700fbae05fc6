// Greedy assignment in parties that share one breadth-first search.

package static

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/escape/internal/floor"
)

// Rough returns a flow in which cells have no limit, or the meter's error. Its bound is only the longest walk, and its plan
// may be several times too slow, but it takes only a few passes over the floor. The escape must be possible.
func Rough(meter *budget.Meter, f *floor.Floor, d floor.Distances) (*Flow, error) {
	s, _ := newFlow(meter, f)
	bfs, err := floor.NewBFS(meter, f) // both fail only with the meter
	if err != nil {
		return nil, err
	}
	s.isRough = true
	for _, v := range f.Starts {
		s.Bound = max(s.Bound, d.ToGoal.Distance(v))
	}
	waiting := slices.Clone(f.Starts)
	if 2*int(f.Ropes) >= len(f.Starts) { // or else most make for the exits, which one search finds for all
		waiting = s.takeNearRopes(bfs, waiting)
	}
	// Whoever is left has to use an exit, or a rope that was given to another.
	for len(waiting) > 0 && meter.Err() == nil {
		s.findLevels(waiting)
		waiting = slices.DeleteFunc(waiting, s.augment)
	}
	return s, meter.Err()
}

// What a cell holds for takeNearRopes.
const (
	freeRope uint8 = 1 << iota
	unrouted
	searched // its adventurer has been in a party in this round
)

// takeNearRopes gives out the ropes in rounds of ever wider searches, and returns the starts of those who get none.
func (s *Flow) takeNearRopes(bfs *floor.BFS, waiting []floor.Cell) []floor.Cell {
	holds := budget.Make[uint8](s.meter, s.floor.Size())
	if holds == nil {
		return nil
	}
	for _, v := range s.floor.Goals[:s.floor.Ropes] {
		holds[v] = freeRope
	}
	var party, ropes []floor.Cell
	for cells, size := 32, 2; cells < 4*max(s.floor.Size(), 32); cells, size = 4*cells, min(2*size, largestParty) {
		for _, v := range waiting {
			holds[v] = holds[v]&freeRope | unrouted
		}
		for _, centre := range waiting {
			if holds[centre]&^freeRope != unrouted || !s.meter.Work(1) {
				continue
			}
			party, ropes = party[:0], ropes[:0]
			bfs.From(centre)
			for more := true; more; more = len(ropes) < len(party) && len(bfs.Reached()) < cells && bfs.Expand() {
				for _, v := range bfs.Frontier() {
					if holds[v]&freeRope != 0 {
						ropes = append(ropes, v)
					}
					if holds[v]&^freeRope == unrouted && len(party) < size {
						party, holds[v] = append(party, v), holds[v]|searched
					}
				}
			}
			for i := range min(len(party), len(ropes)) {
				if s.sendByWayOfCentre(bfs, party[i], ropes[i]) {
					holds[party[i]] &^= unrouted
					holds[ropes[i]] &^= freeRope
				}
			}
		}
		waiting = slices.DeleteFunc(waiting, func(v floor.Cell) bool { return holds[v]&unrouted == 0 })
	}
	return waiting
}

// largestParty trades the time of the searches against the queue at their centres.
const largestParty = 64

// sendByWayOfCentre routes an adventurer to the source of a search and on to a rope, unless one-way moves forbid that.
func (s *Flow) sendByWayOfCentre(bfs *floor.BFS, start, rope floor.Cell) bool {
	descend := func(v floor.Cell, onward func(floor.Cell) []floor.Cell) bool {
		for s.path = append(s.path, v); bfs.Distance(v) > 0; s.path = append(s.path, v) {
			best := floor.Wall
			for _, u := range onward(v) {
				if u != floor.Wall && bfs.Distance(u) < bfs.Distance(v) && (best == floor.Wall || s.load[u] < s.load[best]) {
					best = u
				}
			}
			if v = best; v == floor.Wall {
				return false
			}
		}
		return true
	}
	s.path = s.path[:0]
	if !descend(start, func(v floor.Cell) []floor.Cell { return s.floor.Next[v][:] }) {
		return false
	}
	centre := len(s.path) - 1
	s.path = s.path[:centre]
	descend(rope, s.floor.Sources) // the search came this way
	slices.Reverse(s.path[centre:])

	s.load[start]++
	s.taken[s.floor.GoalAt[rope]] = true
	for i, u := range s.path[1:] {
		v := s.path[i]
		if back := slices.Index(s.floor.Next[u][:], v); back >= 0 && s.moves[u][back] > 0 {
			s.moves[u][back]--
			s.load[v]--
		} else {
			s.moves[v][slices.Index(s.floor.Next[v][:], u)]++
			s.load[u]++
		}
	}
	return true
}
