package keys

import (
	"context"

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
