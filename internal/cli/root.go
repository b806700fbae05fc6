package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/internal/version"
)

func (con *console) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           con.program,
		Version:       version.Number,
		Args:          cobra.ArbitraryArgs,
		RunE:          con.runWithoutSubcommand,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(con.stdout)
	root.SetErr(con.stderr)
	root.SetVersionTemplate(version.Name + " " + version.Number + "\n")
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	root.AddCommand(
	// judge: add con.judgeCommand(), here
	)
	return root
}

func (con *console) runWithoutSubcommand(root *cobra.Command, args []string) error {
	switch {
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
