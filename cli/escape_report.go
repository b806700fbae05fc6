package cli

import (
	"context"
	"io"

	"mazewright/export/share"
	"mazewright/internal/words"
	"mazewright/solver/advice"
	"mazewright/solver/escape"
)

// printReport prints what an evacuation sheet says in words.
func (con *console) printReport(s *advice.Study) {
	w := s.Wording
	con.printf("%s.\n", s.Headline())
	if comparison := s.Comparison(w); comparison != "" {
		con.printf("%s\n", comparison)
	}
	if s.Plan != nil {
		con.printf("%s\n%s\n\n%s\n", escape.Caution, s.Assumptions(), s.Plan.Limit.Reason)
	}
	if len(s.Losses) > 0 {
		con.printf("\nExits, by what their loss costs:\n")
	}
	for _, exit := range s.Losses {
		con.printf("  %s: %s, %s wide. %s.\n", words.Capital(escape.Place(s.Level, exit.Cells[0])),
			w.Count(exit.Adventurers), w.Length(len(exit.Cells), "cell"), exit.Describe(w, s.Plan))
	}
	con.printf("\nWhat helps:\n")
	for _, change := range s.Advice.Changes {
		con.printf("  %s. %s.\n", change.Describe(s.Level), change.Gain(w, s.Plan))
	}
	if len(s.Advice.Changes) == 0 {
		con.printf("  No single change was found that helps.\n")
	}
	if extent := s.Advice.Extent(); extent != "" {
		con.printf("  %s\n", extent)
	}
}

// reportStudy prints a study or saves its sheet, also if there is no escape.
func (con *console) reportStudy(ctx context.Context, from source, s *advice.Study, f *escapeFlags) error {
	if f.report {
		con.printReport(s)
	} else if err := con.save(ctx, f.sheet, func(w io.Writer) error {
		notes, err := share.WriteSheet(ctx, w, s, f.paper)
		con.remarkAll(from.place(), notes)
		return err
	}, from.path); err != nil {
		return err
	}
	if s.Plan == nil {
		return from.failure(s.Failure)
	}
	return nil
}
