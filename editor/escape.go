package editor

import (
	"context"

	"mazewright/internal/render"
	"mazewright/level"
	"mazewright/solver/escape"
)

// EscapePlan is the fastest escape made ready to show. While it is sought, only Progress is set.
type EscapePlan struct {
	Progress   escape.Progress
	Plan       *escape.Plan
	Crowd      *render.Crowd
	Congestion escape.Congestion
	Shading    *render.Shading // by congestion
	Remaining  []int
}

type escapeKey struct {
	board *level.Level
	open  level.Letters
}

// EscapePlan returns the answer to [Escape].
func (e *Editor) EscapePlan() Answer[EscapePlan] { return e.analysis.escape.Answer }

func (e *Editor) analyseEscape() {
	l := e.Level()
	key := escapeKey{e.analysis.board, l.Info().OpenDoors}
	e.analysis.escape.keep(e, key, e.analysis.puzzle == Escape, 0, func(ctx context.Context, publish func(EscapePlan)) (EscapePlan, error) {
		var p EscapePlan
		plan, err := escape.Solve(ctx, l, escape.Options{Progress: func(progress escape.Progress) {
			p.Progress = progress
			publish(p)
		}})
		if err != nil {
			return p, err
		}
		p.Plan, p.Crowd, p.Congestion, p.Remaining = plan, render.NewCrowd(l, plan.Routes), plan.Congestion(), plan.Remaining()
		p.Shading = render.Congestion(l, p.Congestion)
		return p, nil
	})
}
