package tiled

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// Reading is a map as a level.
type Reading struct {
	Level  *level.Level
	Notes  []string
	Layers []Layer
	Tiles  []TileUse
	// Question is not empty if the map does not say what its walls are, and none were chosen.
	Question string
}

// chosenWall is a wall by the user's choice, which floor on a higher layer does not cover.
const chosenWall = 1

// painter lays the layers over one another, from the bottom up.
type painter struct {
	*Map
	Reading
	walls   Walls
	placed  []*placedLayer
	decoder decoder
	bounds  level.Rect // in the map's own coordinates
	grid    []byte
	crowd   *source.Crowd
	uses    map[uint32]*tileInUse
	lowUses [4096]*tileInUse // spares most lookups the map

	sawWallObject  bool
	unknownObjects int
}

// Read turns m into a level.
func (m *Map) Read(walls Walls) (*Reading, error) {
	p := &painter{Map: m, walls: walls, placed: m.placeLayers(), crowd: source.NewCrowd(), uses: map[uint32]*tileInUse{}}
	defer p.decoder.close()
	if err := m.chooseLayers(p.placed, walls.Layers); err != nil {
		return nil, err
	}
	if err := p.findBounds(); err != nil {
		return nil, err
	}
	p.grid = bytes.Repeat([]byte{byte(level.Floor)}, p.bounds.Rows()*p.bounds.Cols())
	for _, l := range p.placed {
		if err := cmp.Or(p.paintTiles(l), p.paintObjects(l)); err != nil {
			return nil, err
		}
	}
	p.survey()
	if p.unknownObjects > 0 {
		p.note("Objects of no known type, %d in all, were left out.", p.unknownObjects)
	}
	for _, path := range slices.Sorted(maps.Keys(m.templates)) {
		if m.templates[path] == nil {
			p.note("The template %s cannot be read, so its objects may lack their type.", filepath.Base(path))
		}
	}
	var err error
	p.Level, err = p.level()
	return new(p.Reading), err
}

func (p *painter) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// shift returns a tile layer's offset to the nearest cell.
func (p *painter) shift(l *placedLayer) level.Cell {
	offset := p.inCells(l.offset)
	nearest := func(x float64) int { return max(whole(x+0.499), 0) - max(whole(0.499-x), 0) }
	return level.Cell{Row: nearest(offset.y), Col: nearest(offset.x)}
}

// findBounds crops an infinite map to what is drawn on it.
func (p *painter) findBounds() error {
	if !p.infinite {
		p.bounds = level.Rect{Max: level.Cell{Row: p.rows, Col: p.cols}}
		return nil
	}
	include := func(r level.Rect, place source.Span) error {
		if p.bounds.Empty() {
			p.bounds = r
		}
		p.bounds.Min = level.Cell{Row: min(p.bounds.Min.Row, r.Min.Row), Col: min(p.bounds.Min.Col, r.Min.Col)}
		p.bounds.Max = level.Cell{Row: max(p.bounds.Max.Row, r.Max.Row), Col: max(p.bounds.Max.Col, r.Max.Col)}
		return place.CheckSize(p.bounds.Rows(), p.bounds.Cols())
	}
	for _, l := range p.placed {
		shift := p.shift(l)
		err := p.decoder.decode(l.layer, func(first level.Cell, ids []uint32) error {
			for len(ids) > 0 && ids[len(ids)-1] == 0 {
				ids = ids[:len(ids)-1]
			}
			left := slices.IndexFunc(ids, func(id uint32) bool { return id != 0 })
			if left < 0 {
				return nil
			}
			first = first.Add(shift)
			return include(level.Span(first.Add(level.Cell{Col: left}), first.Add(level.Cell{Col: len(ids) - 1})), l.place)
		})
		for _, o := range l.objects {
			if means, corners := p.interpret(l, o); corners != nil && err == nil {
				err = include(area(means, corners), o.place)
			}
		}
		if err != nil {
			return err
		}
	}
	if p.bounds.Empty() {
		return include(level.Rect{Max: level.Cell{Row: max(p.rows, 1), Col: max(p.cols, 1)}}, p.place)
	}
	p.note("The map is infinite, so it was cropped to what is drawn; the top left cell is Tiled's %d, %d.", p.bounds.Min.Col, p.bounds.Min.Row)
	return nil
}

func (p *painter) paintTiles(l *placedLayer) error {
	shift := p.shift(l)
	if shift != (level.Cell{}) && !l.holdsObjects {
		p.note("Layer %q has an offset, and was moved to the nearest cells.", l.Name)
	}
	var remark meaning // what this layer has that calls for a note
	err := p.decoder.decode(l.layer, func(first level.Cell, ids []uint32) (err error) {
		first = first.Add(shift)
		for i, id := range ids {
			if id == 0 {
				continue
			}
			use := p.lowUses[id%uint32(len(p.lowUses))]
			if use == nil || use.ID != id {
				if use, err = p.meet(id, l.place); err != nil {
					return err
				}
			}
			use.Count++
			l.Count++
			switch c := (level.Cell{Row: first.Row, Col: first.Col + i}); {
			case !p.bounds.Contains(c):
			case use.isMark:
				if err := p.crowd[use.mark].Add(c.Sub(p.bounds.Min), l.place); err != nil {
					return err
				}
			case use.chosen || l.chosen && (use.tile == 0 || use.tile == level.Floor):
				p.paint(c, chosenWall)
			case use.tile != 0:
				p.paint(c, use.tile)
				remark.tile, remark.unlettered = use.tile, remark.unlettered || use.unlettered
			}
		}
		return nil
	})
	p.remarkOn(l, remark)
	return err
}

func (p *painter) remarkOn(l *placedLayer, means meaning) {
	if l.Hidden && !l.chosen && means.known() {
		p.note("Layer %q is hidden in Tiled, and was read like the others.", l.Name)
	}
	if means.unlettered {
		p.note("Doors and keys without a %q property were given the letter A.", letterProperty)
	}
}

func (p *painter) paint(c level.Cell, t level.Tile) {
	cell := &p.grid[(c.Row-p.bounds.Min.Row)*p.bounds.Cols()+c.Col-p.bounds.Min.Col]
	if (t != level.Floor || *cell != chosenWall) && (t != chosenWall || *cell == byte(level.Floor)) {
		*cell = byte(t)
	}
}

// interpret returns what o stands for and its outline, or no outline if it stands for nothing.
func (p *painter) interpret(l *placedLayer, o *object) (meaning, []point) {
	k, alignment := o.kind, ""
	if id := o.tile & idBits; id != 0 {
		set := o.tileset
		if set == nil {
			set = p.tilesetOf(id)
		}
		tile := set.tiles[id-set.firstID]
		k, alignment = kind{cmp.Or(k.typeName, tile.typeName), cmp.Or(k.letter, tile.letter)}, set.alignment
	}
	means := k.meaning()
	if !means.known() && l.chosen {
		means.tile = chosenWall
	}
	if !means.known() {
		return means, nil
	}
	return means, p.outline(o, alignment, l.offset)
}

// area returns the cells that an object may stand for. Walls, exits and the like fill their shape;
// a mark, the start or a key is one thing on one cell, as is any shape too small to cover a centre.
func area(means meaning, corners []point) level.Rect {
	if block := covered(corners); !block.Empty() && !means.isMark && means.tile != level.Start && !means.tile.IsKey() {
		return block
	}
	return level.Span(middle(corners), middle(corners))
}

func (p *painter) paintObjects(l *placedLayer) error {
	for i, o := range l.objects {
		means, corners := p.interpret(l, o)
		if corners == nil {
			p.unknownObjects++
			continue
		}
		if i == 0 || means.unlettered {
			p.remarkOn(l, means)
		}
		p.sawWallObject = p.sawWallObject || means.tile == level.Wall
		block := area(means, corners)
		inside := block.Intersect(p.bounds)
		var err error
		switch {
		case means.isMark:
			err = p.crowd[means.mark].Add(block.Min.Sub(p.bounds.Min), o.place)
		case inside.Empty() && means.tile != level.Wall && means.tile != chosenWall:
			p.note("An object of type %s lies outside the map, and was left out.", kindOf(means.tile).typeName)
		case inside.Empty():
		case block.Rows() == 1 && block.Cols() == 1:
			p.paint(block.Min, means.tile)
		default:
			if err = p.countCells(inside.Rows(), inside.Cols()+len(corners), o.place); err == nil {
				fill(corners, inside, func(c level.Cell) { p.paint(c, means.tile) })
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) level() (*level.Level, error) {
	for i, t := range p.grid {
		if t == chosenWall {
			p.grid[i] = byte(level.Wall)
		}
	}
	var rows []string
	for row := range slices.Chunk(p.grid, p.bounds.Cols()) {
		rows = append(rows, string(row))
	}
	l, err := level.FromRows(rows)
	if err != nil {
		return nil, p.place.Errorf("%v", err).Because(err)
	}
	info, err := infoFrom(p.properties)
	if err != nil {
		return nil, p.place.Errorf("%v", err)
	}
	return p.crowd.Place(l.WithInfo(info))
}
