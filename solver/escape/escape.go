// Package escape finds the fastest way for a crowd of adventurers to leave a level by its ropes and open exits.
//
// Each second, every adventurer steps or stays, and no two may be on one cell. Each rope takes one
// adventurer, and an open exit any number. [Solve] returns a plan that takes the least possible time,
// and says why no plan is faster. [Check] replays a plan from any source.
package escape

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/outcome"
)

// DefaultMemoryBudget is the memory budget, in bytes, when [Options] sets none: 1 GB.
const DefaultMemoryBudget = 1 << 30

// Options adjusts [Solve]. The zero value is ready to use.
type Options struct {
	// MemoryBudget is about how many bytes the search and the plan may take. 0 means [DefaultMemoryBudget].
	MemoryBudget int64

	// Progress, if set, is called on Solve's goroutine about 20 times a second at most,
	// and once more when the plan is ready.
	Progress func(Progress)

	// Interim asks for valid plans while the fastest is sought. They come in [Progress.Best].
	Interim bool

	// Budget, if set, limits the search in time. Once that or the memory is spent, Solve returns the
	// best plan so far, which need not be [Plan.Proved]. If there is none yet, a rough one that is under way may
	// finish, within a second or two of work.
	Budget time.Duration
}

// Progress says how far [Solve] has come.
type Progress struct {
	Bound  int   // no plan takes fewer seconds; it never falls
	Routed int   // adventurers who have a route so far; it can fall when Bound rises
	Total  int   // all adventurers
	Best   *Plan // the fastest so far, if [Options] asks for it and there is one
}

// Solve returns a fastest escape from l. Crates, holes and tiles that need something are walls, but for doors that
// the level lists as open. A portal is stairs that go one way.
// One level always gives the same plan, unless [Options.Budget] cuts the search short.
//
// The error is the context's, within a tenth of a second of its end, or an [*outcome.Failure]:
// Lacking if there are no adventurers or no ways out, or an adventurer or rope is on a wall or the like,
// or stairs and a portal lead different ways from one cell;
// Impossible if some adventurers can reach no exit and too few ropes; OverBudget if memory or time runs out.
func Solve(ctx context.Context, l *level.Level, options Options) (*Plan, error) {
	return solve(ctx, l, options, usualQueueing)
}

func solve(ctx context.Context, l *level.Level, options Options, queueing queueing) (*Plan, error) {
	firstCtx, stopFirst := context.WithCancel(ctx)
	defer stopFirst()
	searchCtx := ctx
	if options.Budget > 0 {
		options.Interim = true
		var cancel context.CancelFunc
		searchCtx, cancel = context.WithTimeout(ctx, options.Budget)
		defer cancel()
	}
	options.MemoryBudget = cmp.Or(options.MemoryBudget, DefaultMemoryBudget)
	s := &search{Options: options, queueing: queueing, level: l, wording: WordingOf(l), meter: budget.New(searchCtx, options.MemoryBudget)}
	s.latest.Total = len(l.Marks(level.Adventurer))
	plan, err := s.run(firstCtx, searchCtx)
	s.endFirstPlans(err != nil && options.Budget > 0, stopFirst)
	isLate := errors.Is(err, context.DeadlineExceeded)
	switch {
	case err == nil:
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case !isLate && !errors.Is(err, budget.ErrMemory):
		return nil, err
	case options.Budget > 0 && s.latest.Best != nil:
		plan = interimPlan(s.wording, s.latest.Best.Routes, max(s.latest.Bound, s.latest.Best.LowerBound))
	case isLate:
		return nil, s.overBudget(fmt.Sprintf("no plan was found within %v; allow more time", options.Budget))
	default:
		return nil, s.overBudget(fmt.Sprintf("the escape needs more than its memory budget of %.4g MB; "+
			"use fewer adventurers or a smaller level, or raise the budget", float64(options.MemoryBudget)/(1<<20)))
	}
	s.offer(plan)
	s.reportNow(int32(plan.LowerBound), s.latest.Total)
	return plan, nil
}

func (s *search) overBudget(reason string) error {
	if s.latest.Bound > 0 {
		reason += fmt.Sprintf(" (it takes at least %s)", s.wording.Time(s.latest.Bound))
	}
	return &outcome.Failure{Kind: outcome.OverBudget, Reason: reason}
}
