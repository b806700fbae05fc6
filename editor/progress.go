package editor

import (
	"context"

	"mazewright/level"
	"mazewright/render"
	"mazewright/solver"
	"mazewright/solver/keys"
)

// Overlay returns what the grid shows during [Starts]: [render.ProgressOverlay], [render.StartsOverlay] or
// [render.NoOverlay]. Until the user chooses one for the file, it suits the level.
func (s *StartsAnswers) Overlay() render.Overlay {
	switch l := s.e.analysis.tiles; {
	case s.overlay != nil:
		return *s.overlay
	case l == nil || !isGame(l):
		return render.StartsOverlay
	case IsPuzzle(l):
		return render.NoOverlay
	}
	return render.ProgressOverlay
}

// SetOverlay chooses the overlay until another file is opened.
func (s *StartsAnswers) SetOverlay(o render.Overlay) {
	s.overlay = &o
	s.e.changed()
}

// CountsStarts reports whether every cell gets its verdict. If not, the answers are about the level's start alone.
func (s *StartsAnswers) CountsStarts() bool {
	return s.Overlay() == render.StartsOverlay || s.e.analysis.tiles != nil && !isGame(s.e.analysis.tiles)
}

// isGame reports whether l is to be played, rather than a maze whose starts are to be counted.
func isGame(l *level.Level) bool { return solver.IsPlayed(l) || IsOpenWorld(l) }

// IsOpenWorld reports whether l is a game's maps with no way to win. Its answers are about warps, reach and traps.
func IsOpenWorld(l *level.Level) bool { return l.IsWorld() && !l.HasGoal() }

func findProgress(ctx context.Context, l *level.Level, publish func(*render.Stages)) (*render.Stages, error) {
	start, err := solver.StartOf(l)
	if err != nil {
		return nil, err
	}
	p, err := keys.FindProgress(ctx, l, start, solver.SafetyBudget, func(p *keys.Progress) { publish(render.NewStages(p)) })
	if err != nil {
		return nil, err
	}
	return render.NewStages(p), nil
}
