// Single edits of a puzzle, each solved afresh.

package keys

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/engines"
	"mazewright/solver/outcome"
)

// Variation is a level with one edit made.
type Variation struct {
	Sentence string // "Put a wall on row 2, column 3"
	Cells    []level.Cell
	Level    *level.Level
	Route    string // a proved shortest solution of Level

	removes *[]level.Cell // the list of spare things that it belongs in if it changes nothing
}

// Variations says what single edits do to the shortest solution.
type Variations struct {
	Moves int // without an edit
	// Without any one of these, the shortest solution is just as long. A spare crate on a target goes with that.
	SpareCrates, SpareWalls []level.Cell
	Longer                  []Variation // the longest first
	Untried                 int         // edits that the budget left unsettled
}

// Summary returns sentences on what is spare.
func (v *Variations) Summary() string {
	var spare []string
	if n := len(v.SpareCrates); n > 0 {
		spare = append(spare, words.Count(n, "crate"))
	}
	if n := len(v.SpareWalls); n > 0 {
		spare = append(spare, words.Count(n, "wall"))
	}
	switch n := len(v.SpareCrates) + len(v.SpareWalls); {
	case n == 0 && v.Untried == 0:
		return "The solution needs every crate, and every inner wall."
	case n == 0:
		return "No crate or wall was found that the solution can do without."
	case n == 1:
		return fmt.Sprintf("The solution does not need %s: without it, it still takes %s.", spare[0], words.Count(v.Moves, "move"))
	}
	return fmt.Sprintf("The solution does not need %s: without any one of them, it still takes %s.", words.List(spare, "and"), words.Count(v.Moves, "move"))
}

// Offer returns a sentence that introduces the longer solutions.
func (v *Variations) Offer() string {
	if len(v.Longer) == 0 {
		return "No single edit was found that makes it longer."
	}
	return "These single edits make it longest."
}

// Doubt returns a sentence that says what was left unsettled, or "".
func (v *Variations) Doubt() string {
	if v.Untried == 0 {
		return ""
	}
	return fmt.Sprintf("The budget ran out with %s unsettled, so there may be more.", words.Count(v.Untried, "edit"))
}

// Vary tries each edit that adds or removes a wall or a crate, or moves a crate by one cell, for up to the time
// limit. It lists up to most that lengthen the solution. If that is not proved shortest, it is [outcome.OverBudget].
func Vary(ctx context.Context, l *level.Level, from level.Cell, most int, limit time.Duration) (*Variations, error) {
	timed, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	s, err := Prepare(ctx, l)
	if err != nil {
		return nil, err
	}
	walk, err := s.Walkthrough(ctx, from, limit)
	if err != nil {
		return nil, err
	} else if !walk.Shortest {
		return nil, &outcome.Failure{Kind: outcome.OverBudget, Reason: "the solution was not proved shortest, so no edit can be measured against it"}
	}
	v := &Variations{Moves: len(walk.Route)}
	waiting := v.candidates(l, from)
	// An edit that makes the level hard must not use up the time of the others.
	for turn := int64(graceSteps); len(waiting) > 0 && timed.Err() == nil && turn < untimedSteps; turn *= 8 {
		waiting = slices.DeleteFunc(waiting, func(edit func() Variation) bool {
			return timed.Err() == nil && v.try(newMeter(timed).Limit(turn), edit(), from, walk.Route)
		})
	}
	slices.SortFunc(v.SpareCrates, level.Cell.Compare)
	slices.SortFunc(v.SpareWalls, level.Cell.Compare)
	slices.SortFunc(v.Longer, func(a, b Variation) int {
		return cmp.Or(len(b.Route)-len(a.Route), cmp.Compare(a.Sentence, b.Sentence))
	})
	v.Longer, v.Untried = v.Longer[:min(len(v.Longer), max(most, 0))], len(waiting)
	return unlessCancelled(ctx, v)
}

// try files an edit by its effect, and reports whether that is settled.
func (v *Variations) try(m *budget.Meter, x Variation, from level.Cell, solution string) bool {
	if x.Level == nil || !x.Level.HasGoal() {
		return true
	}
	var route engine.Route
	if Check(x.Level, from, solution) == nil {
		if route = (engine.Route{Found: true, Moves: solution}); x.removes == nil {
			return true
		}
	}
	e := engines.New(m, engine.NewParts(x.Level))
	if m.Err() == nil && !route.Found {
		route = e.Route(m, from, engine.All, route, engine.Any)
	}
	if m.Err() == nil && route.Found && len(route.Moves) >= v.Moves {
		route = e.Route(m, from, engine.All, route, engine.Thorough)
	}
	switch moves := len(route.Moves); {
	case route.Impossible, route.Found && moves < v.Moves:
	case !route.Shortest():
		return false
	case moves > v.Moves:
		x.Route = route.Moves
		v.Longer = append(v.Longer, x)
	case x.removes != nil:
		*x.removes = append(*x.removes, x.Cells[0])
	}
	return true
}

// candidates lists the removals first. Each edit is made only when it is tried, since a level may be large.
func (v *Variations) candidates(l *level.Level, from level.Cell) []func() Variation {
	b, crates := grid.New(l), l.Marks(level.Crate)
	marked := b.Set(append(l.Marked(), from))
	parts, _ := grid.Components(b.Layout, budget.Endless(), func(at grid.Index) bool { return b.Tiles[at] != level.Wall })
	isPlayed := map[int32]bool{}
	for _, c := range slices.Concat(l.Marks(level.Stairs), l.Marks(level.Portal), []level.Cell{from}) {
		isPlayed[parts[b.Index(c)]] = l.At(c) != level.Wall
	}
	isFree := func(c level.Cell) bool {
		return isPlayed[parts[b.Index(c)]] && !marked[b.Index(c)] && (l.At(c) == level.Floor || holdsCrates(l.RuleAt(c)))
	}
	withCrates := func(l *level.Level, cells []level.Cell) *level.Level {
		edited, _ := l.WithMarks(level.Crate, cells) // nil if there are too many
		return edited
	}
	var removals, others []func() Variation
	for i, c := range crates {
		rest := func() []level.Cell { return slices.Delete(slices.Clone(crates), i, i+1) }
		removals = append(removals, func() Variation {
			if l.RuleAt(c).Target {
				return Variation{fmt.Sprintf("Remove the crate and its target on %s", l.Locate(c)), []level.Cell{c}, withCrates(l.With(c, level.Floor), rest()), "", &v.SpareCrates}
			}
			return Variation{fmt.Sprintf("Remove the crate on %s", l.Locate(c)), []level.Cell{c}, withCrates(l, rest()), "", &v.SpareCrates}
		})
		for _, d := range level.Directions() {
			if to := c.Step(d); isFree(to) {
				others = append(others, func() Variation {
					return Variation{Sentence: fmt.Sprintf("Move the crate from %s to %s", l.Locate(c), l.Locate(to)), Cells: []level.Cell{c, to}, Level: withCrates(l, append(rest(), to))}
				})
			}
		}
	}
	for c := range l.Bounds().Cells() {
		at, cells := b.Index(c), []level.Cell{c}
		inside, outside := 0, 0
		for _, next := range b.Neighbours(at) {
			if isPlayed[parts[next]] {
				inside++
			} else if parts[next] != 0 || !l.Contains(b.Cell(next)) {
				outside++
			}
		}
		if l.At(c) == level.Wall && inside >= 2 && (outside == 0 || inside == 3) && !marked[at] && !l.JoinsFloors(c) {
			removals = append(removals, func() Variation {
				return Variation{fmt.Sprintf("Remove the wall on %s", l.Locate(c)), cells, l.With(c, level.Floor), "", &v.SpareWalls}
			})
		}
		if isFree(c) && (l.At(c) == level.Floor || l.RuleAt(c).Only(rule.Slides)) {
			others = append(others, func() Variation {
				return Variation{Sentence: fmt.Sprintf("Put a wall on %s", l.Locate(c)), Cells: cells, Level: l.With(c, level.Wall)}
			}, func() Variation {
				return Variation{Sentence: fmt.Sprintf("Put a crate on %s", l.Locate(c)), Cells: cells, Level: withCrates(l, append(slices.Clone(crates), c))}
			})
		}
	}
	return append(removals, others...)
}

// holdsCrates reports whether a tile is one on which a designer would draw a crate.
func holdsCrates(r *rule.Rule) bool {
	return len(r.Clauses) > 0 && r.Only(rule.Target, rule.Presses, rule.Slides)
}
