package room

import (
	"context"
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/level"
)

// Ends lists the places where a route could end, and those that a set of options picks.
type Ends struct {
	Exits     []level.Cell // that are kept in the area, in reading order
	Corridors []Corridor   // that meet the area: those above, below, left and right of it

	Exit     *level.Cell // nil without exits; by default the nearest to the start
	From, To *Corridor   // nil for an end that is not at a corridor; by default a pair that can be joined, near the start and an exit
}

// FindEnds returns the choices of ends that [Solve] has under the given options, and those that it makes.
// The error is ctx's, or a Lacking [outcome.Failure] if the options name something that the level does not have.
func FindEnds(ctx context.Context, l *level.Level, o Options) (Ends, error) {
	area, err := o.areaOf(l)
	if err != nil {
		return Ends{}, err
	}
	e := Ends{Corridors: corridors(l, area, o.FromScratch)}
	exits := l.Exits()
	holdsExit := slices.ContainsFunc(exits, area.Contains)
	if holdsExit && !o.FromScratch {
		e.Exits = slices.DeleteFunc(slices.Clone(exits), func(c level.Cell) bool { return !area.Contains(c) })
	}
	err = e.pickExit(ctx, l, o.Exit)
	if err != nil {
		return Ends{}, err
	}
	start, hasStart := l.Start()
	var outerStart []level.Cell
	if hasStart && !area.Contains(start) {
		outerStart = append(outerStart, start)
	}
	picker := corridorPicker{
		level: l, area: area, all: e.Corridors, anchor: e.anchor(l, area, o.FromScratch), fromScratch: o.FromScratch,
		meter: budget.New(ctx, budget.Unlimited),
	}
	from := corridorRole{needed: !hasStart || outerStart != nil, wish: o.From, near: outerStart}
	to := corridorRole{needed: !holdsExit, wish: o.To, near: exits}
	e.From, e.To, err = picker.pick(from, to)
	return e, err
}

func (o Options) areaOf(l *level.Level) (level.Rect, error) {
	if o.Area.Empty() {
		return l.Bounds(), nil
	}
	area := o.Area.Intersect(l.Bounds())
	if area.Empty() {
		return area, lacking("the selection lies outside the level; select some of its cells")
	}
	return area, nil
}

func (e *Ends) pickExit(ctx context.Context, l *level.Level, wish *level.Cell) error {
	if len(e.Exits) == 0 {
		return nil
	}
	if wish != nil {
		if !slices.Contains(e.Exits, *wish) {
			return lacking(fmt.Sprintf("the area has no exit on %v; pick one of its exits", *wish), e.Exits...)
		}
		e.Exit = new(*wish)
		return nil
	}
	e.Exit = new(e.Exits[0])
	if len(e.Exits) > 1 {
		if route, err := Measure(ctx, l); err == nil && slices.Contains(e.Exits, route[len(route)-1]) {
			e.Exit = new(route[len(route)-1])
		}
	}
	return ctx.Err()
}

// anchor returns a cell of the area that the route must hold, if there is one and it bears on the choice of corridors.
func (e *Ends) anchor(l *level.Level, area level.Rect, fromScratch bool) *level.Cell {
	if fromScratch || len(e.Corridors) == 0 {
		return nil
	}
	if e.Exit != nil {
		return e.Exit
	}
	for c := range area.Cells() {
		if l.At(c) != level.Floor && !isWall(l, c) {
			return new(c)
		}
	}
	for _, c := range l.Marked() {
		if area.Contains(c) && !isWall(l, c) {
			return new(c)
		}
	}
	return nil
}
