package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
)

type softlocksFlags struct {
	read          readFlags
	start         *level.Cell
	budget        time.Duration
	repairs, json bool
}

func (con *console) softlocksCommand() *cobra.Command {
	var f softlocksFlags
	cmd := &cobra.Command{
		Use:   "softlocks FILE",
		Short: "Prove that the player cannot get stuck, or show how they can",
		Long: `Prove that the player cannot get stuck, or show how they can.

A softlock is a state that play can reach, and from which it cannot win. The exit
status is 0 if it is proved that there is none; 1 if there is one, or the start is
unsolvable; and 3 if neither was settled in time, or the reading of the file is
in doubt.`,
		Example: `  mazewright softlocks crypt.maze
  mazewright softlocks crypt.maze --repairs
  mazewright softlocks crypt.txt --start 3,3 --time 1m --json`,
		Args:              arguments("FILE"),
		ValidArgsFunction: completeFiles(1),
		RunE:              func(cmd *cobra.Command, args []string) error { return con.softlocks(cmd.Context(), args[0], &f) },
	}
	addStartFlag(cmd, &f.start)
	addTimeFlag(cmd, &f.budget, solver.SafetyBudget, "search for at most `TIME`, and as long again for repairs")
	cmd.Flags().BoolVar(&f.repairs, "repairs", false, "also list the smallest edits that are checked to mend the fault")
	addJSONFlag(cmd, &f.json)
	f.read.addTo(cmd, "the first")
	return cmd
}

func (con *console) softlocks(ctx context.Context, path string, f *softlocksFlags) error {
	sources, err := con.pickLevels(ctx, path, &f.read)
	if err != nil {
		return err
	}
	from := sources[0]
	err = checkStart(from, f.start)
	if err != nil {
		con.remarkDoubts(sources[:1]) // one of which may be the start
		return err
	}
	request := solver.Request{Parts: solver.Safety, From: f.start, Budget: f.budget}
	if f.repairs {
		request.Parts |= solver.Repairs
	}
	analysis, err := con.analyze(ctx, from.level, request)
	if err != nil {
		return err
	}
	safety := analysis.Safety.Value
	if safety == nil {
		con.remarkDoubts(sources[:1])
		return from.failure(analysis.Safety.Err)
	}
	record := newSoftlockRecord(safety, analysis.Repairs.Value, from.doubts())
	if f.json {
		record.Maps = mapRecords(from.level)
		err = con.printJSON(record)
	} else {
		con.printSafety(from.level, safety, analysis.Repairs.Value, from.doubts())
	}
	switch {
	case err == nil && from.inDoubt():
		return statusUnsettled
	case err == nil && safety.State != keys.Safe:
		return statusNegative
	}
	return err
}

func (con *console) printSafety(l *level.Level, safety *keys.Safety, repairs *keys.Repairs, doubts []legend.Doubt) {
	inDoubt := len(doubts) > 0
	con.printf("%v: %s\n", solver.Verdict(safety.State, inDoubt), safety.Sentence)
	if s := safety.Softlock; s != nil {
		proof := "best found"
		if s.Shortest && !inDoubt {
			proof = "proved shortest"
		}
		con.printf("From %s: %s, %s: %s\n", l.Locate(s.From), words.Count(len(s.Route), "step"), proof, s.Route)
	}
	switch {
	case repairs == nil || safety.State == keys.Safe:
	case len(repairs.Fixes) == 0:
		con.printf("\nNo repair was found.\n")
	default:
		con.printf("\nRepairs:\n")
		for _, fix := range repairs.Fixes {
			con.printf("  %s: %v\n", fix.Sentence, solver.Verdict(fix.State, inDoubt))
		}
	}
	if inDoubt {
		con.printf("\nThe file may not have been read as it was meant, so this is no proof:\n")
	}
	for _, d := range doubts {
		if len(d.Cells) == 0 {
			con.printf("  %s\n", describeDoubt(d))
		} else {
			con.printf("  %s: %s\n", l.Locate(d.Cells[0]), describeDoubt(d))
		}
	}
}

type softlockRecord struct {
	Solvable bool           `json:"solvable"`
	Softlock bool           `json:"softlock"`
	Route    string         `json:"route"`
	Shortest bool           `json:"shortest"`
	Start    level.Cell     `json:"start"`
	Message  string         `json:"message"`
	Repairs  []repairRecord `json:"repairs,omitzero"`
	Doubts   []doubtRecord  `json:"doubts,omitempty"`
	Maps     []mapRecord    `json:"maps,omitempty"`
}

type repairRecord struct {
	Message string   `json:"message"`
	Safe    bool     `json:"safe"`
	Rows    []string `json:"rows"`
}

func newSoftlockRecord(safety *keys.Safety, repairs *keys.Repairs, doubts []legend.Doubt) softlockRecord {
	r := softlockRecord{Solvable: safety.State != keys.Unwinnable, Start: safety.From, Message: safety.Sentence, Doubts: doubtRecords(doubts)}
	if s := safety.Softlock; s != nil {
		r.Softlock, r.Route, r.Shortest = true, s.Route, s.Shortest && len(doubts) == 0
	}
	if repairs != nil {
		r.Repairs = []repairRecord{}
		for _, fix := range repairs.Fixes {
			r.Repairs = append(r.Repairs, repairRecord{fix.Sentence, fix.State == keys.Safe && len(doubts) == 0, fix.Level.Text()})
		}
	}
	return r
}
