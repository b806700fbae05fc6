package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"mazewright/judge"
)

func addLimitFlags(cmd *cobra.Command, limits *judge.Limits) {
	addFlag(cmd, &limits.Time, parseDuration, flagSpec{name: "time-limit", usage: "allow each run this `TIME`, by the wall clock (default the package's or the problem's)"})
	addFlag(cmd, &limits.Memory, wholeNumber(1, 1<<20), flagSpec{name: "memory-limit", usage: "allow each run `MB` megabytes (default the package's or the problem's)"})
}

// takeProgram makes cmd a command whose one argument, called first, is followed by "-- COMMAND...".
func takeProgram(cmd *cobra.Command, first string, program *judge.Program) {
	addLimitFlags(cmd, &program.Limits)
	cmd.DisableFlagsInUseLine = true // they would be shown after COMMAND, where they are not ours
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		switch dash := cmd.ArgsLenAtDash(); {
		case len(args) == 0 || dash == 0:
			return usagef("%s is missing", first)
		case dash > 1:
			return usagef("%q is one argument too many before --", args[1])
		case len(args) == 1:
			return usagef("COMMAND is missing; put the program to run after --")
		}
		program.Args = args[1:]
		return nil
	}
}

func (b *progressBar) showJudge(p judge.Progress) { b.show(p.Done, p.Caption) }

func (con *console) judgeTestCommand() *cobra.Command {
	var program judge.Program
	cmd := withPackage(&cobra.Command{
		Use:   "test DIR [flags] -- COMMAND...",
		Short: "Run a program on each case of a package",
		Long: `Run COMMAND, without a shell, on each case of the package in DIR, and print its
verdict and time: AC (accepted), WA (wrong answer), TLE (time limit exceeded),
MLE (memory limit exceeded) or RTE (run-time error). The exit status is 1 unless
every case is accepted.`,
		Example: `  mazewright judge test puzzlerooms -- ./solution
  mazewright judge test crossthemaze --time-limit 20s -- python3 solution.py`,
	}, func(ctx context.Context, k *judge.Package, _ []string) error {
		bar, said := con.progress(), false
		result, err := k.Test(ctx, program, judge.TestOptions{
			Progress: bar.showJudge,
			OnCase: func(c judge.CaseResult) {
				bar.clear()
				con.printf("%-3s %6.3fs  %s", c.Verdict.Code(), c.Time.Seconds(), c.Name)
				if c.Verdict != judge.Accepted {
					con.printf(": %s", c.Fault)
				}
				con.printf("\n")
				con.stdout.Flush() // the writer keeps its error for run
				if c.Verdict == judge.RunTimeError && !said {
					fmt.Fprint(con.stderr, c.Stderr())
					said = true
				}
			},
		})
		bar.clear()
		if err != nil {
			return err
		}
		con.printf("%v: %s\n", result.Verdict(), result.Score())
		return statusOfVerdict(result.Verdict())
	})
	takeProgram(cmd, "DIR", &program)
	return cmd
}

func (con *console) judgeStressCommand() *cobra.Command {
	var program judge.Program
	var options judge.StressOptions
	cmd := withProblem(&cobra.Command{
		Use:   "stress PROBLEM [flags] -- COMMAND...",
		Short: "Find the smallest input that a program gets wrong",
		Long: `Run COMMAND, without a shell, on generated inputs until it answers wrongly,
crashes or exceeds a limit. That input is shrunk and printed, and the exit status
is 1. The fault goes to standard error. If all pass, standard output is empty.`,
		Example: `  mazewright judge stress maze-with-keys -- ./solution > failing.in
  mazewright judge stress cross-the-maze --seed 7 --time 1m -- python3 solution.py`,
	}, func(ctx context.Context, p judge.Problem, _ []string) error {
		bar, began := con.progress(), time.Now()
		options.Progress = bar.showJudge
		result, err := p.Stress(ctx, program, options)
		bar.clear()
		if result.Failure == nil {
			if err == nil {
				con.notef("Passed %d inputs in %.1fs.", result.Cases, time.Since(began).Seconds())
			}
			return err
		}
		con.printCounterexample(result.Failure)
		if err != nil && !errors.Is(err, context.Canceled) {
			return err
		}
		return statusNegative
	})
	takeProgram(cmd, "PROBLEM", &program)
	cmd.Flags().Uint64Var(&options.Seed, "seed", 1, "one seed `N` tries the same inputs in the same order")
	addTimeFlag(cmd, &options.Time, judge.DefaultStressTime, "try random inputs for this `TIME`; tiny inputs and a package's tests are always tried")
	return cmd
}

func (con *console) printCounterexample(c *judge.Counterexample) {
	con.printf("%s", c.Text)
	con.notef("%v: %s", c.Verdict, c.Fault)
	fmt.Fprint(con.stderr, c.Outputs())
	if !c.Minimal {
		con.notef("Shrinking was cut short, so a smaller input may fail too.")
	}
	if c.Input.Level != nil {
		con.notef("To see the input as a level, save it to a file and run: mazewright FILE")
	}
}
