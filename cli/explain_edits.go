package cli

import (
	"context"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
)

type editRecord struct {
	Edit  string       `json:"edit"`
	Cells []level.Cell `json:"cells"`
	Route string       `json:"route"`
}

func (con *console) explainEdits(ctx context.Context, from source, f *explainFlags) error {
	v, err := keys.Vary(ctx, from.level, *f.start, solver.EditCount, f.budget)
	if err != nil {
		return from.failure(err)
	}
	if v.Untried > 0 {
		con.remark(from.place(), v.Doubt()+" A longer --time may settle them.")
	}
	if f.json {
		longer := []editRecord{}
		for _, x := range v.Longer {
			longer = append(longer, editRecord{x.Sentence, x.Cells, x.Route})
		}
		return con.printJSON(struct {
			Moves       int           `json:"moves"`
			SpareCrates []level.Cell  `json:"spareCrates"`
			SpareWalls  []level.Cell  `json:"spareWalls"`
			Longer      []editRecord  `json:"longer"`
			Unsettled   int           `json:"unsettled"`
			Doubts      []doubtRecord `json:"doubts,omitempty"`
		}{v.Moves, append([]level.Cell{}, v.SpareCrates...), append([]level.Cell{}, v.SpareWalls...), longer, v.Untried, doubtRecords(from.doubts())})
	}
	con.printf("Solvable in %s.\n\n%s\n", words.Count(v.Moves, "move"), v.Summary())
	for _, c := range v.SpareCrates {
		con.printf("  The crate on %s\n", from.level.Locate(c))
	}
	for _, c := range v.SpareWalls {
		con.printf("  The wall on %s\n", from.level.Locate(c))
	}
	con.printf("\n%s\n", v.Offer())
	for _, x := range v.Longer {
		con.printf("  %s: %s\n", x.Sentence, words.Count(len(x.Route), "move"))
	}
	return nil
}
