package cli

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mazewright/internal/testing/leveltest"
	"mazewright/judge"
)

func newRoot() *cobra.Command {
	return (&console{program: "mazewright", stdout: bufio.NewWriter(io.Discard), stderr: io.Discard}).rootCommand()
}

// ownCommands returns cmd and all below it, but for cobra's own.
func ownCommands(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, sub := range cmd.Commands() {
		if sub.Name() != "help" && sub.Name() != "completion" {
			all = append(all, ownCommands(sub)...)
		}
	}
	return all
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	for _, cmd := range ownCommands(newRoot()) {
		if cmd.Short == "" && cmd.HasParent() || !strings.Contains(cmd.Example, cmd.CommandPath()+" ") {
			t.Errorf("%s needs a summary and an example of itself", cmd.CommandPath())
		}
		for part := range strings.FieldsFuncSeq(cmd.Example, func(r rune) bool { return r == '\n' || r == '|' }) {
			part, _, _ = strings.Cut(part, " > ")
			if line, isOurs := strings.CutPrefix(strings.TrimSpace(part), "mazewright "); isOurs {
				if err := parseOnly(line); err != nil {
					t.Errorf("the example %q: %v", part, err)
				}
			}
		}
	}
}

func parseOnly(line string) error {
	args, err := judge.SplitCommand(strings.ReplaceAll(line, "*", "a"))
	if err != nil {
		return err
	}
	cmd, args, err := newRoot().Find(args)
	if err != nil {
		return err
	}
	if cmd.HasSubCommands() {
		return unknownCommand(cmd, args)
	}
	if err := cmd.ParseFlags(args); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	var manual string
	for _, page := range []string{"commands.md", "judge.md"} {
		text, err := os.ReadFile(filepath.Join(leveltest.Root(), "docs", page))
		if err != nil {
			t.Fatal(err)
		}
		manual += string(text)
	}
	words := strings.FieldsFunc(manual, func(r rune) bool { return strings.ContainsRune(" \n`[],|", r) })
	for _, cmd := range ownCommands(newRoot()) {
		if path := strings.TrimPrefix(cmd.CommandPath(), "mazewright "); !strings.Contains(manual, "`"+path) {
			t.Errorf("the manual lacks the command %s", path)
		}
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			if !slices.Contains(words, "--"+flag.Name) {
				t.Errorf("the manual lacks --%s of %s", flag.Name, cmd.CommandPath())
			}
		})
	}
}
