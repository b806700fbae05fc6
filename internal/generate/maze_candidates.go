package generate

import (
	"context"
	"fmt"
	"time"

	"mazewright/internal/base/words"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/outcome"
)

// Candidate is a generated maze, with the figures by which a designer chooses among several.
type Candidate struct {
	Level       *level.Level
	Seed        uint64 // that makes this level again
	ValidStarts int
	Steps       int  // of the walkthrough from the start; 0 if there is none
	Shortest    bool // whether Steps is proved least
	Backtracks  int  // the steps that go over a cell already walked on
}

// Figures returns "412 steps, 31% backtracking, 96 valid starts".
func (c Candidate) Figures() string {
	steps := words.Count(c.Steps, "step")
	if !c.Shortest {
		steps = "at most " + steps
	}
	if c.Steps == 0 {
		return fmt.Sprintf("no way out, %d valid starts", c.ValidStarts)
	}
	return fmt.Sprintf("%s, %d%% backtracking, %d valid starts", steps, 100*c.Backtracks/c.Steps, c.ValidStarts)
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
		candidate, err := measureCandidate(ctx, l, o.Seed)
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

func measureCandidate(ctx context.Context, l *level.Level, seed uint64) (Candidate, error) {
	const budget = 250 * time.Millisecond
	c := Candidate{Level: l, Seed: seed}
	a, err := solver.Analyze(ctx, l, solver.Request{Parts: solver.Starts | solver.Walkthrough, Budget: budget})
	if err != nil {
		return c, err
	}
	if starts := a.Starts.Value; starts != nil {
		c.ValidStarts = starts.Valid
	}
	if w := a.Walkthrough.Value; w != nil {
		c.Steps, c.Shortest = len(w.Route), w.Shortest
		walked := make([]bool, l.Rows()*l.Cols())
		for _, cell := range w.Cells() {
			if walked[cell.Row*l.Cols()+cell.Col] {
				c.Backtracks++
			}
			walked[cell.Row*l.Cols()+cell.Col] = true
		}
	}
	return c, nil
}
