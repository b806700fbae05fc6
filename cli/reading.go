package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// readFlags are the flags of every command that reads levels.
type readFlags struct {
	options fileio.ReadOptions
	level   string
	walls   []string // layers
	start   *startFlag
}

var endsNames = []string{fileio.DetectEnds: "detect", fileio.AsEnds: "ends", fileio.AsDoors: "doors"}

// addTo adds the flags to cmd. withoutLevel says what it takes when --level is not given.
func (f *readFlags) addTo(cmd *cobra.Command, withoutLevel string) {
	addChoice(cmd, &f.options.Format, fileio.ReadFormats(), flagSpec{name: "from", usage: "read the file as `FORMAT`, whatever it looks like"})
	addFlag(cmd, &f.options.Ends, parseEnds, flagSpec{
		name: "se", usage: "`MEANING` of S and E in a text grid: " + words.List(endsNames, "or"), byDefault: endsNames[0], offers: endsNames,
	})
	addFlag(cmd, &f.options.Agents, wholeNumber(1, level.MaxMarks), flagSpec{name: "agents", usage: "take the first `N` agents of the scenario (default all)"})
	addFlag(cmd, &f.options.Legend, func(text string) (legend.Legend, error) {
		more, err := legend.Parse(text)
		return f.options.Legend.With(more...), err
	}, flagSpec{name: "legend", usage: "what the file's symbols mean, as a `LEGEND` such as 'X=wall,S=start,G=exit'; may be repeated"})
	addFlag(cmd, &f.options.Size, func(text string) (fileio.Size, error) {
		s, err := parseSize(text)
		return fileio.Size{Rows: s.rows, Cols: s.cols}, err
	}, flagSpec{name: "size", usage: "resample a picture, such as a floor plan, to `RxC` cells"})
	flags := cmd.Flags()
	flags.StringVar(&f.level, "level", "", "the level of a pack, by `NAME|N` (default "+withoutLevel+")")
	flags.StringVar(&f.options.Scenario, "scen", "", "take adventurers and ropes from the Moving AI scenario in `FILE`")
	flags.StringArrayVar(&f.walls, "walls", nil, "in a Tiled map, everything on `LAYER` is wall; may be repeated")
	flags.BoolVar(&f.options.World, "world", false, "join maps into one level: those in a folder, those of an LDtk project, or all that a Tiled map leads to")
	f.addStartFlag(cmd)
	must(cmd.MarkFlagFilename("scen", "scen"))
	must(cmd.RegisterFlagCompletionFunc("level", f.completeFromFile(levelNames)))
	must(cmd.RegisterFlagCompletionFunc("walls", f.completeFromFile(layerNames)))
	for _, name := range []string{"from", "legend", "se", "agents", "size", "level", "scen", "walls", "world"} {
		must(flags.SetAnnotation(name, readingFlag, nil))
	}
}

const layerPrefix = "layer:"

// withWalls returns the options with the entries of a legend that --walls is short for.
func (f *readFlags) withWalls() fileio.ReadOptions {
	options := f.options
	for _, layer := range f.walls {
		options.Legend = options.Legend.WithWall(layerPrefix + layer)
	}
	return options
}

func parseEnds(text string) (fileio.Ends, error) {
	i := slices.Index(endsNames, strings.ToLower(text))
	if i < 0 {
		return 0, errors.New("use " + words.List(endsNames, "or"))
	}
	return fileio.Ends(i), nil
}

// readLevel reads the level that --level picks, or else the first.
func (con *console) readLevel(ctx context.Context, path string, f *readFlags) (source, error) {
	sources, err := con.pickLevels(ctx, path, f)
	if err != nil {
		return source{}, err
	}
	con.remarkDoubts(sources[:1])
	return sources[0], nil
}

// readLevels reads the level that --level picks, or else all.
func (con *console) readLevels(ctx context.Context, path string, f *readFlags) ([]source, error) {
	sources, err := con.pickLevels(ctx, path, f)
	con.remarkDoubts(sources)
	return sources, err
}

// pickLevels is readLevels for a command that reports the doubts itself.
func (con *console) pickLevels(ctx context.Context, path string, f *readFlags) ([]source, error) {
	file, err := con.readFile(ctx, path, f.withWalls())
	if err != nil {
		return nil, err
	}
	for _, layer := range f.walls {
		if file.Map != nil && !file.Map.Has(layerPrefix+layer) {
			return nil, at(inputName(path), fmt.Errorf("the map has no layer %q; choose from %s",
				layer, strings.Join(abridged(layerNames(file, nil), 20), ", ")))
		}
	}
	con.remarkAll(inputName(path), file.Notes)
	if len(f.walls) > 0 && file.Map == nil {
		con.remark(inputName(path), "It is not a Tiled map, so --walls has no effect.")
	}
	named := func(u legend.Use) bool {
		return f.options.Legend.Meaning(u.Symbol) != "" || f.options.Legend.Meaning(legend.Other) != ""
	}
	if len(f.options.Legend) > 0 && file.Map == nil && !slices.ContainsFunc(f.options.Legend, legend.Entry.IsAboutShape) && !slices.ContainsFunc(file.Symbols, named) {
		con.remark(inputName(path), "It has none of the legend's symbols, so --legend has no effect. To write in them, use --to-legend.")
	}
	if f.options.Size != (fileio.Size{}) && !file.Format.IsImage() {
		con.remark(inputName(path), "It is not a picture, so --size has no effect.")
	}
	var sources []source
	for i, l := range file.Pack.All() {
		sources = append(sources, source{l, path, i + 1, file})
	}
	if f.level == "" {
		return f.start.apply(sources)
	}
	i, err := findLevel(file.Pack, f.level)
	if err != nil {
		return nil, at(inputName(path), err)
	}
	return f.start.apply(sources[i : i+1])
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
