package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

const (
	helpWidth = 100
	// readingFlag annotates the flags that say how to read a file, which help lists apart.
	readingFlag = "reading"
)

// printUsage is the part of --help below the description.
func (con *console) printUsage(cmd *cobra.Command) error {
	out := cmd.OutOrStderr() // cobra gathers it in a buffer of its own
	section := func(title, body string) {
		body = strings.TrimRight(body, "\n")
		if body != "" {
			fmt.Fprintf(out, "\n%s:\n%s\n", title, body)
		}
	}
	fmt.Fprintf(out, "Usage:\n")
	if !cmd.HasSubCommands() || !cmd.HasParent() && con.openEditor != nil {
		fmt.Fprintf(out, "  %s\n", cmd.UseLine())
	}
	if cmd.HasSubCommands() {
		fmt.Fprintf(out, "  %s COMMAND ...\n", cmd.CommandPath())
	}
	section("Commands", commandList(cmd))
	section("Examples", strings.ReplaceAll(cmd.Example, " mazewright ", " "+con.program+" "))

	own, reading := pflag.NewFlagSet("", pflag.ContinueOnError), pflag.NewFlagSet("", pflag.ContinueOnError)
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, ok := flag.Annotations[readingFlag]; ok {
			reading.AddFlag(flag)
		} else {
			own.AddFlag(flag)
		}
	})
	section("Flags", own.FlagUsagesWrapped(helpWidth))
	section("Reading the file (- is standard input)", reading.FlagUsagesWrapped(helpWidth))
	if cmd.HasSubCommands() {
		fmt.Fprintf(out, "\nRun '%s COMMAND --help' for a command's flags and examples.\n", cmd.CommandPath())
	}
	return nil
}

func commandList(parent *cobra.Command) string {
	var list strings.Builder
	for _, cmd := range parent.Commands() {
		if cmd.IsAvailableCommand() {
			fmt.Fprintf(&list, "  %-*s %s\n", cmd.NamePadding(), cmd.Name(), cmd.Short)
		}
	}
	return list.String()
}

// addHelpCommands adds cobra's help and completion commands, made to fail as the others do.
func addHelpCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Example = "  mazewright help judge stress"
			cmd.Args = knownTopic
		case "completion":
			group(cmd)
			cmd.Short = "Print the completion script for bash, zsh, fish or PowerShell"
			cmd.Example = "  source <(" + root.Name() + " completion bash)"
			for _, shell := range cmd.Commands() {
				shell.Args = arguments()
			}
		}
	}
}

func knownTopic(help *cobra.Command, topic []string) error {
	if cmd, rest, err := help.Root().Find(topic); err == nil && len(rest) > 0 && cmd.HasSubCommands() {
		return unknownCommand(cmd, rest)
	}
	return nil
}
