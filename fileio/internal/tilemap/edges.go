package tilemap

// A wall that is a line along the edges of cells fills none. A cell beside each edge gets a rule that bars that side.

import (
	"maps"
	"math"
	"slices"

	"mazewright/fileio/internal/art"
	"mazewright/level"
	"mazewright/level/rule"
)

// edge holds the lines along the top and the left of a cell.
type edge struct{ top, left *Use }

// corner returns the cell whose top left corner is at p, or within an eighth of a cell, as the middle of a thin box is.
func corner(p art.Point) (c level.Cell, ok bool) {
	const near = 0.125 + slack
	c = cellAt(p.Add(art.Point{X: 0.5, Y: 0.5}))
	return c, math.Abs(p.X-float64(c.Col)) <= near && math.Abs(p.Y-float64(c.Row)) <= near
}

// isOnEdges reports whether o is a line that keeps to the edges of cells, and has some length.
func (o *Object) isOnEdges() (moves bool) {
	if !o.Line || o.GID != 0 {
		return false
	}
	for i := 1; i < len(o.Outline); i++ {
		from, fromFits := corner(o.Outline[i-1])
		to, toFits := corner(o.Outline[i])
		if !fromFits || !toFits || from.Row != to.Row && from.Col != to.Col {
			return false
		}
		moves = moves || from != to
	}
	return moves
}

func (p *painter) addEdges(l *LayerReading, u *Use) error {
	u.isEdge = true
	reach := l.owner.block()
	reach.Max = reach.Max.Add(level.Cell{Row: 1, Col: 1})
	for i := 1; i < len(u.object.Outline); i++ {
		from, _ := corner(u.object.Outline[i-1])
		to, _ := corner(u.object.Outline[i])
		along := level.Span(from.Add(l.owner.shift), to.Add(l.owner.shift))
		if from.Row == to.Row {
			along.Max.Col--
		} else {
			along.Max.Row--
		}
		along = along.Intersect(reach)
		if err := p.spend(along.Rows()*along.Cols(), u.object.Place); err != nil {
			return err
		}
		for c := range along.Cells() {
			e := p.edges[c]
			if from.Row == to.Row {
				e.top = u
			} else {
				e.left = u
			}
			p.edges[c] = e
		}
		if len(p.edges) > 1_000_000 {
			return u.object.Place.Limitf("the thin walls are past the limit of 1,000,000 cells; remove some")
		}
	}
	return nil
}

// raiseEdges puts each wall on the cell below it or to its right, or if that cannot take it, on the other.
func (p *painter) raiseEdges() {
	bounds := level.Rect{Max: level.Cell{Row: len(p.grid) / p.cols, Col: p.cols}}
	sides := map[level.Cell]rule.Ways{}
	takes := func(c level.Cell) bool {
		r := p.palette.Rule(level.Tile(p.grid[p.index(c)]))
		return !r.Once && !r.Hole
	}
	raise := func(u *Use, c level.Cell, toward level.Direction) {
		switch next := c.Step(toward); {
		case u == nil || !bounds.Contains(c) || !bounds.Contains(next) || isWall(p.grid[p.index(c)]):
		case p.grid[p.index(c)] != byte(level.Floor) && isWall(p.grid[p.index(next)]):
		case p.grid[p.index(c)] == byte(level.Floor) || takes(c) && p.grid[p.index(next)] != byte(level.Floor):
			sides[c] |= toward.Way()
		case takes(next):
			sides[next] |= toward.Opposite().Way()
		default:
			p.misplaced(u, "%s runs between two things that cannot have a thin wall as well, and was left out there.", c, next)
		}
	}
	for _, c := range slices.SortedFunc(maps.Keys(p.edges), level.Cell.Compare) {
		raise(p.edges[c].top, c, level.Up)
		raise(p.edges[c].left, c, level.Left)
	}
	var thinWalls [rule.AllWays + 1]level.Tile
	for _, c := range slices.SortedFunc(maps.Keys(sides), level.Cell.Compare) {
		if thinWalls[sides[c]] == 0 {
			thinWalls[sides[c]], _ = p.adopt(thinWall(sides[c]))
		}
		t := thinWalls[sides[c]]
		if old := level.Tile(p.grid[p.index(c)]); old != level.Floor && t != 0 {
			t, _ = p.combine(old, t)
		}
		if t == 0 {
			p.faults = append(p.faults, fault{message: "A thin wall was left out, since the level can have no more own tiles.", cells: []level.Cell{c}})
			continue
		}
		p.grid[p.index(c)] = byte(t)
	}
}

func thinWall(sides rule.Ways) level.OwnTile {
	inward := sides.Map(func(w rule.Ways) rule.Ways { return level.DirectionOf(w).Opposite().Way() })
	r := rule.Rule{Clauses: []rule.Clause{{Verb: rule.Enter, Ways: rule.AllWays &^ inward}, {Verb: rule.Leave, Ways: rule.AllWays &^ sides}}}
	return level.OwnTile{Name: "thin wall", Rule: r.String()}
}
