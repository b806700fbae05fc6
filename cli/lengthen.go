package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/lengthen"
)

type lengthenFlags struct {
	designFlags
	options   lengthen.Options
	protected []string
}

func (con *console) lengthenCommand() *cobra.Command {
	f := lengthenFlags{options: lengthen.Options{MaxWalls: lengthen.NoLimit}}
	cmd := &cobra.Command{
		Use:   "lengthen FILE",
		Short: "Add walls that make the real walk longest",
		Long: `Add walls that make the shortest winning walk, with its keys and locks, longest.

Walls go on plain floor or ice. The level stays solvable, gains no softlock, and
keeps its tiles and marks within reach. It prints the new distance, then the
rows. If time runs out, or on Ctrl+C, it prints the best design found.`,
		Example: `  mazewright lengthen castle.maze --budget 15 --output longer.maze
  mazewright lengthen castle.maze --area 2,2:9,12 --json
  mazewright lengthen field.txt --budget 8 --start 1,1:7,1 --via 6,10`,
		Args:              arguments("FILE"),
		ValidArgsFunction: completeFiles(1),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.lengthen(cmd.Context(), args[0], &f) },
	}
	o := &f.options
	addFlag(cmd, &o.MaxWalls, wholeNumber(0, lengthen.NoLimit), flagSpec{name: "budget", usage: "add at most `K` walls (default any number)"})
	addFlag(cmd, &o.Starts, parseCellOrBlock, flagSpec{name: "start", usage: "begin on a cell, or on the best open cell of a block, `R,C[:R,C]`"})
	addFlag(cmd, &o.Via, func(text string) ([]level.Cell, error) {
		c, err := parseCell(text)
		if err != nil {
			return nil, err
		}
		return append(o.Via, *c), nil
	}, flagSpec{name: "via", usage: "pass the checkpoint at `R,C`; repeat it for several, in order"})
	addFlag(cmd, &o.Area, parseBlock, flagSpec{name: "area", usage: "add walls only between two corners, `R,C:R,C`"})
	cmd.Flags().StringArrayVar(&f.protected, "protect", nil, "add no wall in the area called `NAME`; may be repeated")
	cmd.Flags().BoolVar(&o.Tidy, "tidy", false, "add only straight runs that begin at a wall")
	addTimeFlag(cmd, &o.Time, lengthen.DefaultTime, "search for at most `TIME`")
	cmd.Flags().Uint64Var(&o.Seed, "seed", 0, "seed the search with `N`; another may find another design")
	f.addTo(cmd)
	return cmd
}

func parseCellOrBlock(text string) (level.Rect, error) {
	if !strings.Contains(text, ":") {
		text += ":" + text
	}
	block, err := parseBlock(text)
	if err != nil {
		err = errors.New("give a cell such as 3,5, or two opposite corners such as 1,1:7,1, counted from 1")
	}
	return block, err
}

func (con *console) lengthen(ctx context.Context, path string, f *lengthenFlags) error {
	to, err := f.destination()
	if err != nil {
		return err
	}
	to.remember(path, &f.read)
	from, err := con.readLevel(ctx, path, &f.read)
	if err == nil {
		err = f.checkCells(from.level)
	}
	if err == nil && to != nil {
		err = con.checkKeepsSource(to, from, &f.read, level.Single(from.level))
	}
	if err != nil {
		return err
	}
	bar := con.progress()
	f.options.Progress = func(r lengthen.Result) {
		bar.show(r.Fraction, fmt.Sprintf("distance %d, from %d; Ctrl+C stops", r.Best().Distance(), r.Before().Distance()))
	}
	result, err := lengthen.Solve(ctx, from.level, f.options)
	bar.clear()
	if err != nil {
		return from.failure(err)
	}
	result.Proved = result.Proved && !from.inDoubt()
	designed := result.Best().Apply(from.level)
	if f.output != stream {
		err = con.printLengthened(result, designed, f.json)
	}
	if !f.json {
		con.remark(from.place(), lengthenRemark(result))
	}
	if err != nil || to == nil {
		return err
	}
	return con.writeLevels(ctx, *to, level.Single(designed))
}

func (f *lengthenFlags) checkCells(l *level.Level) error {
	err := cmp.Or(checkBlockOnGrid(l, "start", f.options.Starts), checkBlockOnGrid(l, "area", f.options.Area))
	for i := 0; err == nil && i < len(f.options.Via); i++ {
		err = checkOnGrid(l, "via", &f.options.Via[i])
	}
	for _, name := range f.protected {
		known := len(f.options.Protected)
		for _, area := range l.Info().Areas {
			if strings.EqualFold(area.Name, name) {
				f.options.Protected = append(f.options.Protected, area.Rect)
			}
		}
		if len(f.options.Protected) == known {
			err = cmp.Or(err, usagef("--protect %q: the level has no area with that name", name))
		}
	}
	return err
}

func (con *console) printLengthened(r lengthen.Result, designed *level.Level, asJSON bool) error {
	best := r.Best()
	if !asJSON {
		con.printf("%d\n", best.Distance())
		con.printLines(designed.Text())
		return nil
	}
	before := new(r.Before().Distance())
	if r.Unsolvable {
		before = nil
	}
	return con.printJSON(struct {
		Before    *int         `json:"before"`
		Distance  int          `json:"distance"`
		Walls     []level.Cell `json:"walls"`
		Proved    bool         `json:"proved"`
		Start     level.Cell   `json:"start"`
		Route     string       `json:"route"`
		Unsettled bool         `json:"unsettled,omitempty"`
		TidyCost  int          `json:"tidyCost,omitempty"`
	}{before, best.Distance(), append([]level.Cell{}, best.Walls...), r.Proved, best.Walk.From, best.Walk.Moves, r.Unsettled, r.TidyCost()})
}

func lengthenRemark(r lengthen.Result) string {
	standing := "Best found, not proved."
	if r.Proved {
		standing = "Proved best."
	}
	if cost := r.TidyCost(); cost > 0 {
		standing += fmt.Sprintf(" The tidy style costs %s.", words.Count(cost, "step"))
	}
	before, best := r.Before().Distance(), r.Best()
	switch {
	case r.Unsettled:
		return fmt.Sprintf("The level can be won in %s, but no walk was proved shortest, so no wall was added.", words.Count(before, "step"))
	case r.Unsolvable:
		return fmt.Sprintf("With %s the level can be won, in %s. %s", words.Count(len(best.Walls), "wall"), words.Count(best.Distance(), "step"), standing)
	case len(best.Walls) == 0:
		return fmt.Sprintf("The walk stays at %s. %s", words.Count(before, "step"), standing)
	}
	return fmt.Sprintf("The walk grows from %s to %s with %s. %s", words.Figure(before), words.Count(best.Distance(), "step"), words.Count(len(best.Walls), "wall"), standing)
}
