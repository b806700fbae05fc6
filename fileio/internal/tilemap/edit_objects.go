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

// copyObject adds a copy of an object of one cell that has the meaning m, if there is one.
func (p *planner) copyObject(c level.Cell, m legend.Meaning) bool {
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

// findModel returns the first object of one cell that has the meaning m, with that cell. Its Copy is nil if there is none.
func (p *planner) findModel(m legend.Meaning) Addition {
	for l, u := range p.objects() {
		if u.Meaning != m && legend.Of(u.tile) != m {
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

// Lacking returns the marks of one kind that a has and b has not. Stairs count by the pair.
func Lacking(a, b *level.Level, kind level.Mark) [][]level.Cell {
	inB := map[level.Cell]bool{}
	for _, c := range b.Marks(kind) {
		inB[c] = true
	}
	together := 1
	if kind == level.Stairs {
		together = 2
	}
	return slices.DeleteFunc(slices.Collect(slices.Chunk(a.Marks(kind), together)), func(cells []level.Cell) bool {
		end, _ := b.OtherEnd(cells[0])
		return inB[cells[0]] && (kind != level.Stairs || end == cells[1])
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
		if kind != level.Stairs && p.copyObject(cells[0], TypeMeaning(kind.String())) {
			continue
		}
		for i, c := range cells {
			a := p.plainObject(c, kind.String())
			a.RefersToNext = i+1 < len(cells)
			p.Added = append(p.Added, a)
		}
	}
}
