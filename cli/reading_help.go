package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
)

// withFlagsThatHelp adds to a reader's error, which knows no flags, those that would mend it.
func withFlagsThatHelp(err error, tried fileio.ReadOptions) error {
	var help strings.Builder
	if e, ok := errors.AsType[*fileio.Error](err); ok {
		if errors.Is(err, fileio.ErrNoWalls) {
			help.WriteString("\nThe command init starts a legend for all the maps in a folder. Or name the walls with --walls LAYER," +
				"\nor give meanings to these with --legend SYMBOL=MEANING:" + describeMapSymbols(e.Symbols))
		}
		if errors.Is(err, fileio.ErrFolder) {
			help.WriteString(", or add --world to read its maps as one level")
		}
		help.WriteString(offerGuesses(tried.Legend, e.Symbols))
		for _, other := range e.Alternatives {
			if flags := flagsFor(other.Options, tried); flags != "" {
				fmt.Fprintf(&help, "\nWith%s it reads as: %s", flags, other.Title)
			}
		}
	}
	return placedError{fmt.Errorf("%w%s", err, &help)}
}

func describeMapSymbols(symbols []legend.Use) string {
	var lines []string
	for _, s := range symbols {
		lines = append(lines, fmt.Sprintf("%q: %s", s.Symbol, words.Figure(s.Count)))
	}
	return indented(abridged(lines, 30))
}

func offerGuesses(tried legend.Legend, symbols []legend.Use) string {
	guesses := tried.WithGuesses(symbols)
	if len(guesses) == len(tried) || strings.ContainsFunc(guesses.String(), unicode.IsControl) {
		return ""
	}
	return "\nCorrect these guesses, and add: --legend " + shellQuoted(guesses.String())
}

// flagsFor returns the flags that turn tried into options, each after a space.
func flagsFor(options, tried fileio.ReadOptions) (flags string) {
	if options.Format != tried.Format && options.Format != 0 {
		flags += " --from " + options.Format.String()
	}
	if options.Ends != tried.Ends {
		flags += " --se " + endsNames[options.Ends]
	}
	if options.Scenario != tried.Scenario && options.Scenario != "" {
		flags += fmt.Sprintf(" --scen %q", options.Scenario)
	}
	return flags
}

// completeFromFile completes a flag with names that the file already on the command line holds.
func (f *readFlags) completeFromFile(names func(*fileio.Result, error) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) == 0 || args[0] == stream {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		// A name comes from a file, and some shells expand what they are offered.
		unsafe := func(name string) bool { return name == "" || strings.ContainsFunc(name, isSpecialInShell) }
		return slices.DeleteFunc(names(fileio.ReadFile(args[0], f.options)), unsafe), cobra.ShellCompDirectiveNoFileComp
	}
}

func isSpecialInShell(r rune) bool {
	return r < ' ' || strings.ContainsRune("$`\\\"'<>|&;()*?[]{}!\x7f", r)
}

func levelNames(file *fileio.Result, err error) (names []string) {
	if err == nil {
		for _, l := range file.Pack.All() {
			names = append(names, l.Info().Name)
		}
	}
	return names
}

func layerNames(file *fileio.Result, err error) (names []string) {
	var symbols []legend.Use
	if e, ok := errors.AsType[*fileio.Error](err); ok {
		symbols = e.Symbols
	} else if err == nil {
		symbols = file.Symbols
	}
	for _, s := range symbols {
		if name, isLayer := strings.CutPrefix(s.Symbol, layerPrefix); isLayer {
			names = append(names, name)
		}
	}
	return names
}
