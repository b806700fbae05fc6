package lengthen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"time"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/lengthen/check"
	"mazewright/solver/outcome"
)

// search shares the time and the processors between the methods.
type search struct {
	level     *level.Level
	options   Options
	rules     check.Rules
	began     time.Time
	checkTime time.Duration // that the level's own walk took
	untidy    int           // as [Result.Untidy]
	results   *results
}

// errProved ends a search whose best design cannot be beaten.
var errProved = errors.New("proved")

func (s *search) run(ctx context.Context, checker *check.Checker) (Result, error) {
	checking, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	checking, cancel := context.WithDeadline(checking, s.began.Add(s.options.Time))
	defer cancel()
	s.results = newResults(checking, checker, func(err error) { stop(faultError{err}) })

	done := make(chan bool, 1)
	go func() {
		done <- s.rules.MaxWalls == 0 || checker.Before.Moves == "" && !checker.Unsolvable || s.work(checking)
	}()
	tick := time.NewTicker(100 * time.Millisecond)
	defer tick.Stop()
	for {
		if s.options.Progress != nil {
			s.options.Progress(s.result(false))
		}
		select {
		case <-tick.C:
		case <-s.results.changed:
		case proved := <-done:
			if fault, ok := errors.AsType[faultError](context.Cause(checking)); ok {
				return Result{}, fmt.Errorf("a design failed its check: %w", fault.error)
			}
			if checker.Unsolvable && len(s.results.designs()) == 1 {
				return Result{}, cmp.Or(ctx.Err(), noWalls(proved))
			}
			return s.result(proved), nil
		}
	}
}

// noWalls is the failure of a level on ice for which no walls were found that let it be won.
func noWalls(proved bool) error {
	if proved {
		return &outcome.Failure{Kind: outcome.Impossible, Reason: "no walk wins, with or without so many more walls; allow more, or move the exit"}
	}
	return &outcome.Failure{Kind: outcome.OverBudget, Reason: "no walk wins, and time ran out before walls were found that let one; allow more time"}
}

// faultError is a disagreement between the search and the checker.
type faultError struct{ error }

func (s *search) result(proved bool) Result {
	return Result{
		Designs: s.results.designs(), Proved: proved, Untidy: s.untidy, Unsolvable: s.results.checker.Unsolvable,
		Fraction: min(time.Since(s.began).Seconds()/s.options.Time.Seconds(), 1),
	}
}

// work reports whether it has proved the best design best.
func (s *search) work(ctx context.Context) bool {
	// The searches end early enough for their last design to be checked.
	deadline := s.began.Add(s.options.Time - min(s.options.Time/100+2*s.checkTime, s.options.Time/4))
	g := newGraph(s.level, s.rules, s.results.checker)
	if !g.exact {
		return s.tryDesigns(ctx, g, deadline)
	}
	fit := s.snakeFit(g)
	if fit == snakeMayHelp || fit == snakeIsBest && s.options.Chart {
		// Gains come at once, and a small level is proved.
		if s.anneal(ctx, g, time.Now().Add(min(s.options.Time/30, time.Second/3))) {
			return true
		}
	}
	switch fit {
	case snakeIsBest:
		proved, matched := s.trySnake(ctx, g, deadline)
		if matched {
			return proved
		}
	case snakeMayHelp:
		s.trySnake(ctx, g, time.Now().Add(s.options.Time/5))
	}
	return s.anneal(ctx, g, deadline)
}

// tryProof tries for a moment, which settles a small level, and then in earnest once there is a good design to beat.
func (s *search) tryProof(a *annealer) bool {
	if prove(a.estimator, a.results, min(time.Until(a.deadline), 50*time.Millisecond)) {
		return true
	}
	a.run(time.Now().Add(min(time.Until(a.deadline)/30, time.Second/3)))
	a.keep(0)
	return prove(a.estimator, a.results, time.Until(a.deadline))
}

// anneal runs an annealer on each processor, of which one first tries for a proof. It reports whether that succeeded.
func (s *search) anneal(ctx context.Context, g *graph, deadline time.Time) bool {
	const workerCells = 1 << 23 // each worker holds about 60 bytes a cell
	searching, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	searching, cancel := context.WithDeadline(searching, deadline)
	defer cancel()
	var workers sync.WaitGroup
	for i := range max(min(runtime.GOMAXPROCS(0), workerCells/g.Size(), 8), 2) {
		workers.Go(func() {
			a := s.newAnnealer(searching, g, i, deadline)
			if i == 0 && !g.tidy && s.tryProof(a) { // a wall that is loose now may be joined later, so there is no bound
				stop(errProved)
			}
			a.run(deadline)
			a.meter = budget.New(ctx, budget.Unlimited)
			a.submitLast()
			if i == 0 {
				a.trim()
			}
		})
	}
	workers.Wait()
	return errors.Is(context.Cause(searching), errProved)
}
