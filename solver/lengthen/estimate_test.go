package lengthen

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/solver/lengthen/check"
)

func TestLanesAgreeWithSingleEstimatesThatAreNeverBelowTheRealWalk(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		for range 10 {
			l := leveltest.Dungeon(6, 7).Draw(t, "level")
			rules, err := Options{MaxWalls: NoLimit, Via: leveltest.DistinctCells(l, 1).Draw(t, "via")}.rules(l)
			if err != nil {
				continue
			}
			checker, err := check.New(t.Context(), l, rules)
			if err == nil {
				compareEstimates(t, newEstimator(newGraph(l, rules, checker), budget.Endless(), checker.Before), checker)
			}
		}
	})
}

func compareEstimates(t *rapid.T, e *estimator, checker *check.Checker) {
	if got := e.estimate(); got != len(checker.Before.Moves) {
		t.Fatalf("the estimate of %v is %d", checker.Before, got)
	}
	free := slices.DeleteFunc(slices.Collect(e.Bounds().Cells()), func(c level.Cell) bool { return !e.free[e.Index(c)] })
	if len(free) == 0 {
		return
	}
	barriers := rapid.SliceOfN(rapid.SliceOfNDistinct(rapid.SampledFrom(e.Indexes(free)), 1, 3, rapid.ID[grid.Index]), 8, maxLanes).Draw(t, "barriers")
	for _, barrier := range barriers {
		e.set(barrier)
		walk, err := checker.Measure(t.Context(), e.Cells(barrier))
		if err != nil {
			continue
		}
		if got := e.estimate(); got < len(walk.Moves) || e.oneItinerary && got != len(walk.Moves) || !e.keepsReach() {
			t.Fatalf("with %v the estimate is %d, or it loses a tile, but %v wins", e.Cells(barrier), got, walk)
		}
		e.learn(walk)
		if got := e.estimate(); got != len(walk.Moves) {
			t.Fatalf("having learnt %v, the estimate is %d", walk, got)
		}
	}
	e.keep(0)
	e.estimate()
	lengths := e.estimateEach(barriers)
	for lane, barrier := range barriers {
		e.set(barrier)
		if want := e.estimate(); lengths[lane] != want {
			t.Fatalf("with %v its lane gives %d, want %d", e.Cells(barrier), lengths[lane], want)
		}
	}
}
