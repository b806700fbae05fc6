// The lower bound for A*: distances in the relaxation, by breadth-first search backwards from its wins, and the pushes
// that must come before a gate opens. It keeps a search out of rooms that the way to the exit does not need.

package pushes

import (
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/queue"
	"mazewright/level/play"
	"mazewright/level/rule"
)

// load is what a gate asks for: so many crates on the plates of an item.
type load struct {
	item   rule.Item
	crates int
}

// arc is a move of the relaxation, between numbered places.
type arc struct {
	from, to int32
	load     load // of a gate that it passes, if any
}

// distances are by the number of a place, and far if there is no way. Where the relaxation is too large, there are none.
type distances struct {
	*question
	layers  map[uint64]layer
	arcs    []arc // by where they end
	toWin   []int32
	gates   []gate
	firstOf []int32 // by world, the first place of the one in the relaxation, which fills no holes
}

// gate stands for all that ask for one load.
type gate struct {
	load
	round, beyond []int32 // the moves to win without passing it, and those left once it has first been passed
	pushes        []int32 // by slot, to the nearest plate
	nearest       []int32 // the slots in that order
}

func (q *question) measure(state play.State) *distances {
	const mostPlaces = 1 << 18
	r := q.relax(state)
	if r == nil || r.splitsMoves || len(r.visited)*r.Size() > mostPlaces {
		return &distances{question: q}
	}
	r.arcs = []arc{}
	r.walk(place{q.worldNumber(state), q.Index(state.Cell)})
	slices.SortFunc(r.arcs, func(a, b arc) int { return int(a.to - b.to) })
	d, wins := &distances{question: q, layers: r.visited, arcs: r.arcs}, map[int32]int32{}
	for _, at := range r.wins {
		wins[at] = 0
	}
	d.toWin = d.backFrom(wins, 1, nil)
	for _, a := range d.arcs {
		if a.load.crates > 0 && !q.hasReset && q.meter.Err() == nil && !slices.ContainsFunc(d.gates, func(g gate) bool { return g.load == a.load }) {
			d.gates = append(d.gates, d.newGate(a.load, wins))
		}
	}
	if q.meter.Err() != nil {
		return &distances{question: q}
	}
	return d
}

func (d *distances) newGate(l load, wins map[int32]int32) gate {
	left, pushes := map[int32]int32{}, slices.Repeat([]int32{far}, len(d.cellOf))
	for _, a := range d.arcs {
		if before, ok := left[a.from]; a.load == l && d.toWin[a.to] < far && (!ok || d.toWin[a.to] < before) {
			left[a.from] = d.toWin[a.to]
		}
	}
	for _, g := range d.goals {
		for slot := range pushes {
			if d.rules[g.at].Presses == l.item {
				pushes[slot] = min(pushes[slot], g.pushes[slot])
			}
		}
	}
	var nearest []int32
	for slot, n := range pushes {
		if n < far {
			nearest = append(nearest, int32(slot))
		}
	}
	slices.SortFunc(nearest, func(a, b int32) int { return int(pushes[a] - pushes[b]) })
	return gate{l, d.backFrom(wins, 1, &l), d.backFrom(left, 0, &l), pushes, nearest}
}

// backFrom returns for each place the least sum of an end's value and the cost of the arcs to it, perhaps without those of one load.
func (d *distances) backFrom(ends map[int32]int32, cost int32, without *load) []int32 {
	least, open := budget.Filled[int32](d.meter, len(d.layers)*d.Size(), far), queue.NewBuckets(d.meter)
	if d.meter.Err() != nil {
		return nil
	}
	for at, value := range ends {
		least[at] = value
		open.Push(value, at)
	}
	for open.Len() > 0 && d.meter.Work(8) {
		value, at := open.Pop()
		i, _ := slices.BinarySearchFunc(d.arcs, at, func(a arc, to int32) int { return int(a.to - to) })
		for ; value == least[at] && i < len(d.arcs) && d.arcs[i].to == at; i++ {
			if a, next := d.arcs[i], min(value+cost, far-1); (without == nil || a.load != *without) && next < least[a.from] {
				least[a.from] = next
				open.Push(next, a.from)
			}
		}
	}
	return least
}

// movesLeft returns a number of moves that no win from a state can beat, and the pushes for the gates
// that every win must pass. One crate may serve several of those, so that is only a guess.
func (d *distances) movesLeft(p position, player grid.Index) (left, pushes int32) {
	if len(d.needed) > 0 && !d.hasReset {
		left = d.pushesTo(d.needed, p, far)
	}
	if d.toWin == nil {
		if !d.hasJumps {
			left = max(left, d.toExit[player]%far)
		}
		return left, 0
	}
	for int(p[0]) >= len(d.firstOf) {
		d.firstOf = append(d.firstOf, d.layers[d.worldNumber(d.game.Reset(d.worlds[len(d.firstOf)].state))].first)
	}
	at := d.firstOf[p[0]] + int32(player)
	left = max(left, d.toWin[at])
	for i := range d.gates {
		if g := &d.gates[i]; g.round[at] > left {
			toOpen := g.pushesFor(p)
			if left = max(left, min(g.round[at], toOpen+g.beyond[at])); g.round[at] == far {
				pushes += toOpen
			}
		}
	}
	return left, pushes
}

// pushesFor returns the pushes that bring enough crates to a plate, if several could share one.
func (g *gate) pushesFor(p position) (total int32) {
	left := g.crates
	for _, slot := range g.nearest {
		if p.has(slot) {
			if total, left = total+g.pushes[slot], left-1; left == 0 {
				return min(total, far)
			}
		}
	}
	return far
}
