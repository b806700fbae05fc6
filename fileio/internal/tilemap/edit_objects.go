package tilemap

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"mazewright/fileio/legend"
	"mazewright/level"
)

// objects yields every object that has a meaning, with its layer.
func (p *planner) objects() iter.Seq2[*LayerReading, *Use] {
	return func(yield func(*LayerReading, *Use) bool) {
		for _, l := range p.Layers {
			for i := range l.ObjectUses {
				if u := &l.ObjectUses[i]; u.Known() && !yield(l, u) {
					return
				}
			}
		}
	}
}

// footprint returns the cells of an object in reading order.
func footprint(l *LayerReading, u *Use) (cells []level.Cell) {
	l.cells(u, func(c level.Cell) { cells = append(cells, c) })
	slices.SortFunc(cells, level.Cell.Compare)
	return slices.Compact(cells)
}

// moveObjects deals with the objects whose tile is no longer wanted where they are. One moves if its shape is
// wanted elsewhere, and so keeps its properties and the references to it.
func (p *planner) moveObjects(changed []level.Cell) error {
	wanted := map[level.Tile][]level.Cell{}
	for _, c := range changed {
		wanted[p.want.At(c)] = append(wanted[p.want.At(c)], c)
	}
	for l, u := range p.objects() {
		if u.tile == 0 || u.tile == level.Floor {
			continue
		}
		cells := footprint(l, u)
		gone := slices.DeleteFunc(slices.Clone(cells), func(c level.Cell) bool { return p.want.At(c) == u.tile || p.want.At(c) == p.Level.At(c) })
		if len(gone) == 0 {
			continue
		}
		for len(wanted[u.tile]) > 0 && !p.open[wanted[u.tile][0]] {
			wanted[u.tile] = wanted[u.tile][1:]
		}
		bare := slices.IndexFunc(gone, func(c level.Cell) bool { return p.want.At(c) == level.Floor })
		switch {
		case p.move(u, cells, len(gone), wanted[u.tile]):
		case len(gone) == len(cells):
			p.Removed[u.object] = true
		case bare >= 0:
			return fmt.Errorf("the %v on %v is part of object %s on layer %q, which covers other cells too; reshape that in Tiled",
				u.tile, gone[bare], cmp.Or(u.object.ID, "without an ID"), l.Name)
		}
	}
	return nil
}

// move shifts an object, which has lost so many of its cells, to where it gains as many of the wanted ones.
func (p *planner) move(u *Use, cells []level.Cell, lost int, wanted []level.Cell) bool {
	const mostTried = 1000
	for _, to := range wanted[:min(len(wanted), mostTried)] {
		// If the old and the new shape overlap, one of the two ends is new.
		for _, by := range []level.Cell{to.Sub(cells[0]), to.Sub(cells[len(cells)-1])} {
			if slices.ContainsFunc(cells, func(c level.Cell) bool { return !p.want.Contains(c.Add(by)) || p.want.At(c.Add(by)) != u.tile }) {
				continue
			}
			gained := slices.DeleteFunc(slices.Clone(cells), func(c level.Cell) bool { return !p.open[c.Add(by)] })
			if len(gained) != lost {
				continue
			}
			for _, c := range gained {
				delete(p.open, c.Add(by))
			}
			p.Moved[u.object] = by.Add(u.offWall)
			return true
		}
	}
	return false
}

// model says what a new object is to be: a tile, or else a mark.
type model struct {
	tile level.Tile
	mark legend.Meaning
}

// copyObject adds a copy of an object of one cell that is m, if there is one.
func (p *planner) copyObject(c level.Cell, m model) bool {
	model, known := p.models[m]
	if !known {
		model = p.findModel(m)
		p.models[m] = model
	}
	if model.Copy == nil {
		return false
	}
	model.Cell = c.Sub(model.Cell)
	p.Added = append(p.Added, model)
	return true
}

// findModel returns the first object of one cell that is m, with that cell. Its Copy is nil if there is none.
func (p *planner) findModel(m model) Addition {
	for l, u := range p.objects() {
		if u.tile != m.tile || u.tile == 0 && u.Meaning != m.mark {
			continue
		}
		if cells := footprint(l, u); len(cells) == 1 {
			model := Addition{Layer: l.Layer, Copy: u.object, Cell: cells[0].Sub(u.offWall)}
			if u.byReference && len(u.references()) == 0 { // nothing refers to a copy
				model.RefersTo = p.partner(u.tile)
			}
			return model
		}
	}
	return Addition{}
}

// partner returns the ID of a key or door that stays, and that got the letter of t by pairing.
func (p *planner) partner(t level.Tile) string {
	for _, u := range p.objects() {
		if u.lacksLetter() && u.tile.Kind().Lettered && u.tile.Letter() == t.Letter() && !p.Removed[u.object] {
			return u.object.ID
		}
	}
	return ""
}

// addObject adds a plain rectangle. For a wall, that takes the type and the layer of the map's other walls.
func (p *planner) addObject(c level.Cell, t level.Tile) error {
	if p.want.Kind(t).Own != nil {
		return fmt.Errorf("the tile %q on %v is new or changed, and the map has nothing like it to copy; make that change in Tiled", p.want.Name(t), c)
	}
	a := p.plainObject(c, t.Kind().Legend)
	if t.Kind().Lettered {
		a.RefersTo = p.partner(t)
	}
	if t.Kind().Lettered && a.RefersTo == "" {
		a.Letter = t.Letter().String()
	}
	if t == level.Wall {
		a.Layer, a.Type = nil, ""
		for _, l := range p.Layers {
			if l.Tiles == nil && p.reader.legend.first(l.Symbols...) == wall {
				a.Layer = l.Layer
			}
		}
		for l, u := range p.objects() {
			if u.tile == t {
				a.Layer, a.Type = l.Layer, u.Type
				break
			}
		}
		if a.Layer == nil {
			return fmt.Errorf("the wall on %v has no tile, since the map has no other wall; draw one in Tiled, or pick a tile for new walls", c)
		}
	}
	p.Added = append(p.Added, a)
	return nil
}

// plainObject goes on the topmost layer of objects that shows and has no meaning of its own.
func (p *planner) plainObject(c level.Cell, typeName string) Addition {
	a := Addition{Cell: c.Sub(p.maps[0].shift), Type: typeName}
	for _, l := range p.Layers {
		if l.Tiles == nil && !l.Hidden && p.reader.legend.first(l.Symbols...) == "" && !SuggestsWalls(l.Name) {
			a.Layer = l.Layer
		}
	}
	return a
}

// Lacking returns the marks of one kind that a has and b has not. Stairs and portals count by the pair.
func Lacking(a, b *level.Level, kind level.Mark) [][]level.Cell {
	inB := map[level.Cell]bool{}
	for _, c := range b.Marks(kind) {
		inB[c] = true
	}
	together, endOf := 1, b.OtherEnd
	if kind.IsPaired() {
		together = 2
	}
	if kind == level.Portal {
		endOf = b.PortalEnd
	}
	return slices.DeleteFunc(slices.Collect(slices.Chunk(a.Marks(kind), together)), func(cells []level.Cell) bool {
		end, leads := endOf(cells[0])
		return inB[cells[0]] && (!kind.IsPaired() || leads && end == cells[1])
	})
}

// moveMarks moves the objects of the marks that are gone to the new ones, and removes or adds the rest.
func (p *planner) moveMarks(kind level.Mark) {
	isKind := func(u *Use) bool {
		m, ok := u.Mark()
		return ok && m == kind
	}
	objectOn := map[level.Cell]*Object{}
	for l, u := range p.objects() {
		if isKind(u) {
			objectOn[u.object.middle().Add(l.owner.shift)] = u.object
		}
	}
	added := Lacking(p.want, p.Level, kind)
	if kind == level.Portal {
		p.movePortals(objectOn, added, isKind)
		return
	}
	for _, from := range Lacking(p.Level, p.want, kind) {
		last := len(from) - 1
		if len(added) == 0 || objectOn[from[0]] == nil || objectOn[from[last]] == nil {
			for _, c := range from {
				p.clear(c, isKind)
				p.Removed[objectOn[c]] = true
			}
			continue
		}
		to := added[0]
		added = added[1:]
		if to[0] == from[last] || to[last] == from[0] {
			to = []level.Cell{to[last], to[0]}
		}
		for i, c := range from {
			if to[i] != c {
				p.Moved[objectOn[c]] = to[i].Sub(c)
			}
		}
	}
	delete(p.Removed, nil)
	for _, cells := range added {
		if kind != level.Stairs && (p.copyObject(cells[0], model{mark: legend.Meaning(kind.String())}) || p.copyTile(cells[0], isKind)) {
			continue
		}
		for i, c := range cells {
			a := p.plainObject(c, kind.String())
			a.RefersToNext = i+1 < len(cells)
			p.Added = append(p.Added, a)
		}
	}
}

// copyTile puts a tile that is a mark on a cell, if the map has one.
func (p *planner) copyTile(c level.Cell, isKind func(*Use) bool) bool {
	for i, l := range p.Layers {
		for u := range l.uses() {
			if u.object == nil && isKind(u) {
				p.set(c, placement{i, u.id})
				return true
			}
		}
	}
	return false
}

// movePortals moves the object of a portal whose start has moved, or its landing if that has. The others that are gone
// lose only their starts. It adds none, since nothing tells which properties a new one would need.
func (p *planner) movePortals(starts map[level.Cell]*Object, added [][]level.Cell, isPortal func(*Use) bool) {
	landings := map[level.Cell]*Object{}
	for _, l := range p.Layers {
		for i := range l.ObjectUses {
			if u := &l.ObjectUses[i]; u.isLanding {
				landings[u.object.middle().Add(l.owner.shift)] = u.object
			}
		}
	}
	for _, from := range Lacking(p.Level, p.want, level.Portal) {
		i := slices.IndexFunc(added, func(to []level.Cell) bool { return to[0] == from[0] || to[1] == from[1] })
		if i < 0 && len(added) > 0 {
			i = 0
		}
		start := starts[from[0]]
		if i < 0 || start == nil {
			if p.clear(from[0], isPortal); start != nil {
				p.Removed[start] = true
			}
			continue
		}
		for end, o := range []*Object{start, landings[from[1]]} {
			if o != nil && added[i][end] != from[end] {
				p.Moved[o] = added[i][end].Sub(from[end])
			}
		}
		added = slices.Delete(added, i, i+1)
	}
}
