package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mazewright/export"
	"mazewright/export/share"
	"mazewright/judge"
	"mazewright/level"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
)

const megabyte = 1 << 20

type escapeFlags struct {
	read       readFlags
	open       openDoors
	megabytes  int
	budget     time.Duration
	json, csv  bool
	why, exits bool

	blocks           []level.Rect
	leaveOut, report bool
	cellSize, speed  level.Measure
	sheet            string
	paper            share.Paper
}

func (con *console) escapeCommand() *cobra.Command {
	var f escapeFlags
	cmd := &cobra.Command{
		Use:   "escape FILE",
		Short: "Find the fastest escape of a crowd",
		Long: `Find the fastest escape of a crowd.

It prints the least time T, then a line for each adventurer in the level's order:
start row and column, the row and column of its rope or exit, and T + 1 moves.
The moves are U, D, L, R, T (take stairs), S (stay) and P (leave, or gone).

The time is a lower bound, for people who are perfectly coordinated. Real crowds
are slower. --report and --sheet add what the loss of each exit costs and what
helps, in metres and real seconds if there is a cell size.`,
		Example: `  mazewright escape hall.maze
  mazewright escape hall.maze --open AC --csv > plan.csv
  mazewright escape office.maze --exits --time 2s --why
  mazewright escape office.maze --block 12,1:13,1 --cell-size 0.5 --sheet office.pdf
  mazewright escape den.map --scen den.scen --agents 1000 --json`,
		Args:              arguments("FILE"),
		ValidArgsFunction: completeFiles(1),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.escape(cmd.Context(), args[0], &f) },
	}
	f.open.addTo(cmd)
	addFlag(cmd, &f.megabytes, wholeNumber(1, 1<<20), flagSpec{
		name: "memory", usage: "give up when the search needs more than `MB` megabytes", byDefault: fmt.Sprint(escape.DefaultMemoryBudget / megabyte),
	})
	cmd.Flags().BoolVar(&f.exits, "exits", false, "let anyone leave by an exit, whatever the level says")
	addFlag(cmd, &f.budget, parseDuration, flagSpec{name: "time", usage: "search for at most `TIME`, and then print the best plan so far"})
	addJSONFlag(cmd, &f.json)
	cmd.Flags().BoolVar(&f.csv, "csv", false, "print a table with a row for each adventurer and second")
	cmd.Flags().BoolVar(&f.why, "why", false, "print the time and why no plan is faster, in place of the plan")
	cmd.Flags().BoolVar(&f.report, "report", false, "print the time, the exits and what helps, in place of the plan")
	cmd.Flags().StringVar(&f.sheet, "sheet", "", "write the same with the floor plan to a `PDF` of one page")
	addChoice(cmd, &f.paper, share.Papers(), flagSpec{name: "paper", usage: "the `SIZE` of the sheet", byDefault: share.A4.String()})
	addFlag(cmd, &f.blocks, func(text string) ([]level.Rect, error) {
		if !strings.Contains(text, ":") {
			text += ":" + text
		}
		block, err := parseBlock(text)
		return append(f.blocks, block), err
	}, flagSpec{name: "block", usage: "take the cell or the block `R,C[:R,C]` as walls; may be repeated"})
	cmd.Flags().BoolVar(&f.leaveOut, "leave-out", false, "leave out those who stand in blocked cells")
	addFlag(cmd, &f.cellSize, level.ParseMeasure, flagSpec{name: "cell-size", usage: "the side of a cell in `METRES`, in place of the level's"})
	addFlag(cmd, &f.speed, level.ParseMeasure, flagSpec{name: "speed", usage: "walk at `N` metres a second (default the level's, or " + escape.UsualSpeed.String() + ")"})
	f.read.addTo(cmd, "the first")
	cmd.PreRunE = atMostOneOf("json", "csv", "why", "report", "sheet")
	return cmd
}

func (con *console) escape(ctx context.Context, path string, f *escapeFlags) error {
	from, err := con.readLevel(ctx, path, &f.read)
	if err != nil {
		return err
	}
	if from.file.Format.NeedsScenario() && from.file.ScenarioAgents == 0 {
		return from.failure(negative(errors.New("a Moving AI map has no adventurers or ropes; give its scenario with --scen FILE")))
	}
	l, err := f.apply(from.level)
	if err != nil {
		return err
	}
	s, w := advice.NewScenario(l, f.blocks), escape.WordingOf(l)
	if len(s.LeftOut) > 0 && !f.leaveOut {
		return from.failure(negative(fmt.Errorf("the blocked cells would wall in %s, the first at %s; block other cells, or add --leave-out", w.Count(len(s.LeftOut)), from.level.Locate(s.LeftOut[0]))))
	}
	bar := con.progress()
	defer bar.clear()
	options := escape.Options{MemoryBudget: int64(f.megabytes) * megabyte, Budget: f.budget}
	if bar.terminal != nil {
		options.Progress = bar.showEscape
	}
	if f.report || f.sheet != "" {
		options.Budget = cmp.Or(f.budget, share.DefaultTime)
		study, err := advice.NewStudy(ctx, l, f.blocks, options)
		if bar.clear(); err != nil {
			return err
		}
		return con.reportStudy(ctx, from, study, f)
	}
	s.Solve(ctx, options)
	bar.clear()
	plan := s.Plan
	if comparison := s.Comparison(w); comparison != "" && ctx.Err() == nil {
		con.remark(from.place(), comparison)
	}
	if plan == nil {
		return from.failure(s.Failure)
	}
	if !plan.Proved() {
		con.notef("the search stopped early: the escape takes at most %s, and at least %s", w.Time(plan.Time), w.Seconds(plan.LowerBound))
	}
	switch {
	case f.json:
		return export.PlanJSON(con.stdout, from.level.Doubted(from.inDoubt()), plan)
	case f.csv:
		return export.PlanCSV(con.stdout, plan)
	case f.why:
		con.printf("%d\n%s\n", plan.Time, plan.Limit.Reason)
		return nil
	default:
		_, err := con.stdout.Write(judge.PlanText(plan))
		return err
	}
}

// apply returns l as the flags describe it, once they are known to fit it.
func (f *escapeFlags) apply(l *level.Level) (*level.Level, error) {
	for _, block := range f.blocks {
		if err := checkBlockOnGrid(l, "block", block); err != nil {
			return nil, err
		}
	}
	l = f.open.apply(l)
	info := l.Info()
	info.OpenExits, info.CellSize, info.WalkingSpeed = info.OpenExits || f.exits, cmp.Or(f.cellSize, info.CellSize), cmp.Or(f.speed, info.WalkingSpeed)
	switch {
	case f.speed > 0 && info.CellSize == 0:
		return nil, usagef("--speed needs a cell size; add --cell-size")
	case f.sheet != "" && f.sheet != stream && !strings.EqualFold(filepath.Ext(f.sheet), ".pdf"):
		return nil, usagef("--sheet must end in .pdf, or be - for standard output")
	}
	return l.WithInfo(info), nil
}
