package keys

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/play"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
	"mazewright/solver/outcome"
)

// Walkthrough is a route from a start to an exit, or a tour.
type Walkthrough struct {
	From     level.Cell
	Route    string // a letter for each move: U, D, L, R, or T for stairs
	Steps    []Step // the last is the exit, or the last item of a tour
	Shortest bool   // whether it is proved shortest, not just the best found
	AtLeast  int    // no route has fewer moves; len(Route) if Shortest
	TimedOut bool   // it is not Shortest for lack of time, rather than of memory

	game *play.Game
}

// Walkthrough returns the shortest route from a floor or key cell that it can find within the time limit.
// Once the verdict is known, it finds some route however short that is. An unsolvable start is [outcome.Impossible].
func (s *Starts) Walkthrough(ctx context.Context, from level.Cell, limit time.Duration) (*Walkthrough, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	verdict, err := s.verdictAt(ctx, timed, from)
	if err != nil {
		return nil, err
	}
	if verdict != Unsolvable {
		return s.walkthrough(ctx, timed, from)
	}
	why, err := unlessCancelled(ctx, s.whyWithin(ctx, timed, from, verdict))
	if err != nil {
		return nil, err
	}
	reason := fmt.Sprintf("no exit can be reached from %s: %s", s.level.Locate(from), why.Sentence)
	return nil, &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: append([]level.Cell{from}, why.Blockers...)}
}

// walkthrough needs a start that can win. Its first route comes whatever the time.
func (s *Starts) walkthrough(ctx, timed context.Context, from level.Cell) (*Walkthrough, error) {
	m, search := s.meter(ctx, nil), newMeter(timed)
	route := s.route(ctx, m, search, from, engine.All)
	if !route.Found {
		return nil, cmp.Or(stopped(ctx, m), errTooManyStates)
	}
	return s.newWalkthrough(ctx, search, from, route, false)
}

// route finds a first route on one meter, and improves it on another. The allowed barriers must be enough.
func (s *Starts) route(ctx context.Context, first, search *budget.Meter, from level.Cell, allowed barriers) engine.Route {
	e, err := s.engine(ctx)
	if err != nil {
		return engine.Route{}
	}
	few := allowed
	if s.areas != nil { // each door that the route can do without saves it a search for the key
		few, _ = s.areas.WayOut(first, s.areas.Area(from), allowed)
		n := exitCuts(search, s.explorer(search, from), few)
		if enough := n.enough(0); search.Err() == nil {
			few = enough
		}
	}
	route := e.Route(first, from, few, engine.Route{}, engine.Any)
	if few&s.parts.Barriers != allowed&s.parts.Barriers {
		route.AtLeast = 0
	}
	if route.Found && !route.Shortest() {
		route = e.Route(search, from, allowed, route, engine.Thorough)
	}
	return route
}

// Tour returns the shortest walk that it can find within the time limit, from a floor or key cell, that
// picks up every treasure and a key of each letter. It needs no exit. If there is none, it is [outcome.Impossible].
func Tour(ctx context.Context, l *level.Level, from level.Cell, limit time.Duration) (*Walkthrough, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	err := checkOrigin(l, from)
	if err != nil {
		return nil, err
	}
	s := newStarts(l)
	e, err := s.engine(ctx)
	if err != nil {
		return nil, err
	}
	m := newMeter(timed)
	switch route := e.Tour(m, from); {
	case route.Found:
		return s.newWalkthrough(ctx, m, from, route, true)
	case !route.Impossible:
		return nil, cmp.Or(stopped(ctx, m), errTooManyStates)
	}
	failure := &outcome.Failure{Kind: outcome.Impossible, Reason: "no one walk picks up every key and treasure"}
	s.surveyor = e
	found, reach := s.reach(m, from)
	lasting := s.parts.Lasting()
	for _, c := range l.Where(func(r *rule.Rule) bool { return r.Has(rule.Gives) }) {
		t := l.At(c)
		if m.Err() == nil && (slices.Contains(lasting, t) && found.Keys&s.keysFor(l.Rule(t).Effects[0].Item) == 0 || l.Rule(t).MustTake && !reach.Has(c)) {
			failure.Reason, failure.Cells = l.TileAt(c)+" cannot be reached", []level.Cell{c}
			break
		}
	}
	return nil, failure
}

func (s *Starts) newWalkthrough(ctx context.Context, search *budget.Meter, from level.Cell, route engine.Route, isTour bool) (*Walkthrough, error) {
	return unlessCancelled(ctx, &Walkthrough{
		From: from, Route: route.Moves, Steps: s.stepsAlong(from, route.Moves, isTour),
		Shortest: route.Shortest(), AtLeast: route.AtLeast, TimedOut: !route.Shortest() && timedOut(search), game: s.parts.Game(),
	})
}

// Cells returns From, and each cell that the player enters.
func (w *Walkthrough) Cells() []level.Cell { return w.game.Path(w.From, w.Route) }

// Summary returns "12 steps, proved shortest" or "12 steps, best found".
func (w *Walkthrough) Summary() string {
	if w.Shortest {
		return words.Count(len(w.Route), "step") + ", proved shortest"
	}
	return words.Count(len(w.Route), "step") + ", best found"
}

// Text returns the walkthrough as lines for a person to follow: a heading, then each step with
// its place and the moves that lead there.
func (w *Walkthrough) Text() string {
	var text strings.Builder
	fmt.Fprintf(&text, "From %s: %s.\n", w.game.Level().Locate(w.From), w.Summary())
	done := 0
	for i, step := range w.Steps {
		fmt.Fprintf(&text, "%d. %s at %s", i+1, words.Capital(step.String()), w.game.Level().Locate(step.Cell))
		if step.Move > done {
			fmt.Fprintf(&text, " (step %d): %s", step.Move, w.Route[done:step.Move])
		}
		text.WriteByte('\n')
		done = step.Move
	}
	return text.String()
}
