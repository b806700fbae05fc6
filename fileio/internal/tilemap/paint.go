package tilemap

import (
	"cmp"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
	"mazewright/level/rule"
)

func (p *painter) index(c level.Cell) int { return c.Row*p.cols + c.Col }

// newUse gives a tile or an object its meaning.
func (r *Reader) newUse(l *Layer, id uint32, o *Object) Use {
	u, rotation := Use{id: id, object: o}, 0.0
	if o != nil {
		u.Thing, rotation = &o.Thing, o.Rotation
	} else {
		u.Thing = l.Tile(id & IDBits)
	}
	u.meaning, u.heeded = r.meaningOf(u.Thing, o != nil, l), r.heeded(u.Thing)
	turned := func(d level.Direction) level.Direction { return turn(d, id, rotation) }
	switch t := u.Meaning.Tile(); {
	case t.Kind().Arrow != 0:
		u.tile = level.OneWay(turned(t.Kind().Arrow))
		u.Meaning = legend.Of(u.tile)
	case t != level.Floor || u.Meaning == floor:
		u.tile = t
	case u.IsRule():
		r.fillRule(&u, turned)
	case u.IsPortal():
		r.fillPortal(&u)
	}
	return u
}

func isWall(t byte) bool { return t == byte(level.Wall) || t == chosenWall }

func isThing(t byte) bool { return t != 0 && t != byte(level.Floor) && !isWall(t) }

// register notes what follows from a tile or an object being in the map.
func (p *painter) register(u *Use) {
	if u.rule != nil {
		u.tile, u.unusable = p.adopt(*u.own)
	}
	if u.unusable != nil {
		p.leaveOut(u)
	}
	p.KnowsWalls = p.KnowsWalls || u.tile == level.Wall
	if u.tile.Kind().Lettered {
		u.group, p.lettered = u, append(p.lettered, u)
	}
	if isThing(byte(u.tile)) {
		p.things = append(p.things, u)
		u.index = int32(len(p.things))
		if p.owners == nil {
			p.owners = make([]int32, len(p.grid))
		}
	}
}

// remember keeps the first cell of each use, and more while there is room.
func (p *painter) remember(u *Use, c level.Cell) {
	const room = 100 * legend.MaxDoubtCells
	if len(u.cells) == 0 || p.remembered < room {
		u.cells, p.remembered = append(u.cells, c), p.remembered+1
	}
}

// coverOf returns the cells of a tile that is not simply its cell, from that one.
func coverOf(l *Layer, u *Use) (cells []level.Cell) {
	if l.Cover == nil || u.standsAlone() {
		return nil
	}
	const reach = 64
	near := level.Span(level.Cell{Row: -reach, Col: -reach}, level.Cell{Row: reach, Col: reach})
	for _, shape := range l.Cover(u.id, u.tile == level.Wall) {
		shape.cells(near, func(c level.Cell) { cells = append(cells, c) })
	}
	return cells
}

func (u *Use) lacksLetter() bool { return u.Meaning == legend.Door || u.Meaning == legend.Key }

func (p *painter) paintTiles(l *LayerReading) error {
	const mostTiles = 300_000
	bounds, shift := l.owner.bounds, l.owner.shift
	var recent [1024]*Use // spares most look-ups the map
	return l.eachRun(func(first level.Cell, ids []uint32) error {
		for i, id := range ids {
			if id&IDBits == 0 {
				continue
			}
			u := recent[id%uint32(len(recent))]
			if u == nil || u.id != id {
				u = l.Uses[id]
				if u == nil {
					u = new(p.newUse(l.Layer, id, nil))
					l.Uses[id], p.tiles = u, p.tiles+1
					p.register(u)
					u.cover = coverOf(l.Layer, u)
				}
				if p.tiles > mostTiles {
					return l.Place.Limitf("the map is past the limit of 300,000 different tiles; remove some")
				}
				recent[id%uint32(len(recent))] = u
			}
			u.Count++
			c := level.Cell{Row: first.Row, Col: first.Col + i}
			if !bounds.Contains(c) {
				continue
			}
			c = c.Add(shift)
			if u.Count <= legend.MaxDoubtCells {
				p.remember(u, c)
			}
			var err error
			switch {
			case u.tile == 0 && u.Known():
				err = p.addMark(mark{u, c, l.Place, l.owner})
			case u.cover != nil:
				err = p.paintCover(l, c, u)
			case u.tile != 0:
				p.paint(c, u)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *painter) paintCover(l *LayerReading, c level.Cell, u *Use) error {
	for _, step := range u.cover {
		if l.owner.block().Contains(c.Add(step)) {
			p.paint(c.Add(step), u)
		}
	}
	return p.spend(len(u.cover), l.Place)
}

// spend counts cells that are filled beyond one for each tile.
func (p *painter) spend(cells int, place source.Span) error {
	p.work += cells
	if p.work > 4*MaxCells {
		return place.Limitf("the objects, large tiles and overlapping maps are past the limit of 64 times 2048x2048 cells; remove some")
	}
	return nil
}

// overlap is two things on one cell. One that is nil is a wall.
type overlap struct {
	cell          level.Cell
	kept, dropped *Use
}

func (p *painter) overlap(c level.Cell, kept, dropped *Use) {
	if kept != dropped && len(p.overlaps) < 100*legend.MaxDoubtCells {
		p.overlaps = append(p.overlaps, overlap{c, kept, dropped})
	}
}

func (p *painter) paint(c level.Cell, u *Use) {
	i, t := p.index(c), u.tile
	old := p.grid[i]
	switch {
	case old == byte(level.Floor) && u.index == 0 && !u.chosen: // as for nearly every cell
		p.grid[i] = byte(t)
		return
	case t == level.Wall && u.chosen:
		if old == byte(level.Floor) {
			p.grid[i] = chosenWall
		} else if isThing(old) {
			p.overlap(c, p.things[p.owners[i]-1], nil)
		}
		return
	case t == level.Floor && !u.chosen && old == chosenWall:
		return
	case t == level.Start || u.rule != nil && u.rule.Starts:
		// A game may have a place to appear in each map, or several in one.
		if p.start != nil && (u.chosen || len(p.maps) > 1 || TypeMeaning(u.Type) != u.Meaning || p.start.chosen) {
			p.misplaced(u, secondStart, c)
			return
		}
		p.start = u
	}
	if isThing(old) && u.index != 0 {
		p.stack(c, p.things[p.owners[i]-1], u)
	} else if isThing(old) {
		p.bury(c, u)
	} else if u.index != 0 && isWall(old) {
		p.overlap(c, u, nil)
	}
	p.grid[i] = byte(t)
	if u.index != 0 {
		p.owners[i] = u.index
	}
}

func (p *painter) addMark(m mark) error {
	kind, ok := m.Mark()
	if !ok {
		return nil
	}
	if len(p.marks[kind]) == level.MaxMarks {
		return m.place.Limitf("this is past the limit of 100,000 of type %v in a level; use fewer", kind)
	}
	p.marks[kind] = append(p.marks[kind], m)
	return nil
}

// shapes returns those that an object fills.
func (u *Use) shapes() []*Object {
	if u.tile == level.Wall && len(u.object.Solid) > 0 {
		return u.object.Solid
	}
	return []*Object{u.object}
}

// cells visits those of an object that are on its map, as cells of the level.
func (l *LayerReading) cells(u *Use, visit func(level.Cell)) {
	if !u.standsAlone() {
		for _, shape := range u.shapes() {
			shape.cells(l.owner.bounds, func(c level.Cell) { visit(c.Add(l.owner.shift)) })
		}
	} else if c := u.object.middle().Add(u.offWall); l.owner.bounds.Contains(c) {
		visit(c.Add(l.owner.shift))
	}
}

func (p *painter) paintObjects(l *LayerReading) error {
	l.ObjectUses = make([]Use, len(l.Objects))
	for i, o := range l.Objects {
		u := &l.ObjectUses[i]
		*u = p.newUse(l.Layer, o.GID, o)
		u.Count = 1
		p.register(u)
		if u.tile == level.Wall && o.isOnEdges() {
			u.tile, u.Meaning = 0, legend.Nothing
			if err := p.addEdges(l, u); err != nil {
				return err
			}
			continue
		}
		if u.tile == 0 && !u.IsPortal() {
			if l.owner.bounds.Contains(o.middle()) {
				p.remember(u, o.middle().Add(l.owner.shift))
			}
			if u.Meaning == legend.Crate && !p.fitsCrate(l, u) {
				continue
			}
			if err := p.addMark(mark{u, o.middle().Add(l.owner.shift), o.Place, l.owner}); err != nil {
				return err
			}
			continue
		}
		for _, shape := range u.shapes() {
			block := shape.block().Intersect(l.owner.bounds)
			if err := p.spend(block.Rows()*block.Cols()+(block.Rows()+block.Cols())*len(shape.Outline), o.Place); err != nil {
				return err
			}
		}
		thinWall := u.tile == level.Wall && o.isThin()
		if thinWall && p.legend.first(thinShape) == legend.Nothing {
			continue
		}
		p.takeOffWall(l, u)
		var cells int
		var err error
		l.cells(u, func(c level.Cell) {
			cells++
			if cells <= legend.MaxDoubtCells {
				p.remember(u, c)
			}
			if u.tile == 0 {
				err = cmp.Or(err, p.addMark(mark{u, c, o.Place, l.owner}))
			} else {
				p.paint(c, u)
			}
		})
		switch {
		case err != nil:
			return err
		case cells > 1 && (u.tile == level.Lock || u.rule != nil && u.rule.Once && u.rule.Has(rule.Spends, rule.Gives, rule.Toggles)):
			p.misplaced(u, "%s covers several cells, and each was taken to work once by itself. Make it one cell.")
		case cells == 0 && (u.index != 0 || u.IsPortal()):
			p.misplaced(u, "%s lies outside its map, and was left out.", l.nearest(u))
			if u.IsPortal() && p.JoinsMaps { // where it leads can still be checked
				u.isOutside = true
				if err := p.addMark(mark{u, l.nearest(u), o.Place, l.owner}); err != nil {
					return err
				}
			}
		case cells > 1 && thinWall:
			p.widened(u)
		}
	}
	return nil
}

// fitsCrate reports whether an object is on its map, and doubts one that is not one cell.
func (p *painter) fitsCrate(l *LayerReading, u *Use) bool {
	inside := l.owner.bounds.Contains(u.object.middle())
	if low, high := art.Extent(u.object.Outline...); !inside {
		p.misplaced(u, "%s lies outside its map, and was left out.", l.nearest(u))
	} else if max(high.X-low.X, high.Y-low.Y) > 1.5 {
		p.misplaced(u, "%s is larger than a cell, and was taken for a crate of one cell.")
	}
	return inside
}

// takeOffWall gives a button or the like that hangs on a wall the nearest floor beside it, or it would be a hole in
// the wall. Something whose own type says what it is was put there for Mazewright, and stays.
func (p *painter) takeOffWall(l *LayerReading, u *Use) {
	on := u.object.middle()
	holds := func(c level.Cell, t byte) bool {
		return l.owner.bounds.Contains(c) && p.grid[p.index(c.Add(l.owner.shift))] == t
	}
	if !u.standsAlone() || TypeMeaning(u.Type) != "" || !holds(on, chosenWall) && !holds(on, byte(level.Wall)) {
		return
	}
	low, high := art.Extent(u.object.Outline...)
	nearest, sides := 2.0, 0
	for _, d := range []level.Direction{level.Down, level.Left, level.Right, level.Up} { // art shows the lower face of a wall
		next := on.Step(d)
		distance := length(art.Point{X: float64(next.Col) + 0.5, Y: float64(next.Row) + 0.5}.Sub(low.Add(high).Scale(0.5)))
		if !holds(next, byte(level.Floor)) {
			continue
		}
		sides++
		if distance < nearest-slack {
			nearest, u.offWall = distance, next.Sub(on)
		}
	}
	if sides > 1 {
		p.misplaced(u, "%s is on a wall that has floor on several sides, and was put on one of them. Move it onto the floor.")
	} else if sides == 1 {
		p.Note("What hangs on a wall was put on the only floor beside it.")
	}
}
