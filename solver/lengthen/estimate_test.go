package lengthen

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/internal/testing/leveltest"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/lengthen/check"
)

func TestLanesAgreeWithSingleEstimatesThatAreNeverBelowTheRealWalk(t *testing.T) {
	leveltest.Property(t, func(t *rapid.T) {
		for range 20 {
			l := rapid.OneOf(leveltest.Dungeon(6, 7), leveltest.AnyRules).Draw(t, "level")
			rules, err := Options{MaxWalls: NoLimit, Via: leveltest.DistinctCells(l, 1).Draw(t, "via")}.rules(l)
			if err != nil || !leveltest.IsSmall(l) {
				continue
			}
			checker, err := check.New(t.Context(), l, rules)
			if err == nil && !checker.Unsolvable {
				compareEstimates(t, newEstimator(newGraph(l, rules, checker), budget.Endless(), checker.Before), checker)
			}
		}
	})
}

func compareEstimates(t *rapid.T, e *estimator, checker *check.Checker) {
	if got := e.estimate(); got != len(checker.Before.Moves) {
		t.Fatalf("on %s the estimate of %v is %d", leveltest.Describe(e.level), checker.Before, got)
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
		if got := e.estimate(); got < len(walk.Moves) || e.oneItinerary && got != len(walk.Moves) || e.exact && !e.keepsReach() {
			t.Fatalf("on %s with %v the estimate is %d, or it loses a tile, but %v wins", leveltest.Describe(e.level), e.Cells(barrier), got, walk)
		}
		e.learn(walk) // it cannot be, if an added wall ends one of its slides
		if got := e.estimate(); got < len(walk.Moves) || got > len(walk.Moves) && !e.level.Has((*rule.Rule).Forces) {
			t.Fatalf("on %s, having learnt %v, the estimate is %d", leveltest.Describe(e.level), walk, got)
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
