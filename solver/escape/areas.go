package escape

import (
	"context"
	"fmt"

	"mazewright/internal/base/budget"
	"mazewright/internal/base/grid"
	"mazewright/internal/base/words"
	"mazewright/level"
	"mazewright/solver/escape/internal/floor"
	"mazewright/solver/outcome"
)

// Feasible returns nil if l has an escape, however slow, and otherwise the [*outcome.Failure] that
// [Solve] would. It costs one flood fill: where no connected area has more adventurers than ropes,
// they can always leave one at a time.
func Feasible(ctx context.Context, l *level.Level) error {
	return feasible(budget.New(ctx, DefaultMemoryBudget), l)
}

func feasible(meter *budget.Meter, l *level.Level) error {
	if err := checkMarks(l); err != nil {
		return err
	}
	const bytesPerCell = 9
	if !meter.Reserve(bytesPerCell * int64(l.Rows()*l.Cols())) {
		return meter.Err()
	}
	g := floor.Grid(l)
	areaOf, areas := grid.Components(g.Layout, meter, func(at grid.Index) bool { return g.Tiles[at] != level.Wall })
	count := func(mark level.Mark) []int {
		counts := make([]int, areas+1)
		for _, c := range l.Marks(mark) {
			counts[areaOf[g.Index(c)]]++
		}
		return counts
	}
	adventurers, ropes := count(level.Adventurer), count(level.Rope)
	for _, start := range l.Marks(level.Adventurer) {
		if area := areaOf[g.Index(start)]; adventurers[area] > ropes[area] && meter.Err() == nil {
			cells := grid.NewBFS(g.Layout, meter).Flood(func(_, to grid.Index) bool { return areaOf[to] == area }, g.Index(start))
			return shortOfRopes(g.Cells(cells), areas == 1, adventurers[area], ropes[area])
		}
	}
	return meter.Err()
}

func shortOfRopes(area []level.Cell, wholeLevel bool, adventurers, ropes int) error {
	has := "no rope"
	if ropes > 0 {
		has = "only " + words.Count(ropes, "rope")
	}
	place, advice := "the level", "add "+words.Count(adventurers-ropes, "rope")
	if !wholeLevel {
		place = fmt.Sprintf("the sealed area around %v", area[0])
		advice += " there or open a way out"
	}
	reason := fmt.Sprintf("%s has %s but %s; %s", place, words.Count(adventurers, "adventurer"), has, advice)
	return &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: area}
}
