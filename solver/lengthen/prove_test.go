package lengthen

import (
	"testing"

	"mazewright/internal/budget"
	"mazewright/level"
	"mazewright/solver/lengthen/check"
)

// The prover looks at the clock and the context by its count of steps, so cells outside the area must count too.
func TestTheProverCountsTheCellsThatCannotBeWalled(t *testing.T) {
	const side = 50
	l, _ := level.New(side, side)
	l = l.With(level.Cell{}, level.Start).With(level.Cell{Row: side - 1, Col: side - 1}, level.Exit)
	middle := level.Cell{Row: side / 2, Col: side / 2}
	rules, err := Options{MaxWalls: 1, Area: level.Span(middle, middle)}.rules(l)
	if err != nil {
		t.Fatal(err)
	}
	checker, err := check.New(t.Context(), l, rules)
	if err != nil {
		t.Fatal(err)
	}
	e := newEstimator(newGraph(l, rules, checker), budget.Endless(), checker.Before)
	proved := prove(e, newResults(t.Context(), checker, func(err error) { t.Error(err) }), DefaultTime)
	if steps := e.meter.Steps(); !proved || steps < side*side/2 {
		t.Errorf("it counted %d steps for a search of %d cells (proved: %v)", steps, side*side, proved)
	}
}
