package flow

import (
	"cmp"
	"slices"

	"mazewright/solver/escape/internal/floor"
)

// tidier improves a complete flow until nobody trades places and nobody can do better alone.
// Every change lowers the sum of the routes' costs, so it comes to an end.
type tidier struct {
	*router
	hasSpares bool
	straight  []walk // by rope: the last shortest walk worked out to it
	old, new  route
	targets   []floor.Cell
}

// walk is a shortest way from a start, with nobody in the way.
type walk struct {
	start floor.Cell
	steps int32
}

func (t *tidier) tidy() {
	var ropes []int32
	for changed := true; changed && t.meter.Err() == nil; {
		Stats.Passes++
		changed = false
		t.stopTrading()
		ropes = ropes[:0]
		for rope, leaves := range t.leaves {
			if leaves != floor.None {
				ropes = append(ropes, int32(rope))
			}
		}
		// Those in front go first, which makes way for those behind in the same pass.
		slices.SortFunc(ropes, func(a, b int32) int { return cmp.Or(cmp.Compare(t.leaves[a], t.leaves[b]), cmp.Compare(a, b)) })
		for _, rope := range ropes {
			if t.meter.Err() == nil && t.reroute(rope) {
				Stats.Improved++
				changed = true
			}
		}
	}
}

// stopTrading makes any two who trade places both stay, and each go on as the other would have.
func (t *tidier) stopTrading() {
	for v := floor.Wall + 1; int(v) < t.floor.Size() && t.meter.Work(int(t.spans[v].len)); v++ {
		for i := 1; i < len(t.on(v)); i++ {
			s := t.on(v)[i]
			if t.on(v)[i-1].to+1 != s.from {
				continue
			}
			if other := t.stayAt(s.prev, s.from); other.from == s.from && other.prev == v {
				t.occupy(v, stay{s.from, s.to, v})
				t.occupy(s.prev, stay{other.from, other.to, s.prev})
				i--
			}
		}
	}
}

// reroute gives the user of a rope its best route, to that rope or a spare one,
// and reports whether that is better than the one it had.
func (t *tidier) reroute(rope int32) bool {
	t.old = t.trace(rope, t.old)
	start := t.old.start()
	t.targets = append(t.targets[:0], t.old.end())
	if t.hasSpares {
		t.addSpares(start, t.old.leaves())
	}
	if len(t.targets) == 1 && t.straight[rope] == (walk{start, t.old.moves()}) && t.old.moves() == t.old.leaves() {
		return false
	}
	t.goal.Start(t.targets...)
	if steps := t.goal.SpreadTo(start); len(t.targets) == 1 {
		t.straight[rope] = walk{start, steps}
	}
	t.lift(t.old)
	if t.new = t.best(start, t.old.cost(), t.new); len(t.new) == 0 {
		t.lay(t.old)
		return false
	}
	t.lay(t.new)
	return true
}

// addSpares adds the unused ropes within some steps of start to the targets.
func (t *tidier) addSpares(start floor.Cell, steps int32) {
	t.goal.Start(start)
	for t.goal.Radius() < steps && t.goal.Spread() {
	}
	for _, v := range t.goal.Reached() {
		if rope := t.floor.RopeAt[v]; rope != floor.None && t.leaves[rope] == floor.None {
			t.targets = append(t.targets, v)
		}
	}
}
