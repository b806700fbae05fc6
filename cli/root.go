package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/internal/version"
)

func init() {
	cobra.EnableCommandSorting = false
	cobra.MousetrapHelpText = "" // or cobra refuses to start from the Windows Explorer
}

func (con *console) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use: con.program,
		Long: `Mazewright designs grid mazes: it counts valid starts, designs the longest room
and finds the fastest escape.

Results go to standard output and everything else to standard error. The exit
status is 0 for success, 1 for a negative verdict, 2 for bad usage or a file that
cannot be read or written, 3 for no answer within the time or memory budget or
while a reading is in doubt, and 130 after Ctrl+C.

A cell R,C is a row and a column, counted from 1 at the top left. A TIME is
written 500ms, 10s or 2m, and a bare number is seconds.`,
		Example: `  mazewright generate maze --size 15x25 --doors 3 --output cellar.maze
  mazewright explain cellar.maze
  mazewright room 4x10`,
		Version:           version.Number,
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		PersistentPreRunE: refuseEmptyFlags,
		RunE:              con.runWithoutSubcommand,
		SilenceErrors:     true,
		SilenceUsage:      true,
	}
	if con.openEditor != nil {
		root.Use += " [FILE]"
		root.Long += "\n\nWith no command it opens the editor, on FILE if one is given."
		root.DisableFlagsInUseLine = true
		root.ValidArgsFunction = completeFiles(1)
	}
	root.SetOut(con.stdout)
	root.SetErr(con.stderr)
	root.SetUsageFunc(con.printUsage)
	root.SetFlagErrorFunc(flagError)
	root.PersistentFlags().BoolVarP(&con.quiet, "quiet", "q", false, "print no notes and no progress bar")
	root.AddCommand(
		con.startsCommand(),
		con.explainCommand(),
		con.softlocksCommand(),
		con.roomCommand(),
		con.lengthenCommand(),
		con.escapeCommand(),
		con.initCommand(),
		con.checkCommand(),
		con.convertCommand(),
		con.renderCommand(),
		con.shareCommand(),
		con.generateCommand(),
		con.judgeCommand(),
	)
	addHelpCommands(root)
	return root
}

func (con *console) runWithoutSubcommand(root *cobra.Command, args []string) error {
	switch {
	case con.openEditor == nil && len(args) > 0 && looksLikeFile(args[0]):
		return usagef("this program has no editor; put a command before the file, or open it with mazewright")
	case con.openEditor == nil, len(args) > 0 && !looksLikeFile(args[0]):
		return unknownCommand(root, args)
	case len(args) > 1:
		return usagef("the editor opens one file at a time")
	case len(args) == 1:
		return con.openEditor(args[0])
	}
	return con.openEditor("")
}

// looksLikeFile tells a file for the editor from a mistyped subcommand. Package headless must agree.
func looksLikeFile(arg string) bool {
	info, err := os.Stat(arg)
	return err == nil && !info.IsDir() || strings.ContainsAny(arg, "./"+string(os.PathSeparator))
}
