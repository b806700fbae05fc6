// Bit-parallel breadth-first search (MS-BFS, Then and others): each bit of a word is one variant of the
// walls. A cell is visited once for each different distance that it has, not once for each variant.

package lengthen

import (
	"math/bits"

	"mazewright/internal/grid"
)

// maxLanes is the number of variants that one search can hold.
const maxLanes = 64

type laneSearch struct {
	walled   []uint64 // by index: the lanes that add a wall there
	cells    []laneCell
	frontier []laneVisit
	touched  []grid.Index // the cells to reset, unless they are so many that all are
}

type laneCell struct {
	closed  uint64 // the lanes that have reached it, or cannot enter it
	pending uint64 // those that have just reached it
}

type laneVisit struct {
	at    grid.Index
	lanes uint64
}

// estimateEach returns what the estimate would be if one of the barriers were added, for each of them.
// The routes must have been traced for the present walls.
func (e *estimator) estimateEach(barriers [][]grid.Index) (lengths [maxLanes]int) {
	s := &e.lanes
	if s.cells == nil {
		s.walled, s.cells = make([]uint64, e.Size()), make([]laneCell, e.Size())
		e.resetAllLanes()
	}
	for lane, barrier := range barriers {
		lengths[lane] = noWalk
		for _, at := range barrier {
			s.walled[at] |= 1 << lane
			e.resetLanes(at)
		}
	}
	for _, r := range e.routes {
		var wanted uint64 // walls only lengthen a route, so the other lanes have a shorter one already
		for lane := range barriers {
			if lengths[lane] > r.length {
				wanted |= 1 << lane
			}
		}
		detours, failed := e.detours(r, wanted)
		for rest := wanted &^ failed; rest != 0; rest &= rest - 1 {
			lane := bits.TrailingZeros64(rest)
			lengths[lane] = min(lengths[lane], r.length+detours[lane])
		}
	}
	for _, barrier := range barriers {
		for _, at := range barrier {
			s.walled[at] = 0
			e.resetLanes(at)
		}
	}
	return lengths
}

func (e *estimator) resetLanes(at grid.Index) {
	e.lanes.cells[at] = laneCell{closed: e.lanes.walled[at] | uint64(e.blank[at])} // blocked has every bit set
}

func (e *estimator) resetAllLanes() {
	for at := range grid.Index(len(e.blank)) {
		e.resetLanes(at)
	}
}

// detours returns the moves that each wanted lane adds to a route, and the lanes that cannot finish it.
func (e *estimator) detours(r *route, wanted uint64) (detours [maxLanes]int, failed uint64) {
	first := 0
	for i, end := range r.ends {
		for _, at := range r.itinerary[i].passes {
			failed |= e.lanes.walled[at]
		}
		var hit uint64
		for _, at := range r.cells[first:end] {
			hit |= e.lanes.walled[at]
		}
		if active := hit & wanted &^ failed; active != 0 {
			failed |= e.searchLanes(&r.itinerary[i], active, end-first, &detours)
		}
		first = end
	}
	return detours, failed
}

// searchLanes adds to each active lane the moves that it takes beyond the shortest, and returns the lanes that never arrive.
func (e *estimator) searchLanes(l *leg, active uint64, shortest int, detours *[maxLanes]int) uint64 {
	cells, frontier, next, stride := e.lanes.cells, e.lanes.frontier[:0], e.queue, e.Stride
	touched := append(e.lanes.touched[:0], l.shut...)
	for _, at := range l.shut {
		cells[at].closed = ^uint64(0)
	}
	if len(l.to) == 1 {
		e.resetLanes(l.to[0])
	}
	e.meter.Work(len(l.shut))
	for _, at := range l.from {
		frontier = append(frontier, laneVisit{at, active})
	}
	for moves := 1; len(frontier) > 0 && active != 0 && e.meter.Work(len(frontier)); moves++ {
		n := 0
		visit := func(to grid.Index, lanes uint64) {
			c := &cells[to]
			fresh, before := lanes&^c.closed, c.pending
			c.closed, c.pending, next[n] = c.closed|fresh, before|fresh, to
			n += int(isSet(fresh) &^ isSet(before))
		}
		for _, v := range frontier {
			if listed := e.Listed(v.at, grid.Forward); listed != nil {
				for _, to := range listed {
					visit(to, v.lanes)
				}
				continue
			}
			visit(v.at+1, v.lanes)
			visit(v.at-stride, v.lanes)
			visit(v.at+stride, v.lanes)
			visit(v.at-1, v.lanes)
		}
		if moves >= shortest {
			for _, at := range l.to {
				for arrived := cells[at].pending & active; arrived != 0; arrived &= arrived - 1 {
					detours[bits.TrailingZeros64(arrived)] += moves - shortest
				}
				active &^= cells[at].pending
			}
		}
		if len(touched) < len(cells) {
			touched = append(touched, next[:n]...)
		}
		frontier = frontier[:0]
		for _, at := range next[:n] {
			frontier = append(frontier, laneVisit{at, cells[at].pending & active})
			cells[at].pending = 0
		}
	}
	e.lanes.frontier, e.lanes.touched = frontier, touched
	if len(touched) >= len(cells) {
		e.resetAllLanes()
		return active
	}
	for _, at := range touched {
		e.resetLanes(at)
	}
	return active
}

// isSet returns 1 if any bit is, and else 0.
func isSet(word uint64) uint64 { return (word | -word) >> 63 }
