package editor

import (
	"context"
	"slices"

	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
)

// Overview is what is worked out whatever the puzzle: the level's problems, and a few figures for each level.
type Overview struct {
	Problems Answer[[]solver.Problem]

	e     *Editor
	known map[*level.Level]headline
	pack  level.Pack // the one that the figures are being worked out for
	task  *Task
}

type headline struct {
	text     string
	standing solver.Standing
	complete bool
	problems []solver.Problem // its errors and warnings
	checked  bool
}

func (o *Overview) init(e *Editor) {
	o.e, o.task = e, e.analysis.newTask()
	e.analysis.follow(o.updateHeadlines)
	ask(e, &o.Problems, 0, func() (*level.Level, bool) { return e.Level(), true }, findProblems)
}

func findProblems(ctx context.Context, l *level.Level, publish func([]solver.Problem)) ([]solver.Problem, error) {
	quick, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.QuickProblems})
	if err != nil {
		return nil, err
	}
	if expect := l.Info().Expect; expect.MinRouteSteps == 0 && expect.Order == (level.Orders{}) && !expect.LimitEscape && !expect.NoSoftlock && !l.IsDungeon() {
		return quick.Problems, nil
	}
	publish(quick.Problems)
	all, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Problems})
	if err != nil {
		return nil, err
	}
	return all.Problems, nil
}

// Standing returns how level i plays from its start, or zero while that is being worked out.
func (o *Overview) Standing(i int) solver.Standing { return o.known[o.e.Pack().At(i)].standing }

// Headline returns a few figures about level i, or "" while they are being worked out.
func (o *Overview) Headline(i int) string { return o.known[o.e.Pack().At(i)].text }

// LevelProblem is a problem of one level of the pack.
type LevelProblem struct {
	Level int
	solver.Problem
}

// Elsewhere returns the errors and warnings of the other levels, in order, and how many of those are still to be checked.
func (o *Overview) Elsewhere() (problems []LevelProblem, unchecked int) {
	for i, l := range o.e.Pack().All() {
		if i == o.e.Index() {
			continue
		}
		if !o.known[l].checked {
			unchecked++
		}
		for _, p := range o.known[l].problems {
			problems = append(problems, LevelProblem{i, p})
		}
	}
	return problems, unchecked
}

func (o *Overview) updateHeadlines() {
	pack := o.e.Pack()
	same := pack.Len() == o.pack.Len()
	for i := 0; same && i < pack.Len(); i++ {
		same = pack.At(i) == o.pack.At(i)
	}
	if same {
		return
	}
	known := make(map[*level.Level]headline, pack.Len())
	var missing, unchecked []*level.Level
	for _, l := range pack.All() {
		known[l] = o.known[l]
		if !known[l].complete {
			missing = append(missing, l)
		}
		if !known[l].checked && pack.Len() > 1 {
			unchecked = append(unchecked, l)
		}
	}
	o.known, o.pack = known, pack
	o.task.Start(o.e.host.Post, 0, func(ctx context.Context, report func(func())) {
		show := func(l *level.Level, add func(*headline)) {
			report(func() {
				found := known[l]
				add(&found)
				known[l] = found
				o.e.host.Changed()
			})
		}
		for _, l := range missing {
			a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Headline, Budget: solver.RouteBudget})
			if err != nil {
				return
			}
			show(l, func(h *headline) { h.text = a.Headline })
		}
		check := func(l *level.Level) {
			i := slices.Index(unchecked, l)
			if i < 0 {
				return
			}
			unchecked[i] = nil
			if a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Problems, Budget: solver.RouteBudget}); err == nil {
				problems := slices.DeleteFunc(a.Problems, func(p solver.Problem) bool { return p.Severity == solver.Hint })
				show(l, func(h *headline) { h.problems, h.checked = problems, true })
			}
		}
		for _, l := range missing { // these take searches, so they come second
			standing, err := solver.StandingOf(ctx, l)
			if err != nil {
				return
			}
			show(l, func(h *headline) { h.standing, h.complete = standing, true })
			if standing.State == keys.Unwinnable || standing.State == keys.CanGetStuck && !standing.MayGetStuck {
				check(l) // it has a problem, which must not wait for the rest of a long pack
			}
		}
		for _, l := range unchecked {
			if l != nil && ctx.Err() == nil {
				check(l)
			}
		}
	})
}
