package room

import (
	"context"
	"fmt"
	"slices"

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
	var outerExits []level.Cell
	holdsExit := false
	for c := range l.Find(level.Exit) {
		if !area.Contains(c) {
			outerExits = append(outerExits, c)
		} else if holdsExit = true; !o.FromScratch {
			e.Exits = append(e.Exits, c)
		}
	}
	if err := e.pickExit(ctx, l, o.Exit); err != nil {
		return Ends{}, err
	}
	start, hasStart := l.Start()
	var outerStart []level.Cell
	if hasStart && !area.Contains(start) {
		outerStart = append(outerStart, start)
	}
	picker := corridorPicker{level: l, area: area, all: e.Corridors, anchor: e.anchor(l, area, o.FromScratch), fromScratch: o.FromScratch}
	from := corridorRole{needed: !hasStart || outerStart != nil, wish: o.From, near: outerStart}
	to := corridorRole{needed: !holdsExit, wish: o.To, near: outerExits}
	if e.From, e.To, err = picker.pick(ctx, from, to); err != nil {
		return Ends{}, err
	}
	return e, nil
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
	for r := area.Min.Row; r < area.Max.Row; r++ {
		for i, tile := range []byte(l.Row(r)[area.Min.Col:area.Max.Col]) {
			if t := level.Tile(tile); t != level.Floor && t != level.Wall {
				return &level.Cell{Row: r, Col: area.Min.Col + i}
			}
		}
	}
	for _, mark := range marks {
		if i := slices.IndexFunc(l.Marks(mark), area.Contains); i >= 0 {
			return new(l.Marks(mark)[i])
		}
	}
	return nil
}
