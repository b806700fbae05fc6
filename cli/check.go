package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"mazewright/level"
	"mazewright/solver"
)

// checkBudget is longer than the editor's, since a build can wait and an unchecked expectation fails it.
const checkBudget = 10 * time.Second

type checkFlags struct {
	read         readFlags
	budget       time.Duration
	strict, json bool
}

// problemRecord is an entry of the JSON field "problems".
type problemRecord struct {
	File     string       `json:"file"`
	Level    int          `json:"level"`
	Name     string       `json:"name"`
	Severity string       `json:"severity"`
	Kind     string       `json:"kind"`
	Message  string       `json:"message"`
	Cells    []level.Cell `json:"cells"`
}

func (con *console) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "List the problems and broken expectations of levels",
		Long: `List the problems and broken expectations of levels.

Each is an error, a warning or a hint. The exit status is 2 if a file cannot be
read; else 1 if there is an error, such as a broken expectation; else 3 if the
budget ran out before an expectation or a softlock was settled; else 0.`,
		Example: `  mazewright check cellar.maze
  mazewright check --strict levels/*.maze
  mazewright check pack.maze --level Crypt --json`,
		Args: arguments("FILE..."),
		RunE: func(cmd *cobra.Command, args []string) error { return con.check(cmd.Context(), args, &f) },
	}
	cmd.Flags().BoolVar(&f.strict, "strict", false, "exit with 1 on a warning too")
	addTimeFlag(cmd, &f.budget, checkBudget, "search each level for softlocks, and for its shortest route, for at most `TIME` each")
	addJSONFlag(cmd, &f.json)
	f.read.addTo(cmd, "all")
	return cmd
}

// checkRun gathers the findings of one check command.
type checkRun struct {
	*console
	flags   *checkFlags
	records []problemRecord
	status  status
}

func (con *console) check(ctx context.Context, paths []string, f *checkFlags) error {
	if i := slices.Index(paths, stream); i >= 0 && slices.Contains(paths[i+1:], stream) {
		return usagef("standard input can be read only once")
	}
	run := &checkRun{console: con, flags: f, records: []problemRecord{}}
	for _, path := range paths {
		if err := run.checkFile(ctx, path); err != nil {
			return err
		}
	}
	if f.json {
		err := con.printJSON(struct {
			Problems []problemRecord `json:"problems"`
		}{run.records})
		if err != nil {
			return err
		}
	}
	return run.status
}

// checkFile goes on past a file that cannot be read, so that one run reports everything.
func (run *checkRun) checkFile(ctx context.Context, path string) error {
	sources, err := run.readLevels(ctx, path, &run.flags.read)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		run.notef("%v", err)
		run.raise(statusBadInput)
		run.records = append(run.records, problemRecord{
			File: path, Severity: solver.Error.String(), Kind: "unreadable", Message: err.Error(), Cells: []level.Cell{},
		})
	}
	for _, from := range sources {
		analysis, err := run.analyze(ctx, from.level, solver.Request{Parts: solver.Problems, Budget: run.flags.budget})
		if err != nil {
			return err
		}
		for _, problem := range analysis.Problems {
			run.add(from, problem)
		}
		run.stdout.Flush() // the next level may take a while
	}
	return nil
}

func (run *checkRun) add(from source, problem solver.Problem) {
	switch {
	case problem.Kind == solver.UncheckedExpectation, problem.Kind == solver.Unsettled:
		run.raise(statusOverBudget)
	case problem.Severity == solver.Error, problem.Severity == solver.Warning && run.flags.strict:
		run.raise(statusNegative)
	}
	if run.flags.json {
		run.records = append(run.records, problemRecord{
			from.path, from.number, from.level.Info().Name,
			problem.Severity.String(), problem.Kind.String(), problem.Sentence, append([]level.Cell{}, problem.Cells...),
		})
		return
	}
	place := from.place()
	if len(problem.Cells) > 0 {
		place = fmt.Sprintf("%s: %v", place, problem.Cells[0])
	}
	run.printf("%s: %v: %s\n", place, problem.Severity, problem.Sentence)
}

// raise keeps the graver of s and the status so far.
func (run *checkRun) raise(s status) {
	order := []status{statusSuccess, statusOverBudget, statusNegative, statusBadInput}
	if slices.Index(order, s) > slices.Index(order, run.status) {
		run.status = s
	}
}
