package room

import (
	"context"
	"fmt"

	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/room/internal/snake"
)

// Another returns a design as long as the last of seen, whose route differs from all of theirs.
// There must be at least one, and they must come from the same level and options. Progress is not called.
//
// The error is ctx's, or an [outcome.Failure]: Impossible if it is proved that there is no other design,
// and OverBudget if none turned up in time. A window can then step round to the first of seen.
func Another(ctx context.Context, l *level.Level, o Options, seen []*Design) (*Design, error) {
	if len(seen) == 0 {
		return nil, lacking("there is no design yet to differ from")
	}
	latest := seen[len(seen)-1]
	r, err := begin(ctx, l, o, latest.alongRoute)
	if err != nil {
		return nil, err
	}
	if err := Check(ctx, r.level, r.options, latest); err != nil {
		return nil, fmt.Errorf("checking the last design: %w", err)
	}
	var paths [][]grid.Index
	for _, d := range seen {
		if d.Area != r.area || d.Distance != latest.Distance {
			continue
		}
		path := make([]grid.Index, len(d.Route))
		for i, c := range d.Route {
			path[i] = r.index(c)
		}
		paths = append(paths, path)
	}
	limited, cancel := context.WithDeadline(ctx, r.deadline())
	defer cancel()
	path, exhausted := snake.Another(limited, r.board, paths)
	switch {
	case path != nil:
		return r.design(ctx, path, latest.UpperBound+1)
	case exhausted:
		return nil, impossible("there is no other design of this length")
	}
	return nil, r.outOfTime("no other design of this length turned up in %v, though one may exist", nil)
}
