// Package lengthen adds walls to a level so that its shortest winning walk is as long as possible.
// Annealing finds designs, branch and bound proves them best where it can, and package check has the
// last word on each. docs/algorithms/lengthen.md describes the method.
package lengthen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/lengthen/check"
	"mazewright/solver/outcome"
)

const (
	// NoLimit allows any number of walls.
	NoLimit = math.MaxInt32
	// DefaultTime is how long a search lasts when [Options] sets no time.
	DefaultTime = 10 * time.Second
)

// Options says what to lengthen.
type Options struct {
	MaxWalls  int
	Starts    level.Rect   // the walk begins on whichever of its open cells is best; if empty, on the level's start
	Via       []level.Cell // checkpoints to pass in order; exits are floor until then
	Area      level.Rect   // where walls may go; if empty, anywhere
	Protected []level.Rect // where none may
	Tidy      bool         // only straight runs that begin at a drawn wall or the edge

	Time  time.Duration // a proof ends the search sooner
	Seed  uint64
	Chart bool // spend some of the time on designs with fewer walls

	// Progress, if set, hears of each gain, and of the time several times a second.
	// It is called on the goroutine that called [Solve].
	Progress func(Result)
}

// Result is the state of a search.
type Result struct {
	// Designs begins with the one that adds no wall. Each has more walls and a longer walk than the one before.
	Designs []*Design
	Proved  bool // no design is longer than the last
	// Unsolvable says that the first design has no walk. On ice, walls can make one.
	Unsolvable bool
	// Unsettled says that the first design is the only one, and its walk the best found: none was proved shortest.
	Unsettled bool
	// Untidy is, in the tidy style, the longest walk that was found without it. It may be the shorter.
	Untidy   int
	Fraction float64 // of the time that is spent
}

// Before returns the level's own walk, as a design without walls.
func (r Result) Before() *Design { return r.Designs[0] }

// Best returns the design with the longest walk.
func (r Result) Best() *Design { return r.Designs[len(r.Designs)-1] }

// TidyCost returns the steps that the best design found without the tidy style has more.
func (r Result) TidyCost() int { return max(0, r.Untidy-r.Best().Distance()) }

// Design is a set of added walls that has passed the checker. It never changes once it is reported.
type Design struct {
	Walls []level.Cell // in reading order
	Walk  check.Walk   // a shortest winning walk round them
}

// Distance returns the moves of the walk.
func (d *Design) Distance() int { return len(d.Walk.Moves) }

// Apply returns l with the walls added.
func (d *Design) Apply(l *level.Level) *level.Level {
	draft := l.Edit()
	for _, c := range d.Walls {
		draft.Set(c, level.Wall)
	}
	return draft.Level()
}

// Solve returns the best designs that it finds in the time, or by the time that ctx ends.
//
// The error is ctx's if that ends before the level's own walk is known. Otherwise it is an [outcome.Failure]:
// Lacking without a start or an exit, Impossible if no walk wins, or OverBudget if the shortest is unsettled.
func Solve(ctx context.Context, l *level.Level, o Options) (Result, error) {
	began := time.Now()
	o.Time = cmp.Or(o.Time, DefaultTime)
	untidy := 0
	if o.Tidy && o.MaxWalls > 0 { // a part of the time shows what the style costs
		free := o
		free.Tidy, free.Chart, free.Progress, free.Time = false, false, nil, o.Time/8
		if r, err := Solve(ctx, l, free); err == nil {
			untidy = r.Best().Distance()
		}
	}
	rules, err := o.rules(l)
	if err != nil {
		return Result{}, err
	}
	// However short the time, the level's own walk is worth waiting a moment for.
	measuring, cancel := context.WithTimeout(ctx, max(o.Time, time.Second))
	defer cancel()
	checkBegan := time.Now()
	checker, err := check.New(measuring, l, rules)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		err = &outcome.Failure{Kind: outcome.OverBudget, Reason: fmt.Sprintf("the level's shortest walk was not settled in %v; allow more time", o.Time)}
	}
	if outcome.KindOf(err) == outcome.OverBudget && len(rules.Via) == 0 && len(rules.Starts) == 1 && o.MaxWalls > 0 {
		if walk, ok := someWalk(ctx, l, rules.Starts[0]); ok {
			return Result{Designs: []*Design{{Walk: walk}}, Unsettled: true, Fraction: 1}, nil
		}
	}
	if err != nil {
		return Result{}, err
	}
	s := &search{level: l, options: o, rules: rules, began: began, checkTime: time.Since(checkBegan), untidy: untidy}
	return s.run(ctx, checker)
}

// someWalk returns a winning walk, if one is quick to find.
func someWalk(ctx context.Context, l *level.Level, from level.Cell) (check.Walk, bool) {
	s, err := keys.Prepare(ctx, l)
	if err != nil {
		return check.Walk{}, false
	}
	w, err := s.Walkthrough(ctx, from, time.Second)
	if err != nil {
		return check.Walk{}, false
	}
	return check.Walk{From: from, Moves: w.Route}, true
}

// Measure returns the level's own walk under the options, with the errors of [Solve].
func Measure(ctx context.Context, l *level.Level, o Options) (*Design, error) {
	o.MaxWalls, o.Progress = 0, nil
	result, err := Solve(ctx, l, o)
	if err != nil {
		return nil, err
	}
	return result.Before(), nil
}

func (o Options) rules(l *level.Level) (check.Rules, error) {
	rules := check.Rules{Via: o.Via, Area: cmp.Or(o.Area, l.Bounds()).Intersect(l.Bounds()), Protected: o.Protected, MaxWalls: o.MaxWalls, Tidy: o.Tidy}
	game := check.NewGame(l, nil)
	for c := range o.Starts.Intersect(l.Bounds()).Cells() {
		if _, open := game.Begin(c); open {
			rules.Starts = append(rules.Starts, c)
		}
	}
	if start, drawn := l.Start(); drawn && o.Starts.Empty() {
		rules.Starts = []level.Cell{start}
	}
	walled := slices.IndexFunc(o.Via, func(c level.Cell) bool { return l.RuleAt(c).Wall })
	switch {
	case rules.Starts == nil && o.Starts.Empty():
		return rules, lacking("the level has no start; draw one, or pick the cells that the walk may begin on")
	case rules.Starts == nil:
		return rules, lacking("no player can stand on the cells picked as starts; pick an open one", o.Starts.Min)
	case !l.HasGoal():
		return rules, lacking("the level has no exit; draw one for the walk to end on")
	case walled >= 0:
		return rules, lacking(fmt.Sprintf("checkpoint %d is in the wall on %s; move it", walled+1, l.Locate(o.Via[walled])), o.Via[walled])
	}
	return rules, nil
}

func lacking(reason string, cells ...level.Cell) error {
	return &outcome.Failure{Kind: outcome.Lacking, Reason: reason, Cells: cells}
}
