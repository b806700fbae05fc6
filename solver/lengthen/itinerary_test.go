package lengthen

import (
	"strings"
	"testing"

	"mazewright/internal/budget"
	"mazewright/internal/testing/leveltest"
	"mazewright/solver/lengthen/check"
)

func TestAnItineraryOfManyLeversKeepsToItsBudget(t *testing.T) {
	l := leveltest.Parse(t, "@"+strings.Repeat("/=/:", 500)+"*")
	rules, err := Options{}.rules(l)
	if err != nil {
		t.Fatal(err)
	}
	checker, err := check.New(t.Context(), l, rules)
	if err != nil {
		t.Fatal(err)
	}
	g := newGraph(l, rules, checker)

	e := newEstimator(g, budget.Endless(), checker.Before)
	if steps := e.meter.Steps(); steps != int64(2*len(g.obstacles)) {
		t.Errorf("it took %d steps to list %d obstacles for the two states of the gates", steps, len(g.obstacles))
	}
	if got := e.estimate(); got != l.Cols()-1 {
		t.Errorf("the estimate is %d, want %d", got, l.Cols()-1)
	}

	// Without its obstacles an itinerary would pass shut gates.
	spent := budget.Endless()
	spent.Limit(-1).Reserve(0)
	e = newEstimator(g, spent, checker.Before)
	e.meter = budget.Endless()
	if got := e.estimate(); got != noWalk {
		t.Errorf("an itinerary that was cut short gives %d", got)
	}
}
