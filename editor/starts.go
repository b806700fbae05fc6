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

// Verdicts is every cell's verdict or, unless [StartsAnswers.CountsStarts], only the level made ready for questions.
type Verdicts struct {
	*keys.Starts
	Shading *render.Shading
}

// Heat is how many doors each valid start needs.
type Heat struct {
	*keys.Heat
	Shading *render.Shading
}

// Doors is what the keys and doors do from the start, and never waits for the verdicts on other cells. Its parts
// arrive one by one. A part that is over budget stays nil, and that is then the answer's error.
type Doors struct {
	Why         *keys.Why
	Graph       *keys.Dependencies
	Layout      *depgraph.Layout
	Walkthrough *keys.Walkthrough // nil if the start is unsolvable
	Runs        []level.Rect
	Roles       *keys.Roles
}

// Explanation is why one cell has its verdict.
type Explanation struct {
	*keys.Why
	Runs    []level.Rect    // of a boring cell's route
	Shading *render.Shading // of an unsolvable cell, with what can be reached lit
}

type verdictsKey struct {
	level   *level.Level
	counted bool
}

type whyKey struct {
	Verdicts
	cell level.Cell
}

// StartsAnswers is what is worked out during [Starts].
type StartsAnswers struct {
	Verdicts    Answer[Verdicts]
	Doors       Answer[Doors]
	Heat        Answer[Heat]
	Variations  Answer[*keys.Variations]  // what single edits do to the solution, while Vary is on
	Explanation Answer[Explanation]       // of the cell pointed at
	Suggestions Answer[*keys.Suggestions] // the edits that gain the most valid starts, while Suggest is on
	Safety      Answer[Safety]            // of the level's start
	Progress    Answer[*render.Stages]    // from the level's start, while that is the overlay
	Tour        Answer[Route]             // the shortest walk that picks up everything, on a level with no exit
	Solution    Answer[Route]             // of a puzzle, which does not wait for the verdicts on other cells

	e          *Editor
	suggesting bool
	varying    bool
	overlay    *render.Overlay // nil until the user chooses
}

// Suggest turns the search for good edits on or off.
func (s *StartsAnswers) Suggest(on bool) {
	s.suggesting = on
	s.e.changed()
}

// Vary turns the search for spare parts and longer solutions on or off.
func (s *StartsAnswers) Vary(on bool) {
	s.varying = on
	s.e.changed()
}

func (s *StartsAnswers) init(e *Editor) {
	s.e = e
	a := &e.analysis
	wanted := func() bool { return a.puzzle == Starts }
	classified := func() bool { return wanted() && s.Verdicts.Ready() }
	lacksExit := func() bool { return outcome.KindOf(s.Verdicts.Err) == outcome.Lacking }

	ask(e, &s.Solution, 0, func() (*level.Level, bool) { return a.tiles, wanted() && IsPuzzle(a.tiles) }, solvePuzzle)
	ask(e, &s.Verdicts, 0, func() (verdictsKey, bool) { return verdictsKey{a.tiles, s.CountsStarts()}, wanted() }, classify)
	ask(e, &s.Progress, 0, func() (*level.Level, bool) { return a.tiles, wanted() && s.Overlay() == render.ProgressOverlay }, findProgress)
	a.follow(func() {
		if !s.Verdicts.Current && lacksExit() && a.tiles.HasGoal() {
			s.Verdicts.Err = nil // a dungeon may take seconds, and must not be said to lack an exit meanwhile
		}
	})
	ask(e, &s.Safety, 0, func() (*level.Level, bool) { return a.board, wanted() }, studySafety)
	ask(e, &s.Tour, 0, func() (*level.Level, bool) { return a.tiles, wanted() && s.Verdicts.Current && lacksExit() }, findTour)
	ask(e, &s.Doors, 0, func() (*level.Level, bool) { return a.tiles, wanted() && a.tiles.HasGoal() }, studyDoors)
	ask(e, &s.Heat, 0, func() (*keys.Starts, bool) { return s.ready().Starts, classified() && s.ready().IsClassified() }, studyHeat)
	ask(e, &s.Variations, heavyDelay, func() (*level.Level, bool) { return a.board, wanted() && s.varying }, vary)
	ask(e, &s.Explanation, 0, func() (whyKey, bool) {
		cell, pointed := e.Pointer.Cell()
		return whyKey{s.ready(), cell}, classified() && s.CountsStarts() && pointed && !e.Tools.InGesture()
	}, explain)
	ask(e, &s.Suggestions, heavyDelay, func() (*level.Level, bool) { return a.board, classified() && s.suggesting }, suggest)
}

// ready returns the verdicts, or none while they are stale.
func (s *StartsAnswers) ready() Verdicts {
	if !s.Verdicts.Ready() {
		return Verdicts{}
	}
	return s.Verdicts.Value
}

func classify(ctx context.Context, k verdictsKey, _ func(Verdicts)) (Verdicts, error) {
	if !k.counted {
		starts, err := keys.Prepare(ctx, k.level)
		return Verdicts{Starts: starts}, err
	}
	starts, err := keys.Survey(ctx, k.level, solver.SafetyBudget)
	if err != nil {
		return Verdicts{}, err
	}
	return Verdicts{starts, render.Verdicts(starts)}, nil
}

func suggest(ctx context.Context, l *level.Level, _ func(*keys.Suggestions)) (*keys.Suggestions, error) {
	a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Suggestions})
	if err != nil {
		return nil, err
	}
	return a.Suggestions.Value, a.Suggestions.Err
}

func explain(ctx context.Context, k whyKey, _ func(Explanation)) (Explanation, error) {
	why, err := k.Why(ctx, k.cell)
	if err != nil {
		return Explanation{}, err
	}
	x := Explanation{Why: why, Runs: render.Runs(why.Route)}
	if why.Reach != nil {
		x.Shading = render.Lit(k.Level(), k.Shading, why.Reach)
	}
	return x, nil
}

func vary(ctx context.Context, l *level.Level, _ func(*keys.Variations)) (*keys.Variations, error) {
	start, err := solver.StartOf(l)
	if err != nil {
		return nil, err
	}
	return keys.Vary(ctx, l, start, solver.EditCount, solver.SafetyBudget/2)
}

func studyHeat(ctx context.Context, starts *keys.Starts, _ func(Heat)) (Heat, error) {
	heat, err := starts.Heat(ctx)
	if err != nil {
		return Heat{}, err
	}
	return Heat{heat, render.Difficulty(starts.Level(), heat)}, nil
}

func studyDoors(ctx context.Context, l *level.Level, publish func(Doors)) (d Doors, failure error) {
	start, hasStart := l.Start()
	if !hasStart {
		return d, nil
	}
	starts, err := keys.Prepare(ctx, l)
	if err != nil {
		return d, err
	}
	graph := func() {
		d.Graph, err = starts.Dependencies(ctx, start)
		if err == nil {
			d.Layout = depgraph.Arrange(d.Graph)
		}
	}
	walkthrough := func() {
		if d.Why == nil || d.Why.Verdict != keys.Unsolvable {
			d.Walkthrough, err = starts.Walkthrough(ctx, start, solver.RouteBudget)
			d.Runs = newRoute(d.Walkthrough).Runs
		}
	}
	why := func() { d.Why, err = starts.Why(ctx, start) }
	roles := func() { d.Roles, err = starts.Roles(ctx, start, solver.RouteBudget) }
	parts := []func(){why, graph, walkthrough, roles}
	if len(l.Marks(level.Crate)) > 0 { // the graph takes many searches, and the route one
		parts = []func(){why, walkthrough, roles, graph}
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
