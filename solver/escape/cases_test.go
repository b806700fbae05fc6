package escape_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/escape"
	"mazewright/solver/outcome"
)

// replays fails the test unless the independent checker accepts the plan.
func replays(t rapid.TB, l *level.Level, plan *escape.Plan) {
	t.Helper()
	if err := escape.Check(l, plan.Time, plan.Walks(), escape.ForbidTrading); err != nil {
		t.Fatal(err)
	}
}

func TestKnownCases(t *testing.T) {
	data, err := os.ReadFile("testdata/escapes.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Rows               []string
		Adventurers, Ropes [][2]int
		Time, BlindBound   *int
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for i, c := range cases {
		t.Run(fmt.Sprint(i+1), func(t *testing.T) {
			l := leveltest.Crowd(t, leveltest.Parse(t, c.Rows...), leveltest.Cells(c.Adventurers...), leveltest.Cells(c.Ropes...))
			plan, err := escape.Solve(t.Context(), l, escape.Options{})
			if c.Time == nil {
				if outcome.KindOf(err) != outcome.Impossible {
					t.Fatalf("got %v, want an impossible escape", err)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if plan.Time != *c.Time || plan.BlindBound != *c.BlindBound {
				t.Errorf("time %d and blind bound %d, want %d and %d", plan.Time, plan.BlindBound, *c.Time, *c.BlindBound)
			}
			replays(t, l, plan)
		})
	}
}
