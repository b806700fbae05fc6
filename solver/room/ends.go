package room

import (
	"context"
	"fmt"
	"math"
	"slices"

	"mazewright/level"
)

// Corridor is a stretch of open cells that meets one side of a selection from outside.
type Corridor struct {
	Side    level.Direction // the move that leaves the selection
	Outside level.Rect      // the stretch, one cell thick
	Mouth   level.Cell      // the cell of the selection by which a route uses it; the rest of a wide one is walled
}

// String names the corridor as a person would: "the corridor left of row 3, column 5".
func (c Corridor) String() string {
	sides := map[level.Direction]string{level.Up: "above", level.Down: "below", level.Left: "left of", level.Right: "right of"}
	return fmt.Sprintf("the corridor %s %v", sides[c.Side], c.Mouth)
}

// threshold returns the cell just outside the mouth.
func (c Corridor) threshold() level.Cell { return c.Mouth.Step(c.Side) }

// inside returns the cells of the selection that face the corridor.
func (c Corridor) inside() level.Rect {
	inwards := c.Mouth.Sub(c.threshold())
	return level.Rect{Min: c.Outside.Min.Add(inwards), Max: c.Outside.Max.Add(inwards)}
}

// Ends lists the places where a route could end, and those that a set of options picks.
type Ends struct {
	Exits     []level.Cell // that are kept in the area, in reading order
	Corridors []Corridor   // that meet the area: those above, below, left and right of it

	Exit     *level.Cell // nil without exits; by default the nearest to the start
	From, To *Corridor   // nil for an end that is not at a corridor; by default the nearest to the start and to an exit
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
	from := corridorChoice{needed: !hasStart || outerStart != nil, wish: o.From, near: outerStart, pick: &e.From}
	to := corridorChoice{needed: !holdsExit, wish: o.To, near: outerExits, pick: &e.To}
	if err := e.pickCorridors(ctx, l, area, from, to); err != nil {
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
		return area, lacking("The selection lies outside the level. Select some of its cells.")
	}
	return area, nil
}

func corridors(l *level.Level, area level.Rect, fromScratch bool) []Corridor {
	var found []Corridor
	last := area.Max.Sub(level.Cell{Row: 1, Col: 1})
	for _, side := range []struct {
		out, along level.Direction
		first      level.Cell
	}{
		{level.Up, level.Right, area.Min},
		{level.Down, level.Right, level.Cell{Row: last.Row, Col: area.Min.Col}},
		{level.Left, level.Down, area.Min},
		{level.Right, level.Down, level.Cell{Row: area.Min.Row, Col: last.Col}},
	} {
		var run []level.Cell
		for c := side.first; len(run) > 0 || area.Contains(c); c = c.Step(side.along) {
			if area.Contains(c) && l.At(c.Step(side.out)) != level.Wall && (fromScratch || l.At(c) != level.Wall) {
				run = append(run, c)
			} else if len(run) > 0 {
				outside := level.Span(run[0].Step(side.out), run[len(run)-1].Step(side.out))
				found = append(found, Corridor{Side: side.out, Outside: outside, Mouth: mouthOf(l, run, fromScratch)})
				run = run[:0]
			}
		}
	}
	return found
}

// mouthOf prefers a cell that must stay open anyway, and then the middle of the run.
func mouthOf(l *level.Level, run []level.Cell, fromScratch bool) level.Cell {
	for _, c := range run {
		if t := l.At(c); !fromScratch && (t == level.Waypoint || t.IsDoor() || t.IsKey()) {
			return c
		}
	}
	return run[(len(run)-1)/2]
}

func (e *Ends) pickExit(ctx context.Context, l *level.Level, wish *level.Cell) error {
	if len(e.Exits) == 0 {
		return nil
	}
	if wish != nil {
		if !slices.Contains(e.Exits, *wish) {
			return lacking(fmt.Sprintf("The area has no exit on %v. Pick one of its exits.", *wish), e.Exits...)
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

// corridorChoice is the choice of a corridor for one end of the route.
type corridorChoice struct {
	needed bool
	wish   *Corridor
	near   []level.Cell // the start, or the exits, outside the selection
	pick   **Corridor
}

// pickCorridors grants the wishes, then follows the level's start and exits, then keeps the ends far apart.
func (e *Ends) pickCorridors(ctx context.Context, l *level.Level, area level.Rect, from, to corridorChoice) error {
	choices := slices.DeleteFunc([]corridorChoice{from, to}, func(c corridorChoice) bool { return !c.needed })
	for _, c := range choices {
		if c.wish == nil {
			continue
		}
		if !slices.Contains(e.Corridors, *c.wish) {
			return lacking(fmt.Sprintf("The selection does not meet %v. Pick another.", *c.wish), c.wish.Mouth)
		}
		*c.pick = new(*c.wish)
	}
	if e.From != nil && e.To != nil && *e.From == *e.To {
		return lacking("The route needs two different corridors. Pick another for one end.", e.From.Mouth)
	}
	for _, c := range choices {
		if *c.pick != nil || len(c.near) == 0 || len(e.Corridors) == 0 {
			continue
		}
		w := newWalk(l, l.Bounds())
		w.bar(area)
		if _, _, err := w.spread(ctx, c.near, nil); err != nil {
			return err
		}
		*c.pick = e.cheapest(l, func(c Corridor) (int, bool) { return w.distance(c.threshold()) })
	}
	for _, c := range choices {
		if *c.pick == nil {
			*c.pick = e.cheapest(l, func(c Corridor) (int, bool) { return -e.gapTo(c), true })
		}
	}
	return nil
}

// cheapest returns the corridor of least cost among those that have one, and whose mouth is not yet an end.
func (e *Ends) cheapest(l *level.Level, cost func(Corridor) (int, bool)) *Corridor {
	var best *Corridor
	least := math.MaxInt
	for _, c := range e.Corridors {
		taken := e.From != nil && e.From.Mouth == c.Mouth || e.To != nil && e.To.Mouth == c.Mouth ||
			e.Exit != nil && *e.Exit == c.Mouth || l.At(c.Mouth) == level.Start
		if n, ok := cost(c); ok && !taken && n < least {
			best, least = new(c), n
		}
	}
	return best
}

// gapTo returns how far c is from the corridor already picked, if there is one.
func (e *Ends) gapTo(c Corridor) int {
	for _, picked := range []*Corridor{e.From, e.To} {
		if picked != nil {
			span := level.Span(picked.Mouth, c.Mouth)
			return span.Rows() + span.Cols()
		}
	}
	return 0
}
