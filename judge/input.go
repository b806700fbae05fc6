package judge

import (
	"context"
	"fmt"
	"io"

	"mazewright/level"
)

const (
	megabyte  = 1 << 20
	maxOutput = 8 * megabyte // that a contestant may write, as on Kattis
)

// Input is one input of a problem. It may break the judge's rules: Text says so, while Solve and
// Check work on whatever has a meaning, such as a larger maze or an escape with walls.
type Input struct {
	Problem Problem
	Level   *level.Level // of Maze With Keys and Cross the Maze
	Widths  []int        // of Puzzle Rooms
}

// OfWidths returns the input of Puzzle Rooms that asks for rooms of the given widths.
func OfWidths(widths ...int) Input { return Input{Problem: PuzzleRooms, Widths: widths} }

// Of returns the input that a level stands for. For Puzzle Rooms that is one room of its width.
func (p Problem) Of(l *level.Level) Input {
	if p == PuzzleRooms {
		return OfWidths(l.Cols())
	}
	return Input{Problem: p, Level: l}
}

func (in Input) allowed() bool {
	_, err := in.Text()
	return err == nil
}

// solution is a right output, with the figures that any right output must reach.
type solution struct {
	text []byte
	best []int
}

// Solve returns exactly the judge's output. An input without an answer gives an *outcome.Failure.
func (in Input) Solve(ctx context.Context) ([]byte, error) {
	right, err := in.solve(ctx)
	return right.text, err
}

func (in Input) solve(ctx context.Context) (solution, error) {
	return in.Problem.rules().solve(ctx, in)
}

// Check judges a contestant's output. Whatever that holds, the fault is in the report; the error
// is the reader's or Solve's. A file that Windows saved with a byte-order mark reads like any other.
func (in Input) Check(ctx context.Context, output io.Reader) (Report, error) {
	text, err := readBounded(decoded(output))
	if err != nil {
		return Report{}, err
	}
	right, err := in.solve(ctx)
	if err != nil {
		return Report{}, err
	}
	return in.check(ctx, right, text)
}

func (in Input) check(ctx context.Context, right solution, output []byte) (Report, error) {
	if len(output) > maxOutput {
		return in.flooded(), nil
	}
	w := newTokens(output)
	if len(w.next) == 0 {
		return Report{Level: in.Level}.wrong("the output is empty"), nil
	}
	report, err := in.Problem.rules().check(ctx, in, right.best, w)
	if err != nil {
		return Report{}, err
	}
	return w.finish(report), nil
}

func (in Input) flooded() Report {
	return Report{Level: in.Level}.wrong("the output is larger than %d MB", maxOutput/megabyte)
}

// readBounded reads enough to tell that a text is larger than maxOutput, and no more.
func readBounded(r io.Reader) ([]byte, error) { return io.ReadAll(io.LimitReader(r, maxOutput+1)) }

// beatenError is for a valid answer that is better than the solver's, which is no fault of the contestant's.
func beatenError(theirs, ours int) error {
	return fmt.Errorf("the output is valid and reaches %d, but Mazewright took %d for the best; please report this input as a bug", theirs, ours)
}
