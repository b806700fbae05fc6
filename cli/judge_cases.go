package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"mazewright/internal/contest"
	"mazewright/judge"
)

// caseFlags are the flags of the commands that make tests of files.
type caseFlags struct {
	read  readFlags
	lossy bool
}

func (f *caseFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.lossy, "lossy", false, "take levels without the tiles that the judge lacks, such as walls for cross-the-maze")
	f.read.addTo(cmd, "all")
}

// readCases returns a test for each input in some files. unnamed names the nth if its level does not.
func (con *console) readCases(ctx context.Context, p judge.Problem, paths []string, f *caseFlags, unnamed func(path string, n int) string) (cases []judge.Case, err error) {
	for _, path := range paths {
		read, err := con.readCasesIn(ctx, p, path, f)
		if err != nil {
			return nil, err
		}
		for _, c := range read {
			cases = append(cases, judge.OwnCase(c.Input, cmp.Or(c.Name, unnamed(path, len(cases)+1))))
		}
	}
	return cases, nil
}

// readCasesIn returns the inputs that a file holds, with the names of their levels, if the judge allows them all.
func (con *console) readCasesIn(ctx context.Context, p judge.Problem, path string, f *caseFlags) ([]judge.Case, error) {
	if p == judge.PuzzleRooms {
		in, err := con.readJudgeInput(ctx, p, path)
		if err == nil {
			in, err = asJudgeInput(in, inputName(path), f.lossy)
			return []judge.Case{{Input: in}}, err
		}
		if path == stream {
			return nil, fmt.Errorf("%w\nStandard input can hold only a judge input; give a level as a file", err)
		}
		if _, levelErr := con.readFile(ctx, path, f.read.options); levelErr != nil {
			return nil, err
		}
	}
	sources, err := con.readLevels(ctx, path, &f.read)
	if err != nil {
		return nil, err
	}
	cases := make([]judge.Case, len(sources))
	for i, s := range sources {
		if p == judge.PuzzleRooms && s.level.Rows() != contest.RoomRows {
			return nil, negative(at(s.place(), fmt.Errorf("the judge's rooms have %d rows, and the level has %d", contest.RoomRows, s.level.Rows())))
		}
		cases[i].Name = s.level.Info().Name
		cases[i].Input, err = asJudgeInput(p.Of(s.level), s.place(), f.lossy)
		if err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// asJudgeInput returns an input as the judge will get it. If that is another puzzle, it takes --lossy.
func asJudgeInput(in judge.Input, place string, lossy bool) (judge.Input, error) {
	stripped, err := in.Stripped()
	if err != nil {
		return in, negative(at(place, err))
	}
	if _, err := in.Text(); err != nil && !lossy {
		return in, negative(at(place, fmt.Errorf("%w\nAdd --lossy to accept that", err)))
	}
	return stripped, nil
}
