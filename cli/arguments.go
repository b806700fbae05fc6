package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mazewright/internal/words"
)

// arguments checks a command's arguments against their names, written as in its usage line:
// FILE is required, [FILE] is optional, and FILE... may repeat.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < len(names) && !strings.HasPrefix(names[len(args)], "[") {
			return usagef("%s is missing", strings.TrimSuffix(names[len(args)], "..."))
		}
		repeats := len(names) > 0 && strings.Contains(names[len(names)-1], "...")
		if len(args) > len(names) && !repeats {
			return usagef("%q is one argument too many; the form is %s", args[len(names)], cmd.UseLine())
		}
		return nil
	}
}

// completeFiles has the shell offer files for the first n arguments, and nothing after.
func completeFiles(n int) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) < n {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

// atMostOneOf returns a check that no two of the named switches are on.
func atMostOneOf(names ...string) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		var given []string
		for _, name := range names {
			if on, _ := cmd.Flags().GetBool(name); on {
				given = append(given, "--"+name)
			}
		}
		if len(given) > 1 {
			return usagef("give only one of %s", words.List(given, "or"))
		}
		return nil
	}
}

// flagError blames a mistyped subcommand rather than the flags that were meant for it.
func flagError(cmd *cobra.Command, err error) error {
	if args := cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 && !looksLikeFile(args[0]) {
		return unknownCommand(cmd, args)
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return usagef("--%s %q: %v", invalid.GetFlag().Name, invalid.GetValue(), invalid.Unwrap())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if name, _, _ := strings.Cut(unknown.GetSpecifiedShortnames(), "="); cmd.Flags().Lookup(name) != nil {
			return usagef("-%s needs two dashes: --%[1]s", name)
		}
	}
	return usageError{err}
}

// refuseEmptyFlags catches a script's unset variable, which would otherwise pass for the default.
func refuseEmptyFlags(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" && flag.Value.String() == "" {
			err = usagef("--%s is empty; give it a value, or leave it out", flag.Name)
		}
	})
	return err
}

// group makes cmd a command that only holds the given subcommands.
func group(cmd *cobra.Command, subcommands ...*cobra.Command) *cobra.Command {
	cmd.AddCommand(subcommands...)
	cmd.Args = cobra.ArbitraryArgs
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
		return usagef("a command is missing; use %s", words.List(names, "or"))
	}
	if near := similarCommands(parent, args[0]); len(near) > 0 {
		return usagef("%q is not a command; did you mean %s?", args[0], words.List(near, "or"))
	}
	return usagef("%q is not a command; use %s", args[0], words.List(names, "or"))
}

func similarCommands(parent *cobra.Command, typed string) []string {
	if parent.Flags().Lookup(typed) != nil {
		return []string{"--" + typed}
	}
	for _, sub := range parent.Commands() {
		if found, _, _ := sub.Find([]string{typed}); found != sub {
			return []string{sub.Name() + " " + typed}
		}
	}
	parent.SuggestionsMinimumDistance = 2
	return parent.SuggestionsFor(typed)
}
