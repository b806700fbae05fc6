// Package advice finds the single changes to a level that speed its escape up the most. It solves
// the level again for each, the most promising first, until all are tried or its time is spent.
package advice

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape"
)

// Kind is a sort of change.
type Kind uint8

// The kinds.
const (
	OpenExits Kind = iota
	OpenDoor       // every door with the letter
	Widen          // a bottleneck or an exit, by one cell
	Clear          // a crate, or a tile that blocks or goes one way
	AddExit        // in an outer wall
)

// Change is one edit, and what it achieves.
type Change struct {
	Kind   Kind
	Cell   level.Cell // the first that it affects
	Walls  level.Rect // that a widening takes out
	ToExit bool       // the widening ends in an exit, on Cell
	Time   int        // of the escape afterwards
	Proved bool       // that no plan is faster than Time
}

// Apply returns l after the change.
func (c Change) Apply(l *level.Level) *level.Level {
	info := l.Info()
	switch c.Kind {
	case Clear:
		if l.HasCrate(c.Cell) {
			l, _ = l.WithMarks(level.Crate, l.MoveMarks(level.Crate, func(at level.Cell) (level.Cell, bool) { return at, at != c.Cell })) // a part of a sound list
			return l
		}
		return l.With(c.Cell, level.Floor)
	case Widen:
		draft := l.Edit()
		draft.Fill(c.Walls, level.Floor)
		if c.ToExit {
			draft.Set(c.Cell, level.Exit)
		}
		return draft.Level()
	case OpenDoor:
		info.OpenDoors = info.OpenDoors.With(l.At(c.Cell).Letter())
	case OpenExits:
		info.OpenExits = true
	default:
		l, info.OpenExits = l.With(c.Cell, level.Exit), true
	}
	return l.WithInfo(info)
}

// Describe says what the change does to l.
func (c Change) Describe(l *level.Level) string {
	switch tile, place := l.At(c.Cell), escape.Place(l, c.Cell); {
	case c.Kind == OpenExits:
		return "Open the exits"
	case c.Kind == OpenDoor:
		return fmt.Sprintf("Open %v", tile)
	case c.Kind == AddExit:
		return "Add an exit at " + place
	case c.Kind == Widen && c.ToExit:
		return "Widen the exit at " + place
	case c.Kind == Widen:
		return "Widen the passage at " + place
	case l.HasCrate(c.Cell):
		return "Remove the crate at " + place
	case tile == level.Wall:
		return "Open the wall at " + place
	default:
		return fmt.Sprintf("Remove the %v at %s", l.Name(tile), place)
	}
}

// Gain says what the change achieves against a plan, which is nil if there was no escape.
func (c Change) Gain(w escape.Wording, plan *escape.Plan) string {
	after := w.Time(c.Time)
	if !c.Proved {
		after = "at most " + after
	}
	if plan == nil {
		return "Everyone leaves, in " + after
	}
	return fmt.Sprintf("Saves %s: %s → %s", w.Seconds(plan.Time-c.Time), w.Seconds(plan.Time), after)
}

// Advice is the best changes that were found.
type Advice struct {
	Changes      []Change // the fastest first
	Tried, Total int
	Done         float64 // the share of the search that is over
}

// Extent says how many changes were tried, or returns "" if there was no choice.
func (a *Advice) Extent() string {
	switch {
	case a.Tried < a.Total:
		return fmt.Sprintf("The likeliest %s of %s changes were tried.", words.Figure(a.Tried), words.Figure(a.Total))
	case a.Total > 1:
		return fmt.Sprintf("All %s changes were tried.", words.Figure(a.Total))
	}
	return ""
}

// Budget is the usual time for a search.
const Budget = 12 * time.Second

// Find returns the changes that beat a scenario's plan or, if it has only a failure, that make an escape possible.
// None touches a blocked cell or one of a game's objects, or joins two floors. No more are tried once the budget is spent,
// and each gets at most a quarter of it. Find publishes the advice so far after each try, and returns that when ctx ends.
func Find(ctx context.Context, s Scenario, budget time.Duration, publish func(*Advice)) *Advice {
	l, plan, began := s.Level, s.Plan, time.Now()
	occupied := map[level.Cell]bool{}
	for _, c := range l.Marks(level.Occupied) {
		occupied[c] = true
	}
	isBarred := func(c level.Cell) bool {
		return occupied[c] || slices.ContainsFunc(s.Blocked, func(block level.Rect) bool { return block.Contains(c) })
	}
	changes := slices.DeleteFunc(candidates(ctx, s), func(c Change) bool {
		cells := slices.AppendSeq([]level.Cell{c.Cell}, c.Walls.Cells())
		joinsFloors := slices.ContainsFunc(cells, l.JoinsFloors) && (c.Kind != AddExit || len(openSides(l, c.Cell)) > 1)
		return c.Kind != OpenExits && c.Kind != OpenDoor && (joinsFloors || slices.ContainsFunc(cells, isBarred))
	})
	advice := &Advice{Total: len(changes)}
	var helpful []Change
	for i := 0; i < len(changes) && time.Since(began) < budget; i++ {
		change := changes[i]
		after := solve(ctx, change.Apply(l), plan, budget/4)
		if ctx.Err() != nil {
			break
		}
		best := advice.Changes
		if after != nil {
			change.Time, change.Proved = after.Time, after.Proved()
			helpful = append(helpful, change)
			best = choose(helpful)
		}
		done := max(float64(i+1)/float64(len(changes)), time.Since(began).Seconds()/budget.Seconds())
		advice = &Advice{Changes: best, Tried: i + 1, Total: len(changes), Done: min(done, 1)}
		publish(advice)
	}
	return advice
}

// solve returns a plan for l that beats the old one, or nil. It gives up once the bound rules that out.
func solve(ctx context.Context, l *level.Level, old *escape.Plan, budget time.Duration) *escape.Plan {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	beats := func(seconds int) bool { return old == nil || seconds < old.Time }
	plan, err := escape.Solve(ctx, l, escape.Options{Budget: budget, Progress: func(p escape.Progress) {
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
// kind, so that a better kind crowds no other out, and none close to a better one of its kind. Only one side of
// a passage may be free to build on, so both its widenings count.
func choose(changes []Change) []Change {
	const mostOfKind, apart = 3, 4
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Kind, b.Kind)) })
	var chosen []Change
	counts := map[Kind]int{}
	for _, c := range changes {
		isClose := slices.ContainsFunc(chosen, func(other Change) bool {
			return other.Kind == c.Kind && c.Kind != OpenDoor && c.Kind != Widen && c.Cell.Steps(other.Cell) < apart
		})
		if counts[c.Kind] < mostOfKind && !isClose {
			chosen = append(chosen, c)
			counts[c.Kind]++
		}
	}
	return chosen
}
