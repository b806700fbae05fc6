package generate

import (
	"context"
	"fmt"
	"time"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

// routeBudget is short, since a designer waits for several candidates.
const routeBudget = 250 * time.Millisecond

// Candidate is a generated maze, with the figures by which a designer chooses among several.
type Candidate struct {
	Level       *level.Level
	Seed        uint64 // that makes this level again
	ValidStarts int
	Steps       int  // of the walkthrough from the start; 0 if there is none
	Shortest    bool // whether Steps is proved least
	Backtracks  int  // the steps that go over a cell already walked on
	Unsettled   bool // the search ended without a walkthrough or a proof that there is none
}

// Figures returns "412 steps, 31% backtracking, 96 valid starts".
func (c Candidate) Figures() string {
	steps, starts := words.Count(c.Steps, "step"), words.Count(c.ValidStarts, "valid start")
	switch {
	case c.Unsettled:
		return "too large to measure quickly"
	case c.Steps == 0:
		return "no way out, " + starts
	case !c.Shortest:
		steps = "at most " + steps
	}
	return fmt.Sprintf("%s, %d%% backtracking, %s", steps, 100*c.Backtracks/c.Steps, starts)
}

// Candidates calls build with count seeds from o.Seed upwards, and measures the levels. build is a
// call of [Maze], [FillMaze] or [AddDoors]. Seeds that do not fit are left out, unless none does.
func Candidates(ctx context.Context, count int, o MazeOptions, build func(MazeOptions) (*level.Level, error)) ([]Candidate, error) {
	var candidates []Candidate
	var refusal error
	for ; count > 0; count, o.Seed = count-1, o.Seed+1 {
		l, err := build(o)
		if outcome.KindOf(err) == outcome.Impossible {
			refusal = err
			continue
		}
		if err != nil {
			return nil, err
		}
		candidate, err := measureCandidate(ctx, l, o.Seed, routeBudget)
		if err != nil {
			return nil, err
		}
		candidates = append(candidates, candidate)
	}
	if len(candidates) == 0 {
		return nil, refusal
	}
	return candidates, nil
}

// measureCandidate fails only when ctx ends.
func measureCandidate(ctx context.Context, l *level.Level, seed uint64, limit time.Duration) (Candidate, error) {
	c := Candidate{Level: l, Seed: seed}
	var w *keys.Walkthrough
	starts, err := keys.Classify(ctx, l)
	if err == nil {
		start, _ := l.Start()
		c.ValidStarts = starts.Valid
		w, err = starts.Walkthrough(ctx, start, limit)
	}
	if err != nil {
		c.Unsettled = outcome.KindOf(err) == outcome.OverBudget
		return c, ctx.Err()
	}
	c.Steps, c.Shortest = len(w.Route), w.Shortest
	walked := make([]bool, l.Rows()*l.Cols())
	for _, cell := range w.Cells() {
		if walked[cell.Row*l.Cols()+cell.Col] {
			c.Backtracks++
		}
		walked[cell.Row*l.Cols()+cell.Col] = true
	}
	return c, nil
}
