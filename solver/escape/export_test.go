package escape

import (
	"context"

	"mazewright/level"
)

// SolveAsQueueing is [Solve] by the method for crowds that queue, however small the crowd.
func SolveAsQueueing(ctx context.Context, l *level.Level, options Options) (*Plan, error) {
	return solve(ctx, l, options, queueing{})
}
