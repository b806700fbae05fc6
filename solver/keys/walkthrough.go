package keys

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/internal/dungeon"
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

	level *level.Level
}

// Walkthrough returns the shortest route from a floor or key cell that it can find within the time limit.
// Except in a dungeon, it finds some route however short that is. An unsolvable start is [outcome.Impossible].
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
	reason := fmt.Sprintf("no exit can be reached from %v: %s", from, why.Sentence)
	return nil, &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: append([]level.Cell{from}, why.Blockers...)}
}

// walkthrough needs a start that can win.
func (s *Starts) walkthrough(ctx, timed context.Context, from level.Cell) (*Walkthrough, error) {
	e, search := s.explorer(s.engine.meter(ctx, timed), from), newMeter(timed)
	return newWalkthrough(ctx, search, s.level, from, e.route(search, from, allBarriers), false)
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
	d, err := newDungeonEngine(ctx, l)
	if err != nil {
		return nil, err
	}
	m := newMeter(timed)
	route := d.Tour(m, from)
	if !route.Impossible() {
		return newWalkthrough(ctx, m, l, from, route, true)
	}
	failure := &outcome.Failure{Kind: outcome.Impossible, Reason: "no one walk picks up every key and treasure"}
	reach := d.Reach(m, d.Vertex(from), dungeon.Usual)
	for c := range l.Bounds().Cells() {
		if t := l.At(c); m.Err() == nil && (t.IsKey() && !reach.Keys.Has(t.Letter()) || t == level.Treasure && !reach.Has(c)) {
			failure.Reason, failure.Cells = fmt.Sprintf("%s at %v cannot be reached", theTile(t), c), []level.Cell{c}
			break
		}
	}
	return nil, failure
}

func newWalkthrough(ctx context.Context, m *budget.Meter, l *level.Level, from level.Cell, route dungeon.Route, isTour bool) (*Walkthrough, error) {
	if !route.Found {
		return nil, cmp.Or(stopped(ctx, m), errTooManyStates)
	}
	w := &Walkthrough{From: from, Route: route.Moves, AtLeast: route.AtLeast, level: l}
	w.Steps, w.Shortest = stepsAlong(l, from, w.Route, isTour), w.AtLeast == len(w.Route)
	w.TimedOut = !w.Shortest && timedOut(m)
	return unlessCancelled(ctx, w)
}

// Cells returns where the player stands after each number of moves, from none to all.
func (w *Walkthrough) Cells() []level.Cell { return cellsAlong(w.level, w.From, w.Route) }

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
	fmt.Fprintf(&text, "From %v: %s.\n", w.From, w.Summary())
	done := 0
	for i, step := range w.Steps {
		fmt.Fprintf(&text, "%d. %s at %v", i+1, words.Capital(step.String()), step.Cell)
		if step.Move > done {
			fmt.Fprintf(&text, " (step %d): %s", step.Move, w.Route[done:step.Move])
		}
		text.WriteByte('\n')
		done = step.Move
	}
	return text.String()
}
