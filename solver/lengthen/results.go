package lengthen

import (
	"context"
	"errors"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"mazewright/level"
	"mazewright/solver/lengthen/check"
	"mazewright/solver/outcome"
)

// sizeClass groups numbers of walls: each alone up to 31, and then 16 classes for each doubling.
// Only one design is kept for a class, which is detail enough for a chart.
func sizeClass(walls int) int {
	shift := max(bits.Len(uint(walls))-5, 0)
	return 16*shift + walls>>shift
}

// results holds the checked designs of a search. Its methods may be called from several goroutines.
type results struct {
	ctx     context.Context
	fail    func(error)
	checker *check.Checker
	changed chan struct{} // signals a new design

	mu    sync.Mutex // orders the writers
	front atomic.Pointer[[]*Design]
}

func newResults(ctx context.Context, checker *check.Checker, fail func(error)) *results {
	r := &results{ctx: ctx, fail: fail, checker: checker, changed: make(chan struct{}, 1)}
	r.front.Store(&[]*Design{{Walk: checker.Before}})
	return r
}

// designs returns the Pareto front: each has more walls and a longer walk than the one before.
func (r *results) designs() []*Design { return *r.front.Load() }

func (r *results) best() *Design { return Result{Designs: r.designs()}.Best() }

// wants reports whether a design with these figures would be kept.
func (r *results) wants(walls, distance int) bool {
	for _, d := range slices.Backward(r.designs()) {
		if sizeClass(len(d.Walls)) <= sizeClass(walls) {
			return distance > d.Distance() || distance == d.Distance() && walls < len(d.Walls)
		}
	}
	return false
}

// try has walls checked, and keeps them if they are a gain. A fault in the search ends it.
func (r *results) try(walls []level.Cell) (check.Walk, error) {
	walk, err := r.checker.Measure(r.ctx, walls)
	_, rejected := errors.AsType[*check.Rejection](err)
	switch {
	case err == nil:
		r.add(&Design{slices.SortedFunc(slices.Values(walls), level.Cell.Compare), walk})
		runtime.Gosched() // the workers fill every processor, so a gain would wait 20 ms to be reported
	case !rejected && r.ctx.Err() == nil && outcome.KindOf(err) != outcome.OverBudget:
		r.fail(err)
	}
	return walk, err
}

func (r *results) add(d *Design) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.wants(len(d.Walls), d.Distance()) {
		return
	}
	front := slices.DeleteFunc(slices.Clone(r.designs()), func(old *Design) bool {
		return sizeClass(len(old.Walls)) >= sizeClass(len(d.Walls)) && old.Distance() <= d.Distance()
	})
	front = append(front, d)
	slices.SortFunc(front, func(a, b *Design) int { return a.Distance() - b.Distance() })
	r.front.Store(&front)
	select {
	case r.changed <- struct{}{}:
	default:
	}
}
