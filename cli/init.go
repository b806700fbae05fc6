package cli

import (
	"context"

	"github.com/spf13/cobra"

	"mazewright/fileio"
)

func (con *console) initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init FOLDER",
		Short: "Start or complete the legend of a game's Tiled or LDtk maps",
		Long: `Start or complete the legend of a game's Tiled or LDtk maps.

It reads the maps in and below FOLDER, and lists their symbols in
` + fileio.LegendFile + `: with the meaning where that is certain, and else
with "?" and a guess. It never changes an entry that is there. Replace each "?",
and then run check.`,
		Example: `  mazewright init assets/maps
  mazewright init .`,
		Args:              arguments("FOLDER"),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.initLegend(cmd.Context(), args[0]) },
	}
}

func (con *console) initLegend(ctx context.Context, folder string) error {
	done, err := fileio.CompleteLegend(ctx, folder)
	if err != nil {
		return err
	}
	for _, e := range done.Added {
		con.printf("%s=%v\n", printable(e.Symbol), e.Meaning)
	}
	for _, err := range done.Unreadable {
		con.remark(folder, "Passed over: "+err.Error())
	}
	con.remark(done.Path, done.String())
	return nil
}
