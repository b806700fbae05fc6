package keys

import (
	"context"

	"mazewright/internal/budget"
	"mazewright/level"
)

// ClassifyAsDungeon is [Classify] by the general engine, whatever the level.
func ClassifyAsDungeon(ctx context.Context, l *level.Level) (*Starts, error) {
	s, err := prepare(ctx, l)
	if err == nil {
		s.engine, err = newDungeonEngine(ctx, l)
	}
	if err != nil {
		return nil, err
	}
	return s.classify(ctx)
}

// LateRoute is the first route of a key maze's walkthrough, when the time runs out after one leg.
func LateRoute(l *level.Level, from level.Cell) string {
	p := newPathfinder(newBoard(l), budget.Endless())
	return p.nearestKeyRoute(p.Index(from), level.AllLetters, level.AllLetters, func() bool { return true })
}
