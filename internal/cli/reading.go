package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/fileio"
	"mazewright/level"
)

// readFlags are the flags of every command that reads levels.
type readFlags struct {
	options fileio.ReadOptions
	level   string
}

var endsNames = []string{fileio.DetectEnds: "detect", fileio.AsEnds: "ends", fileio.AsDoors: "doors"}

// addTo adds the flags to cmd. withoutLevel says what it takes when --level is not given.
func (f *readFlags) addTo(cmd *cobra.Command, withoutLevel string) {
	addChoice(cmd, &f.options.Format, fileio.Formats(), flagSpec{name: "from", usage: "read the file as `FORMAT`, whatever it looks like"})
	addFlag(cmd, &f.options.Ends, parseEnds, flagSpec{
		name: "se", usage: "`MEANING` of S and E in a text grid: " + oneOf(endsNames), byDefault: endsNames[0], offers: endsNames,
	})
	addFlag(cmd, &f.options.Agents, wholeNumber(1, level.MaxMarks), flagSpec{name: "agents", usage: "take the first `N` agents of the scenario (default all)"})
	flags := cmd.Flags()
	flags.StringVar(&f.level, "level", "", "the level of a pack, by `NAME|N` (default "+withoutLevel+")")
	flags.StringVar(&f.options.Scenario, "scen", "", "take adventurers and ropes from the Moving AI scenario in `FILE`")
	flags.StringArrayVar(&f.options.Walls.Layers, "walls", nil, "in a Tiled map, everything on `LAYER` is wall; may be repeated")
	must(cmd.MarkFlagFilename("scen", "scen"))
	must(cmd.RegisterFlagCompletionFunc("level", f.completeFromFile(levelNames)))
	must(cmd.RegisterFlagCompletionFunc("walls", f.completeFromFile(layerNames)))
	for _, name := range []string{"from", "se", "agents", "level", "scen", "walls"} {
		must(flags.SetAnnotation(name, readingFlag, nil))
	}
}

func parseEnds(text string) (fileio.Ends, error) {
	i := slices.Index(endsNames, strings.ToLower(text))
	if i < 0 {
		return 0, errors.New("use " + oneOf(endsNames))
	}
	return fileio.Ends(i), nil
}

// source is a level, with where it came from.
type source struct {
	level  *level.Level
	path   string // as it was typed
	number int    // in its pack, from 1
	file   *fileio.Result
}

// place is what messages call the level.
func (s source) place() string {
	switch name := s.level.Info().Name; {
	case s.file.Pack.Len() == 1:
		return inputName(s.path)
	case name == "":
		return fmt.Sprintf("%s: level %d", inputName(s.path), s.number)
	default:
		return fmt.Sprintf("%s: level %d %q", inputName(s.path), s.number, name)
	}
}

// readLevel reads the level that --level picks, or else the first.
func (con *console) readLevel(ctx context.Context, path string, f *readFlags) (source, error) {
	sources, err := con.readLevels(ctx, path, f)
	if err != nil {
		return source{}, err
	}
	return sources[0], nil
}

// readLevels reads the level that --level picks, or else all.
func (con *console) readLevels(ctx context.Context, path string, f *readFlags) ([]source, error) {
	file, err := con.readFile(ctx, path, f.options)
	if err != nil {
		return nil, err
	}
	for _, note := range file.Notes {
		con.remark(inputName(path), note)
	}
	var sources []source
	for i, l := range file.Pack.All() {
		sources = append(sources, source{l, path, i + 1, file})
	}
	if f.level == "" {
		return sources, nil
	}
	i, err := findLevel(file.Pack, f.level)
	if err != nil {
		return nil, at(inputName(path), err)
	}
	return sources[i : i+1], nil
}

func (con *console) readFile(ctx context.Context, path string, options fileio.ReadOptions) (file *fileio.Result, err error) {
	switch {
	case path == "":
		return nil, usagef("the name of the file is empty")
	case options.Scenario == stream:
		return nil, usagef("--scen needs a file; standard input can hold only the map")
	case path == stream:
		input := interruptible(ctx, con.stdin)
		defer input.Close()
		file, err = fileio.Read(input, inputName(path), options)
	default:
		file, err = fileio.ReadFile(path, options)
	}
	if err != nil {
		return nil, withFlagsThatHelp(err, options)
	}
	return file, nil
}

// withFlagsThatHelp adds to a reader's error, which knows no flags, those that would mend it.
func withFlagsThatHelp(err error, tried fileio.ReadOptions) error {
	var help strings.Builder
	if e, ok := errors.AsType[*fileio.WallsError](err); ok {
		help.WriteString("\nName the walls with --walls LAYER. The layers are:")
		for _, layer := range e.Survey.Layers {
			fmt.Fprintf(&help, "\n  %q: %s", layer.Name, describeLayer(layer))
		}
	}
	if e, ok := errors.AsType[*fileio.Error](err); ok {
		for _, other := range e.Alternatives {
			if flags := flagsFor(other.Options, tried); flags != "" {
				fmt.Fprintf(&help, "\nWith%s it reads as: %s", flags, other.Title)
			}
		}
	}
	return placedError{fmt.Errorf("%w%s", err, &help)}
}

func describeLayer(layer fileio.Layer) string {
	text := count(layer.Count, "tile")
	if layer.Objects {
		text = count(layer.Count, "object")
	}
	if layer.Hidden {
		text += ", hidden"
	}
	if layer.Suggested {
		text += ", probably the walls"
	}
	return text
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

// findLevel tries a number before a name, so that every level can be picked whatever the others are called.
func findLevel(pack level.Pack, wanted string) (int, error) {
	if n, err := strconv.Atoi(wanted); err == nil && n >= 1 && n <= pack.Len() {
		return n - 1, nil
	}
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		var numbers []string
		found := 0
		for i, l := range pack.All() {
			if same(l.Info().Name, wanted) {
				found, numbers = i, append(numbers, strconv.Itoa(i+1))
			}
		}
		if len(numbers) == 1 {
			return found, nil
		}
		if len(numbers) > 1 {
			return 0, fmt.Errorf("several levels are called %q; give --level %s", wanted, oneOf(numbers))
		}
	}
	return 0, fmt.Errorf("there is no level %q; the file has %s", wanted, listLevels(pack))
}

func listLevels(pack level.Pack) string {
	const mostListed = 12
	var named []string
	for i, l := range pack.All() {
		if name := l.Info().Name; name != "" {
			named = append(named, fmt.Sprintf("%d %q", i+1, name))
		}
	}
	if len(named) > mostListed {
		named = append(named[:mostListed], "...")
	}
	if len(named) == 0 {
		return count(pack.Len(), "level")
	}
	return count(pack.Len(), "level") + ": " + strings.Join(named, ", ")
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
	var survey fileio.Survey
	if e, ok := errors.AsType[*fileio.WallsError](err); ok {
		survey = e.Survey
	} else if err == nil && file.Tiled != nil {
		survey = *file.Tiled
	}
	for _, layer := range survey.Layers {
		names = append(names, layer.Name)
	}
	return names
}
