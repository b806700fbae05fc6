package export_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"mazewright/export"
	"mazewright/internal/testing/leveltest"
	"mazewright/solver/escape"
)

func TestPlanFormats(t *testing.T) {
	// A wall parts the two, so there is only one plan.
	l := leveltest.Crowd(t, leveltest.Parse(t, "...", "###", "..."),
		leveltest.Cells([2]int{3, 2}, [2]int{1, 1}), leveltest.Cells([2]int{1, 3}, [2]int{3, 1}))
	plan, err := escape.Solve(t.Context(), l, escape.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		write func(io.Writer, *escape.Plan) error
		want  string
	}{
		"JSON": {func(w io.Writer, p *escape.Plan) error { return export.PlanJSON(w, l, p) }, `{"time":2,"proved":true,"lowerBound":2,"plan":[{"from":[3,2],"to":[3,1],"moves":"LPP"},{"from":[1,1],"to":[1,3],"moves":"RRP"}]}` + "\n"},
		"CSV":  {export.PlanCSV, "adventurer,second,row,column,move\n1,0,3,2,L\n1,1,3,1,P\n2,0,1,1,R\n2,1,1,2,R\n2,2,1,3,P\n"},
	} {
		var got strings.Builder
		if err := c.write(&got, plan); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(c.want, got.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		reader, closed := io.Pipe()
		reader.Close()
		if err := c.write(closed, plan); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: a failed write gave %v", name, err)
		}
	}
}
