package editor

import (
	"context"

	"mazewright/level"
	"mazewright/render"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
)

// EscapePlan is an escape made ready to show. Plan is the fastest, and is nil until that is proved.
// The fields below it describe Progress.Best, the best so far, which in the end is Plan.
type EscapePlan struct {
	Progress escape.Progress
	Plan     *escape.Plan

	Crowd      *render.Crowd
	Congestion escape.Congestion
	Shading    *render.Shading // by congestion
	Remaining  []int
	Exits      []escape.ExitUse
}

type escapeQuestions struct {
	plan     question[escapeKey, EscapePlan]
	advice   question[escapeKey, *advice.Advice]
	advising bool
}

type escapeKey struct {
	board     *level.Level
	open      level.Letters
	openExits bool
}

// EscapePlan returns the answer to [Escape].
func (e *Editor) EscapePlan() Answer[EscapePlan] { return e.analysis.escape.plan.Answer }

// AdviseEscape turns the search for [Editor.EscapeAdvice] on or off.
func (e *Editor) AdviseEscape(on bool) {
	e.analysis.escape.advising = on
	e.changed()
}

// EscapeAdvice returns the single changes that would speed the escape up the most, or make it possible.
func (e *Editor) EscapeAdvice() Answer[*advice.Advice] { return e.analysis.escape.advice.Answer }

func (e *Editor) analyseEscape() {
	l, q, wanted := e.Level(), &e.analysis.escape, e.analysis.puzzle == Escape
	key := escapeKey{e.analysis.board, l.Info().OpenDoors, l.Info().OpenExits}
	q.plan.keep(e, key, wanted, 0, func(ctx context.Context, publish func(EscapePlan)) (EscapePlan, error) {
		var p EscapePlan
		plan, err := escape.Solve(ctx, l, escape.Options{Interim: true, Progress: func(progress escape.Progress) {
			if best := progress.Best; best != p.Progress.Best {
				p.Crowd, p.Congestion, p.Remaining, p.Exits = render.NewCrowd(l, best.Routes), best.Congestion(), best.Remaining(), best.Exits(l)
				p.Shading = render.Congestion(l, p.Congestion)
			}
			p.Progress = progress
			publish(p)
		}})
		p.Plan = plan
		return p, err
	})

	plan, failure := q.plan.Value.Plan, q.plan.Err
	isSettled := q.plan.Current && !q.plan.Running && (plan != nil || outcome.KindOf(failure) == outcome.Impossible || outcome.KindOf(failure) == outcome.Lacking)
	q.advice.keep(e, key, wanted && q.advising && isSettled, heavyDelay, func(ctx context.Context, publish func(*advice.Advice)) (*advice.Advice, error) {
		return advice.Find(ctx, l, plan, failure, publish), nil
	})
}
