package solver_test

import (
	"slices"
	"testing"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/keys"
	"mazewright/solver/lengthen"
	"mazewright/solver/outcome"
)

// No code knows boots or water: each is one row of the table of tiles.
func TestBootsAndWaterTakeOneRowEach(t *testing.T) {
	rows := []string{"1=Boots=gives boots", "~=Water=needs boots"}
	analyze := func(grid ...string) *solver.Analysis {
		l := leveltest.Crowd(t, leveltest.Own(t, grid, rows...), []level.Cell{{Col: 2}}, []level.Cell{{Col: 5}})
		a, err := solver.Analyze(t.Context(), l, solver.Request{Parts: solver.Starts | solver.Roles | solver.Walkthrough | solver.Dependencies |
			solver.Safety | solver.Repairs | solver.Escape | solver.Problems})
		if err != nil {
			t.Fatal(err)
		}
		return a
	}

	a := analyze("1.@.~.*", "....###")
	if got := a.Starts.Value.Map(); !slices.Equal(got, []string{"-111-2*", "1111###"}) {
		t.Errorf("the verdicts are %q", got)
	}
	if w := a.Walkthrough.Value; w.Route != "LLRRRRRR" || w.Steps[0].String() != "take the Boots" || a.Safety.Value.State != keys.Safe {
		t.Errorf("%s and %v", w.Text(), a.Safety.Value.State)
	}
	if water := a.Roles.Value.Barriers[0]; water.Role != keys.Required {
		t.Error(water.Sentence)
	}
	if !slices.ContainsFunc(a.Dependencies.Value.Nodes, func(n keys.Node) bool { return n.Sentence == "The Water at row 1, column 5 needs the Boots." }) {
		t.Errorf("the graph is %+v", a.Dependencies.Value.Nodes)
	}
	if outcome.KindOf(a.Escape.Err) != outcome.Impossible {
		t.Errorf("a crowd crosses the water: %v", a.Escape.Err)
	}
	if r, err := lengthen.Solve(t.Context(), a.Level, lengthen.Options{MaxWalls: 1}); err != nil || r.Before().Distance() != 8 || r.Best().Distance() != 12 || !r.Proved {
		t.Errorf("lengthen gives %+v and %v", r, err)
	}

	a = analyze("1.@>~.*")
	const stuck = "Step onto the one-way tile at row 1, column 4, and the Boots can no longer be brought to the Water at row 1, column 5"
	if a.Safety.Value.Sentence != stuck || a.Repairs.Value.Fixes[0].State != keys.Safe || !slices.ContainsFunc(a.Problems, func(p solver.Problem) bool { return p.Kind == solver.Softlock }) {
		t.Errorf("%s; %+v", a.Safety.Value.Sentence, a.Problems)
	}

	a = analyze("..@.~.*")
	if a.Safety.Value.State != keys.Unwinnable || !slices.ContainsFunc(a.Problems, func(p solver.Problem) bool {
		return p.Sentence == "Nothing opens the Water; draw the Boots or remove it."
	}) {
		t.Errorf("%v; %+v", a.Safety.Value.State, a.Problems)
	}
}

func TestMisplacedCratesPortalsAndArrowsAreProblems(t *testing.T) {
	own := leveltest.Own(t, []string{"@.1#*", "....."}, "1=Hole=hole")
	for want, l := range map[string]*level.Level{
		"Crate 1 is on a hole at row 1, column 3; move it onto floor.":                                                 leveltest.Marked(t, own, level.Crate, level.Cell{Col: 2}),
		"Crate 1 is on the start at row 1, column 1; move it onto floor.":                                              leveltest.Marked(t, own, level.Crate, level.Cell{}),
		"A portal has an end in the wall at row 1, column 4; move it, or draw floor there.":                            leveltest.Marked(t, own, level.Portal, level.Cell{Col: 1}, level.Cell{Col: 3}),
		"The one-way tile at row 2, column 1 stops nobody, since walls already bar the ways that it forbids; turn it.": leveltest.Parse(t, "@#", "<#", "*#"),
	} {
		a, err := solver.Analyze(t.Context(), l, solver.Request{Parts: solver.Problems})
		if err != nil || !slices.ContainsFunc(a.Problems, func(p solver.Problem) bool { return p.Sentence == want }) {
			t.Errorf("got %+v and %v, want %s", a.Problems, err, want)
		}
	}
}
