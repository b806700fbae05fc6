package room

import (
	"context"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
	"mazewright/level"
)

// followPresentRoute moves the ends that nobody picked to where the level's shortest route enters and leaves
// the area. It returns cells that must not be sealed, so that what is drawn remains one of the designs.
func (r *request) followPresentRoute(ctx context.Context) (spared map[level.Cell]bool) {
	route, _ := Measure(ctx, r.level) // without one there is nothing to follow
	first := slices.IndexFunc(route, r.area.Contains)
	if first < 0 {
		return nil
	}
	last := len(route) - 1
	for !r.area.Contains(route[last]) {
		last--
	}
	if first > 0 && r.options.From == nil {
		r.ends.From = r.corridorAt(route[first], route[first-1])
	}
	holdsExit := slices.ContainsFunc(r.level.Exits(), r.area.Contains)
	if r.ends.Exit != nil {
		route, last = append(route, *r.ends.Exit), len(route)
	} else if !holdsExit && r.options.To == nil {
		r.ends.To = r.corridorAt(route[last], route[last+1])
	}
	// The route may leave the area on its way, which a design cannot.
	plan := planOf(r.level, r.area, true)
	search, goal := grid.NewBFS(plan.Layout, budget.New(ctx, budget.Unlimited)), plan.Index(route[last])
	if search.Find(plan.passable, func(at grid.Index) bool { return at == goal }, plan.Index(route[first])) == goal {
		route = append(route, plan.Cells(search.PathTo(goal))...)
	}
	spared = map[level.Cell]bool{}
	for _, c := range route {
		spared[c] = true
	}
	return spared
}

// corridorAt returns the corridor that holds the cell outside, with the given mouth.
func (r *request) corridorAt(mouth, outside level.Cell) *Corridor {
	c := r.ends.Corridors[slices.IndexFunc(r.ends.Corridors, func(c Corridor) bool { return c.Outside.Contains(outside) })]
	c.Mouth = mouth
	return &c
}

// measureLevel fills in what the design means for the whole level.
func (d *Design) measureLevel(ctx context.Context) error {
	if d.Area == d.Level.Bounds() {
		d.LevelDistance = d.Distance
		return nil
	}
	route, _ := Measure(ctx, d.Level) // it may have none
	if route != nil {
		d.LevelDistance = len(route) - 1
		d.Bypassed = len(slices.DeleteFunc(route, func(c level.Cell) bool { return !d.Area.Contains(c) })) < len(d.Route)
	}
	return ctx.Err()
}
