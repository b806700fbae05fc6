package solver_test

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver"
	"mazewright/solver/escape"
	"mazewright/solver/keys"
	"mazewright/solver/outcome"
)

func analyze(t *testing.T, l *level.Level, request solver.Request) *solver.Analysis {
	t.Helper()
	a, err := solver.Analyze(t.Context(), l, request)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// row returns a level of one row, with adventurers and ropes on the given columns.
func row(t *testing.T, tiles string, adventurers, ropes []int) *level.Level {
	cells := func(cols []int) (cells []level.Cell) {
		for _, col := range cols {
			cells = append(cells, level.Cell{Col: col - 1})
		}
		return cells
	}
	return leveltest.Crowd(t, leveltest.Parse(t, tiles), cells(adventurers), cells(ropes))
}

func checkProblems(t *testing.T, l *level.Level, request solver.Request, want ...string) {
	t.Helper()
	var got []string
	for _, p := range analyze(t, l, request).Problems {
		columns := make([]int, len(p.Cells))
		for i, c := range p.Cells {
			columns[i] = c.Col + 1
		}
		got = append(got, fmt.Sprintf("%v %v %v %s", p.Severity, p.Kind, columns, p.Sentence))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%q:\n%s", l.Text(), diff)
	}
}

// ample is a budget that no test should come near, even on a busy machine.
const ample = time.Minute

var allProblems = solver.Request{Parts: solver.Problems, Budget: ample}

func TestMazeProblems(t *testing.T) {
	for tiles, want := range map[string][]string{
		"@aA*":   nil,
		"@..*":   nil,
		"*&@!&.": {"error softlock [5 2] The player can get stuck. Spend the key on the lock at row 1, column 5, and none is left for the lock at row 1, column 2."},
		"@/*":    {"warning key-opens-nothing [2] The level has a lever but no gate; draw one or remove the lever."},
		"@:*":    {"warning door-without-key [2] The level has a gate but no lever; draw one or remove the gate."},
		"....":   {"hint no-exit [] The level has no exit yet; draw one to see its starts."},
		".aA.":   {"error no-exit [] The level has no exit; draw one."},
		"B.B*":   {"warning door-without-key [1 3] Door B has no key; draw key b or remove the door."},
		"@.z*":   {"warning key-opens-nothing [3] Key z opens nothing; draw door Z or remove the key."},
		"@Aa*": {
			"error start-unsolvable [2 3 1] The start is unsolvable: A's only key is behind A.",
			"warning key-unreachable [3] Key a cannot be reached: it is behind A.",
		},
		"a@.*A": {
			"warning key-opens-nothing [1] Key a opens nothing: door A cannot be reached.",
			"hint start-boring [3 2] The start is boring: an exit is 2 steps away with no door between; the way is narrowest at row 1, column 3.",
		},
	} {
		checkProblems(t, row(t, tiles, nil, nil), allProblems, want...)
	}
}

func TestCrowdProblems(t *testing.T) {
	checkProblems(t, row(t, "..A.", []int{1}, []int{2}), allProblems)
	checkProblems(t, row(t, "....", nil, []int{2}), allProblems, "hint no-adventurers [2] The level has ropes but no adventurers yet.")
	checkProblems(t, row(t, "....", []int{1, 3}, []int{2}), allProblems, "error too-few-ropes [3] The level has 2 adventurers but 1 rope; add 1 rope.")
	sealed := row(t, "..A..", []int{2, 1}, []int{1, 5})
	for _, parts := range []solver.Parts{solver.Problems, solver.QuickProblems} {
		checkProblems(t, sealed, solver.Request{Parts: parts}, "error sealed-crowd [2 1] "+
			"The sealed area around row 1, column 2 has 2 adventurers but only 1 rope; add 1 rope there or open a way out.")
	}
	checkProblems(t, sealed.WithInfo(level.Info{OpenDoors: 1}), allProblems)
	crated := leveltest.Marked(t, row(t, "...", []int{1}, []int{3}), level.Crate, level.Cell{})
	checkProblems(t, crated, allProblems, "error mark-on-wall [1] Adventurer 1 is on a crate at row 1, column 1; move it onto floor.")
	checkProblems(t, row(t, "..*", []int{1, 2}, nil), allProblems, "error too-few-ropes [1 2] The level has 2 people but 0 ropes; open the exits or add 2 ropes.")
	onDoor := row(t, ".#A.", []int{1, 2}, []int{3, 4})
	onWall := "error mark-on-wall [2] Adventurer 2 is on a wall at row 1, column 2; move it onto floor."
	checkProblems(t, onDoor, allProblems, onWall, "error mark-on-wall [3] Rope 1 is on a shut door at row 1, column 3; move it, or list the door as open.")
	checkProblems(t, onDoor.WithInfo(level.Info{OpenDoors: 1}), allProblems, onWall)
	checkProblems(t, row(t, "######.", []int{7}, []int{1, 2, 3, 4, 5, 6}), allProblems,
		"error mark-on-wall [1 2 3 4 5 6] 6 ropes are each on a wall; move them onto floor.")
}

func TestExpectations(t *testing.T) {
	const broken, doorA, doorB, doorC = "error broken-expectation ", 1, 2, 4
	expecting := func(tiles string, e level.Expectations) *level.Level {
		return row(t, tiles, []int{2}, []int{4}).WithInfo(level.Info{Expect: e})
	}
	met := level.Expectations{StartValid: true, MinValidStarts: 2, RequiredDoors: doorA, MinRouteSteps: 4, LimitEscape: true, MaxEscapeTime: 2}
	checkProblems(t, expecting("Bb@.aA*", met), allProblems)

	unmet := expecting("Bb@.aA*", level.Expectations{MinValidStarts: 3, RequiredDoors: doorA | doorB | doorC, MinRouteSteps: 5, LimitEscape: true})
	want := []string{
		broken + "[] Expected at least 3 valid starts, but the level has 2.",
		broken + "[1] Expected door B to be required, but an exit can be reached without it.",
		broken + "[] Expected door C to be required, but the level has no such door.",
		broken + "[3] Expected a route of at least 5 steps, but there is one of 4 steps.",
		broken + "[2] Expected an escape of at most 0 seconds, but the fastest takes 2.",
	}
	checkProblems(t, unmet, allProblems, want...)
	checkProblems(t, unmet, solver.Request{Parts: solver.QuickProblems}, want[:3]...)
	// Expectations are about the level's own start, wherever the request looks from.
	checkProblems(t, unmet, solver.Request{Parts: solver.Problems | solver.Roles | solver.Walkthrough, From: &level.Cell{Col: 1}, Budget: ample}, want...)

	checkProblems(t, expecting("#..@*", level.Expectations{StartValid: true}), allProblems,
		broken+"[4] Expected the start to be valid, but it is boring: an exit is 1 step away with no door between.")
	checkProblems(t, expecting("#...aA*", level.Expectations{StartValid: true, RequiredDoors: doorA | doorB}), allProblems,
		broken+"[] Expected the start to be valid, but the level has no start; draw one (@).",
		broken+"[] Expected doors A and B to be required, but the level has no start; draw one (@).")
}

func TestExpectationPastTheBudgetIsNeitherMetNorBroken(t *testing.T) {
	l := row(t, "a.@.A*", []int{2}, []int{4}).WithInfo(level.Info{Expect: level.Expectations{MinRouteSteps: 7, LimitEscape: true}})
	problems := analyze(t, l, solver.Request{Parts: solver.Problems, Budget: -1, Escape: escape.Options{MemoryBudget: 1}}).Problems
	if len(problems) != 2 || problems[0].Kind != solver.UncheckedExpectation || problems[1].Kind != solver.UncheckedExpectation {
		t.Errorf("got %v", problems)
	}
}

func TestBudgetLimitsEveryPartOfADungeon(t *testing.T) {
	request := solver.Request{Parts: solver.Starts | solver.Heat | solver.Dependencies | solver.QuickProblems, Budget: -1}
	a := analyze(t, row(t, "@!&*", nil, nil), request)
	if s := a.Starts.Value; s == nil || s.Unsettled() != 1 || s.Counts != (keys.Counts{}) {
		t.Errorf("got %+v", a.Starts)
	}
	for _, err := range []error{a.Heat.Err, a.Dependencies.Err} {
		if outcome.KindOf(err) != outcome.OverBudget || err.Error() != "time ran out" {
			t.Errorf("got %v", err)
		}
	}
	if len(a.Problems) != 1 || a.Problems[0].Kind != solver.Unsettled {
		t.Errorf("got %v", a.Problems)
	}
	a = analyze(t, row(t, "@aA*", nil, nil), request)
	if err := errors.Join(a.Starts.Err, a.Heat.Err, a.Dependencies.Err); err != nil || len(a.Problems) > 0 {
		t.Errorf("a key maze: %v, %v", err, a.Problems)
	}
}

func TestHeadline(t *testing.T) {
	for want, l := range map[string]*level.Level{
		"1 × 4":                                       row(t, "....", nil, nil),
		"1 × 3":                                       row(t, "@.*", nil, nil),
		"1 × 5, 2 valid starts, 1 door":               row(t, "@.aA*", nil, nil),
		"1 × 6, 1 valid start, 3 doors":               row(t, "@aAAA*", nil, nil),
		"1 × 4, 1 lock":                               row(t, "@!&*", nil, nil),
		"1 × 4, 2 adventurers":                        row(t, "....", []int{1, 2}, nil),
		"1 × 5, 2 valid starts, 1 door, 2 people":     row(t, "@.aA*", []int{1, 2}, nil),
		"1 × 2003, 2,000 valid starts, 2 adventurers": row(t, strings.Repeat(".", 2000)+"aA*", []int{1, 2}, []int{3, 4}),
	} {
		if got := analyze(t, l, solver.Request{Parts: solver.Headline}).Headline; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

const everything = solver.Starts | solver.Headline | solver.Heat | solver.Dependencies | solver.Problems |
	solver.Roles | solver.Walkthrough | solver.Suggestions | solver.Room | solver.Escape

func TestAnalyzeWorksOutWhatIsRequested(t *testing.T) {
	l := row(t, "@.a.A.*", []int{1}, []int{4})
	quick := analyze(t, l, solver.Request{Parts: solver.Starts})
	if !reflect.DeepEqual(quick, &solver.Analysis{Level: l, Starts: quick.Starts}) || quick.Starts.Value.Valid != 3 {
		t.Errorf("more than the starts: %+v", quick)
	}
	a := analyze(t, l, solver.Request{Parts: everything, Budget: ample})
	got := fmt.Sprintln(a.Heat.Value.Max, len(a.Dependencies.Value.Nodes), a.Roles.Value.Summary, a.Walkthrough.Value.Route,
		a.Suggestions.Value.Untried == 0, a.Room.Value.Distance, a.Escape.Value.Time)
	if want := "1 4 Every route opens A. RRRRRR true 6 3\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEachPartSaysWhatItLacks(t *testing.T) {
	a := analyze(t, row(t, "..*", nil, nil), solver.Request{Parts: everything})
	for _, err := range []error{a.Dependencies.Err, a.Roles.Err, a.Walkthrough.Err} {
		if outcome.KindOf(err) != outcome.Lacking || !strings.Contains(err.Error(), "no start") {
			t.Errorf("got %v", err)
		}
	}
	if a.Heat.Err != nil || outcome.KindOf(a.Escape.Err) != outcome.Lacking {
		t.Errorf("heat: %v; escape: %v", a.Heat.Err, a.Escape.Err)
	}
}

func TestCancelledAnalysisHasNoAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for part := solver.Starts; part <= solver.Tour; part <<= 1 {
		if a, err := solver.Analyze(ctx, row(t, "@Aa*", nil, nil), solver.Request{Parts: part}); a != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("part %b: %v, %v", part, a, err)
		}
	}
}
