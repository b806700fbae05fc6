// Negotiated-congestion routing (PathFinder, McMurchie and Ebeling).

package snake

import (
	"maps"
	"slices"

	"mazewright/internal/grid"
	"mazewright/internal/queue"
	"mazewright/solver/room/internal/board"
)

// These indexes of the margin stand for free ends in the order of stops.
const (
	freeHead grid.Index = iota
	freeTail
)

func isFreeEnd(s grid.Index) bool { return s <= freeTail }

const (
	firstRestart  = 400 // rounds before the first fresh start
	fewStops      = 16  // more cannot be ordered without landmarks
	landmarkCount = 4
)

// pair is two stops, the lesser first.
type pair [2]grid.Index

func pairOf(a, b grid.Index) pair { return pair{min(a, b), max(a, b)} }

// router looks for any snake through all required cells, by negotiation. The legs between these stops may touch
// at first, at a price that rises wherever they keep doing so; and the order of stops follows what the legs cost.
type router struct {
	*draft
	order     []grid.Index
	legs      map[pair][]grid.Index // the cells between two stops, from the lesser
	costs     map[pair]int32        // of each leg when it was last laid
	use       []int32               // by index: how many stops and legs hold it
	history   []int32               // by index: the price of its past contacts
	rounds    int                   // since the last fresh start
	limit     int                   // rounds until the next
	trouble   []grid.Index          // the stops of the legs that touched in the best round
	landmarks landmarks
	queue     *queue.Heap
}

// newRouter begins with the stops in a short order.
func newRouter(c *draft) *router {
	r := &router{
		draft: c, legs: map[pair][]grid.Index{}, costs: map[pair]int32{}, limit: firstRestart, queue: queue.NewHeap(c.meter),
		use: make([]int32, len(c.Kinds)), history: make([]int32, len(c.Kinds)),
	}
	if len(c.required) > fewStops {
		r.landmarks = c.findLandmarks(landmarkCount)
	}
	ends := append(slices.Clone(c.ends), freeHead, freeTail)
	r.order = append(r.order, ends[0])
	for _, s := range c.required {
		r.use[s]++
		if c.Kinds[s] != board.End {
			r.order = append(r.order, s)
		}
	}
	r.order = append(r.order, ends[1])
	r.orderGreedily()
	return r
}

// negotiate runs up to the given number of rounds, and returns a snake or nil. With one stop, that may be all of it.
func (r *router) negotiate(rounds int) []grid.Index {
	for range rounds {
		r.rounds++
		if r.rounds > r.limit {
			r.startAfresh()
		}
		// Each landmark costs a flood of the board, which is worth it once the legs have cost as much.
		if r.landmarks == nil && r.meter.Steps() > int64(landmarkCount*r.usable/2) {
			r.landmarks = r.findLandmarks(landmarkCount)
		}
		r.improveOrder()
		if !r.layLegs() {
			return nil
		}
		touching, troubled := r.findContacts()
		if len(troubled) == 0 {
			return r.path()
		}
		if r.trouble == nil || len(troubled) < len(r.trouble) {
			r.trouble = troubled
		}
		r.random.Shuffle(len(touching), func(i, j int) { touching[i], touching[j] = touching[j], touching[i] })
		for _, p := range touching {
			r.lift(p)
			if !r.lay(p) {
				return nil
			}
		}
	}
	return nil
}

func (r *router) startAfresh() {
	r.rounds, r.limit = 1, r.limit+r.limit/2
	clear(r.history)
	clear(r.costs)
	for p := range r.legs {
		r.lift(p)
	}
	stops := r.order[1 : len(r.order)-1]
	r.random.Shuffle(len(stops), func(i, j int) { stops[i], stops[j] = stops[j], stops[i] })
}

// layLegs makes the legs follow the order. It reports false if it was stopped.
func (r *router) layLegs() bool {
	stale := maps.Clone(r.legs)
	for i := range len(r.order) - 1 {
		delete(stale, pairOf(r.order[i], r.order[i+1]))
	}
	for p := range stale {
		r.lift(p)
	}
	for i := range len(r.order) - 1 {
		p := pairOf(r.order[i], r.order[i+1])
		if _, laid := r.legs[p]; !laid && !r.lay(p) {
			return false
		}
	}
	return r.ctx.Err() == nil
}

func (r *router) lift(p pair) {
	for _, s := range r.legs[p] {
		r.use[s]--
	}
	delete(r.legs, p)
}

// contacts counts the stops and legs on s and next to it.
func (r *router) contacts(s grid.Index) int32 {
	return r.use[s] + r.use[s-1] + r.use[s+1] + r.use[s-r.Stride] + r.use[s+r.Stride]
}

// price is the cost of s to a leg whose own stops are not counted in use.
func (r *router) price(s grid.Index) int32 {
	return 1 + r.history[s] + 2*r.contacts(s)
}

func (r *router) leastMoves(a, b grid.Index) int32 { return max(r.gap(a, b), r.landmarks.apart(a, b)) }

// lay finds the cheapest leg for p by A* search. It reports false if it was stopped.
func (r *router) lay(p pair) bool {
	if isFreeEnd(p[0]) {
		r.layTail(p)
		return true
	}
	r.use[p[0]]--
	r.use[p[1]]--
	defer func() { r.use[p[0]]++; r.use[p[1]]++ }()

	// A key is the estimated total, then the gap that is left, then the spot.
	const spotBits, gapBits, maxCost = 23, 12, 1 << 27
	push := func(s grid.Index, cost int32) {
		r.queue.Push((int64(cost+r.leastMoves(s, p[1]))<<gapBits|int64(r.gap(s, p[1])))<<spotBits|int64(s), s)
	}
	r.tree.restart(p[0])
	r.queue.Clear()
	push(p[0], 0)
	for r.queue.Len() > 0 && r.meter.Work(1) {
		top, at := r.queue.Pop()
		cost := int32(top>>(spotBits+gapBits)) - r.leastMoves(at, p[1])
		for direction, step := range r.tree.steps {
			n := at + step
			if n == p[1] {
				r.put(p, r.tree.branch(at), cost+1)
				return true
			}
			if r.tree.by[n] == 0 && r.Kinds[n] != board.Blocked {
				r.tree.claim(n, direction)
				push(n, min(cost+r.price(n), maxCost))
			}
		}
	}
	return false
}

// layTail ends the snake on a stop or, if it may not end there, one cell further on.
func (r *router) layTail(p pair) {
	stop := p[1]
	var tail []grid.Index
	var cost int32
	if !r.Kinds[stop].MayEnd() {
		r.use[stop]--
		for _, step := range r.tree.steps {
			if n := stop + step; r.Kinds[n] != board.Blocked && (tail == nil || r.price(n) < cost) {
				tail, cost = []grid.Index{n}, r.price(n)
			}
		}
		r.use[stop]++
	}
	r.put(p, tail, cost)
}

func (r *router) put(p pair, cells []grid.Index, cost int32) {
	r.legs[p], r.costs[p] = cells, cost
	for _, s := range cells {
		r.use[s]++
	}
}

// findContacts raises the price of the cells where legs touch. It returns those legs, and the stops in trouble.
func (r *router) findContacts() (touching []pair, troubled []grid.Index) {
	const highestHistory = 1 << 12
	last := len(r.order) - 1
	for i := range last {
		p := pairOf(r.order[i], r.order[i+1])
		alone := int32(3) // a cell, and its two neighbours on the snake
		if isFreeEnd(p[0]) {
			alone = 2
		}
		touches := false
		for _, s := range r.legs[p] {
			if r.contacts(s) > alone {
				touches, r.history[s] = true, min(r.history[s]+1, highestHistory)
			}
		}
		if touches {
			touching = append(touching, p)
			troubled = append(troubled, p[:]...)
		}
	}
	if troubled == nil {
		troubled = r.misplaced(r.path())
	}
	slices.Sort(troubled)
	return touching, slices.DeleteFunc(slices.Compact(troubled), isFreeEnd)
}

// misplaced returns the stops that touch a cell which is not next to them on the path.
func (r *router) misplaced(path []grid.Index) (stops []grid.Index) {
	for i, s := range path {
		if want := 1 + min(i, 1) + min(len(path)-1-i, 1); int(r.contacts(s)) != want {
			stops = append(stops, s)
		}
	}
	return stops
}

func (r *router) path() []grid.Index {
	var path []grid.Index
	for i, stop := range r.order {
		if i > 0 {
			from := len(path)
			path = append(path, r.legs[pairOf(r.order[i-1], stop)]...)
			if r.order[i-1] > stop {
				slices.Reverse(path[from:])
			}
		}
		if !isFreeEnd(stop) {
			path = append(path, stop)
		}
	}
	return path
}
