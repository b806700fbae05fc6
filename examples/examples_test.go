package examples

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver"
	"mazewright/solver/keys"
	"mazewright/solver/lengthen"
)

func TestEveryFileIsListedAndOpens(t *testing.T) {
	names, _ := fs.Glob(files, "*.maze")
	if len(names) == 0 || len(names) != len(All()) {
		t.Errorf("%d files but %d examples", len(names), len(All()))
	}
	for _, e := range All() {
		if _, err := e.Pack(); err != nil {
			t.Error(err)
		}
	}
}

func analyze(t *testing.T, l *level.Level) *solver.Analysis {
	a, err := solver.Analyze(context.Background(), l, solver.Request{Parts: solver.Safety | solver.Escape | solver.Problems})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestAllThreePanelsAnswerAtTheFirstLaunch(t *testing.T) {
	pack, _ := All()[0].Pack()
	l := pack.At(0)
	a := analyze(t, l)
	walls, err := lengthen.Solve(context.Background(), l, lengthen.Options{MaxWalls: 1})
	if err := errors.Join(a.Safety.Err, a.Escape.Err, err); err != nil {
		t.Fatal(err)
	}
	if a.Safety.Value.State != keys.Safe || len(a.Problems) > 0 || walls.Best().Distance() <= walls.Before().Distance() {
		t.Errorf("it is %v, has the problems %v, and one wall gives %d steps", a.Safety.Value.State, a.Problems, walls.Best().Distance())
	}
	turned := l.With(slices.Collect(l.Find(level.OneWayUp))[0], level.OneWayDown)
	if state := analyze(t, turned).Safety.Value.State; state != keys.CanGetStuck {
		t.Errorf("its notes promise a softlock once the arrow is turned, but then it is %v", state)
	}
}

func TestTheTempleIsSafeUntilItsResetGoes(t *testing.T) {
	pack, _ := All()[1].Pack()
	l := pack.At(0)
	start, _ := l.Start()
	a := analyze(t, l)
	progress, err := keys.FindProgress(t.Context(), l, start, time.Minute, nil)
	if err := errors.Join(a.Safety.Err, err); err != nil {
		t.Fatal(err)
	}
	if a.Safety.Value.State != keys.Safe || len(a.Problems) > 0 || len(progress.Stages) != 7 || progress.Never != 0 || len(progress.NoReturn) != 1 {
		t.Errorf("it is %v, has the problems %v, the stages %v and the places of no return %v", a.Safety.Value.State, a.Problems, progress.Stages, progress.NoReturn)
	}
	route, err := keys.Explain(t.Context(), l, start, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	if text := route.Walkthrough.Text(); !strings.Contains(text, "Open the Shortcut") || strings.Count(text, "Reset") != 1 {
		t.Errorf("the route should open the shortcut, and tell only of the reset that moves the crate:\n%s", text)
	}
	if summary := route.Roles.Summary; !strings.HasPrefix(summary, "Every route pushes a crate, and opens the Stone gate") {
		t.Errorf("the summary is %q", summary)
	}
	reset := l.Where(func(r *rule.Rule) bool { return r.Resets })[0]
	if state := analyze(t, l.With(reset, level.Floor)).Safety.Value.State; state != keys.CanGetStuck {
		t.Errorf("its notes promise a softlock without the reset, but then it is %v", state)
	}
}
