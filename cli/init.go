package cli

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"mazewright/fileio"
)

func (con *console) initCommand() *cobra.Command {
	var inTiled bool
	cmd := &cobra.Command{
		Use:   "init FOLDER",
		Short: "Start or complete the legend of a game's Tiled or LDtk maps",
		Long: `Start or complete the legend of a game's Tiled or LDtk maps.

It reads the maps in and below FOLDER, and lists their symbols in
` + fileio.LegendFile + `: with the meaning where that is certain, and else
with "?" and a guess. It never changes an entry that is there. Replace each "?",
and then run check.

With --tiled it also adds an extension to the maps' Tiled project, which checks
them on each save and lists the findings in the Issues view.`,
		Example: `  mazewright init assets/maps
  mazewright init . --tiled`,
		Args:              arguments("FOLDER"),
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.initLegend(cmd.Context(), args[0], inTiled) },
	}
	cmd.Flags().BoolVar(&inTiled, "tiled", false, "also install the extension that runs check inside Tiled")
	return cmd
}

func (con *console) initLegend(ctx context.Context, folder string, inTiled bool) error {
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
	if !inTiled {
		return nil
	}
	project, err := fileio.InstallExtension(ctx, folder, done.Path, programs())
	if err == nil {
		con.remark(project, "The extension is installed. Open this project in Tiled, press Enable Extensions, and show View > Views and Toolbars > Issues.")
	}
	return err
}

// programs returns the ways to start this one. A project is shared, so its own path is listed only if it has to be.
func programs() []string {
	names := []string{"mazewright-cli", "mazewright"}
	isOnPath := func(name string) bool {
		_, err := exec.LookPath(name)
		return err == nil
	}
	if path, err := os.Executable(); err == nil && !slices.ContainsFunc(names, isOnPath) {
		return append(names, filepath.ToSlash(path))
	}
	return names
}
