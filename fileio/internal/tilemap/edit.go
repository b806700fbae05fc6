package tilemap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// Edits are the changes that make a map read as another level.
type Edits struct {
	Tiles   map[*Layer]map[level.Cell]uint32 // by the layer's own cells
	Moved   map[*Object]level.Cell           // by so many cells
	Removed map[*Object]bool
	Added   []Addition
	Untiled []level.Cell // new walls that are left out, since nothing shows which tile they should be
}

// Addition is a new object.
type Addition struct {
	Layer *Layer // nil if the map needs a new one

	Copy *Object    // the one that it is a copy of, if any
	Cell level.Cell // for a copy, how far from the original; otherwise where in the map

	Type, Letter string
	RefersTo     string // the ID of an object that it pairs with
	RefersToNext bool   // it pairs with the next addition
}

// placement is a tile on a layer.
type placement struct {
	layer int
	id    uint32
}

type planner struct {
	*Reading
	Edits
	want   *level.Level
	grids  [][]uint32          // the ids of each layer of tiles, as it was read
	open   map[level.Cell]bool // changed cells that still need their new tile
	counts map[level.Tile]map[placement]int
	models map[model]Addition       // objects to copy, with their cells
	picked *placement               // the designer's tile for new walls
	walls  map[level.Cell]placement // the tiles of new walls, on a map with scenery; otherwise nil
}

// Plan returns the edits that turn a single map into want, but for its description. A new wall is the tile with the
// symbol wallTile, or if that is empty, like the walls around it. The error names an edit that the map cannot express.
// There may be others, so the caller must read the result and compare.
func (r *Reading) Plan(want *level.Level, wallTile string) (*Edits, error) {
	if want.Bounds() != r.Level.Bounds() {
		return nil, fmt.Errorf("the level is %dx%d and the map %dx%d; resize the map in Tiled", want.Rows(), want.Cols(), r.Level.Rows(), r.Level.Cols())
	}
	want, err := inTilesOf(r.Level, want)
	if err != nil {
		return nil, err
	}
	p := &planner{
		Reading: r, want: want, open: map[level.Cell]bool{}, counts: map[level.Tile]map[placement]int{},
		models: map[model]Addition{},
		Edits:  Edits{Tiles: map[*Layer]map[level.Cell]uint32{}, Moved: map[*Object]level.Cell{}, Removed: map[*Object]bool{}},
	}
	var changed []level.Cell
	for c := range want.Bounds().Cells() {
		if want.At(c) != r.Level.At(c) {
			changed, p.open[c] = append(changed, c), true
		}
	}
	p.decodeLayers()
	if err := cmp.Or(p.pickWall(wallTile), p.moveObjects(changed)); err != nil {
		return nil, err
	}
	p.chooseWalls(changed)
	for _, c := range changed {
		p.clear(c, func(u *Use) bool { return u.tile != 0 && u.tile != level.Floor && u.tile != want.At(c) })
		if p.open[c] && want.At(c) != level.Floor {
			if err := p.put(c, want.At(c)); err != nil {
				return nil, err
			}
		}
	}
	for _, kind := range level.MarkKinds() {
		p.moveMarks(kind)
	}
	return &p.Edits, nil
}

// inTilesOf returns l with the bytes that palette has for its own tiles. A map numbers them anew each time that it is read.
func inTilesOf(palette, l *level.Level) (*level.Level, error) {
	if len(l.OwnKinds()) == 0 {
		return l, nil
	}
	same, err := palette.WithRows(slices.Repeat([]string{strings.Repeat(".", l.Cols())}, l.Rows()))
	if err == nil {
		same, err = same.Paste(level.Cell{}, l)
	}
	for _, kind := range level.MarkKinds() {
		if err == nil {
			same, err = same.WithMarks(kind, l.Marks(kind))
		}
	}
	return same, err
}

// SameTile reports whether a cell has one tile in two levels, whatever its byte and its symbol.
func SameTile(a, b *level.Level, c level.Cell) bool {
	mine, theirs := a.Kind(a.At(c)).Own, b.Kind(b.At(c)).Own
	if mine == nil || theirs == nil {
		return mine == theirs && a.At(c) == b.At(c)
	}
	return mine.Anonymous() == theirs.Anonymous()
}

func (p *planner) index(c level.Cell) int { return c.Row*p.want.Cols() + c.Col }

func (p *planner) decodeLayers() {
	p.grids = make([][]uint32, len(p.Layers))
	for i, l := range p.Layers {
		if l.Tiles != nil && len(l.Uses) > 0 {
			p.grids[i] = make([]uint32, p.want.Rows()*p.want.Cols())
		}
		l.eachRun(func(first level.Cell, ids []uint32) error { // it has been read before, without error
			for n, id := range ids {
				if c := first.Add(l.owner.shift).Add(level.Cell{Col: n}); p.want.Contains(c) && id&IDBits != 0 {
					p.grids[i][p.index(c)] = id
				}
			}
			return nil
		})
	}
}

// tileOf returns what a placement paints, or 0.
func (p *planner) tileOf(at placement) level.Tile {
	l := p.Layers[at.layer]
	if u := l.Uses[at.id]; u != nil {
		return u.tile
	}
	if u := p.reader.newUse(l.Layer, at.id, nil); at.id != 0 && !u.lacksLetter() {
		return u.tile
	}
	return 0
}

// vote counts the placements on a cell that make it what it is. On floor, those of no meaning and empty cells count too.
func (p *planner) vote(c level.Cell, weight int, votes map[placement]int) {
	t := p.Level.At(c)
	for i, grid := range p.grids {
		if grid == nil {
			continue
		}
		id := grid[p.index(c)]
		if u := p.Layers[i].Uses[id]; u != nil && u.tile == t || t == level.Floor && (u == nil || !u.Known() || u.Meaning == legend.Nothing) {
			votes[placement{i, id}] += weight
		}
	}
}

// around counts how t is drawn next to c.
func (p *planner) around(c level.Cell, t level.Tile) map[placement]int {
	votes := map[placement]int{}
	for next := range level.Span(c.Sub(level.Cell{Row: 1, Col: 1}), c.Add(level.Cell{Row: 1, Col: 1})).Intersect(p.want.Bounds()).Cells() {
		weight := 1
		if next.Row == c.Row || next.Col == c.Col {
			weight = 3
		}
		if p.Level.At(next) == t {
			p.vote(next, weight, votes)
		}
	}
	return votes
}

// everywhere counts how t is drawn in all the map.
func (p *planner) everywhere(t level.Tile) map[placement]int {
	if p.counts[t] == nil {
		p.counts[t] = map[placement]int{}
		for c := range p.Level.Find(t) {
			p.vote(c, 1, p.counts[t])
		}
	}
	return p.counts[t]
}

// commonest returns the placement with the most votes on a layer, or on any for -1.
func commonest(votes map[placement]int, layer int) (best placement, ok bool) {
	for at, n := range votes {
		if (layer < 0 || at.layer == layer) && (!ok || cmp.Or(n-votes[best], at.layer-best.layer, cmp.Compare(best.id, at.id)) > 0) {
			best, ok = at, true
		}
	}
	return best, ok
}

func (p *planner) set(c level.Cell, at placement) {
	l := p.Layers[at.layer]
	if p.Tiles[l.Layer] == nil {
		p.Tiles[l.Layer] = map[level.Cell]uint32{}
	}
	p.Tiles[l.Layer][c.Sub(l.owner.shift).Sub(l.Shift)] = at.id
}

// clear takes some tiles off a cell. A layer that is mostly empty over floor is left empty; another gets the floor around.
func (p *planner) clear(c level.Cell, unwanted func(*Use) bool) {
	for i, grid := range p.grids {
		if grid == nil || grid[p.index(c)] == 0 || !unwanted(p.Layers[i].Uses[grid[p.index(c)]]) {
			continue
		}
		blank, _ := commonest(p.everywhere(level.Floor), i)
		if near, ok := commonest(p.around(c, level.Floor), i); ok && blank.id != 0 {
			blank = near
		}
		p.set(c, placement{i, blank.id})
	}
}

// busiest returns a layer on which a tile would paint t, and which has the most tiles that paint t, or failing that any.
func (p *planner) busiest(id uint32, t level.Tile) (best *placement) {
	most := [2]int{-1, -1}
	for i, l := range p.Layers {
		var counts [2]int
		for _, u := range l.Uses {
			counts[1] += u.Count
			if u.tile == t {
				counts[0] += u.Count
			}
		}
		if l.Tiles != nil && slices.Compare(counts[:], most[:]) >= 0 && p.tileOf(placement{i, id}) == t {
			best, most = &placement{i, id}, counts
		}
	}
	return best
}

// fromPalette finds a tile that means t by itself, and not only by its layer.
func (p *planner) fromPalette(t level.Tile) *placement {
	for _, id := range p.maps[0].Palette {
		i := slices.IndexFunc(p.Layers, func(l *LayerReading) bool { return l.Tiles != nil })
		if i >= 0 && p.reader.meaningOf(p.Layers[i].Tile(id), false, new(Layer)).Meaning == legend.Of(t) && legend.Of(t) != "" {
			return p.busiest(id, t)
		}
	}
	return nil
}

func (p *planner) pickWall(symbol string) error {
	if id := p.maps[0].TileID(symbol); id != 0 {
		p.picked = p.busiest(id, level.Wall)
	}
	if symbol != "" && p.picked == nil {
		return fmt.Errorf("%s is not a tile of the map that would be a wall; pick another for new walls", source.Quote(symbol))
	}
	return nil
}

// put draws t as the map does: by a tile, or else by an object.
func (p *planner) put(c level.Cell, t level.Tile) error {
	at, ok := commonest(p.around(c, t), -1)
	if t == level.Wall && p.picked != nil {
		at, ok = *p.picked, true
	} else if t == level.Wall && p.walls != nil {
		at, ok = p.walls[c]
		if !ok {
			p.Untiled = append(p.Untiled, c)
			return nil
		}
	}
	if !ok {
		at, ok = commonest(p.everywhere(t), -1)
	}
	if !ok && p.copyObject(c, model{tile: t}) {
		return nil
	}
	if !ok {
		spare := p.fromPalette(t)
		if spare == nil {
			return p.addObject(c, t)
		}
		at = *spare
		p.counts[t][at]++
	}
	for i, grid := range p.grids[at.layer+1:] {
		if above := at.layer + 1 + i; grid != nil && p.tileOf(placement{above, grid[p.index(c)]}) == level.Floor {
			p.set(c, placement{above, 0}) // a bridge would hide it
		}
	}
	p.set(c, at)
	return nil
}
