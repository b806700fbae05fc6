package room

import (
	"context"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
	"mazewright/solver/outcome"
)

// Measure returns a shortest route from the level's start to its nearest exit, with doors open.
// The distance is one less than the route's length.
//
// The error is ctx's, or an [outcome.Failure]: Lacking without a start or an exit, or with what a room cannot allow for,
// such as a portal; and Impossible if walls part the ends.
func Measure(ctx context.Context, l *level.Level) ([]level.Cell, error) {
	start, hasStart := l.Start()
	exits := l.Exits()
	switch {
	case !hasStart && exits == nil:
		return nil, lacking("draw a start and an exit to measure the distance between them")
	case !hasStart:
		return nil, lacking("draw a start to measure its distance from the exit")
	case exits == nil:
		return nil, lacking("draw an exit to measure its distance from the start")
	}
	if err := checkRules(l, l.Bounds()); err != nil {
		return nil, err
	}
	g, meter := floorPlan{grid.New(l)}, budget.New(ctx, budget.Unlimited)
	search, at := grid.NewBFS(g.Layout, meter), g.Index(start)
	found := search.Find(g.passable, func(i grid.Index) bool { return i == at }, g.indexes(exits)...)
	switch {
	case meter.Err() != nil:
		return nil, meter.Err()
	case found == grid.None:
		return nil, impossible("walls part the start from the exit", exits[0], start)
	}
	// Taking the steps in reading order settles which of two equally near exits a room ends on.
	route, steps := []level.Cell{start}, []grid.Index{-g.Stride, -1, 1, g.Stride}
	for left := search.Distance(at) - 1; left >= 0; left-- {
		at += steps[slices.IndexFunc(steps, func(step grid.Index) bool { return search.Distance(at+step) == left })]
		route = append(route, g.Cell(at))
	}
	return route, nil
}

// floorPlan is a level as a room sees it: every cell is wall or open.
type floorPlan struct{ *grid.Grid }

// planOf returns the cells of l that lie inside the area, or else those outside it. The others are wall.
func planOf(l *level.Level, area level.Rect, inside bool) floorPlan {
	g := floorPlan{grid.New(l)}
	if inside && area == l.Bounds() {
		return g
	}
	for c := range l.Bounds().Cells() {
		if area.Contains(c) != inside {
			g.Tiles[g.Index(c)] = level.Wall
		}
	}
	return g
}

func (g floorPlan) open(at grid.Index) bool { return g.Tiles[at] != level.Wall }

func (g floorPlan) passable(_, to grid.Index) bool { return g.open(to) }

func (g floorPlan) indexes(cells []level.Cell) (indexes []grid.Index) {
	for _, c := range cells {
		indexes = append(indexes, g.Index(c))
	}
	return indexes
}

// distances returns a lookup of the moves from the nearest source, or [grid.Unreached].
func (g floorPlan) distances(meter *budget.Meter, sources ...level.Cell) func(level.Cell) int {
	search := grid.NewBFS(g.Layout, meter)
	search.Flood(g.passable, g.indexes(sources)...)
	return func(c level.Cell) int { return search.Distance(g.Index(c)) }
}

// components returns a lookup of the connected part that a cell lies in, which is 0 for a wall.
func (g floorPlan) components(meter *budget.Meter) func(level.Cell) int32 {
	labels, _ := grid.Components(g.Layout, meter, g.open)
	return func(c level.Cell) int32 { return labels[g.Index(c)] }
}

func lacking(reason string, cells ...level.Cell) error {
	return &outcome.Failure{Kind: outcome.Lacking, Reason: reason, Cells: cells}
}

func impossible(reason string, cells ...level.Cell) error {
	return &outcome.Failure{Kind: outcome.Impossible, Reason: reason, Cells: cells}
}
