package room

import (
	"fmt"
	"slices"

	"mazewright/internal/budget"
	"mazewright/internal/grid"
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
			if area.Contains(c) && !isWall(l, c.Step(side.out)) && (!isWall(l, c) || fromScratch && !partsFloors(l, area, c)) {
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
		offCentre := cell.Steps(run[(len(run)-1)/2])
		inCorner := (cell.Row == area.Min.Row || cell.Row == area.Max.Row-1) && (cell.Col == area.Min.Col || cell.Col == area.Max.Col-1)
		switch t := l.At(cell); {
		case !fromScratch && t != level.Floor && !isEnd(l, cell):
			return offCentre
		case !fromScratch && (t != level.Floor || isWall(l, cell.Add(inwards))):
			return offCentre + 3*len(run)
		case inCorner:
			return offCentre + 2*len(run)
		}
		return offCentre + len(run)
	}
	c.Mouth = slices.MinFunc(run, func(a, b level.Cell) int { return cost(a) - cost(b) })
}

func isWall(l *level.Level, c level.Cell) bool { return l.RuleAt(c).Wall }

func isEnd(l *level.Level, c level.Cell) bool { return l.RuleAt(c).Starts || l.RuleAt(c).Wins }

// corridorRole is one end of the route, for which a corridor may be needed.
type corridorRole struct {
	needed bool
	wish   *Corridor
	near   []level.Cell // the start, or the exits, outside the selection
}

// candidate is a corridor that could take a role.
type candidate struct {
	corridor *Corridor // nil if the role goes without
	moves    int       // from the cells that the role is near, outside the selection
}

// corridorPicker chooses the corridors for both ends.
type corridorPicker struct {
	level       *level.Level
	area        level.Rect
	fromScratch bool
	all         []Corridor
	anchor      *level.Cell // a cell that the route must hold
	meter       *budget.Meter
	partOf      func(level.Cell) int32 // the connected part of the selection
}

// pick grants the wishes. Beyond those it prefers, in this order, corridors that can be joined within
// the selection, that are near the start and an exit, and that are far apart.
func (p corridorPicker) pick(from, to corridorRole) (entrance, exit *Corridor, err error) {
	if from.needed && to.needed && from.wish != nil && to.wish != nil && *from.wish == *to.wish {
		return nil, nil, lacking("the route needs two different corridors; pick another for one end", from.wish.Mouth)
	}
	p.partOf = func(level.Cell) int32 { return 0 }
	if !p.fromScratch && len(p.all) > 0 {
		p.partOf = planOf(p.level, p.area, true).components(p.meter)
	}
	froms, err := p.candidates(from)
	if err != nil {
		return nil, nil, err
	}
	tos, err := p.candidates(to)
	if err != nil {
		return nil, nil, err
	}
	var least []int
	for _, a := range froms {
		if !p.meter.Work(len(tos)) {
			break
		}
		for _, b := range tos {
			if cost := p.cost(a, b); least == nil || slices.Compare(cost[:], least) < 0 {
				entrance, exit, least = a.corridor, b.corridor, append(least[:0], cost[:]...)
			}
		}
	}
	return entrance, exit, p.meter.Err()
}

// cost lists what counts against a pair of candidates, gravest first.
func (p corridorPicker) cost(a, b candidate) [5]int {
	var clashes, missing, parted, nearness int
	for _, c := range [2]candidate{a, b} {
		switch {
		case c.corridor == nil:
			missing++
		case p.anchor != nil && p.partOf(c.corridor.Mouth) != p.partOf(*p.anchor):
			parted++
		}
	}
	if missing == 0 {
		nearness = -a.corridor.Mouth.Steps(b.corridor.Mouth)
		if nearness == 0 {
			clashes++
		}
		if p.partOf(a.corridor.Mouth) != p.partOf(b.corridor.Mouth) {
			parted++
		}
	}
	return [5]int{clashes, missing, parted, a.moves + b.moves, nearness}
}

func (p corridorPicker) candidates(role corridorRole) ([]candidate, error) {
	const outOfReach = level.MaxSide * level.MaxSide
	without := candidate{moves: outOfReach}
	switch i := slices.IndexFunc(p.all, func(c Corridor) bool { return role.wish != nil && c == *role.wish }); {
	case role.needed && i >= 0:
		return []candidate{{corridor: new(p.all[i])}}, nil
	case role.needed && role.wish != nil:
		return nil, lacking(fmt.Sprintf("the selection does not meet %v; pick another", *role.wish), role.wish.Mouth)
	case !role.needed || len(p.all) == 0:
		return []candidate{without}, nil
	}
	distance := planOf(p.level, p.area, false).distances(p.meter, role.near...)
	var list []candidate
	for _, c := range p.all {
		// The start and the exits are ends in their own right.
		if !p.fromScratch && isEnd(p.level, c.Mouth) {
			continue
		}
		moves := distance(c.threshold())
		if moves == grid.Unreached {
			moves = outOfReach
		}
		list = append(list, candidate{corridor: new(c), moves: moves})
	}
	return append(list, without), nil
}
