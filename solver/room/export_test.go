package room

import (
	"context"
	"sync"

	"mazewright/level"
	"mazewright/solver/room/internal/snake"
)

// SolveInStep is [Solve] without a budget, until a design is enough. It brings its design up to date whenever
// the search looks at the context, so the designs that it sees do not depend on how goroutines are scheduled.
func SolveInStep(ctx context.Context, l *level.Level, enough func(*Design) bool) (*Design, error) {
	r, err := begin(ctx, l, Options{}, false)
	if err != nil {
		return nil, err
	}
	search := snake.NewSearch(r.board)
	return r.conclude(search, search.Run(&inStep{Context: ctx, run: r, search: search, enough: enough}))
}

type inStep struct {
	context.Context
	mu     sync.Mutex
	run    *run
	search *snake.Search
	enough func(*Design) bool
}

func (s *inStep) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, err := s.run.refresh(s.Context, s.search)
	if err == nil && s.run.best != nil && s.enough(s.run.best) {
		return context.Canceled
	}
	return err
}
