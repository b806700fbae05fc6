// Branch and bound for a hitting set. A longer design must put a wall on every walk that is no longer than
// the best, so the cases are the cells of one such walk, and walks that share no free cell need a wall each.

package lengthen

import (
	"errors"
	"slices"
	"time"

	"mazewright/internal/grid"
	"mazewright/solver/lengthen/check"
)

// prover searches all designs that could beat the best.
type prover struct {
	*estimator
	results   *results
	undecided []bool       // by index: free, and not ruled out by an earlier case
	ruledOut  []grid.Index // in order, to be undone
	later     []grid.Index // the second queue of a search

	began    time.Time
	time     time.Duration
	nextLook int64 // at the clock, in the meter's steps
	gaveUp   bool
}

// prove reports whether no design is longer than the best of the results, which it improves on the way.
// It gives up early if it is far from finishing within the limit.
func prove(e *estimator, r *results, limit time.Duration) bool {
	p := &prover{estimator: e, results: r, undecided: slices.Clone(e.free), began: time.Now(), time: limit}
	p.branch(0, 1)
	return !p.gaveUp && e.meter.Err() == nil
}

// branch searches the designs that hold the present walls. If all cases were equally large, those
// that are done and this one would make up the given shares of the whole.
func (p *prover) branch(done, share float64) {
	walls, ruledOut := len(p.walls), len(p.ruledOut)
	cases := p.cases()
	share /= float64(len(cases))
	for i, at := range cases {
		if p.gaveUp || p.meter.Err() != nil {
			break
		}
		p.ruleOut(at)
		p.add(at)
		p.branch(done+float64(i)*share, share)
		p.keep(walls)
	}
	for _, at := range p.ruledOut[ruledOut:] {
		p.undecided[at] = true
	}
	p.ruledOut = p.ruledOut[:ruledOut]
	p.watchTime(done)
}

// watchTime allows for the first cases being far the largest, since each rules a cell out for the later ones.
func (p *prover) watchTime(done float64) {
	const workBetweenLooks, trialShare, allowance = 1 << 16, 0.02, 300
	if p.meter.Steps() > p.nextLook {
		p.nextLook = p.meter.Steps() + workBetweenLooks
		spent := time.Since(p.began).Seconds() / p.time.Seconds()
		p.gaveUp = p.gaveUp || spent > trialShare && spent > allowance*done
	}
}

func (p *prover) ruleOut(at grid.Index) {
	p.undecided[at], p.ruledOut = false, append(p.ruledOut, at)
}

// cases returns cells of which every longer design with the present walls has one more.
func (p *prover) cases() []grid.Index {
	spare := p.maxWalls - len(p.walls)
	cells, found := p.shortWalk()
	if !found {
		cells = p.settle()
	}
	if spare == 0 || len(cells) == 0 {
		return nil
	}
	walls := len(p.walls)
	defer p.keep(walls)
	p.add(cells...)
	for packed := 1; packed <= spare; packed++ {
		more, found := p.shortWalk()
		switch {
		case !found && packed == spare && spare > 1:
			p.ruleOutOpen() // each wall is needed on one of the walks
			return cells
		case !found:
			return cells
		case len(more) == 0:
			return nil
		case len(more) < len(cells):
			cells = more
		}
		p.add(more...)
	}
	return nil
}

func (p *prover) ruleOutOpen() {
	for at, undecided := range p.undecided {
		if undecided && p.isOpen(grid.Index(at)) {
			p.ruleOut(grid.Index(at))
		}
	}
}

// shortWalk looks for a walk that is no longer than the best design's, and returns its undecided cells. The fewer the better.
func (p *prover) shortWalk() (cells []grid.Index, found bool) {
	limit := p.results.best().Distance()
	for _, r := range p.routes {
		p.trace(r, p.searchDecided)
		if r.length > limit && r.length < noWalk {
			p.trace(r, p.search)
		}
		if r.length <= limit {
			return p.undecidedOf(r.cells), true
		}
	}
	return nil, false
}

func (p *prover) undecidedOf(walk []grid.Index) (cells []grid.Index) {
	for _, at := range walk {
		if p.undecided[at] {
			p.undecided[at], cells = false, append(cells, at)
		}
	}
	for _, at := range cells {
		p.undecided[at] = true
	}
	return cells
}

// settle asks the checker about walls that stop every short walk known, and returns the cases that follow.
func (p *prover) settle() []grid.Index {
	if p.oneItinerary && p.routes[0].length == noWalk || !p.keepsReach() {
		return nil
	}
	walk, err := p.results.try(p.Cells(p.walls))
	rejection, rejected := errors.AsType[*check.Rejection](err)
	switch {
	case err == nil:
		p.learn(walk)
		return p.undecidedOf(p.Indexes(walk.Cells(p.level)))
	case !rejected:
		p.gaveUp = true
		return nil
	case !rejection.Softlock:
		return nil // more walls cannot bring back what is out of reach
	case rejection.Stuck != nil && len(p.starts) == 1:
		return p.undecidedOf(p.Indexes(rejection.Stuck.Cells(p.level)))
	}
	// With several starts, a wall anywhere might mend a softlock by making its start unsolvable.
	return p.undecidedOf(p.Indexes(slices.Collect(p.Bounds().Cells())))
}

// searchDecided is a 0-1 breadth-first search for the way along a leg with the fewest undecided cells.
func (p *prover) searchDecided(l *leg) grid.Index {
	var neighbours [4]grid.Index
	now, later := p.queue[:0], p.later[:0]
	push := func(at grid.Index) {
		p.touched = append(p.touched, at)
		if p.undecided[at] {
			later = append(later, at)
		} else {
			now = append(now, at)
		}
	}
	for _, at := range p.begin(l, p.queue[:0]) {
		push(at)
	}
	for len(now)+len(later) > 0 && p.meter.Err() == nil {
		for i := 0; i < len(now); i++ {
			at := now[i]
			if p.isGoal(l, at) {
				p.meter.Work(len(p.touched))
				return at
			}
			for _, to := range p.Adjacent(at, grid.Forward, &neighbours) {
				if p.parents[to] == 0 {
					p.parents[to] = at
					push(to)
				}
			}
		}
		now, p.later, later = append(now[:0], later...), later, later[:0]
	}
	p.meter.Work(len(p.touched))
	return grid.None
}
