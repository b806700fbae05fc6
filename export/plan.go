// Package export writes answers as files for other programs. The commands and the window share it.
package export

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"strconv"

	"mazewright/level"
	"mazewright/solver/escape"
)

// PlanJSON writes one object: the time, what is proved of it, and each adventurer's start, rope or exit, and moves.
func PlanJSON(w io.Writer, l *level.Level, plan *escape.Plan) error {
	type walk struct {
		From  level.Cell `json:"from"`
		To    level.Cell `json:"to"`
		Moves string     `json:"moves"`
	}
	walks := make([]walk, 0, len(plan.Routes))
	for _, each := range plan.Walks() {
		walks = append(walks, walk{each.Start, each.Rope, each.Moves})
	}
	return json.NewEncoder(w).Encode(struct {
		Time       int    `json:"time"`
		Proved     bool   `json:"proved"`
		LowerBound int    `json:"lowerBound"`
		Plan       []walk `json:"plan"`
	}{plan.Time, plan.Proved() && !l.Info().InDoubt, plan.LowerBound, walks})
}

// PlanCSV writes a row for each adventurer and each second that it spends in the level:
// where it stands, and the move that it makes from there. Its last move is P.
func PlanCSV(w io.Writer, plan *escape.Plan) error {
	table := csv.NewWriter(w)
	if err := table.Write([]string{"adventurer", "second", "row", "column", "move"}); err != nil {
		return err
	}
	for i, walk := range plan.Walks() {
		route, adventurer := plan.Routes[i], strconv.Itoa(i+1)
		for second := range route.Leaves() + 1 {
			cell := route.At(second)
			err := table.Write([]string{
				adventurer, strconv.Itoa(second), strconv.Itoa(cell.Row + 1), strconv.Itoa(cell.Col + 1), walk.Moves[second : second+1],
			})
			if err != nil {
				return err
			}
		}
	}
	table.Flush()
	return table.Error()
}
