// Package snake searches a board of any size for its longest snake.
package snake

import (
	"context"
	"runtime"
	"sync"

	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/sweep"
)

// Cause is a reason why a board has no snake.
type Cause uint8

// The causes.
const (
	NoRoom   Cause = iota // no two cells can be the ends
	Parted                // required cells are not connected
	Crowded               // required cells touch in a way that no snake does
	DeadEnd               // a required cell has too few ways out
	Unjoined              // exhaustive search found nothing
)

// Conflict is a proof that a board has no snake, with the cells to blame.
type Conflict struct {
	Cause Cause
	Spots []board.Spot
}

// Search is a search for the longest snake, whose results can be read while it runs.
type Search struct {
	board *board.Board
	found chan struct{}

	mu      sync.Mutex
	best    []board.Spot
	bound   int
	trouble []board.Spot
}

// NewSearch prepares a search of b, which must not change afterwards.
func NewSearch(b *board.Board) *Search {
	return &Search{board: b, found: make(chan struct{}), bound: b.Rows * b.Cols}
}

// Found returns a channel that is closed once there is a snake.
func (s *Search) Found() <-chan struct{} { return s.found }

// Best returns the longest snake so far, if any, and a number of cells that no snake exceeds.
func (s *Search) Best() (snake []board.Spot, bound int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.best, s.bound
}

// Trouble returns the required cells that have been hardest to join.
func (s *Search) Trouble() []board.Spot {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.trouble
}

// Run searches until its snake is proved longest, it proves that there is none, or ctx ends.
func (s *Search) Run(ctx context.Context) *Conflict {
	return s.run(ctx)
}

func (s *Search) run(ctx context.Context) *Conflict {
	b := s.board
	v := b.NarrowView(b.Bounds(), 0)
	if v.Cols > sweep.MaxCols || v.Rows*v.Cols > sweep.MaxCells {
		return nil
	}
	p := &sweep.Problem{Rows: v.Rows, Cols: v.Cols, Kinds: v.Kinds(nil, b), FreeEnds: 2}
	for _, k := range p.Kinds {
		if k == board.End {
			p.FreeEnds--
		}
	}
	var sw sweep.Sweeper
	sw.Load(p)
	for beam := 64; beam <= p.MaxBeam() && len(s.best) < s.bound; beam *= 4 {
		r, ok := sw.Run(ctx, sweep.Options{Beam: beam, MinCells: len(s.best) + 1, Workers: runtime.GOMAXPROCS(0)})
		if !ok {
			return nil
		}
		s.mu.Lock()
		s.bound = min(s.bound, r.Bound)
		if r.Cells > 0 {
			open := make([]bool, len(b.Kinds))
			for i := range p.Kinds {
				open[v.Spot(i/v.Cols, i%v.Cols)] = r.Open[i/v.Cols]>>(i%v.Cols)&1 == 1
			}
			if s.best == nil {
				close(s.found)
			}
			for i := range open {
				if open[i] && b.Degree(open, board.Spot(i)) == 1 {
					s.best = b.Trace(nil, open, board.Spot(i))
					break
				}
			}
		}
		s.mu.Unlock()
	}
	if s.bound < 2 {
		return &Conflict{Unjoined, b.Required()}
	}
	return nil
}

// Another returns a snake as long as those seen that differs from them all.
func Another(ctx context.Context, b *board.Board, seen [][]board.Spot) (snake []board.Spot, exhausted bool) {
	for _, spot := range seen[len(seen)-1] {
		if b.Kinds[spot] != board.Free {
			continue
		}
		other := b.Clone()
		other.Kinds[spot] = board.Blocked
		s := NewSearch(other)
		s.Run(ctx)
		if len(s.best) == len(seen[0]) && len(seen) == 1 {
			return s.best, false
		}
	}
	return nil, false
}
