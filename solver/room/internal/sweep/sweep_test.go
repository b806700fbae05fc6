package sweep

import (
	"context"
	"math/bits"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/testing/leveltest"
	"mazewright/solver/room/internal/board"
)

func openProblem(rows, cols int) *Problem {
	return &Problem{Rows: rows, Cols: cols, Kinds: slices.Repeat([]board.Kind{board.Free}, rows*cols), FreeEnds: 2}
}

func drawProblem(t *rapid.T) *Problem {
	p := openProblem(rapid.IntRange(3, 9).Draw(t, "rows"), rapid.IntRange(3, 9).Draw(t, "cols"))
	kinds := []board.Kind{board.Blocked, board.Blocked, board.Blocked, board.Visit, board.Through, board.End}
	for _, i := range rapid.SliceOfNDistinct(rapid.IntRange(0, len(p.Kinds)-1), 0, 9, rapid.ID).Draw(t, "drawn") {
		if kind := rapid.SampledFrom(kinds).Draw(t, "kind"); kind != board.End {
			p.Kinds[i] = kind
		} else if p.FreeEnds > 0 {
			p.Kinds[i] = kind
			p.FreeEnds--
		}
	}
	return p
}

// Narrow beams also mean narrow strips, so this covers the heuristic's seams as well as the dropped states.
func TestEveryBeamAndStripBoundsTheOptimum(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		p := drawProblem(t)
		var sw Sweeper
		exact, _ := sw.Run(t.Context(), p, Options{Beam: 1 << 15, MinCells: 2})
		if exact.Bound != max(exact.Cells, 1) {
			t.Fatalf("the widest beam found %d of at most %d", exact.Cells, exact.Bound)
		}
		for _, beam := range []int{1, 5, 20, 80} {
			r, _ := sw.Run(t.Context(), p, Options{Beam: beam, MinCells: 2})
			open := 0
			for _, row := range r.Open {
				open += bits.OnesCount64(row)
			}
			if r.Cells != open || r.Cells > exact.Cells || r.Bound < exact.Cells {
				t.Fatalf("beam %d: %d cells, %d open, at most %d; the optimum is %d", beam, r.Cells, open, r.Bound, exact.Cells)
			}
			if bound, _ := Bound(t.Context(), p, 20*beam); bound < exact.Cells {
				t.Fatalf("strips say at most %d; the optimum is %d", bound, exact.Cells)
			}
		}
	})
}

func TestWorkersDoNotChangeTheResult(t *testing.T) {
	var sw Sweeper
	o := Options{Beam: 4 * statesPerWorker, MinCells: 2, Workers: 1}
	want, _ := sw.Run(t.Context(), openProblem(12, 12), o)
	o.Workers = 3
	if got, _ := sw.Run(t.Context(), openProblem(12, 12), o); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, but one worker found %+v", got, want)
	}
}

func TestAStoppedRunClaimsNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, ok := new(Sweeper).Run(ctx, openProblem(5, 5), Options{Beam: 100}); ok {
		t.Error("Run finished")
	}
	if _, ok := Bound(ctx, openProblem(5, 5), 100); ok {
		t.Error("Bound finished")
	}
}
