package tilemap

import (
	"mazewright/fileio/internal/art"
	"mazewright/fileio/legend"
	"mazewright/level"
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
	u.meaning = r.meaningOf(u.Thing, o != nil, l)
	u.Meaning = turned(u.Meaning, id, rotation)
	if paints(u.Meaning) {
		u.tile = u.Meaning.Tile()
	}
	return u
}

// register notes what follows from a tile or an object being in the map.
func (p *painter) register(l *LayerReading, u *Use) {
	p.knowsWalls = p.knowsWalls || u.tile == level.Wall
	l.hasMeanings = l.hasMeanings || u.Known() && !u.chosen
	if u.tile.Kind().Lettered {
		u.group, p.lettered = u, append(p.lettered, u)
	}
	if u.lacksLetter() && p.owners == nil {
		p.owners = make([]*Use, len(p.grid))
	}
}

func (u *Use) lacksLetter() bool { return u.Meaning == legend.Door || u.Meaning == legend.Key }

func (p *painter) paintTiles(l *LayerReading) error {
	const mostTiles = 300_000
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
					p.register(l, u)
				}
				if p.tiles > mostTiles {
					return l.Place.Limitf("the map is past the limit of 300,000 different tiles; remove some")
				}
				recent[id%uint32(len(recent))] = u
			}
			u.Count++
			c := level.Cell{Row: first.Row, Col: first.Col + i}
			if !u.Known() || !l.owner.bounds.Contains(c) {
				continue
			}
			if u.tile != 0 {
				p.paint(c.Add(l.owner.shift), u)
			} else if err := p.addMark(mark{u, c.Add(l.owner.shift), l.Place}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (p *painter) paint(c level.Cell, u *Use) {
	i, t := p.index(c), u.tile
	switch old := p.grid[i]; {
	case t == level.Wall && u.chosen:
		if old == byte(level.Floor) {
			p.grid[i] = chosenWall
		}
		return
	case t == level.Floor && !u.chosen && old == chosenWall:
		return
	case t == level.Start:
		// A game may have a place to appear in each map, or several in one.
		if p.hasStart && (u.chosen || len(p.maps) > 1 || TypeMeaning(u.Type) != u.Meaning) {
			p.Note("Of several starts, the first was taken.")
			return
		}
		p.hasStart = true
	}
	p.grid[i] = byte(t)
	if p.owners != nil {
		p.owners[i] = u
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

// cells visits those of an object that are on its map, as cells of the level.
func (l *LayerReading) cells(u *Use, visit func(level.Cell)) {
	if !standsAlone(u.Meaning) {
		u.object.cells(l.owner.bounds, func(c level.Cell) { visit(c.Add(l.owner.shift)) })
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
		p.register(l, u)
		if u.tile == 0 {
			if err := p.addMark(mark{u, o.middle().Add(l.owner.shift), o.Place}); err != nil {
				return err
			}
			continue
		}
		block := o.block().Intersect(l.owner.bounds)
		p.work += block.Rows()*block.Cols() + (block.Rows()+block.Cols())*len(o.Outline)
		if p.work > 4*MaxCells {
			return o.Place.Limitf("the objects are past the limit of 64 times 2048x2048 cells; remove some")
		}
		p.takeOffWall(l, u)
		cells := 0
		l.cells(u, func(c level.Cell) {
			cells++
			p.paint(c, u)
		})
		switch {
		case cells == 0 && u.tile != level.Wall:
			p.Note("An object of type %s lies outside the map, and was left out.", u.tile.Kind().Legend)
		case cells > 1 && u.tile == level.Wall && o.isThin():
			p.Note("Walls that are lines, or thinner than a cell, were widened to whole cells.")
		}
	}
	return nil
}

// takeOffWall gives a button or the like that hangs on a wall the nearest floor beside it, or it would be a hole in
// the wall. Something whose own type says what it is was put there for Mazewright, and stays.
func (p *painter) takeOffWall(l *LayerReading, u *Use) {
	on := u.object.middle()
	holds := func(c level.Cell, t byte) bool {
		return l.owner.bounds.Contains(c) && p.grid[p.index(c.Add(l.owner.shift))] == t
	}
	if !standsAlone(u.Meaning) || TypeMeaning(u.Type) != 0 || !holds(on, chosenWall) && !holds(on, byte(level.Wall)) {
		return
	}
	low, high := art.Extent(u.object.Outline...)
	nearest := 2.0
	for _, d := range []level.Direction{level.Down, level.Left, level.Right, level.Up} { // art shows the lower face of a wall
		next := on.Step(d)
		distance := length(art.Point{X: float64(next.Col) + 0.5, Y: float64(next.Row) + 0.5}.Sub(low.Add(high).Scale(0.5)))
		if holds(next, byte(level.Floor)) && distance < nearest-slack {
			nearest, u.offWall = distance, next.Sub(on)
			p.Note("What hangs on a wall was put on the floor beside it.")
		}
	}
}
