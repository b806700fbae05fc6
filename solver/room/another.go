package room

import (
	"context"
	"fmt"

	"mazewright/solver/room/internal/board"
	"mazewright/solver/room/internal/snake"
)

func (r *run) another(seen []*Design) (*Design, error) {
	if len(seen) == 0 {
		return nil, lacking("there is no design yet to differ from")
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
	ctx, cancel := context.WithDeadline(r.ctx, r.deadline())
	defer cancel()
	path, exhausted := snake.Another(ctx, r.board, paths)
	switch {
	case path != nil:
		return r.design(r.ctx, path, latest.UpperBound+1)
	case exhausted:
		return nil, impossible("there is no other design of this length")
	}
	return nil, r.outOfTime("no other design of this length turned up in %v, though one may exist", nil)
}
