// Package snake searches a board of any size for its longest snake.
package snake

import (
	"context"
	"slices"
	"sync"

	"mazewright/internal/grid"
	"mazewright/solver/room/internal/board"
)

// Search is a search for the longest snake, whose results can be read while it runs.
type Search struct {
	board *board.Board
	found chan struct{}

	mu      sync.Mutex
	best    []grid.Index
	bound   int
	trouble []grid.Index
}

// NewSearch prepares a search of b, which must not change afterwards.
func NewSearch(b *board.Board) *Search {
	return &Search{board: b, found: make(chan struct{}), bound: b.Rows * b.Cols}
}

// Found returns a channel that is closed once there is a snake.
func (s *Search) Found() <-chan struct{} { return s.found }

// Best returns the longest snake so far, if any, and a number of cells that no snake exceeds.
func (s *Search) Best() (snake []grid.Index, bound int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.best, s.bound
}

// Trouble returns the required cells that have been hardest to join.
func (s *Search) Trouble() []grid.Index {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.trouble
}

// offer records a snake if it is no shorter than the best, and a bound if it is lower. The path must not change afterwards.
func (s *Search) offer(path []grid.Index, bound int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bound = min(s.bound, bound)
	if len(path) < max(len(s.best), 2) {
		return
	}
	if s.best == nil {
		close(s.found)
	}
	s.best = path
}

func (s *Search) setTrouble(trouble []grid.Index) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trouble = trouble
}

// Run searches until its snake is proved longest, it proves that there is none, or ctx ends.
func (s *Search) Run(ctx context.Context) *Conflict {
	s.constructEarly(ctx)
	t, conflict := presolve(ctx, s.board)
	switch {
	case conflict != nil:
		return explain(ctx, s.board, conflict, bySweep(ctx, 0))
	case t == nil:
		return nil
	}
	s.offer(nil, t.bound)
	c := newScheduler(ctx, s, t)
	c.run()
	switch {
	case c.refuter != nil:
		return explain(ctx, s.board, &Conflict{Unjoined, []grid.Index{c.refuter.focus}}, byRefuter(*c.refuter))
	case s.bound < 2:
		return explain(ctx, s.board, &Conflict{Cause: Unjoined}, bySweep(ctx, c.beam))
	}
	return nil
}

// constructEarly finds a snake for a large board before that is presolved, in case there turns out to be time for no more.
func (s *Search) constructEarly(ctx context.Context) {
	const largeBoard = 1 << 18
	if len(s.board.Kinds) < largeBoard {
		return
	}
	t := plainInstance(s.board)
	t.count()
	if t.usable < 2 || len(t.required) > fewStops {
		return
	}
	c := newScheduler(ctx, s, t)
	thin := c.thinSnake(2 * roundsPerTurn)
	if thin == nil {
		return
	}
	c.show(thin)
	c.offerGrown(c.stretch(slices.Clone(thin), breadthFirst), lattice{slope: -1})
	if openFloor := len(c.best()) > t.usable/2; !openFloor && !c.over() {
		c.offer(c.fillOut(thin, farthestFirst))
	}
}
