package cli

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"mazewright/export"
	"mazewright/internal/words"
	"mazewright/judge"
	"mazewright/solver"
	"mazewright/solver/escape"
)

const megabyte = 1 << 20

type escapeFlags struct {
	read       readFlags
	open       openDoors
	megabytes  int
	budget     time.Duration
	json, csv  bool
	why, exits bool
}

func (con *console) escapeCommand() *cobra.Command {
	var f escapeFlags
	cmd := &cobra.Command{
		Use:   "escape FILE",
		Short: "Find the fastest escape of a crowd",
		Long: `Find the fastest escape of a crowd.

It prints the least time T, then a line for each adventurer in the level's order:
start row and column, the row and column of its rope or exit, and T + 1 moves.
The moves are U, D, L, R, T (take stairs), S (stay) and P (leave, or gone).`,
		Example: `  mazewright escape hall.maze
  mazewright escape hall.maze --open AC --csv > plan.csv
  mazewright escape office.maze --exits --time 2s --why
  mazewright escape den.map --scen den.scen --agents 1000 --json`,
		Args:              arguments("FILE"),
		ValidArgsFunction: completeFiles(1),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.escape(cmd.Context(), args[0], &f) },
	}
	f.open.addTo(cmd)
	addFlag(cmd, &f.megabytes, wholeNumber(1, 1<<20), flagSpec{
		name: "memory", usage: "give up when the search needs more than `MB` megabytes", byDefault: fmt.Sprint(escape.DefaultMemoryBudget / megabyte),
	})
	cmd.Flags().BoolVar(&f.exits, "exits", false, "let anyone leave by an exit, whatever the level says")
	addFlag(cmd, &f.budget, parseDuration, flagSpec{name: "time", usage: "search for at most `TIME`, and then print the best plan so far"})
	addJSONFlag(cmd, &f.json)
	cmd.Flags().BoolVar(&f.csv, "csv", false, "print a table with a row for each adventurer and second")
	cmd.Flags().BoolVar(&f.why, "why", false, "print the time and why no plan is faster, in place of the plan")
	f.read.addTo(cmd, "the first")
	cmd.PreRunE = atMostOneOf("json", "csv", "why")
	return cmd
}

func (con *console) escape(ctx context.Context, path string, f *escapeFlags) error {
	from, err := con.readLevel(ctx, path, &f.read)
	if err != nil {
		return err
	}
	if from.file.Format.NeedsScenario() && from.file.ScenarioAgents == 0 {
		return from.failure(negative(errors.New("a Moving AI map has no adventurers or ropes; give its scenario with --scen FILE")))
	}
	l := f.open.apply(from.level)
	info := l.Info()
	info.OpenExits = info.OpenExits || f.exits
	request := solver.Request{Parts: solver.Escape, Escape: escape.Options{MemoryBudget: int64(f.megabytes) * megabyte, Budget: f.budget}}
	analysis, err := con.analyze(ctx, l.WithInfo(info), request)
	if err != nil {
		return err
	}
	plan := analysis.Escape.Value
	if plan == nil {
		return from.failure(analysis.Escape.Err)
	}
	if !plan.Proved() {
		con.notef("the search stopped early: the escape takes at most %s, and at least %s", words.Count(plan.Time, "second"), words.Figure(plan.LowerBound))
	}
	switch {
	case f.json:
		return export.PlanJSON(con.stdout, plan)
	case f.csv:
		return export.PlanCSV(con.stdout, plan)
	case f.why:
		con.printf("%d\n%s\n", plan.Time, plan.Limit.Reason)
		return nil
	default:
		_, err := con.stdout.Write(judge.PlanText(plan))
		return err
	}
}
