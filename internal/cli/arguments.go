package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// arguments checks a command's arguments against their names, written as in its usage line:
// FILE is required, [FILE] is optional, and FILE... may repeat.
func arguments(names ...string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < len(names) && !strings.HasPrefix(names[len(args)], "[") {
			return usagef("%s is missing", strings.TrimSuffix(names[len(args)], "..."))
		}
		repeats := len(names) > 0 && strings.Contains(names[len(names)-1], "...")
		if len(args) > len(names) && !repeats {
			return usagef("%q is one argument too many", args[len(names)])
		}
		return nil
	}
}

// group makes cmd a command that only holds the given subcommands.
func group(cmd *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(subcommands...)
	cmd.Args = cobra.ArbitraryArgs
	cmd.FParseErrWhitelist.UnknownFlags = true // they belong to the subcommand that was meant
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return unknownCommand(cmd, args) }
	return cmd
}

// unknownCommand is the error for arguments that begin with no subcommand of parent.
func unknownCommand(parent *cobra.Command, args []string) error {
	var names []string
	for _, sub := range parent.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	if len(args) == 0 {
		return usagef("a command is missing; use %s", oneOf(names))
	}
	if near := similarCommands(parent, args[0]); len(near) > 0 {
		return usagef("%q is not a command; did you mean %s?", args[0], oneOf(near))
	}
	return usagef("%q is not a command; use %s", args[0], oneOf(names))
}

func similarCommands(parent *cobra.Command, typed string) []string {
	parent.SuggestionsMinimumDistance = 2
	return parent.SuggestionsFor(typed)
}

// oneOf lists choices as "a, b or c".
func oneOf(choices []string) string {
	last := len(choices) - 1
	if last < 1 {
		return strings.Join(choices, "")
	}
	return strings.Join(choices[:last], ", ") + " or " + choices[last]
}
