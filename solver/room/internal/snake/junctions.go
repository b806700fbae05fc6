// The longest simple path, by frontier dynamic programming (Knuth's Simpath) over the junctions of a maze.
// A snake is a simple path, so this is an upper bound, and with narrow corridors and fixed ends it is exact.

package snake

import (
	"math"
	"math/bits"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
)

// corridor is a run of cells with two neighbours each, as seen from the junction at one of its ends.
type corridor struct {
	to       grid.Index
	id       [2]grid.Index // the same from both ends
	cells    int
	required bool
}

// mates has four bits for each slot, which holds a corridor that crosses the frontier: 0 if the path does not use it,
// toEnd if its piece of path holds an end, and otherwise 1 + the slot where that piece crosses again.
type mates uint64

const (
	slots          = 14
	toEnd    mates = 15
	finished mates = 1 << 63
)

func (m mates) at(slot int) mates { return m >> (4 * slot) & 15 }

// ends counts the pieces that hold an end.
func (m mates) ends() int {
	return bits.OnesCount64(uint64(m & (m >> 1) & (m >> 2) & (m >> 3) & 0x1111_1111_1111_1111))
}

// join links the two far ends of a piece, each of which is toEnd or 1 + a slot.
func (m mates) join(a, b mates) mates {
	for _, pair := range [2][2]mates{{a, b}, {b, a}} {
		if shift := 4 * (pair[0] - 1); pair[0] != toEnd {
			m = m&^(15<<shift) | pair[1]<<shift
		}
	}
	return m
}

// junctionBound returns a number of cells that no snake exceeds, or the bound so far if the junctions are too entangled.
func (t *instance) junctionBound(meter *budget.Meter) int {
	const mostJunctions, mostStates = 600, 1 << 21 // the states are counted over all layers
	if 2*(t.steps-t.usable) > mostJunctions {
		return t.bound
	}
	corridors := t.corridors(4 * mostJunctions)
	if corridors == nil {
		return t.bound
	}
	ends := t.freeEnds()
	var frontier [slots][2]grid.Index
	layer, states := map[mates]int{0: 0}, 0
	for _, at := range t.narrowOrder(corridors) {
		var in, out []int // slots
		var onward []corridor
		for _, c := range corridors[at] {
			if slot := slices.Index(frontier[:], c.id); slot >= 0 {
				in, frontier[slot] = append(in, slot), [2]grid.Index{}
			} else {
				onward = append(onward, c)
			}
		}
		for _, c := range onward {
			slot := slices.Index(frontier[:], [2]grid.Index{})
			if slot < 0 {
				return t.bound
			}
			out, frontier[slot] = append(out, slot), c.id
		}
		states += len(layer)
		if states > mostStates || !meter.Work(len(layer)) {
			return t.bound
		}
		next := make(map[mates]int, len(layer))
		for before, cells := range layer {
			if t.Kinds[at] != board.End {
				passJunction(next, before, cells, junction{in, out, onward, t.Kinds[at].Required(), false})
			}
			if t.Kinds[at] == board.End || before.ends() < ends {
				passJunction(next, before, cells, junction{in, out, onward, true, true})
			}
		}
		layer = next
		if t.Kinds[at] == board.End {
			ends++
		}
	}
	return layer[finished]
}

// junction is where the corridors in some slots meet, and others go onward.
type junction struct {
	in, out         []int
	onward          []corridor
	required, isEnd bool
}

// passJunction notes in next the most cells for each state that can follow the given one.
func passJunction(next map[mates]int, before mates, cells int, j junction) {
	rest, far := before, make([]mates, 0, 8)
	if j.isEnd {
		far = append(far, toEnd)
	}
	for _, slot := range j.in {
		if slices.Contains(far, mates(slot+1)) {
			return // it would close a loop
		}
		if mate := before.at(slot); mate != 0 {
			rest, far = rest&^(15<<(4*slot)), append(far, mate)
		}
	}
	for taken := range 1 << len(j.out) {
		ends, total, allowed := far, cells, true
		for i, c := range j.onward {
			if taken>>i&1 == 1 {
				ends, total = append(ends, mates(j.out[i]+1)), total+c.cells
			} else if c.required {
				allowed = false
			}
		}
		switch {
		case allowed && len(ends) == 0 && !j.required:
			next[rest] = max(next[rest], total)
		case !allowed || len(ends) != 2 || before == finished:
		case ends[0] != toEnd || ends[1] != toEnd:
			after := rest.join(ends[0], ends[1])
			next[after] = max(next[after], total+1)
		case rest == 0:
			next[finished] = max(next[finished], total+1)
		}
	}
}

// corridors returns those that leave each junction, or nil if there are more junctions than the given number.
// Every cell that a longest path may end on counts as one.
func (t *instance) corridors(most int) map[grid.Index][]corridor {
	open := make([]bool, len(t.Kinds))
	for at, kind := range t.Kinds {
		open[at] = kind != board.Blocked
	}
	forks := func(at grid.Index) bool { return open[at] && (t.Degree(open, at) != 2 || t.Kinds[at] == board.End) }
	isJunction := func(at grid.Index) bool {
		if t.freeEnds() == 0 || forks(at) {
			return forks(at)
		}
		neighbours := t.Neighbours(at)
		turnsLoop := open[at-1] == open[at-t.Stride] // a loop without a fork has two such corners
		return turnsLoop || slices.ContainsFunc(neighbours[:], forks)
	}
	found := map[grid.Index][]corridor{}
	for from := range grid.Index(len(open)) {
		if !open[from] || !isJunction(from) {
			continue
		}
		for _, first := range t.Neighbours(from) {
			if !open[first] {
				continue
			}
			c, last := corridor{to: first}, from
			for !isJunction(c.to) {
				c.cells, c.required = c.cells+1, c.required || t.Kinds[c.to].Required()
				last, c.to = c.to, t.Next(open, last, c.to)
			}
			c.id = [2]grid.Index{from, first}
			if c.to < from {
				c.id = [2]grid.Index{c.to, last}
			}
			found[from] = append(found[from], c)
		}
		if len(found) > most {
			return nil
		}
	}
	return found
}

// narrowOrder returns the junctions in an order that keeps the frontier narrow: the best of greedy sweeps in many directions.
func (t *instance) narrowOrder(corridors map[grid.Index][]corridor) (best []grid.Index) {
	const directions, cellsPerSlot = 24, 6
	least := math.Inf(1)
	for direction := range directions {
		sin, cos := math.Sincos(2 * math.Pi * float64(direction) / directions)
		var order []grid.Index
		key := make([]float64, len(t.Kinds)) // how far along it lies, and how much it would widen the frontier
		for at, leaving := range corridors {
			order, key[at] = append(order, at), sin*float64(at/t.Stride)+cos*float64(at%t.Stride)+cellsPerSlot*float64(len(leaving))
		}
		slices.Sort(order)
		width, states := 0, 0.0
		for i := range order {
			for j := i + 1; j < len(order); j++ {
				if key[order[j]] < key[order[i]] {
					order[i], order[j] = order[j], order[i]
				}
			}
			for _, c := range corridors[order[i]] {
				if math.IsInf(key[c.to], 1) {
					width--
				} else {
					width, key[c.to] = width+1, key[c.to]-2*cellsPerSlot
				}
			}
			key[order[i]], states = math.Inf(1), states+math.Pow(2.5, float64(width))
		}
		if best == nil || states < least {
			best, least = order, states
		}
	}
	return best
}
