package cli

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"mazewright/level"
	"mazewright/render/depgraph"
	"mazewright/solver"
	"mazewright/solver/keys"
)

type explainFlags struct {
	read                 readFlags
	start                *level.Cell
	budget               time.Duration
	graph                string
	allKeys, edits, json bool
}

func (con *console) explainCommand() *cobra.Command {
	var f explainFlags
	cmd := &cobra.Command{
		Use:   "explain FILE",
		Short: "Explain a start: its verdict, each door's role and the shortest route",
		Long: `Explain a start: its verdict, each door's role and the shortest route.

The exit status is 0 whatever the verdict. To hold a level to a verdict, give it
an expectation and run check.`,
		Example: `  mazewright explain cellar.maze
  mazewright explain cellar.txt --start 3,3 --json
  mazewright explain vault.txt --all-keys
  mazewright explain warehouse.xsb --edits
  mazewright explain castle.maze --graph castle.svg
  mazewright explain castle.maze --graph - | dot -Tpdf > castle.pdf`,
		Args:              arguments("FILE"),
		ValidArgsFunction: completeFiles(1),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.explain(cmd.Context(), args[0], &f) },
	}
	addStartFlag(cmd, &f.start)
	cmd.Flags().BoolVar(&f.allKeys, "all-keys", false, "give only the shortest walk that picks up every treasure and a key of each letter")
	cmd.Flags().BoolVar(&f.edits, "edits", false, "give only the crates and walls that the solution does not need, and the single edits that lengthen it most")
	cmd.MarkFlagsMutuallyExclusive("all-keys", "edits")
	addTimeFlag(cmd, &f.budget, solver.RouteBudget, "spend at most `TIME` on each of the shortest route, the roles and the graph")
	cmd.Flags().StringVar(&f.graph, "graph", "", "also write the dependency graph to `FILE`, which ends in .svg or .dot; - prints only the DOT")
	must(cmd.MarkFlagFilename("graph", "svg", "dot", "gv"))
	addJSONFlag(cmd, &f.json)
	f.read.addTo(cmd, "the first")
	return cmd
}

func (con *console) explain(ctx context.Context, path string, f *explainFlags) error {
	writeGraph, err := f.graphWriter()
	if err != nil {
		return err
	}
	from, err := con.readLevel(ctx, path, &f.read)
	if err != nil {
		return err
	}
	err = checkStart(from, f.start)
	if err != nil {
		return err
	}
	if f.start == nil {
		start, _ := from.level.Start()
		f.start = &start
	}
	if writeGraph != nil {
		err = con.saveGraph(ctx, from, f, writeGraph)
		if err != nil || f.graph == stream {
			return err
		}
	}
	if f.allKeys {
		return con.explainTour(ctx, from, f)
	}
	if f.edits {
		return con.explainEdits(ctx, from, f)
	}
	return con.explainStart(ctx, from, f)
}

func addStartFlag(cmd *cobra.Command, target **level.Cell) {
	addFlag(cmd, target, parseCell, flagSpec{name: "start", usage: "begin on the cell `R,C` (default the level's start)"})
}

// checkStart makes sure that play has somewhere to begin.
func checkStart(from source, flag *level.Cell) error {
	if _, drawn := from.level.Start(); !drawn && flag == nil {
		return at(from.place(), negative(errors.New("the level has no start; draw one (@), or give --start "+startForm(from.level))))
	}
	return checkOnGrid(from.level, "start", flag)
}

func (con *console) explainTour(ctx context.Context, from source, f *explainFlags) error {
	tour, err := keys.Tour(ctx, from.level, *f.start, f.budget)
	if err != nil {
		return from.failure(err)
	}
	tour.Shortest = tour.Shortest && !from.inDoubt()
	if f.json {
		return con.printJSON(struct {
			Start    level.Cell    `json:"start"`
			Route    string        `json:"route"`
			Shortest bool          `json:"shortest"`
			Doubts   []doubtRecord `json:"doubts,omitempty"`
		}{tour.From, tour.Route, tour.Shortest, doubtRecords(from.doubts())})
	}
	con.printf("%s", tour.Text())
	return nil
}

type graphWriter func(w io.Writer, graph *keys.Dependencies, title string) error

// graphWriter returns nil without --graph.
func (f *explainFlags) graphWriter() (graphWriter, error) {
	switch extension := strings.ToLower(filepath.Ext(f.graph)); {
	case f.graph == "":
		return nil, nil
	case f.graph == stream && f.json:
		return nil, usagef("--json and --graph - both need standard output; give one of them")
	case f.graph == stream, extension == ".dot", extension == ".gv":
		return depgraph.WriteDOT, nil
	case extension == ".svg":
		return depgraph.WriteSVG, nil
	}
	return nil, usagef("--graph %q: end the name in .svg or .dot", f.graph)
}

func (con *console) saveGraph(ctx context.Context, from source, f *explainFlags, write graphWriter) error {
	graph, err := keys.FindDependencies(ctx, from.level, *f.start, f.budget)
	switch {
	case err != nil:
		return from.failure(err)
	case graph.TimedOut:
		con.remark(from.place(), "Time ran out before the graph had all its arrows. A longer --time may find them.")
	case !graph.Complete:
		con.remark(from.place(), "The level has too many choices for the graph to show them all.")
	}
	return con.save(ctx, f.graph, func(w io.Writer) error { return write(w, graph, from.level.Info().Name) }, from.path)
}

func (con *console) explainStart(ctx context.Context, from source, f *explainFlags) error {
	e, err := keys.Explain(ctx, from.level, *f.start, f.budget)
	switch {
	case err != nil:
		return from.failure(err)
	case e.Roles.TimedOut:
		con.remark(from.place(), e.Roles.Doubt()+" A longer --time may settle them.")
	case !e.Roles.Proved:
		con.remark(from.place(), e.Roles.Doubt())
	}
	if e.Walkthrough != nil && from.inDoubt() {
		e.Walkthrough.Shortest = false
	}
	if f.json {
		record := newExplanationRecord(e)
		record.Doubts, record.Maps = doubtRecords(from.doubts()), mapRecords(from.level)
		return con.printJSON(record)
	}
	con.printExplanation(e)
	return nil
}

func (con *console) printExplanation(e *keys.Explanation) {
	con.printf("%v: %s\n", e.Roles.Verdict, e.Why.Sentence)
	if len(e.Roles.Doors)+len(e.Roles.Barriers)+len(e.Roles.Keys) > 0 {
		con.printf("\n%s\n", e.Roles.Summary)
	}
	for _, door := range e.Roles.Doors {
		con.printf("  %s\n", door.Sentence)
	}
	for _, barrier := range e.Roles.Barriers {
		con.printf("  %s\n", barrier.Sentence)
	}
	for _, key := range e.Roles.Keys {
		con.printf("  %s\n", key.Sentence)
	}
	if e.Walkthrough != nil {
		con.printf("\n%s", e.Walkthrough.Text())
	}
}

// roleNames are for scripts, so they stay when the wording for people changes.
var roleNames = map[keys.Role]string{
	keys.Required: "required", keys.Alternative: "alternative", keys.Shortcut: "shortcut", keys.Decoy: "decoy",
	keys.Unopenable: "unopenable", keys.Unsettled: "unsettled",
}

type explanationRecord struct {
	Verdict    string            `json:"verdict"`
	Start      level.Cell        `json:"start"`
	Required   []string          `json:"required"`
	Unopenable []string          `json:"unopenable"`
	Roles      map[string]string `json:"roles"`
	Route      string            `json:"route"`
	Shortest   bool              `json:"shortest"`
	Barriers   []barrierRecord   `json:"barriers,omitempty"`
	Doubt      string            `json:"doubt,omitempty"`
	Doubts     []doubtRecord     `json:"doubts,omitempty"`
	Maps       []mapRecord       `json:"maps,omitempty"`
}

type barrierRecord struct {
	Tile  string       `json:"tile"`
	Role  string       `json:"role"`
	Cells []level.Cell `json:"cells"`
}

func newExplanationRecord(e *keys.Explanation) explanationRecord {
	r := explanationRecord{
		Verdict:    e.Roles.Verdict.String(),
		Start:      e.Roles.From,
		Required:   namesOf(slices.Collect(e.Roles.Letters(keys.Required).All())),
		Unopenable: namesOf(slices.Collect(e.Roles.Letters(keys.Unopenable).All())),
		Roles:      map[string]string{},
		Doubt:      e.Roles.Doubt(),
	}
	for _, door := range e.Roles.Doors {
		r.Roles[door.Letter.String()] = roleNames[door.Role]
	}
	for _, b := range e.Roles.Barriers {
		r.Barriers = append(r.Barriers, barrierRecord{b.Name, roleNames[b.Role], b.Cells})
	}
	if e.Walkthrough != nil {
		r.Route, r.Shortest = e.Walkthrough.Route, e.Walkthrough.Shortest
	}
	return r
}
