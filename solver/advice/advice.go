// Package advice finds the single changes to a level that speed its escape up the most. It solves
// the level again for each, the most promising first, until all are tried or its time is spent.
package advice

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/solver/escape"
)

// Kind is a sort of change.
type Kind uint8

// The kinds.
const (
	OpenExits Kind = iota
	OpenDoor       // every door with the letter
	Clear          // a wall, lock, shut gate or one-way tile
	AddExit        // in an outer wall
)

// Change is one edit, and what it achieves.
type Change struct {
	Kind   Kind
	Cell   level.Cell // the first that it affects
	Time   int        // of the escape afterwards
	Proved bool       // that no plan is faster than Time
}

// Apply returns l after the change.
func (c Change) Apply(l *level.Level) *level.Level {
	info := l.Info()
	switch c.Kind {
	case Clear:
		return l.With(c.Cell, level.Floor)
	case OpenDoor:
		info.OpenDoors = info.OpenDoors.With(l.At(c.Cell).Letter())
	default:
		l, info.OpenExits = l.With(c.Cell, level.Exit), true
	}
	return l.WithInfo(info)
}

// Describe says what the change does to l.
func (c Change) Describe(l *level.Level) string {
	switch tile := l.At(c.Cell); {
	case c.Kind == OpenExits:
		return "Open the exits"
	case c.Kind == OpenDoor:
		return fmt.Sprintf("Open %v", tile)
	case c.Kind == AddExit:
		return fmt.Sprintf("Add an exit at %v", c.Cell)
	case tile == level.Wall:
		return fmt.Sprintf("Open the wall at %v", c.Cell)
	default:
		return fmt.Sprintf("Remove the %v at %v", tile, c.Cell)
	}
}

// Advice is the best changes that were found.
type Advice struct {
	Changes      []Change // the fastest first
	Tried, Total int
	Done         float64 // the share of the search that is over
}

// Budget is the time after which no more changes are tried. Each gets at most a quarter of it.
const Budget = 12 * time.Second

// Find returns the changes that beat l's fastest plan or, if it has only a failure, that make an escape
// possible. It publishes the advice so far after each try, and returns that when ctx ends.
func Find(ctx context.Context, l *level.Level, plan *escape.Plan, failure error, publish func(*Advice)) *Advice {
	began, changes := time.Now(), candidates(ctx, l, plan, failure)
	advice := &Advice{Total: len(changes)}
	var helpful []Change
	for i := 0; i < len(changes) && time.Since(began) < Budget; i++ {
		change := changes[i]
		after := solve(ctx, change.Apply(l), plan)
		if ctx.Err() != nil {
			break
		}
		best := advice.Changes
		if after != nil {
			change.Time, change.Proved = after.Time, after.Proved()
			helpful = append(helpful, change)
			best = choose(helpful)
		}
		done := max(float64(i+1)/float64(len(changes)), time.Since(began).Seconds()/Budget.Seconds())
		advice = &Advice{Changes: best, Tried: i + 1, Total: len(changes), Done: min(done, 1)}
		publish(advice)
	}
	return advice
}

// solve returns a plan for l that beats the old one, or nil. It gives up once the bound rules that out.
func solve(ctx context.Context, l *level.Level, old *escape.Plan) *escape.Plan {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	beats := func(seconds int) bool { return old == nil || seconds < old.Time }
	plan, err := escape.Solve(ctx, l, escape.Options{Budget: Budget / 4, Progress: func(p escape.Progress) {
		if !beats(p.Bound) {
			cancel()
		}
	}})
	if err != nil || !beats(plan.Time) {
		return nil
	}
	return plan
}

// choose returns the few fastest changes that differ enough to be a choice: no more than three of a
// kind, and none close to a better one of its kind.
func choose(changes []Change) []Change {
	const most, mostOfKind, apart = 6, 3, 4
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Kind, b.Kind)) })
	var chosen []Change
	counts := map[Kind]int{}
	for _, c := range changes {
		isClose := slices.ContainsFunc(chosen, func(other Change) bool {
			return other.Kind == c.Kind && c.Kind != OpenDoor && steps(c.Cell, other.Cell) < apart
		})
		if len(chosen) < most && counts[c.Kind] < mostOfKind && !isClose {
			chosen = append(chosen, c)
			counts[c.Kind]++
		}
	}
	return chosen
}

func steps(a, b level.Cell) int {
	span := level.Span(a, b)
	return span.Rows() + span.Cols() - 2
}
