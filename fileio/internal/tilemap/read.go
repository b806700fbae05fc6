package tilemap

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
	"mazewright/level/rule"
)

// Reader turns the maps of one file into levels, and gathers their symbols.
type Reader struct {
	Notes      []string
	KnowsWalls bool // the maps that were read have walls, or a tile for them
	JoinsMaps  bool // every portal becomes a [Warp], for the caller to join or find broken

	glossary
	guesses       meanings
	suggestsWalls bool // some symbol that has no meaning does
	symbols       map[string]*symbol
	symbolsByID   map[string]*symbol // of objects
	list          []*symbol          // what listed returns; nil once the symbols have changed
	work          int                // cells of filled shapes
}

// NewReader returns a reader that takes meanings from l, and failing that from guesses.
func NewReader(l, guesses legend.Legend) *Reader {
	return &Reader{glossary: glossaryOf(l), guesses: meaningsOf(guesses), symbols: map[string]*symbol{}, symbolsByID: map[string]*symbol{}}
}

// Note adds a sentence to the notes, once.
func (r *Reader) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

// Reading is a map, or a world of maps, as a level.
type Reading struct {
	Level  *level.Level
	Layers []*LayerReading // map by map, from the bottom up
	Warps  []Warp          // the portals that the level lacks; each that is still here for [Reader.Doubts] is a doubt

	reader  *Reader
	undrawn *level.Level // without the cells that a legend keeps
	maps    []*placedMap
	faults  []fault             // found while the layers were laid
	spots   map[spotName][]spot // made when it is first needed
}

// placedMap is a map with its place in the level.
type placedMap struct {
	*Map
	bounds level.Rect // in its own cells
	shift  level.Cell // from those to the level's
}

// LayerReading is a layer with the meanings of what is on it.
type LayerReading struct {
	*Layer
	Uses       map[uint32]*Use // of tiles, by their ids with flips
	ObjectUses []Use
	owner      *placedMap
}

// uses yields the tiles of l in the order of their ids, and then its objects.
func (l *LayerReading) uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for _, id := range slices.Sorted(maps.Keys(l.Uses)) {
			if !yield(l.Uses[id]) {
				return
			}
		}
		for i := range l.ObjectUses {
			if !yield(&l.ObjectUses[i]) {
				return
			}
		}
	}
}

// Use is an object, or a tile on one layer.
type Use struct {
	*Thing
	Count int

	meaning
	object      *Object
	id          uint32
	tile        level.Tile         // what it paints, once keys and doors are paired
	byReference bool               // it is a key or door that a reference pairs
	offWall     level.Cell         // of an object that hangs on a wall: the step to the cell that it was given
	group       *Use               // of a key or door: another that has its letter, or itself
	heeded      []Property         // those that may affect play
	followed    []string           // the names of those by which it was paired, or that its meaning reads
	cover       []level.Cell       // of a tile that is not simply its cell: the cells, from that one
	index       int32              // in the painter's things, from 1
	own         *level.OwnTile     // that its rule makes it
	rule        *rule.Rule         // of that
	to          legend.Destination // of a portal
	unusable    error              // why its meaning could not be filled in
	isOutside   bool               // it is a portal that lies outside its map
	isLanding   bool               // a portal leads to it
	isEdge      bool               // it is a thin wall between cells
	cells       []level.Cell       // some of those that it is on, for a doubt
}

// Known reports whether u has a meaning.
func (u *Use) Known() bool { return u.Meaning != "" }

// chosenWall is a wall by a legend. It hides no door or the like, and floor by type does not hide it.
// No tile has this byte, built in or own.
const chosenWall = 0x7f

// painter lays layers over one another, from the bottom up.
type painter struct {
	*Reader
	*Reading
	cols       int
	grid       []byte
	lettered   []*Use  // keys and doors
	things     []*Use  // all that paint something other than wall or floor
	owners     []int32 // for each cell that holds one of those, its index
	overlaps   []overlap
	stacks     map[level.Cell][]*Use // of the cells that hold several things
	edges      map[level.Cell]edge
	palette    *level.Level // has the own tiles so far
	remembered int          // cells, of all uses
	marks      map[level.Mark][]mark
	start      *Use
	tiles      int // different ones, in the map that is being laid
}

type mark struct {
	*Use
	cell  level.Cell
	place source.Span
	owner *placedMap
}

// Read returns the level of one map, or of several with walls between them. It has the description of the first.
func (r *Reader) Read(all ...*Map) (*Reading, error) {
	p := &painter{Reader: r, Reading: &Reading{reader: r}, marks: map[level.Mark][]mark{}, stacks: map[level.Cell][]*Use{}, edges: map[level.Cell]edge{}}
	p.palette, _ = level.FromRows([]string{"."})
	bounds, err := p.place(all)
	if err != nil {
		return nil, err
	}
	p.cols, p.grid = bounds.Cols(), bytes.Repeat([]byte{byte(level.Wall)}, bounds.Rows()*bounds.Cols())
	for _, m := range p.maps {
		m.shift, r.KnowsWalls = m.Origin.Sub(bounds.Min), r.KnowsWalls || m.HasWallType
		blank := bytes.Repeat([]byte{byte(level.Floor)}, m.bounds.Cols())
		for row := m.bounds.Min.Row; row < m.bounds.Max.Row; row++ {
			copy(p.grid[p.index(level.Cell{Row: row, Col: m.bounds.Min.Col}.Add(m.shift)):], blank)
		}
	}
	for i := range p.maps {
		if err := p.paintMap(i); err != nil {
			return nil, err
		}
	}
	r.survey(p.Layers)
	if err := p.pairKeys(); err != nil {
		return nil, err
	}
	p.marks[level.Stairs] = p.pairStairs(p.marks[level.Stairs])
	if !r.JoinsMaps {
		p.marks[level.Portal] = p.alone(p.marks[level.Portal])
	}
	p.marks[level.Portal] = p.leadPortals(p.marks[level.Portal])
	p.marks[level.Crate] = p.alone(p.marks[level.Crate])
	p.letter()
	p.combineStacks()
	p.raiseEdges()
	p.judgeOverlaps()
	p.Level, err = p.level()
	return p.Reading, err
}

// paintMap lays the layers of one map. Where it overlaps an earlier one, the walls of both stand.
func (p *painter) paintMap(i int) error {
	m := p.maps[i]
	p.tiles = 0
	var walls []level.Cell
	for _, earlier := range p.maps[:i] {
		shared := m.block().Intersect(earlier.block())
		if err := p.spend(shared.Rows()*shared.Cols(), m.Place); err != nil {
			return err
		}
		for c := range shared.Cells() {
			if isWall(p.grid[p.index(c)]) && len(walls) < len(p.grid) {
				walls = append(walls, c)
			}
		}
	}
	for _, layer := range m.Layers {
		l := &LayerReading{Layer: layer, Uses: map[uint32]*Use{}, owner: m}
		p.Layers = append(p.Layers, l)
		if err := cmp.Or(p.paintTiles(l), p.paintObjects(l)); err != nil {
			return err
		}
	}
	walls = slices.DeleteFunc(walls, func(c level.Cell) bool { return p.grid[p.index(c)] != byte(level.Floor) })
	for _, c := range walls {
		p.grid[p.index(c)] = byte(level.Wall)
	}
	if len(walls) > 0 {
		p.faults = append(p.faults, fault{message: m.Name + " has floor where another map of the world has wall, and the wall was kept. Make them agree.", cells: walls})
	}
	return nil
}

// block returns the cells of the level that m takes up.
func (m *placedMap) block() level.Rect {
	return level.Rect{Min: m.bounds.Min.Add(m.shift), Max: m.bounds.Max.Add(m.shift)}
}

func union(a, b level.Rect) level.Rect {
	if a.Empty() {
		return b
	}
	a.Min = level.Cell{Row: min(a.Min.Row, b.Min.Row), Col: min(a.Min.Col, b.Min.Col)}
	a.Max = level.Cell{Row: max(a.Max.Row, b.Max.Row), Col: max(a.Max.Col, b.Max.Col)}
	return a
}

// place returns the block of their world that the maps take up.
func (p *painter) place(group []*Map) (all level.Rect, err error) {
	for _, m := range group {
		bounds := level.Rect{Max: level.Cell{Row: m.Rows, Col: m.Cols}}
		if m.Infinite {
			bounds, err = p.drawnBounds(m, len(group) == 1)
		}
		all = union(all, level.Rect{Min: bounds.Min.Add(m.Origin), Max: bounds.Max.Add(m.Origin)})
		err = cmp.Or(err, m.Place.CheckSize(bounds.Rows(), bounds.Cols()), group[0].Place.CheckSize(all.Rows(), all.Cols()))
		if err != nil {
			return all, err
		}
		p.maps = append(p.maps, &placedMap{Map: m, bounds: bounds})
	}
	return all, nil
}

// drawnBounds crops an infinite map to what is drawn on it.
func (r *Reader) drawnBounds(m *Map, alone bool) (bounds level.Rect, err error) {
	include := func(block level.Rect, place source.Span) error {
		bounds = union(bounds, block)
		return place.CheckSize(bounds.Rows(), bounds.Cols())
	}
	for _, l := range m.Layers {
		err = l.eachRun(func(first level.Cell, ids []uint32) error {
			for len(ids) > 0 && ids[len(ids)-1]&IDBits == 0 {
				ids = ids[:len(ids)-1]
			}
			left := slices.IndexFunc(ids, func(id uint32) bool { return id&IDBits != 0 })
			if left < 0 {
				return nil
			}
			return include(level.Span(first.Add(level.Cell{Col: left}), first.Add(level.Cell{Col: len(ids) - 1})), l.Place)
		})
		for _, o := range l.Objects {
			switch u := r.newUse(l, o.GID, o); {
			case err != nil || !u.Known() || u.Meaning == legend.Nothing:
			case u.standsAlone():
				err = include(level.Span(o.middle(), o.middle()), o.Place)
			default:
				err = include(o.block(), o.Place)
			}
		}
		if err != nil {
			return bounds, err
		}
	}
	if bounds.Empty() {
		return level.Rect{Max: level.Cell{Row: max(m.Rows, 1), Col: max(m.Cols, 1)}}, nil
	}
	if alone {
		r.Note("The map is infinite, so it was cropped to what is drawn; the top left cell is Tiled's %d, %d.", bounds.Min.Col, bounds.Min.Row)
	}
	return bounds, nil
}

// eachRun is Tiles, in the map's cells, for a layer of either sort.
func (l *Layer) eachRun(visit func(first level.Cell, ids []uint32) error) error {
	if l.Tiles == nil {
		return nil
	}
	return l.Tiles(func(first level.Cell, ids []uint32) error { return visit(first.Add(l.Shift), ids) })
}

// letter gives the cells of keys and doors the tiles that pairing found.
func (p *painter) letter() {
	if slices.ContainsFunc(p.lettered, (*Use).lacksLetter) {
		for i, t := range p.grid {
			if isThing(t) {
				p.grid[i] = byte(p.things[p.owners[i]-1].tile)
			}
		}
	}
}

func (p *painter) level() (*level.Level, error) {
	for i, t := range p.grid {
		if t == chosenWall {
			p.grid[i] = byte(level.Wall)
		}
	}
	var rows []string
	for row := range slices.Chunk(p.grid, p.cols) {
		rows = append(rows, string(row))
	}
	l, err := p.palette.WithRows(rows)
	if err != nil {
		return nil, p.maps[0].Place.Errorf("%v", err).Because(err)
	}
	for _, kind := range level.MarkKinds() {
		var cells []level.Cell
		for _, m := range p.marks[kind] {
			cells = append(cells, m.cell)
		}
		l, err = l.WithMarks(kind, cells)
		if e, ok := errors.AsType[*level.MarkError](err); ok {
			return nil, p.marks[kind][e.Index].place.Errorf("%v", e).Because(e)
		}
	}
	return p.withOccupied(l.WithInfo(p.maps[0].Info))
}
