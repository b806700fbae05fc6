package editor

import (
	"cmp"
	"context"

	"mazewright/level"
	"mazewright/render"
	"mazewright/render/depgraph"
	"mazewright/solver"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// Verdicts is every cell's verdict.
type Verdicts struct {
	*keys.Starts
	Shading *render.Shading
}

// Doors is what the keys and doors do. Its parts arrive one by one, and those about the start stay
// nil if there is none. A part that is over budget stays nil too, and that is then the answer's error.
type Doors struct {
	Why         *keys.Why
	Graph       *keys.Dependencies
	Layout      *depgraph.Layout
	Heat        *keys.Heat
	HeatShading *render.Shading
	Walkthrough *keys.Walkthrough // nil if the start is unsolvable
	Walk        []level.Cell
	Runs        []level.Rect
	Roles       *keys.Roles
}

// Explanation is why one cell has its verdict.
type Explanation struct {
	*keys.Why
	Runs    []level.Rect    // of a boring cell's route
	Shading *render.Shading // of an unsolvable cell, with what can be reached lit
}

type whyKey struct {
	starts *keys.Starts
	cell   level.Cell
}

type startsQuestions struct {
	verdicts    question[*level.Level, Verdicts]
	doors       question[*keys.Starts, Doors]
	why         question[whyKey, Explanation]
	suggestions question[*level.Level, *keys.Suggestions]
	suggesting  bool
	safety      question[*level.Level, Safety]
	tour        question[*level.Level, Route]
}

// Verdicts returns the answer to [Starts].
func (e *Editor) Verdicts() Answer[Verdicts] { return e.analysis.starts.verdicts.Answer }

// Doors returns the details behind the verdicts.
func (e *Editor) Doors() Answer[Doors] { return e.analysis.starts.doors.Answer }

// Explanation explains the cell pointed at.
func (e *Editor) Explanation() Answer[Explanation] { return e.analysis.starts.why.Answer }

// Suggestions returns the edits that gain the most valid starts, while Suggest is on.
func (e *Editor) Suggestions() Answer[*keys.Suggestions] { return e.analysis.starts.suggestions.Answer }

// Suggest turns the search for good edits on or off.
func (e *Editor) Suggest(on bool) {
	e.analysis.starts.suggesting = on
	e.changed()
}

func (e *Editor) analyseStarts() {
	q, l, board := &e.analysis.starts, e.analysis.tiles, e.analysis.board
	wanted := e.analysis.puzzle == Starts
	q.verdicts.keep(e, l, wanted, 0, func(ctx context.Context, _ func(Verdicts)) (Verdicts, error) {
		starts, err := keys.Classify(ctx, l)
		if err != nil {
			return Verdicts{}, err
		}
		return Verdicts{starts, render.Verdicts(starts)}, nil
	})
	if !q.verdicts.Current && outcome.KindOf(q.verdicts.Err) == outcome.Lacking && hasExit(l) {
		q.verdicts.Err = nil // a dungeon may take seconds, and must not be said to lack an exit meanwhile
	}

	q.safety.keep(e, board, wanted, 0, func(ctx context.Context, publish func(Safety)) (Safety, error) {
		return studySafety(ctx, board, publish)
	})
	lacksExit := q.verdicts.Current && outcome.KindOf(q.verdicts.Err) == outcome.Lacking
	q.tour.keep(e, l, wanted && lacksExit, 0, func(ctx context.Context, _ func(Route)) (Route, error) { return findTour(ctx, l) })

	var verdicts Verdicts
	if q.verdicts.Ready() {
		verdicts = q.verdicts.Value
	}
	wanted = wanted && verdicts.Starts != nil
	q.doors.keep(e, verdicts.Starts, wanted, 0, func(ctx context.Context, publish func(Doors)) (Doors, error) {
		return studyDoors(ctx, verdicts.Starts, publish)
	})
	cell, pointed := e.Pointed()
	q.why.keep(e, whyKey{verdicts.Starts, cell}, wanted && pointed && e.gesture == nil, 0, func(ctx context.Context, _ func(Explanation)) (Explanation, error) {
		return explain(ctx, verdicts, cell)
	})
	q.suggestions.keep(e, board, wanted && q.suggesting, heavyDelay, func(ctx context.Context, _ func(*keys.Suggestions)) (*keys.Suggestions, error) {
		a, err := solver.Analyze(ctx, board, solver.Request{Parts: solver.Suggestions})
		if err != nil {
			return nil, err
		}
		return a.Suggestions.Value, a.Suggestions.Err
	})
}

func hasExit(l *level.Level) bool {
	for range l.Find(level.Exit) {
		return true
	}
	return false
}

func explain(ctx context.Context, verdicts Verdicts, cell level.Cell) (Explanation, error) {
	why, err := verdicts.Why(ctx, cell)
	if err != nil {
		return Explanation{}, err
	}
	x := Explanation{Why: why, Runs: render.Runs(why.Route)}
	if why.Reach != nil {
		x.Shading = render.Lit(verdicts.Level(), verdicts.Shading, why.Reach)
	}
	return x, nil
}

func studyDoors(ctx context.Context, starts *keys.Starts, publish func(Doors)) (d Doors, failure error) {
	start, hasStart := starts.Level().Start()
	var err error
	graph := func() {
		d.Graph, err = starts.Dependencies(ctx, start)
		if err == nil {
			d.Layout = depgraph.Arrange(d.Graph)
		}
	}
	heat := func() {
		d.Heat, err = starts.Heat(ctx)
		if err == nil {
			d.HeatShading = render.Difficulty(starts.Level(), d.Heat)
		}
	}
	walkthrough := func() {
		if starts.At(start) != keys.Unsolvable {
			d.Walkthrough, err = starts.Walkthrough(ctx, start, solver.RouteBudget)
			route := newRoute(d.Walkthrough)
			d.Walk, d.Runs = route.Walk, route.Runs
		}
	}
	parts := []func(){heat}
	if hasStart {
		parts = []func(){
			func() { d.Why, err = starts.Why(ctx, start) },
			graph,
			heat,
			walkthrough,
			func() { d.Roles, err = starts.Roles(ctx, start, solver.RouteBudget) },
		}
	}
	for _, part := range parts {
		part()
		if ctx.Err() != nil {
			return d, ctx.Err()
		}
		failure = cmp.Or(failure, err)
		publish(d)
	}
	return d, failure
}
