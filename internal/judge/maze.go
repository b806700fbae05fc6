package judge

import (
	"context"
	"fmt"

	"mazewright/internal/base/words"
	"mazewright/level"
	"mazewright/solver/keys"
)

func solveMaze(ctx context.Context, in Input) (solution, error) {
	starts, err := keys.Classify(ctx, in.Level)
	if err != nil {
		return solution{}, err
	}
	return solution{fmt.Appendln(nil, starts.Valid), []int{starts.Valid}}, nil
}

// checkMaze compares the count. best holds the right one.
func checkMaze(_ context.Context, in Input, best []int, output *tokens) (Report, error) {
	report := Report{Level: in.Level}
	count, err := output.number("the number of valid starts")
	switch {
	case err != nil:
		report = report.wrong("%v", err)
	case count != best[0]:
		report = report.wrong("the output says %s, but the maze has %s", words.Figure(count), words.Count(best[0], "valid start"))
	}
	return report, nil
}

// mazeOf returns the input with the given rows, if the judge allows it.
func mazeOf(rows ...string) (Input, bool) {
	l, err := level.FromRows(rows)
	if err != nil {
		return Input{}, false
	}
	return MazeWithKeys.allowed(l)
}
