// Simulated annealing with ruin-and-recreate moves: a few walls are taken out, and spent again on
// the best of many barriers.

package lengthen

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"mazewright/internal/base/grid"
)

var T = struct {
	resume, junk, singles, tries, gap, one, cluster, round, tabu, ruin int
	warm, hot, cold, price, noise                                      float64
}{junk: 0, singles: 40, tries: 48, gap: 20, one: 40, cluster: 70, round: 100, tabu: 50, ruin: 7, hot: 0.04, cold: 0.01, price: 0.03, noise: 0.5}

type annealer struct {
	*estimator
	results  *results
	random   *rand.Rand
	deadline time.Time
	compass  [8]grid.Index // the offsets to the neighbours, clockwise
	width    int           // barriers weighed at once

	budget    int // of walls, in this round
	length    int // the estimate for the present walls
	moves     int32
	tabuUntil []int32 // by index: the first move that may put a wall there
	previous  []grid.Index
	proposals proposals
	drafts    drafts
}

func newAnnealer(e *estimator, r *results, seed, stream uint64, deadline time.Time) *annealer {
	const laneCells = 1 << 23 // so that a move on a huge level takes no more than a moment
	s := e.Stride
	return &annealer{
		estimator: e, results: r, deadline: deadline, random: rand.New(rand.NewPCG(seed, stream)),
		compass: [8]grid.Index{-s, 1 - s, 1, 1 + s, s, s - 1, -1, -1 - s},
		width:   min(max(laneCells/e.Size(), 16), maxLanes), tabuUntil: make([]int32, e.Size()),
		proposals: proposals{listed: make([]bool, e.Size())},
	}
}

// run anneals round after round, until the meter stops.
func (a *annealer) run(chart bool) {
	for n := 0; a.meter.Err() == nil; n++ {
		best := a.results.best()
		switch {
		case chart && n%3 == 1 && len(best.Walls) > 1:
			a.round(a.results.designs()[0], 1+a.random.IntN(len(best.Walls)-1), T.round/4, 0)
		case a.random.IntN(100) < T.resume || len(best.Walls) > 64:
			a.round(best, a.maxWalls, T.round, T.warm)
		default:
			a.round(a.results.designs()[0], a.maxWalls, T.round, 0)
		}
	}
}

// round cools a design from the given share of the way, over some moves for each of its walls or the time that is left.
func (a *annealer) round(from *Design, budget, movesPerWall int, cooled float64) {
	a.set(a.indexes(from.Walls))
	a.learn(from.Walk)
	clear(a.tabuUntil)
	a.budget, a.moves, a.length = budget, 0, a.estimate()
	began := time.Now()
	for done := 0.0; done < 1 && a.meter.Work(1); {
		walls := max(len(a.walls), 12)
		done = max(float64(a.moves)/float64(movesPerWall*walls), time.Since(began).Seconds()/a.deadline.Sub(began).Seconds())
		a.move((T.hot + (T.cold-T.hot)*(cooled+(1-cooled)*done)) * 12 * float64(a.length) / float64(walls))
		a.submit()
	}
}

func (a *annealer) move(temperature float64) {
	a.moves++
	a.previous = append(a.previous[:0], a.walls...)
	focus, removed := a.ruin()
	length := a.estimate()
	a.note(length)
	useful := len(a.walls)
	for tries := removed + 2; tries > 0 && len(a.walls) < a.budget && length < noWalk; tries-- {
		barrier, longer := a.choose(length, temperature, focus)
		if barrier == nil {
			break
		}
		a.add(barrier...)
		if longer > length {
			useful = len(a.walls)
		}
		length, focus = longer, barrier[0]
		a.note(length)
		if tries > 1 && len(a.walls) < a.budget {
			length = a.estimate()
		}
	}
	if T.junk == 0 {
		a.keep(useful)
	}
	if length < noWalk && float64(length-a.length) >= -temperature*a.random.ExpFloat64() {
		a.length = length
	} else {
		a.set(a.previous)
	}
}

// ruin takes out one wall, a chain of them, or a few at random. It returns one of their cells, and their number.
func (a *annealer) ruin() (focus grid.Index, count int) {
	if len(a.walls) == 0 {
		return a.starts[0], 0
	}
	count = 1
	if a.random.IntN(100) >= T.one {
		count = min(2+a.random.IntN(T.ruin-1), len(a.walls))
	}
	chained := a.random.IntN(100) < T.cluster
	for range count {
		i := a.random.IntN(len(a.walls))
		if chained && focus != grid.None {
			if next := slices.IndexFunc(a.walls, func(at grid.Index) bool { return slices.Contains(a.compass[:], at-focus) }); next >= 0 {
				i = next
			}
		}
		focus = a.remove(i)
	}
	if a.random.IntN(100) < T.tabu {
		a.tabuUntil[focus] = a.moves + 1
	}
	return focus, count
}

// choose returns a barrier that gains much for its walls, and the estimate with it; or nil.
func (a *annealer) choose(length int, temperature float64, focus grid.Index) ([]grid.Index, int) {
	barriers := a.propose(a.budget-len(a.walls), focus)
	lengths := a.estimateEach(barriers)
	price := T.price * float64(a.length) * 12 / float64(max(min(a.budget, 2*len(a.walls)), 12))
	for {
		best, top := -1, math.Inf(-1)
		for i, barrier := range barriers {
			if lengths[i] == noWalk {
				continue
			}
			score := float64(lengths[i]-length) - price*float64(len(barrier)) + T.noise*temperature*a.random.ExpFloat64()
			if lengths[i] == length {
				score -= 1e6
			}
			if score > top {
				best, top = i, score
			}
		}
		if best < 0 {
			return nil, 0
		}
		a.add(barriers[best]...)
		sound := a.keepsReach()
		a.keep(len(a.walls) - len(barriers[best]))
		if sound {
			return barriers[best], lengths[best]
		}
		lengths[best] = noWalk
	}
}
