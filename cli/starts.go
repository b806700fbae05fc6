package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"mazewright/solver"
)

type startsFlags struct {
	read          readFlags
	showMap, json bool
	budget        time.Duration
}

func (con *console) startsCommand() *cobra.Command {
	var f startsFlags
	cmd := &cobra.Command{
		Use:   "starts FILE",
		Short: "Count the valid starts of a key maze",
		Long: `Count the valid starts of a key maze.

A start is valid (1) if an exit can be reached only by opening a door, lock or
gate, boring (2) if it can be reached without, and unsolvable (3) if it cannot.
If the budget leaves some unsettled (4), the exit status is 3.`,
		Example: `  mazewright starts cellar.maze
  mazewright starts cellar.maze --map
  mazewright generate maze --doors 4 | mazewright starts - --json`,
		Args:              arguments("FILE"),
		ValidArgsFunction: completeFiles(1),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.starts(cmd.Context(), args[0], &f) },
	}
	cmd.Flags().BoolVar(&f.showMap, "map", false, "add the rows, with each candidate cell replaced by its verdict's digit")
	addFlag(cmd, &f.budget, parseDuration, flagSpec{name: "time", usage: "spend at most `TIME` on a dungeon or a puzzle (default a fixed amount of work)"})
	addJSONFlag(cmd, &f.json)
	f.read.addTo(cmd, "the first")
	return cmd
}

func (con *console) starts(ctx context.Context, path string, f *startsFlags) error {
	from, err := con.readLevel(ctx, path, &f.read)
	if err != nil {
		return err
	}
	analysis, err := con.analyze(ctx, from.level, solver.Request{Parts: solver.Starts, Budget: f.budget})
	if err != nil {
		return err
	}
	starts := analysis.Starts.Value
	if starts == nil {
		return from.failure(analysis.Starts.Err)
	}
	if f.json {
		err = con.printJSON(struct {
			Valid      int      `json:"valid"`
			Boring     int      `json:"boring"`
			Unsolvable int      `json:"unsolvable"`
			Unsettled  int      `json:"unsettled,omitempty"`
			Map        []string `json:"map"`
		}{starts.Valid, starts.Boring, starts.Unsolvable, starts.Unsettled(), starts.Map()})
	} else if con.printf("%d\n", starts.Valid); f.showMap {
		con.printLines(starts.Map())
	}
	if unsettled := starts.Incomplete(); err == nil && unsettled != nil {
		return from.failure(unsettled)
	}
	return err
}
