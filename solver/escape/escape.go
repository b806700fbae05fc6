// Package escape finds the fastest way for a crowd of adventurers to leave a level by its ropes.
//
// Each second, every adventurer steps or stays, and no two may be on one cell. Each rope takes one
// adventurer. [Solve] returns a plan that takes the least possible time, and says why no plan is
// faster. [Check] replays a plan from any source.
package escape

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/words"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/escape/internal/flow"
	"mazewright/solver/escape/internal/match"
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
}

// Progress says how far [Solve] has come.
type Progress struct {
	Bound  int // no plan takes fewer seconds; it never falls
	Routed int // adventurers who have a route so far; it can fall when Bound rises
	Total  int // all adventurers
}

// Solve returns a fastest escape from l. Doors are walls unless the level lists them as open.
// One level always gives the same plan.
//
// The error is the context's, within a tenth of a second of its end, or an [*outcome.Failure]:
// Lacking if there are no adventurers or no ropes, or one is on a wall or a shut door;
// Impossible if an area holds more adventurers than ropes; OverBudget if memory runs out.
func Solve(ctx context.Context, l *level.Level, options Options) (*Plan, error) {
	bytes := cmp.Or(options.MemoryBudget, DefaultMemoryBudget)
	progress := reporter{notify: options.Progress, latest: Progress{Total: len(l.Marks(level.Adventurer))}}
	plan, err := solve(budget.New(ctx, bytes), l, &progress)
	if errors.Is(err, budget.ErrMemory) {
		return nil, overBudget(bytes, progress.latest.Bound)
	}
	if err != nil {
		return nil, err
	}
	progress.finish(plan.Time)
	return plan, nil
}

func solve(meter *budget.Meter, l *level.Level, progress *reporter) (*Plan, error) {
	if err := feasible(meter, l); err != nil {
		return nil, err
	}
	// The tables by adventurer and by rope are small, so they are counted together.
	const bytesPerMark = 160
	meter.Reserve(bytesPerMark * int64(len(l.Marks(level.Adventurer))+len(l.Marks(level.Rope))))
	f, err := floor.New(meter, l)
	if err != nil {
		return nil, err
	}
	bfs, err := floor.NewBFS(meter, f)
	if err != nil {
		return nil, err
	}
	bound, pairs, err := match.Match(meter, f, bfs, func(steps int) { progress.update(steps, 0) })
	if err != nil {
		return nil, err
	}
	solution, err := flow.Solve(meter, flow.Problem{Floor: f, BFS: bfs, Bound: bound.Steps, Pairs: pairs, Progress: progress.update})
	if err != nil {
		return nil, err
	}
	routes, err := newRoutes(meter, f, solution.Routes)
	if err != nil {
		return nil, err
	}
	return &Plan{Time: int(solution.Time), BlindBound: int(bound.Steps), Routes: routes, Limit: explain(f, bound, solution)}, nil
}

func overBudget(bytes int64, bound int) error {
	reason := fmt.Sprintf("the escape needs more than its memory budget of %.4g MB; "+
		"use fewer adventurers or a smaller level, or raise the budget", float64(bytes)/(1<<20))
	if bound > 0 {
		reason += fmt.Sprintf(" (it takes at least %s)", words.Count(bound, "second"))
	}
	return &outcome.Failure{Kind: outcome.OverBudget, Reason: reason}
}

// reporter passes progress on, but not so often that a window would drown in it.
type reporter struct {
	notify func(Progress)
	latest Progress
	sent   time.Time
}

func (r *reporter) update(bound, routed int) {
	const pause = 50 * time.Millisecond
	r.latest.Bound, r.latest.Routed = bound, routed
	if r.notify != nil && time.Since(r.sent) >= pause {
		r.notify(r.latest)
		r.sent = time.Now()
	}
}

func (r *reporter) finish(seconds int) {
	r.sent = time.Time{}
	r.update(seconds, r.latest.Total)
}
