// Package solver is the one way in to the three puzzles' solvers, and lists a level's problems.
package solver

import (
	"cmp"
	"context"
	"time"

	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
	"mazewright/solver/room"
)

// Parts is a set of things to work out. Combine them with |.
type Parts uint16

// The parts, each named after the field of [Analysis] that it fills. Those up to QuickProblems
// take milliseconds on ordinary levels; the rest search for as long as their budgets allow.
const (
	Starts Parts = 1 << iota
	Headline
	Heat
	Dependencies
	QuickProblems // Problems, apart from expectations of the route's length and the escape time
	Problems
	Roles
	Walkthrough
	Suggestions
	Room
	Escape
)

// RouteBudget limits each of Roles and Walkthrough in a [Request] that sets no budget.
const RouteBudget = 2 * time.Second

const (
	suggestionBudget = 900 * time.Millisecond
	suggestionCount  = 8
)

// Request says what to work out.
type Request struct {
	Parts Parts
	// From is where Dependencies, Roles and Walkthrough begin. Nil means the level's start.
	From *level.Cell
	// Budget limits each search for a route or for suggestions. Zero means the default for each.
	Budget time.Duration
	Room   room.Options
	Escape escape.Options
}

// Answer is a part's result, or the [*outcome.Failure] that says why there is none.
// Both are nil for a part that was not worked out.
type Answer[T any] struct {
	Value *T
	Err   error
}

func answer[T any](value *T, err error) Answer[T] { return Answer[T]{value, err} }

// Analysis holds the parts that were requested, and any others that those needed.
type Analysis struct {
	Level        *level.Level
	Starts       Answer[keys.Starts]
	Headline     string // a few figures for a list of levels: "6 × 7, 10 valid starts, 2 doors"
	Heat         Answer[keys.Heat]
	Dependencies Answer[keys.Dependencies]
	Problems     []Problem // the most severe first
	Roles        Answer[keys.Roles]
	Walkthrough  Answer[keys.Walkthrough]
	Suggestions  Answer[keys.Suggestions]
	Room         Answer[room.Design]
	Escape       Answer[escape.Plan]
}

// Analyze works out the requested parts of a level, one after another. Its only error is the
// context's. Ending the context during the search for a room, which comes last, keeps the best
// design so far instead.
func Analyze(ctx context.Context, l *level.Level, request Request) (*Analysis, error) {
	a := &analyzer{Analysis: &Analysis{Level: l}, ctx: ctx, request: request}
	for _, step := range []struct {
		parts Parts
		run   func()
	}{
		{Starts, func() { a.starts() }},
		{Headline, func() { a.Headline = a.headline() }},
		{Heat, func() { a.Heat = ofStarts(a, func(s *keys.Starts) (*keys.Heat, error) { return s.Heat(ctx) }) }},
		{Dependencies, func() { a.Dependencies = a.dependencies() }},
		{Roles, func() { a.Roles = a.roles(request.From, a.routeBudget()) }},
		{Walkthrough, func() { a.Walkthrough = a.walkthrough(request.From) }},
		{Suggestions, func() { a.Suggestions = a.suggestions() }},
		{Escape, func() { a.escape() }},
		{QuickProblems | Problems, func() { a.Problems = a.problems() }},
	} {
		if request.Parts&step.parts != 0 {
			step.run()
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	if request.Parts&Room != 0 {
		a.Room = answer(room.Solve(ctx, l, request.Room))
		if a.Room.Err != nil && outcome.KindOf(a.Room.Err) == 0 {
			return nil, a.Room.Err
		}
	}
	return a.Analysis, nil
}

type analyzer struct {
	*Analysis
	ctx     context.Context
	request Request
}

func (a *analyzer) routeBudget() time.Duration { return cmp.Or(a.request.Budget, RouteBudget) }

func (a *analyzer) starts() Answer[keys.Starts] {
	if a.Starts == (Answer[keys.Starts]{}) {
		a.Starts = answer(keys.Classify(a.ctx, a.Level))
	}
	return a.Starts
}

func (a *analyzer) escape() Answer[escape.Plan] {
	if a.Escape == (Answer[escape.Plan]{}) {
		a.Escape = answer(escape.Solve(a.ctx, a.Level, a.request.Escape))
	}
	return a.Escape
}

// ofStarts works out a part that builds on the classification, or passes on its failure.
func ofStarts[T any](a *analyzer, part func(*keys.Starts) (*T, error)) Answer[T] {
	starts := a.starts()
	if starts.Err != nil {
		return Answer[T]{Err: starts.Err}
	}
	return answer(part(starts.Value))
}

// ofPlay is ofStarts for a part that begins on a cell: from, or the level's start if that is nil.
func ofPlay[T any](a *analyzer, from *level.Cell, part func(*keys.Starts, level.Cell) (*T, error)) Answer[T] {
	return ofStarts(a, func(s *keys.Starts) (*T, error) {
		if from != nil {
			return part(s, *from)
		}
		if start, ok := a.Level.Start(); ok {
			return part(s, start)
		}
		return nil, &outcome.Failure{Kind: outcome.Lacking, Reason: "the level has no start; draw one (@)"}
	})
}

func (a *analyzer) dependencies() Answer[keys.Dependencies] {
	return ofPlay(a, a.request.From, func(s *keys.Starts, c level.Cell) (*keys.Dependencies, error) {
		return s.Dependencies(a.ctx, c)
	})
}

func (a *analyzer) roles(from *level.Cell, budget time.Duration) Answer[keys.Roles] {
	return ofPlay(a, from, func(s *keys.Starts, c level.Cell) (*keys.Roles, error) {
		return s.Roles(a.ctx, c, budget)
	})
}

func (a *analyzer) walkthrough(from *level.Cell) Answer[keys.Walkthrough] {
	return ofPlay(a, from, func(s *keys.Starts, c level.Cell) (*keys.Walkthrough, error) {
		return s.Walkthrough(a.ctx, c, a.routeBudget())
	})
}

func (a *analyzer) suggestions() Answer[keys.Suggestions] {
	return ofStarts(a, func(s *keys.Starts) (*keys.Suggestions, error) {
		return s.Suggest(a.ctx, suggestionCount, cmp.Or(a.request.Budget, suggestionBudget))
	})
}
