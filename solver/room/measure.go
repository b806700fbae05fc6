package room

import (
	"context"

	"mazewright/level"
	"mazewright/solver/outcome"
)

// Measure returns a shortest route from the level's start to its nearest exit, with doors open.
// The distance is one less than the route's length.
//
// The error is ctx's, or an [outcome.Failure]: Lacking without a start or an exit, and Impossible if walls part them.
func Measure(ctx context.Context, l *level.Level) ([]level.Cell, error) {
	start, hasStart := l.Start()
	var exit []level.Cell
	for c := range l.Find(level.Exit) {
		exit = append(exit, c)
		break
	}
	switch {
	case !hasStart && exit == nil:
		return nil, lacking("draw a start and an exit to measure the distance between them")
	case !hasStart:
		return nil, lacking("draw a start to measure its distance from the exit")
	case exit == nil:
		return nil, lacking("draw an exit to measure its distance from the start")
	}
	w := newWalk(l, l.Bounds())
	goal, found, err := w.spread(ctx, []level.Cell{start}, func(c level.Cell) bool { return l.At(c) == level.Exit })
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, &outcome.Failure{
			Kind: outcome.Impossible, Reason: "walls part the start from the exit", Cells: append(exit, start),
		}
	}
	return w.routeTo(goal), nil
}

func lacking(reason string, cells ...level.Cell) error {
	return &outcome.Failure{Kind: outcome.Lacking, Reason: reason, Cells: cells}
}
