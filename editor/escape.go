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

// EscapeAnswers is what is worked out during [Escape].
type EscapeAnswers struct {
	Plan   Answer[EscapePlan]
	Advice Answer[*advice.Advice] // the single changes that help the most, while Advise is on

	e        *Editor
	plan     *question[escapeKey, EscapePlan]
	advice   *question[adviceKey, *advice.Advice]
	advising bool
}

type escapeKey struct {
	board     *level.Level
	open      level.Letters
	openExits bool
}

func (k escapeKey) level() *level.Level {
	info := k.board.Info()
	info.OpenDoors, info.OpenExits = k.open, k.openExits
	return k.board.WithInfo(info)
}

type adviceKey struct {
	escapeKey
	plan    *escape.Plan
	failure error
}

func (s *EscapeAnswers) init(e *Editor) {
	s.e = e
	s.plan = ask(e, &s.Plan, 0, func() (escapeKey, bool) {
		info := e.Level().Info()
		return escapeKey{e.analysis.board, info.OpenDoors, info.OpenExits}, e.Puzzle() == Escape
	}, planEscape)
	s.advice = ask(e, &s.Advice, heavyDelay, func() (adviceKey, bool) {
		k, kind := adviceKey{s.plan.key, s.Plan.Value.Plan, s.Plan.Err}, outcome.KindOf(s.Plan.Err)
		isSettled := s.Plan.Current && !s.Plan.Running && (k.plan != nil || kind == outcome.Impossible || kind == outcome.Lacking)
		return k, e.Puzzle() == Escape && s.advising && isSettled
	}, advise)
}

// Advise turns the search for advice on or off.
func (s *EscapeAnswers) Advise(on bool) {
	s.advising = on
	s.e.changed()
}

// Stop ends the search for a plan or for advice.
func (s *EscapeAnswers) Stop() {
	s.plan.task.Stop()
	s.advice.task.Stop()
}

// Again solves afresh.
func (s *EscapeAnswers) Again() {
	s.plan.again()
	s.advice.again()
	s.e.changed()
}

func planEscape(ctx context.Context, k escapeKey, publish func(EscapePlan)) (p EscapePlan, err error) {
	l := k.level()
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
}

func advise(ctx context.Context, k adviceKey, publish func(*advice.Advice)) (*advice.Advice, error) {
	return advice.Find(ctx, k.level(), k.plan, k.failure, publish), nil
}
