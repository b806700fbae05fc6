package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"mazewright/internal/base/contest"
	"mazewright/internal/judge"
)

func (con *console) judgePackageCommand() *cobra.Command {
	var options judge.PackageOptions
	var reading readFlags
	var lossy bool
	cmd := withProblem(&cobra.Command{
		Use:   "package PROBLEM DIR [FILE...]",
		Short: "Write a problem package for Kattis and DMOJ",
		Long: `Write a problem package into DIR, which must be new or empty: a statement, tests
with their answers, validators and example submissions, in Kattis's legacy
format and with DMOJ's init.yml. The tests are every level of each FILE, and
generated ones. For puzzle-rooms, a level gives its width, and a FILE may also
be a judge input.`,
		Example: `  mazewright judge package maze-with-keys mazewithkeys cellar.maze vault.txt
  mazewright judge package puzzle-rooms puzzlerooms --seed 7 --force`,
		Args: arguments("PROBLEM", "DIR", "[FILE...]"),
	}, func(ctx context.Context, p judge.Problem, args []string) error {
		dir := args[0]
		if dir == "" || dir == stream {
			return usagef("DIR must name a folder")
		}
		for _, path := range args[1:] {
			inputs, err := con.readDesignersInputs(ctx, p, path, &reading, lossy)
			if err != nil {
				return err
			}
			options.Inputs = append(options.Inputs, inputs...)
		}
		bar := con.progress()
		options.Progress = bar.showJudge
		summary, err := p.Package(ctx, dir, options)
		bar.clear()
		if exists, ok := errors.AsType[*judge.ExistsError](err); ok && exists.IsPackage {
			return fmt.Errorf("%w; add --force to replace it", err)
		}
		if err != nil {
			return err
		}
		con.printf("Wrote %s with %d sample and %d secret tests.\n", dir, summary.Samples, summary.Secret)
		if summary.Note != "" {
			con.notef("%s", summary.Note)
		}
		return nil
	})
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "one seed `N` gives the same package, byte for byte")
	cmd.Flags().StringVar(&options.Title, "title", "", "the `NAME` on the statement (default the problem's)")
	cmd.Flags().StringVar(&options.Author, "author", "", "the `NAMES` to credit in problem.yaml")
	cmd.Flags().BoolVar(&options.Replace, "force", false, "replace the package that DIR holds; any other folder is still refused")
	cmd.Flags().BoolVar(&lossy, "lossy", false, "take levels for cross-the-maze without their walls and doors")
	reading.addTo(cmd, "all")
	return cmd
}

// readDesignersInputs returns the inputs that a file holds, if the judge allows them all.
func (con *console) readDesignersInputs(ctx context.Context, p judge.Problem, path string, f *readFlags, lossy bool) ([]judge.Input, error) {
	if p == judge.PuzzleRooms {
		if in, err := con.readJudgeInput(ctx, p, path); err == nil {
			in, err = admit(in, inputName(path), lossy)
			return []judge.Input{in}, err
		} else if _, levelErr := con.readFile(ctx, path, f.options); levelErr != nil {
			return nil, err
		}
	}
	sources, err := con.readLevels(ctx, path, f)
	if err != nil {
		return nil, err
	}
	inputs := make([]judge.Input, len(sources))
	for i, s := range sources {
		if p == judge.PuzzleRooms && s.level.Rows() != contest.RoomRows {
			return nil, negative(at(s.place(), fmt.Errorf("the judge's rooms have %d rows, and the level has %d", contest.RoomRows, s.level.Rows())))
		}
		if inputs[i], err = admit(p.Of(s.level), s.place(), lossy); err != nil {
			return nil, err
		}
	}
	return inputs, nil
}

// admit returns an input as the judge will get it. If that is another puzzle, it takes --lossy.
func admit(in judge.Input, place string, lossy bool) (judge.Input, error) {
	stripped, err := in.Stripped()
	if err != nil {
		return in, negative(at(place, err))
	}
	if _, err := in.Text(); err != nil && !lossy {
		return in, negative(at(place, fmt.Errorf("%w\nAdd --lossy to accept that", err)))
	}
	return stripped, nil
}
