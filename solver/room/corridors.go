package room

import (
	"context"
	"fmt"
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

// inwards returns the offset that leads from the corridor into the selection.
func (c Corridor) inwards() level.Cell { return c.Mouth.Sub(c.threshold()) }

// inside returns the cells of the selection that face the corridor.
func (c Corridor) inside() level.Rect {
	return level.Rect{Min: c.Outside.Min.Add(c.inwards()), Max: c.Outside.Max.Add(c.inwards())}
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
				corridor := Corridor{Side: side.out, Outside: level.Span(run[0].Step(side.out), run[len(run)-1].Step(side.out))}
				corridor.placeMouth(l, area, run, fromScratch)
				found = append(found, corridor)
				run = run[:0]
			}
		}
	}
	return found
}

// placeMouth prefers a cell that must stay open anyway, then one from which a route can go on inwards,
// and then the middle of the run.
func (c *Corridor) placeMouth(l *level.Level, area level.Rect, run []level.Cell, fromScratch bool) {
	inwards := c.inwards()
	cost := func(cell level.Cell) int {
		offCentre := gap(cell, run[(len(run)-1)/2])
		inCorner := (cell.Row == area.Min.Row || cell.Row == area.Max.Row-1) && (cell.Col == area.Min.Col || cell.Col == area.Max.Col-1)
		switch t := l.At(cell); {
		case !fromScratch && (t == level.Waypoint || t.IsDoor() || t.IsKey()):
			return offCentre
		case !fromScratch && (t != level.Floor || l.At(cell.Add(inwards)) == level.Wall):
			return offCentre + 3*len(run)
		case inCorner:
			return offCentre + 2*len(run)
		}
		return offCentre + len(run)
	}
	c.Mouth = slices.MinFunc(run, func(a, b level.Cell) int { return cost(a) - cost(b) })
}

// gap returns the moves between two cells on an open floor.
func gap(a, b level.Cell) int {
	span := level.Span(a, b)
	return span.Rows() + span.Cols() - 2
}

// corridorRole is one end of the route, for which a corridor may be needed.
type corridorRole struct {
	needed bool
	wish   *Corridor
	near   []level.Cell // the start, or the exits, outside the selection
}

// candidate is a corridor that could take a role.
type candidate struct {
	corridor *Corridor // nil if the role goes without
	part     int       // which connected part of the selection it opens into; 0 is the anchor's
	moves    int       // from the cells that the role is near, outside the selection
}

// corridorPicker chooses the corridors for both ends.
type corridorPicker struct {
	level       *level.Level
	area        level.Rect
	fromScratch bool
	all         []Corridor
	anchor      *level.Cell // a cell that the route must hold
}

// pick grants the wishes. Beyond those it prefers, in this order, corridors that can be joined within
// the selection, that are near the start and an exit, and that are far apart.
func (p corridorPicker) pick(ctx context.Context, from, to corridorRole) (entrance, exit *Corridor, err error) {
	if from.needed && to.needed && from.wish != nil && to.wish != nil && *from.wish == *to.wish {
		return nil, nil, lacking("the route needs two different corridors; pick another for one end", from.wish.Mouth)
	}
	parts, err := p.parts(ctx)
	if err != nil {
		return nil, nil, err
	}
	froms, err := p.candidates(ctx, from, parts)
	if err != nil {
		return nil, nil, err
	}
	tos, err := p.candidates(ctx, to, parts)
	if err != nil {
		return nil, nil, err
	}
	var least []int
	for _, a := range froms {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		for _, b := range tos {
			if cost := p.cost(a, b); least == nil || slices.Compare(cost[:], least) < 0 {
				entrance, exit, least = a.corridor, b.corridor, append(least[:0], cost[:]...)
			}
		}
	}
	return entrance, exit, nil
}

// cost lists what counts against a pair of candidates, gravest first.
func (p corridorPicker) cost(a, b candidate) [5]int {
	var clashes, missing, parted, nearness int
	for _, c := range [2]candidate{a, b} {
		switch {
		case c.corridor == nil:
			missing++
		case p.anchor != nil && c.part != 0:
			parted++
		}
	}
	if missing == 0 {
		if nearness = -gap(a.corridor.Mouth, b.corridor.Mouth); nearness == 0 {
			clashes++
		}
		if a.part != b.part {
			parted++
		}
	}
	return [5]int{clashes, missing, parted, a.moves + b.moves, nearness}
}

// parts numbers the connected parts of the selection, and returns the one that each corridor opens into.
func (p corridorPicker) parts(ctx context.Context) ([]int, error) {
	parts := make([]int, len(p.all))
	if p.fromScratch || len(p.all) == 0 {
		return parts, nil
	}
	sources := []*level.Cell{p.anchor}
	for i := range p.all {
		sources = append(sources, &p.all[i].Mouth)
		parts[i] = -1
	}
	w := newWalk(p.level, p.area)
	for part, source := range sources {
		if source == nil || part > 0 && parts[part-1] >= 0 {
			continue
		}
		if err := w.flood(ctx, *source); err != nil {
			return nil, err
		}
		for i, c := range p.all {
			if _, reached := w.distance(c.Mouth); reached && parts[i] < 0 {
				parts[i] = part
			}
		}
	}
	return parts, nil
}

func (p corridorPicker) candidates(ctx context.Context, role corridorRole, parts []int) ([]candidate, error) {
	const outOfReach = level.MaxSide * level.MaxSide
	without := candidate{moves: outOfReach}
	switch i := slices.IndexFunc(p.all, func(c Corridor) bool { return role.wish != nil && c == *role.wish }); {
	case role.needed && i >= 0:
		return []candidate{{corridor: new(p.all[i]), part: parts[i]}}, nil
	case role.needed && role.wish != nil:
		return nil, lacking(fmt.Sprintf("the selection does not meet %v; pick another", *role.wish), role.wish.Mouth)
	case !role.needed || len(p.all) == 0:
		return []candidate{without}, nil
	}
	w := outsideWalk(p.level, p.area)
	if err := w.flood(ctx, role.near...); err != nil {
		return nil, err
	}
	var list []candidate
	for i, c := range p.all {
		// The start and the exits are ends in their own right.
		if t := p.level.At(c.Mouth); !p.fromScratch && (t == level.Start || t == level.Exit) {
			continue
		}
		moves, reached := w.distance(c.threshold())
		if !reached {
			moves = outOfReach
		}
		list = append(list, candidate{corridor: new(c), part: parts[i], moves: moves})
	}
	return append(list, without), nil
}
