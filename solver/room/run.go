package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"mazewright/level"
	"mazewright/solver/outcome"
	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/snake"
)

// progressEvery is the usual time between reports.
const progressEvery = 100 * time.Millisecond

// instantCells is the largest area whose design is made and checked too quickly to delay a cancellation.
const instantCells = 1 << 17

// run is one timed search. The search has a goroutine of its own; the caller's turns its snakes into designs.
type run struct {
	*brief
	ctx    context.Context
	began  time.Time
	budget time.Duration
	best   *Design
}

func begin(ctx context.Context, l *level.Level, o Options) (*run, error) {
	r := &run{ctx: ctx, began: time.Now(), budget: o.Budget}
	if r.budget <= 0 {
		r.budget = DefaultBudget
	}
	err := ctx.Err()
	if err == nil {
		r.brief, err = newBrief(ctx, l, o)
	}
	return r, err
}

// searchContext ends early enough for the last design to be made and checked within the budget.
func (r *run) searchContext() (context.Context, context.CancelFunc) {
	const reservePerCell = 100 * time.Nanosecond
	reserve := min(r.budget/100+time.Duration(len(r.board.Kinds))*reservePerCell, r.budget/3)
	return context.WithDeadline(r.ctx, r.began.Add(r.budget-reserve))
}

func (r *run) solve() (*Design, error) {
	ctx, cancel := r.searchContext()
	defer cancel()
	search := snake.NewSearch(r.board)
	done := make(chan *snake.Conflict, 1)
	go func() { done <- search.Run(ctx) }()

	found, tick := search.Found(), time.NewTimer(progressEvery)
	defer tick.Stop()
	for {
		select {
		case conflict := <-done:
			return r.conclude(search, conflict)
		case <-ctx.Done():
			if r.ctx.Err() != nil {
				return r.conclude(search, nil)
			}
			return r.conclude(search, <-done)
		case <-found:
			found = nil
		case <-tick.C:
		}
		before := time.Now()
		if err := r.report(search); err != nil && r.ctx.Err() == nil {
			return nil, err
		}
		// Making a huge design takes a while, and must leave the search most of the time.
		tick.Reset(max(progressEvery, 3*time.Since(before)))
	}
}

// report brings the best design up to date and tells the caller. Without a listener it only does so
// for a large area, where there would be no time for it after a cancellation.
func (r *run) report(search *snake.Search) error {
	if r.options.Progress == nil && len(r.board.Kinds) <= instantCells {
		return nil
	}
	bound, err := r.refresh(r.ctx, search)
	if err == nil && r.options.Progress != nil {
		fraction := min(float64(time.Since(r.began))/float64(r.budget), 1)
		r.options.Progress(Progress{Best: r.best, UpperBound: max(bound-1, 0), Fraction: fraction})
	}
	return err
}

func (r *run) refresh(ctx context.Context, search *snake.Search) (bound int, err error) {
	path, bound := search.Best()
	switch {
	case path == nil:
	case r.best == nil || len(path) > len(r.best.Route):
		d, err := r.design(ctx, path, bound)
		if err != nil {
			return 0, err
		}
		r.best = d
	case bound-1 < r.best.UpperBound:
		r.best = new(*r.best)
		r.best.setBound(bound)
	}
	return bound, nil
}

func (r *run) conclude(search *snake.Search, conflict *snake.Conflict) (*Design, error) {
	if conflict != nil {
		reason := conflictReasons[conflict.Cause]
		if r.sealed {
			reason += " The edge of the selection counts as wall wherever it would give a short cut, so a larger selection may help."
		}
		return nil, impossible(reason, r.cells(conflict.Spots)...)
	}
	ctx := r.ctx
	if len(r.board.Kinds) <= instantCells {
		ctx = context.WithoutCancel(ctx)
	}
	if ctx.Err() == nil {
		if _, err := r.refresh(ctx, search); err != nil && !errors.Is(err, ctx.Err()) {
			return nil, err
		}
	}
	if r.best != nil {
		return r.best, nil
	}
	return nil, r.outOfTime("No design turned up in %v, though one may exist. Allow more time, or put fewer cells on the route.", r.cells(search.Trouble()))
}

// outOfTime returns the caller's cancellation if there was one. The reason has a place for the budget.
func (r *run) outOfTime(reason string, cells []level.Cell) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	return &outcome.Failure{Kind: outcome.OverBudget, Reason: fmt.Sprintf(reason, r.budget), Cells: cells}
}

var conflictReasons = map[snake.Cause]string{
	snake.NoRoom:   "There is no room for a route: it needs a start and an end on different cells of floor. Erase some walls, or design a larger area.",
	snake.Parted:   "Walls part cells that must all be on the route. Open a way between them.",
	snake.Crowded:  "Cells that must be on the route touch so that it would fork, loop or end early. Move them apart.",
	snake.DeadEnd:  "A cell that must be on the route lies in a dead end. Open a second way to it, or move it.",
	snake.Unjoined: "No route can take in all of these cells without touching itself. Move or remove one of them.",
}

func (r *run) another(seen []*Design) (*Design, error) {
	if len(seen) == 0 {
		return nil, lacking("There is no design yet to differ from.")
	}
	latest := seen[len(seen)-1]
	if err := Check(r.ctx, r.level, r.options, latest); err != nil {
		return nil, fmt.Errorf("checking the last design: %w", err)
	}
	var paths [][]board.Spot
	for _, d := range seen {
		if d.Area != r.area || d.Distance != latest.Distance {
			continue
		}
		path := make([]board.Spot, len(d.Route))
		for i, c := range d.Route {
			path[i] = r.spot(c)
		}
		paths = append(paths, path)
	}
	ctx, cancel := r.searchContext()
	defer cancel()
	path, exhausted := snake.Another(ctx, r.board, paths)
	switch {
	case path != nil:
		return r.design(r.ctx, path, latest.UpperBound+1)
	case exhausted:
		return nil, impossible("There is no other design of this length.")
	}
	return nil, r.outOfTime("No other design of this length turned up in %v, though one may exist.", nil)
}
