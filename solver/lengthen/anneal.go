// Simulated annealing with ruin-and-recreate moves: a few walls are taken out, and spent again on the best
// of many barriers. The budget may be overdrawn at a price (strategic oscillation).

package lengthen

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
)

// These were tuned on random maps of 15x19 with 16 walls. Prices and temperatures are in units of the walk for each wall.
const (
	hot, cold      = 0.55, 0.15
	wallPrice      = 0.36 // counts against a barrier for each of its walls
	overdraftPrice = 0.4
	maxOverdraft   = 3
	maxRuin        = 7
	movesPerWall   = 100 // in a round
	fewWalls       = 12  // fewer count as this many, since the walk of a bare level is not their doing
	manyWalls      = 64  // more take too long to build afresh
)

type annealer struct {
	*estimator
	results  *results
	deadline time.Time
	chart    bool // some short rounds have a smaller budget
	random   *rand.Rand
	compass  [8]grid.Index // the offsets to the neighbours, clockwise
	width    int           // barriers weighed at once

	budget  int    // of walls, in this round
	length  int    // the estimate for the present walls
	banned  []bool // by index: a wall there was rejected in this round
	drafts  []draft
	checkAt time.Time // no draft is checked sooner

	previous, barrierCells []grid.Index // memory to reuse
	barriers               [][]grid.Index
}

func (s *search) newAnnealer(ctx context.Context, g *graph, worker int, deadline time.Time) *annealer {
	const laneCells = 1 << 24 // so that a move on a huge level takes no more than a moment
	row := g.Stride
	return &annealer{
		estimator: newEstimator(g, budget.New(ctx, budget.Unlimited), s.results.checker.Before),
		results:   s.results, deadline: deadline, chart: s.options.Chart, random: rand.New(rand.NewPCG(s.options.Seed, uint64(worker))),
		compass: [8]grid.Index{-row, 1 - row, 1, 1 + row, row, row - 1, -1, -1 - row},
		width:   min(max(laneCells/g.Size(), 32), maxLanes), banned: make([]bool, g.Size()),
	}
}

// run begins round after round until the given time, or until the meter stops.
func (a *annealer) run(until time.Time) {
	for n := 0; a.meter.Err() == nil && time.Now().Before(until); n++ {
		bare, best := a.results.designs()[0], a.results.best()
		switch {
		case a.chart && n%2 == 1 && len(best.Walls) > 1:
			a.round(bare, 1+a.random.IntN(min(len(best.Walls)-1, manyWalls)), movesPerWall/8)
		case len(best.Walls) > manyWalls || n%4 == 2:
			a.round(best, a.maxWalls, movesPerWall)
		default:
			a.round(bare, a.maxWalls, min(movesPerWall/4*(n+1), movesPerWall)) // an easy map needs no more than a short one
		}
	}
}

// round cools a design over some moves for each of its walls, or over the time that is left.
func (a *annealer) round(from *Design, budget, moves int) {
	a.set(a.Indexes(from.Walls))
	a.learn(from.Walk)
	clear(a.banned)
	a.budget, a.length = budget, a.estimate()
	began := time.Now()
	for made, done := 0, 0.0; done < 1 && a.meter.Work(1); made++ {
		walls := max(len(a.walls), fewWalls)
		done = max(float64(made)/float64(moves*walls), time.Since(began).Seconds()/a.deadline.Sub(began).Seconds())
		a.move((hot + (cold-hot)*done) * float64(a.length) / float64(walls))
		a.submit()
	}
}

func (a *annealer) move(temperature float64) {
	a.previous = append(a.previous[:0], a.walls...)
	overdraft := overdraftPrice * float64(a.length) / float64(max(a.budget, len(a.walls)))
	worth := func(length int) float64 { return float64(length) - overdraft*float64(max(len(a.walls)-a.budget, 0)) }
	enough, limit := worth(a.length)-temperature*a.random.ExpFloat64(), a.budget+a.random.IntN(maxOverdraft+1)

	focus, removed := a.ruin()
	if a.tidy {
		removed += a.removeLoose() / 2
	}
	length := a.estimate()
	a.note(length)
	kept, keptLength, keptWorth := len(a.walls), length, worth(length)
	for i := 0; i < removed+2 && len(a.walls) < limit; i++ {
		if i > 0 {
			a.estimate() // traces the routes round the last barrier
		}
		focus, length = a.addBarrier(limit-len(a.walls), focus, temperature)
		if length == noWalk {
			break
		}
		a.note(length)
		if worth(length) > keptWorth {
			kept, keptLength, keptWorth = len(a.walls), length, worth(length)
		} else if len(a.walls) >= a.budget {
			break
		}
	}
	a.keep(kept)
	if keptLength < noWalk && keptWorth >= enough {
		a.length = keptLength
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
	if a.random.Float64() < 0.6 {
		count = min(2+a.random.IntN(maxRuin-1), len(a.walls))
	}
	chained := a.random.Float64() < 0.7
	touchesLast := func(at grid.Index) bool { return slices.Contains(a.compass[:], at-focus) }
	for range count {
		i := -1
		if chained && focus != grid.None {
			i = slices.IndexFunc(a.walls, touchesLast)
		}
		if i < 0 {
			i = a.random.IntN(len(a.walls))
		}
		focus = a.remove(i)
	}
	return focus, count
}

// addBarrier adds one that gains much for its walls or, failing that, a cheap one that may prepare a gain.
// It returns one of its cells and the new estimate, which is [noWalk] if it has added none.
func (a *annealer) addBarrier(most int, focus grid.Index, temperature float64) (grid.Index, int) {
	before, walls := a.routes[0].length, len(a.walls)
	if before == noWalk {
		return focus, noWalk
	}
	barriers := a.propose(most, focus)
	lengths := a.estimateEach(barriers)
	price := wallPrice * float64(a.length) / float64(max(min(a.budget, 2*walls), fewWalls))
	for {
		best, top := -1, math.Inf(-1)
		for i, barrier := range barriers {
			score := float64(lengths[i]-before) - price*float64(len(barrier)) + temperature*a.random.ExpFloat64()/3
			if lengths[i] == before {
				score -= noWalk
			}
			if lengths[i] < noWalk && score > top {
				best, top = i, score
			}
		}
		if best < 0 {
			return focus, noWalk
		}
		a.add(barriers[best]...)
		if a.keepsReach() {
			return barriers[best][0], lengths[best]
		}
		a.keep(walls)
		lengths[best] = noWalk
	}
}
