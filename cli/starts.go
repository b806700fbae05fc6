package cli

import (
	"context"

	"github.com/spf13/cobra"

	"mazewright/solver"
)

type startsFlags struct {
	read          readFlags
	showMap, json bool
}

func (con *console) startsCommand() *cobra.Command {
	var f startsFlags
	cmd := &cobra.Command{
		Use:   "starts FILE",
		Short: "Count the valid starts of a key maze",
		Long: `Count the valid starts of a key maze.

A start is valid (1) if an exit can be reached only by opening a door, lock or
gate, boring (2) if it can be reached without, and unsolvable (3) if it cannot.`,
		Example: `  mazewright starts cellar.maze
  mazewright starts cellar.maze --map
  mazewright generate maze --doors 4 | mazewright starts - --json`,
		Args:              arguments("FILE"),
		ValidArgsFunction: completeFiles(1),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.starts(cmd.Context(), args[0], &f) },
	}
	cmd.Flags().BoolVar(&f.showMap, "map", false, "add the rows, with each candidate cell replaced by 1, 2 or 3")
	addJSONFlag(cmd, &f.json)
	f.read.addTo(cmd, "the first")
	return cmd
}

func (con *console) starts(ctx context.Context, path string, f *startsFlags) error {
	from, err := con.readLevel(ctx, path, &f.read)
	if err != nil {
		return err
	}
	analysis, err := con.analyze(ctx, from.level, solver.Request{Parts: solver.Starts})
	if err != nil {
		return err
	}
	starts := analysis.Starts.Value
	if starts == nil {
		return from.failure(analysis.Starts.Err)
	}
	if f.json {
		return con.printJSON(struct {
			Valid      int      `json:"valid"`
			Boring     int      `json:"boring"`
			Unsolvable int      `json:"unsolvable"`
			Map        []string `json:"map"`
		}{starts.Valid, starts.Boring, starts.Unsolvable, starts.Map()})
	}
	con.printf("%d\n", starts.Valid)
	if f.showMap {
		con.printLines(starts.Map())
	}
	return nil
}
