package keys

import (
	"context"

	"mazewright/level"
)

// ClassifyAsDungeon is [Classify] by a general engine, whatever the level.
func ClassifyAsDungeon(ctx context.Context, l *level.Level) (s *Starts, err error) {
	s = newStarts(l)
	if s.surveyor, err = s.engine(ctx); err != nil {
		return nil, err
	}
	return s.classify(ctx)
}
