package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"mazewright/judge"
)

const problemHelp = "PROBLEM is maze-with-keys, puzzle-rooms or cross-the-maze."

func (con *console) judgeCommand() *cobra.Command {
	cmd := group(&cobra.Command{
		Use:   "judge",
		Short: "Solve, validate, check, package, test and stress judge problems",
		Long:  "A problem setter's kit. " + problemHelp,
		Example: `  mazewright judge solve maze-with-keys maze.in
  mazewright judge package puzzle-rooms puzzlerooms
  mazewright judge verify puzzlerooms
  mazewright judge stress cross-the-maze --official -- python3 solution.py`,
	},
		con.judgeSolveCommand(), con.judgeValidateCommand(), con.judgeCheckCommand(),
		con.judgePackageCommand(), con.judgeAddCommand(), con.judgeRemoveCommand(), con.judgeVerifyCommand(), con.judgeZipCommand(),
		con.judgeTestCommand(), con.judgeStressCommand(),
	)
	cmd.PersistentFlags().Bool("official", false, "for cross-the-maze, the contest's own limits and move strings")
	return cmd
}

// inForm returns a problem in the form that --official asks for.
func inForm(cmd *cobra.Command, p judge.Problem) judge.Problem {
	if official, _ := cmd.Flags().GetBool("official"); official {
		return p.Official()
	}
	return p
}

// withPackage makes cmd a command whose first argument is DIR, and gives run the arguments after it.
func withPackage(cmd *cobra.Command, run func(ctx context.Context, k *judge.Package, args []string) error) *cobra.Command {
	cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		k, err := judge.OpenPackage(cmp.Or(args[0], "."))
		if err != nil {
			return err
		}
		if inForm(cmd, k.Problem) != k.Problem {
			return fmt.Errorf("%s is not in the official form; leave out --official, or write the package with it", k.Dir)
		}
		return run(cmd.Context(), k, args[1:])
	}
	return cmd
}

// withProblem makes cmd a command whose first argument is PROBLEM, and gives run the arguments after it.
func withProblem(cmd *cobra.Command, run func(ctx context.Context, p judge.Problem, args []string) error) *cobra.Command {
	cmd.Long += "\n\n" + problemHelp
	cmd.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return nil, cobra.ShellCompDirectiveDefault
		}
		var names []cobra.Completion
		for _, p := range judge.Problems() {
			names = append(names, cobra.CompletionWithDesc(p.String(), p.Title()))
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		p, err := judge.ParseProblem(args[0])
		if err != nil {
			return usageError{err}
		}
		return run(cmd.Context(), inForm(cmd, p), args[1:])
	}
	return cmd
}

func (con *console) readJudgeInput(ctx context.Context, p judge.Problem, path string) (judge.Input, error) {
	file, err := con.open(ctx, path)
	if err != nil {
		return judge.Input{}, err
	}
	defer file.Close()
	in, err := p.Read(file, inputName(path))
	if err != nil {
		return in, placedError{err}
	}
	return in, nil
}

func (con *console) judgeSolveCommand() *cobra.Command {
	return withProblem(&cobra.Command{
		Use:   "solve PROBLEM [INPUT]",
		Short: "Print exactly the judge's output for an input",
		Long: `Print exactly the judge's output for INPUT, or for standard input. The input is
read as people really save it, and may be past the judge's limits.`,
		Example: `  mazewright judge solve maze-with-keys maze.in
  echo 2 3 100 | mazewright judge solve puzzle-rooms`,
		Args: arguments("PROBLEM", "[INPUT]"),
	}, func(ctx context.Context, p judge.Problem, args []string) error {
		path := append(args, stream)[0]
		in, err := con.readJudgeInput(ctx, p, path)
		if err != nil {
			return err
		}
		if p == judge.PuzzleRooms {
			saveMemory()
		}
		answer, err := in.Solve(ctx)
		con.printf("%s", answer)
		return at(inputName(path), err)
	})
}

func (con *console) judgeValidateCommand() *cobra.Command {
	return withProblem(&cobra.Command{
		Use:   "validate PROBLEM INPUT",
		Short: "Hold an input to the judge's format and limits",
		Long: `Hold INPUT to the judge's format and limits, byte for byte. A valid input prints
nothing. Otherwise the first breach is printed with its line and column, and the
exit status is 1. INPUT may be - for standard input.`,
		Example: `  mazewright judge validate cross-the-maze crowd.in`,
		Args:    arguments("PROBLEM", "INPUT"),
	}, func(ctx context.Context, p judge.Problem, args []string) error {
		file, err := con.open(ctx, args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		err = p.Validate(file)
		if breach, ok := errors.AsType[*judge.Breach](err); ok {
			con.printf("%s:%v\n", inputName(args[0]), breach)
			return statusNegative
		}
		return at(inputName(args[0]), err)
	})
}

func (con *console) judgeCheckCommand() *cobra.Command {
	return withProblem(&cobra.Command{
		Use:   "check PROBLEM INPUT OUTPUT",
		Short: "Judge a contestant's output",
		Long: `Judge OUTPUT as an answer to INPUT. Rooms are walked and escapes replayed, so
any best answer is right. Prints OK, or the first fault with exit status 1.
One of the two files may be - for standard input.`,
		Example: `  mazewright judge check cross-the-maze crowd.in crowd.out
  ./solution < rooms.in | mazewright judge check puzzle-rooms rooms.in -`,
		Args: arguments("PROBLEM", "INPUT", "OUTPUT"),
	}, func(ctx context.Context, p judge.Problem, args []string) error {
		if args[0] == stream && args[1] == stream {
			return usagef("INPUT and OUTPUT cannot both be standard input")
		}
		in, err := con.readJudgeInput(ctx, p, args[0])
		if err != nil {
			return err
		}
		output, err := con.open(ctx, args[1])
		if err != nil {
			return err
		}
		defer output.Close()
		report, err := in.Check(ctx, output)
		if err != nil {
			return at(inputName(args[0]), err)
		}
		con.printf("%v\n", report)
		return statusOfVerdict(report.Verdict)
	})
}

func statusOfVerdict(v judge.Verdict) error {
	if v == judge.Accepted {
		return nil
	}
	return statusNegative
}
