package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"mazewright/fileio"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver"
)

// checkBudget is longer than the editor's, since a build can wait and an unchecked expectation fails it.
const checkBudget = 10 * time.Second

type checkFlags struct {
	read         readFlags
	budget       time.Duration
	strict, json bool
}

// problemRecord is an entry of the JSON field "problems".
type problemRecord struct {
	File      string        `json:"file"`
	Level     int           `json:"level"`
	Name      string        `json:"name"`
	Severity  string        `json:"severity"`
	Kind      string        `json:"kind"`
	Message   string        `json:"message"`
	Cells     []level.Cell  `json:"cells"`
	Map       string        `json:"map,omitempty"`
	Origin    [2]int        `json:"origin,omitzero"`
	Symbol    string        `json:"symbol,omitempty"` // of a doubt
	Answers   []string      `json:"answers,omitempty"`
	Elsewhere []cellsRecord `json:"elsewhere,omitempty"` // the cells in a world's other maps
}

func (con *console) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "List the problems and broken expectations of levels",
		Long: `List the problems and broken expectations of levels.

Each is an error, a warning or a hint. The exit status is 2 if a file cannot be
read; else 1 if there is an error, such as an unsolvable start, a softlock or a
broken expectation, in a level whose reading is not in doubt; else 3 if one is,
the budget ran out, or nothing could be proved of a Tiled or LDtk level; else 0.
The last line counts what was proved.

With --world it also finds broken warps, which give status 1 even in doubt, maps
that play cannot reach, and traps. These need no exit.`,
		Example: `  mazewright check cellar.maze
  mazewright check --strict levels/*.maze
  mazewright check --world maps --start town:12,8
  mazewright check pack.maze --level Crypt --json`,
		Args: arguments("FILE..."),
		RunE: func(cmd *cobra.Command, args []string) error { return con.check(cmd.Context(), args, &f) },
	}
	cmd.Flags().BoolVar(&f.strict, "strict", false, "exit with 1 on a warning too")
	addTimeFlag(cmd, &f.budget, checkBudget, "search each level for softlocks, and for its shortest route, for at most `TIME` each")
	addJSONFlag(cmd, &f.json)
	f.read.addTo(cmd, "all")
	return cmd
}

// checkRun gathers the findings of one check command.
type checkRun struct {
	*console
	flags   *checkFlags
	records []problemRecord
	status  status
	levels  [unreadable + 1]int // by how they fared
	legends []string            // the paths of those that have been checked
}

// fate is how a level fares in a check.
type fate uint8

const (
	proved fate = iota
	partly      // a world that lacks a start or an exit
	incomplete
	unsettled
	failed
	inDoubt    // which may be why it fails
	unreadable // of a whole file
)

func (con *console) check(ctx context.Context, paths []string, f *checkFlags) error {
	if i := slices.Index(paths, stream); i >= 0 && slices.Contains(paths[i+1:], stream) {
		return usagef("standard input can be read only once")
	}
	run := &checkRun{console: con, flags: f, records: []problemRecord{}}
	for _, path := range paths {
		if err := run.checkFile(ctx, path); err != nil {
			return err
		}
	}
	defer run.sumUp()
	if f.json {
		err := con.printJSON(struct {
			Problems []problemRecord `json:"problems"`
		}{run.records})
		if err != nil {
			return err
		}
	}
	return run.status
}

// checkFile goes on past a file that cannot be read, so that one run reports everything.
func (run *checkRun) checkFile(ctx context.Context, path string) error {
	sources, err := run.pickLevels(ctx, path, &run.flags.read)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		run.notef("%v", err)
		run.raise(statusBadInput)
		run.levels[unreadable]++
		run.records = append(run.records, problemRecord{
			File: path, Cells: []level.Cell{}, Severity: solver.Error.String(), Kind: "unreadable", Message: err.Error(),
		})
	}
	if len(sources) > 0 {
		run.checkLegend(sources[0])
	}
	for _, from := range sources {
		analysis, err := run.analyze(ctx, from.level, solver.Request{Parts: solver.Problems, Budget: run.flags.budget})
		if err != nil {
			return err
		}
		run.levels[run.judge(from, analysis.Problems)]++
		run.stdout.Flush() // the next level may take a while
	}
	return nil
}

// checkLegend finds the expectations in a file's saved legend that nothing would ever be held to.
func (run *checkRun) checkLegend(from source) {
	path, strays := from.file.LegendPath, from.file.StrayExpectations
	if path != "" && !slices.Contains(run.legends, path) {
		run.legends = append(run.legends, path)
		if saved, err := fileio.FindLegend(from.path); err == nil { // as it was a moment ago
			strays = slices.Concat(strays, saved.MissingFiles())
		}
	}
	for _, sentence := range strays {
		run.raise(statusNegative)
		run.add(path, problemRecord{File: path, Severity: solver.Error.String(), Kind: "stray-expectation", Message: sentence})
	}
}

// judge reports the problems of a level, and its doubts first, since they may be the cause of the rest.
func (run *checkRun) judge(from source, problems []solver.Problem) (worst fate) {
	maps := mapsOf(from)
	report := func(r problemRecord, cells ...level.Cell) {
		byMap := maps.split(cells)
		first := byMap[0]
		r.File, r.Map, r.Cells, r.Origin = first.File, first.Map, first.Cells, first.Origin
		r.Elsewhere, r.Level, r.Name = byMap[1:], from.number, from.level.Info().Name
		run.add(first.place, r)
	}
	for _, d := range from.doubts() {
		worst = inDoubt
		report(problemRecord{
			Severity: solver.Warning.String(), Kind: "doubt", Message: describeDoubt(d), Symbol: d.Symbol, Answers: answersOf(d),
		}, d.Cells...)
	}
	for _, p := range problems {
		switch {
		case p.Kind == solver.UncheckedExpectation, p.Kind == solver.Unsettled:
			worst = max(worst, unsettled)
		case p.Kind == solver.BrokenWarp: // whatever else is in doubt
			worst = max(worst, failed)
			run.raise(statusNegative)
		case p.Severity == solver.Error:
			worst = max(worst, failed)
		case p.Severity == solver.Warning && run.flags.strict:
			run.raise(statusNegative)
		}
		report(problemRecord{Severity: p.Severity.String(), Kind: p.Kind.String(), Message: p.Sentence}, p.Cells...)
	}
	if lack := lacking(from.level); lack != "" {
		_, hasStart := from.level.Start()
		if from.level.IsWorld() && (hasStart || len(from.level.Info().Warps) > 0) {
			worst = max(worst, partly)
		} else if worst = max(worst, incomplete); from.file.Map != nil {
			run.raise(statusUnsettled)
			report(problemRecord{Severity: solver.Warning.String(), Kind: "unproved", Message: "Nothing could be proved, since nothing was read as " + lack + "."})
		}
	}
	switch worst {
	case failed:
		run.raise(statusNegative)
	case unsettled, inDoubt:
		run.raise(statusUnsettled)
	}
	return worst
}

// lacking names what l needs before there is anything to prove, or returns "".
func lacking(l *level.Level) string {
	_, hasStart := l.Start()
	switch expect := l.Info().Expect; {
	case expect.MinValidStarts > 0 || expect.LimitEscape: // which need no start
	case !hasStart:
		return "the start"
	case !l.HasGoal():
		return "an exit"
	}
	return ""
}

func (run *checkRun) add(place string, r problemRecord) {
	if run.flags.json {
		r.Cells = append([]level.Cell{}, r.Cells...)
		run.records = append(run.records, r)
		return
	}
	if len(r.Cells) > 0 {
		place = fmt.Sprintf("%s: %v", place, r.Cells[0])
	}
	if r.Kind == "doubt" {
		r.Severity = r.Kind
	}
	run.printf("%s: %s: %s\n", printable(place), r.Severity, printable(r.Message))
}

// sumUp counts what was proved and what was not.
func (run *checkRun) sumUp() {
	total, rest := run.levels[proved], ""
	for _, f := range []fate{failed, inDoubt, unsettled, incomplete, partly} {
		if n := run.levels[f]; n > 0 {
			label := [...]string{failed: "failed", inDoubt: "in doubt", unsettled: "not settled in time", incomplete: "without a start or an exit",
				partly: "checked as far as a world without a start or an exit can be"}[f]
			total, rest = total+n, fmt.Sprintf("%s, %s %s", rest, words.Figure(n), label)
		}
	}
	if n := run.levels[unreadable]; n > 0 {
		rest += "; " + words.Count(n, "file") + " could not be read"
	}
	if !run.quiet {
		run.notef("Checked %s: %s proved%s.", words.Count(total, "level"), words.Figure(run.levels[proved]), rest)
	}
}

// raise keeps the graver of s and the status so far.
func (run *checkRun) raise(s status) {
	order := []status{statusSuccess, statusUnsettled, statusNegative, statusBadInput}
	if slices.Index(order, s) > slices.Index(order, run.status) {
		run.status = s
	}
}
