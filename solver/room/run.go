package room

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"mazewright/internal/grid"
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
	*request
	ctx    context.Context
	began  time.Time
	budget time.Duration
	best   *Design
	path   []grid.Index // the snake that best was made from
}

func begin(ctx context.Context, l *level.Level, o Options, alongRoute bool) (*run, error) {
	r := &run{ctx: ctx, began: time.Now(), budget: cmp.Or(max(o.Budget, 0), DefaultBudget)}
	var err error
	r.request, err = newRequest(ctx, l, o, alongRoute)
	return r, cmp.Or(ctx.Err(), err)
}

// deadline is early enough for the last design to be made and checked within the budget.
func (r *run) deadline() time.Time {
	const reservePerCell = 100 * time.Nanosecond
	return r.began.Add(r.budget - min(r.budget/100+time.Duration(len(r.board.Kinds))*reservePerCell, r.budget/3))
}

// limit returns a context for the search that ends at the deadline. If only the ends are required,
// a first design takes linear time and is sure to come, so it is waited for.
func (r *run) limit(search *snake.Search) (context.Context, context.CancelFunc) {
	if slices.Contains(r.board.Kinds, board.Visit) || slices.Contains(r.board.Kinds, board.Through) {
		return context.WithDeadline(r.ctx, r.deadline())
	}
	ctx, stop := context.WithCancel(r.ctx)
	go func() {
		defer stop()
		select {
		case <-ctx.Done():
		case <-search.Found():
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Until(r.deadline())):
		}
	}()
	return ctx, stop
}

func (r *run) solve() (*Design, error) {
	search := snake.NewSearch(r.board)
	ctx, stop := r.limit(search)
	defer stop()
	done := make(chan *snake.Conflict, 1)
	go func() { done <- search.Run(ctx) }()

	found, tick := search.Found(), time.NewTimer(progressEvery)
	defer tick.Stop()
	for {
		select {
		case conflict := <-done:
			return r.conclude(search, conflict)
		case <-r.ctx.Done():
			return r.conclude(search, nil)
		case <-found:
			found = nil
		case <-tick.C:
		}
		before := time.Now()
		err := r.report(search)
		if err != nil && r.ctx.Err() == nil {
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

// refresh makes a design of a snake that is longer than the last. A proved snake also replaces its equal,
// so that the final design does not depend on when the reports fell.
func (r *run) refresh(ctx context.Context, search *snake.Search) (bound int, err error) {
	path, bound := search.Best()
	switch {
	case path == nil:
	case len(path) > len(r.path) || len(path) == bound && !slices.Equal(path, r.path):
		d, err := r.design(ctx, path, bound)
		if err != nil {
			return 0, err
		}
		r.best, r.path = d, path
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
			reason += ", or try a larger selection, since its edge is walled against short cuts"
		}
		return nil, impossible(reason, r.cells(conflict.Cells)...)
	}
	ctx := r.ctx
	if len(r.board.Kinds) <= instantCells {
		ctx = context.WithoutCancel(ctx)
	}
	if ctx.Err() == nil {
		_, err := r.refresh(ctx, search)
		if err != nil && !errors.Is(err, ctx.Err()) {
			return nil, err
		}
	}
	if r.best != nil {
		return r.best, nil
	}
	return nil, r.outOfTime("no design turned up in %v, though one may exist; allow more time, or put fewer cells on the route", r.cells(search.Trouble()))
}

// outOfTime returns the caller's cancellation if there was one. The reason has a place for the budget.
func (r *run) outOfTime(reason string, cells []level.Cell) error {
	if err := r.ctx.Err(); err != nil {
		return err
	}
	return &outcome.Failure{Kind: outcome.OverBudget, Reason: fmt.Sprintf(reason, r.budget), Cells: cells}
}

var conflictReasons = map[snake.Cause]string{
	snake.NoRoom:   "there is no room for a route, which needs two ends on different cells; erase some walls, or design a larger area",
	snake.Parted:   "walls part cells that must all be on the route; open a way between them",
	snake.Crowded:  "cells that must be on the route would make it fork, loop or end early; move them apart",
	snake.DeadEnd:  "a cell that must be on the route lies in a dead end; open a second way to it, or move it",
	snake.Pocket:   "the route cannot pass a cell that must be on it and come back without touching itself; widen the way to it, or move it",
	snake.Unjoined: "no route can take in all the cells that must be on it without touching itself; move or remove one of them",
}
