// Package solver is the one way in to the three puzzles' solvers, and lists a level's problems.
package solver

import (
	"cmp"
	"context"
	"errors"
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
	QuickProblems // Problems, apart from softlocks and expectations of the route's length and the escape time
	Problems
	Roles
	Walkthrough
	Suggestions
	Room
	Escape
	Safety
	Repairs
	Tour
)

// RouteBudget limits each of Roles, Walkthrough, Repairs and Tour in a [Request] that sets no budget.
const RouteBudget = 2 * time.Second

// SafetyBudget limits Safety in a [Request] that sets no budget.
const SafetyBudget = 10 * time.Second

// RepairCount is the most repairs that are listed.
const RepairCount = 6

// EditCount is the most edits that are offered to lengthen a solution.
const EditCount = 6

const (
	suggestionBudget = 900 * time.Millisecond
	suggestionCount  = 8
)

// Request says what to work out.
type Request struct {
	Parts Parts
	// From is where play begins, for the parts that depend on that. Nil means the level's start.
	From *level.Cell
	// Budget limits each search for a route, a softlock or edits. Zero means the default for each.
	// In a dungeon any other value limits the verdicts, the heat and the dependencies too.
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
	Starts       Answer[keys.Starts] // some of whose verdicts may be unknown
	Headline     string              // a few figures for a list of levels: "6 × 7, 10 valid starts, 2 doors"
	Heat         Answer[keys.Heat]
	Dependencies Answer[keys.Dependencies]
	Problems     []Problem // the most severe first
	Roles        Answer[keys.Roles]
	Walkthrough  Answer[keys.Walkthrough]
	Suggestions  Answer[keys.Suggestions]
	Room         Answer[room.Design]
	Escape       Answer[escape.Plan]
	Safety       Answer[keys.Safety] // with the shortest way to get stuck, if the budget allows
	Repairs      Answer[keys.Repairs]
	Tour         Answer[keys.Walkthrough]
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
		{Heat, func() { a.Heat = a.heat() }},
		{Dependencies, func() { a.Dependencies = a.dependencies() }},
		{Roles, func() { a.Roles = a.roles() }},
		{Walkthrough, func() { a.Walkthrough = a.walkthrough(request.From) }},
		{Suggestions, func() { a.Suggestions = a.suggestions() }},
		{Safety, func() { a.Safety = a.safety(request.From, a.safetyBudget(), a.safetyBudget()) }},
		{Repairs, func() { a.Repairs = a.repairs() }},
		{Tour, func() { a.Tour = a.tour() }},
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
	ready   Answer[keys.Starts] // without verdicts
}

func (a *analyzer) routeBudget() time.Duration { return cmp.Or(a.request.Budget, RouteBudget) }

func (a *analyzer) safetyBudget() time.Duration { return cmp.Or(a.request.Budget, SafetyBudget) }

// withinBudget holds to the request's budget a part that takes no time limit. In a key maze such a part
// is a few passes for each letter, and always has an answer; in a dungeon it is a search.
func withinBudget[T any](a *analyzer, part func(context.Context) (*T, error)) (*T, error) {
	if a.request.Budget == 0 || !a.Level.IsDungeon() {
		return part(a.ctx)
	}
	timed, cancel := context.WithTimeout(a.ctx, a.request.Budget)
	defer cancel()
	value, err := part(timed)
	if errors.Is(err, context.DeadlineExceeded) && a.ctx.Err() == nil {
		return nil, &outcome.Failure{Kind: outcome.OverBudget, Reason: "time ran out"}
	}
	return value, err
}

func (a *analyzer) starts() Answer[keys.Starts] {
	if a.Starts == (Answer[keys.Starts]{}) {
		a.Starts = answer(keys.Survey(a.ctx, a.Level, a.request.Budget))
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

// StartOf returns the start of l, or the failure of an analysis that needs one.
func StartOf(l *level.Level) (level.Cell, error) {
	if start, ok := l.Start(); ok {
		return start, nil
	}
	return level.Cell{}, &outcome.Failure{Kind: outcome.Lacking, Reason: "the level has no start; draw one (@)"}
}

// ofCell works out a part that begins on a cell: from, or the level's start if that is nil.
func ofCell[T any](a *analyzer, from *level.Cell, part func(level.Cell) (*T, error)) Answer[T] {
	if from != nil {
		return answer(part(*from))
	}
	start, err := StartOf(a.Level)
	if err != nil {
		return Answer[T]{Err: err}
	}
	return answer(part(start))
}

// prepared is enough for play from one cell, which must not wait for the verdicts of all the others.
func (a *analyzer) prepared() Answer[keys.Starts] {
	if a.Starts.Value != nil && a.Starts.Value.Incomplete() == nil {
		return a.Starts
	}
	if a.ready == (Answer[keys.Starts]{}) {
		a.ready = answer(keys.Prepare(a.ctx, a.Level))
	}
	return a.ready
}

// ofPlay is ofCell for a part that needs the level prepared.
func ofPlay[T any](a *analyzer, from *level.Cell, part func(*keys.Starts, level.Cell) (*T, error)) Answer[T] {
	s := a.prepared()
	if s.Err != nil {
		return Answer[T]{Err: s.Err}
	}
	return ofCell(a, from, func(c level.Cell) (*T, error) { return part(s.Value, c) })
}

// safety ends within limit, of which it spends up to shortening on a shorter way to get stuck.
func (a *analyzer) safety(from *level.Cell, limit, shortening time.Duration) Answer[keys.Safety] {
	return ofCell(a, from, func(c level.Cell) (*keys.Safety, error) {
		deadline := time.Now().Add(limit)
		safety, err := keys.CheckSafety(a.ctx, a.Level, c, limit)
		if err != nil || shortening == 0 {
			return safety, err
		}
		return safety.Shorten(a.ctx, min(shortening, time.Until(deadline)))
	})
}

func (a *analyzer) repairs() Answer[keys.Repairs] {
	return ofCell(a, a.request.From, func(c level.Cell) (*keys.Repairs, error) {
		return keys.FindRepairs(a.ctx, a.Level, c, RepairCount, a.routeBudget())
	})
}

func (a *analyzer) tour() Answer[keys.Walkthrough] {
	return ofCell(a, a.request.From, func(c level.Cell) (*keys.Walkthrough, error) {
		return keys.Tour(a.ctx, a.Level, c, a.routeBudget())
	})
}

func (a *analyzer) heat() Answer[keys.Heat] {
	return ofStarts(a, func(s *keys.Starts) (*keys.Heat, error) { return withinBudget(a, s.Heat) })
}

func (a *analyzer) dependencies() Answer[keys.Dependencies] {
	return ofPlay(a, a.request.From, func(s *keys.Starts, c level.Cell) (*keys.Dependencies, error) {
		return withinBudget(a, func(ctx context.Context) (*keys.Dependencies, error) { return s.Dependencies(ctx, c) })
	})
}

func (a *analyzer) roles() Answer[keys.Roles] {
	return ofPlay(a, a.request.From, func(s *keys.Starts, c level.Cell) (*keys.Roles, error) {
		return s.Roles(a.ctx, c, a.routeBudget())
	})
}

// exactRoles leaves no role from the level's start unsettled, but does not look for shortcuts.
func (a *analyzer) exactRoles() Answer[keys.Roles] {
	return ofPlay(a, nil, func(s *keys.Starts, c level.Cell) (*keys.Roles, error) {
		return withinBudget(a, func(ctx context.Context) (*keys.Roles, error) { return s.Roles(ctx, c, 0) })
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
