// Package share makes a pack into files for people who lack the editor: a game in one HTML file, and a
// booklet in PDF.
package share

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
)

// Form is what a pack is made into. The zero value is none.
type Form uint8

// The forms.
const (
	Game Form = iota + 1
	Booklet
)

// Forms returns every form.
func Forms() []Form { return []Form{Game, Booklet} }

// String returns the extension of the form's files, without the dot.
func (f Form) String() string { return [...]string{"", "html", "pdf"}[f] }

// Write writes the whole pack. Each note is a sentence about something that could not be solved or printed.
func (f Form) Write(ctx context.Context, w io.Writer, p level.Pack, o Options) (notes []string, err error) {
	if f == Game {
		return writeGame(ctx, w, p, o)
	}
	return writeBooklet(ctx, w, p, o)
}

// Options are the choices for a game or a booklet. The zero value makes the plainest of each.
type Options struct {
	Title string        `json:"title,omitempty"` // without one, the first level's name serves
	Time  time.Duration `json:"-"`               // for finding the shortest routes of all levels; 0 is [DefaultTime]

	// Only for a booklet.
	Paper      Paper `json:"paper,omitempty"`
	PerPage    int   `json:"perPage,omitempty"`    // at most; one of [LevelsPerPage]
	Solutions  bool  `json:"solutions,omitempty"`  // at the back
	Evacuation bool  `json:"evacuation,omitempty"` // a level with a crowd prints as its plan, and not as a puzzle
}

// DefaultTime is the usual [Options.Time].
const DefaultTime = 10 * time.Second

func (o Options) title(p level.Pack) string { return cmp.Or(o.Title, levelName(p, 0)) }

func levelName(p level.Pack, i int) string { return words.LevelName(p.At(i).Info().Name, i) }

// solveAll calls solve for each level, on all cores and with an equal share of the time. It returns a
// note for each failure.
func solveAll(ctx context.Context, p level.Pack, total time.Duration, solve func(i int, budget time.Duration) error) (notes []string, err error) {
	workers := min(runtime.GOMAXPROCS(0), p.Len())
	each := max(1, cmp.Or(total, DefaultTime)/time.Duration(p.Len())*time.Duration(workers))
	failures := make([]error, p.Len())
	var group errgroup.Group
	group.SetLimit(workers)
	for i := range failures {
		group.Go(func() error {
			if ctx.Err() == nil {
				failures[i] = solve(i, each)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i, failure := range failures {
		if failure != nil {
			notes = append(notes, fmt.Sprintf("%q has no known solution: %v.", levelName(p, i), failure))
		}
	}
	return notes, nil
}

func bestRoute(ctx context.Context, l *level.Level, budget time.Duration) (*keys.Walkthrough, error) {
	a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Walkthrough, Budget: budget})
	if err != nil {
		return nil, err
	}
	if route := a.Walkthrough.Value; route != nil && l.Info().InDoubt {
		route.Shortest = false
	}
	return a.Walkthrough.Value, a.Walkthrough.Err
}
