package judge

import (
	"context"
	"fmt"

	"mazewright/internal/words"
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

// maze is the rows of a draft.
type maze []string

func (m maze) input() (Input, error) {
	l, err := level.FromRows(m)
	return MazeWithKeys.Of(l), err
}

// regrid cuts tiles into rows.
func regrid(tiles string, cols int) (rows maze) {
	for ; tiles != ""; tiles = tiles[cols:] {
		rows = append(rows, tiles[:cols])
	}
	return rows
}

func (m maze) transposed() (columns maze) {
	for c := 0; len(m) > 0 && c < len(m[0]); c++ {
		column := make([]byte, len(m))
		for r, row := range m {
			column[r] = row[c]
		}
		columns = append(columns, string(column))
	}
	return columns
}
