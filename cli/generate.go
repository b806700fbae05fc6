package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/fileio"
	"mazewright/generate"
	"mazewright/level"
)

func (con *console) generateCommand() *cobra.Command {
	return group(&cobra.Command{
		Use:   "generate",
		Short: "Make a key maze or a crowd from a seed",
		Long:  "Make a key maze or a crowd. The same flags give the same level on every platform.",
		Example: `  mazewright generate maze --size 21x31 --doors 5 --seed 7
  mazewright generate crowd --size 32x32 --agents 100 --seed 7 --output hall.maze`,
	}, con.generateMazeCommand(), con.generateCrowdCommand())
}

// generator is what both kinds of generate share: the size and seed going in, and the level coming out.
type generator struct {
	size         size
	seed         uint64
	output       string
	write        writeFlags
	streamFormat fileio.Format
}

func (g *generator) addTo(cmd *cobra.Command, defaultSize string) {
	cmd.Args, cmd.ValidArgsFunction = arguments(), cobra.NoFileCompletions
	addFlag(cmd, &g.size, parseSize, flagSpec{name: "size", usage: "rows and columns, `RxC`", byDefault: defaultSize})
	addFlag(cmd, &g.seed, parseSeed, flagSpec{name: "seed", usage: "each `N` gives another level", byDefault: "1"})
	cmd.Flags().StringVarP(&g.output, "output", "o", stream, fmt.Sprintf("write to `FILE`; - is standard output, as %v", g.streamFormat))
	g.write.addTo(cmd)
}

func (g *generator) run(ctx context.Context, con *console, build func() (*level.Level, error)) error {
	to, err := g.write.destination(g.output, g.streamFormat)
	if err != nil {
		return err
	}
	l, err := build()
	if err != nil {
		return err
	}
	return con.writeLevels(ctx, to, level.Single(l))
}

func parseSeed(text string) (uint64, error) {
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("give a whole number from 0 to %d", uint64(math.MaxUint64))
	}
	return seed, nil
}

func parsePercent(text string) (int, error) {
	n, err := wholeNumber(0, 100)(strings.TrimSuffix(text, "%"))
	if err != nil {
		return 0, errors.New("give a whole percentage from 0 to 100, such as 25")
	}
	return n, nil
}

func (con *console) generateMazeCommand() *cobra.Command {
	g := generator{streamFormat: fileio.Text}
	var options generate.MazeOptions
	cmd := &cobra.Command{
		Use:   "maze",
		Short: "Make a key maze whose start needs every door",
		Long:  "Make a key maze whose start needs every door, with each key in a side branch.\nOne with small keys, one-way tiles or floors is proved free of softlocks.",
		Example: `  mazewright generate maze --size 21x31 --doors 5 --seed 7
  mazewright generate maze --size 40x60 --doors 8 --style caves --loops 25 -o caves.maze
  mazewright generate maze --size 15x40 --style rooms --floors 2 --small-keys 3 --one-ways 2
  mazewright generate maze --size 50x50 --doors 26 --to maze-with-keys`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.Seed = g.seed
			return g.run(cmd.Context(), con, func() (*level.Level, error) { return generate.Maze(cmd.Context(), g.size.rows, g.size.cols, options) })
		},
	}
	g.addTo(cmd, "21x21")
	addFlag(cmd, &options.Doors, wholeNumber(0, level.LetterCount), flagSpec{name: "doors", usage: "`N` doors, each with its key", byDefault: "3"})
	addFlag(cmd, &options.SmallKeys, wholeNumber(0, generate.MaxSmallKeys), flagSpec{name: "small-keys", usage: "`N` small keys, each with a lock"})
	addFlag(cmd, &options.OneWays, wholeNumber(0, generate.MaxOneWays), flagSpec{name: "one-ways", usage: "`N` one-way short cuts"})
	addFlag(cmd, &options.Floors, wholeNumber(1, generate.MaxFloors), flagSpec{name: "floors", usage: "`N` floors side by side, joined by stairs", byDefault: "1"})
	addChoice(cmd, &options.Style, generate.MazeStyles(), flagSpec{name: "style", usage: "the `STYLE` of the walls", byDefault: options.Style.String()})
	addFlag(cmd, &options.Loops, parsePercent, flagSpec{name: "loops", usage: "open this `PERCENT` of the spare dead ends into loops"})
	return cmd
}

func (con *console) generateCrowdCommand() *cobra.Command {
	g := generator{streamFormat: fileio.Native}
	var options generate.CrowdOptions
	var walls generate.CrowdWalls
	cmd := &cobra.Command{
		Use:   "crowd",
		Short: "Make a level with adventurers and ropes",
		Long:  "Make a level with adventurers and ropes, from which everyone can escape.",
		Example: `  mazewright generate crowd --size 32x32 --agents 100 --seed 7 | mazewright escape -
  mazewright generate crowd --size 100x100 --agents 100 --to cross-the-maze
  mazewright generate crowd --size 64x64 --agents 500 --style rooms --layout crossing -o hall.map`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options.Seed = g.seed
			return g.run(cmd.Context(), con, func() (*level.Level, error) {
				l, err := generate.Crowd(g.size.rows, g.size.cols, walls, options)
				return l, negative(err) // the flags are sound, so the crowd does not fit
			})
		},
	}
	g.addTo(cmd, "16x16")
	addFlag(cmd, &options.Agents, wholeNumber(1, level.MaxMarks), flagSpec{name: "agents", usage: "`N` adventurers, each with a rope", byDefault: "20"})
	addFlag(cmd, &options.SpareRopes, wholeNumber(0, level.MaxMarks), flagSpec{name: "spare-ropes", usage: "`N` more ropes than adventurers"})
	addChoice(cmd, &walls, generate.CrowdWallKinds(), flagSpec{name: "style", usage: "the `STYLE` of the walls", byDefault: walls.String()})
	addChoice(cmd, &options.Layout, generate.CrowdLayouts(), flagSpec{name: "layout", usage: "the `LAYOUT` of adventurers and ropes", byDefault: options.Layout.String()})
	return cmd
}
