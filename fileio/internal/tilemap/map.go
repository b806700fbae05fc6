// Package tilemap turns a game's map into a level: layers of tiles and of objects, as Tiled and LDtk both have them.
//
// A [Reader] gives each tile and object its meaning, from a legend or from its type, lays the layers over one another,
// and pairs keys with doors and the ends of stairs. [Reading.Plan] goes the other way, from an edited level to the
// tiles and objects that must change. No layer is held in memory while reading.
package tilemap

import (
	"cmp"
	"image"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// MaxCells bounds the cells in all layers and filled shapes of a map: 256 MB of decompressed data.
const MaxCells = 16 * level.MaxSide * level.MaxSide

// Map is one map, in cells.
type Map struct {
	Place       source.Span
	Rows, Cols  int
	Infinite    bool       // it is as large as what is drawn
	Origin      level.Cell // in its world
	Info        level.Info
	Layers      []*Layer                   // from the bottom up
	Palette     []uint32                   // tiles that an edit may use, though the map does not
	TileID      func(symbol string) uint32 // 0 if it has no such tile; nil if it cannot be edited
	HasWallType bool                       // one of those is a wall by its type
	Draw        func(*art.Picture)         // nil if it has no art
	Unreadable  []error                    // why files that it refers to, and that may say what its things are, cannot be read
	OffGrid     bool                       // it was moved to the nearest cells of its world
	Name        string                     // in its world
	File        string                     // the path of its own file, or of its LDtk project
	Identifier  string                     // of an LDtk level
}

// Layer holds tiles or objects.
type Layer struct {
	Place   source.Span
	Name    string
	Symbol  string   // what lists call it
	Symbols []string // all that name it, the most particular first
	Hidden  bool
	Type    string     // its own class, or else its group's
	Shift   level.Cell // of its tiles
	Rest    art.Point  // the part of its offset that is less than a cell
	Sampled bool       // its own grid is not the map's, so its tiles are those at the centres of the cells

	// Tiles visits runs of ids that lie side by side; 0 is an empty cell. It is nil for a layer of objects.
	Tiles func(visit func(first level.Cell, ids []uint32) error) error
	Tile  func(id uint32) *Thing
	// Cover returns the shapes of a tile that is not simply its cell, from that cell's corner. It may be nil.
	Cover   func(id uint32, solid bool) []*Object
	Objects []*Object
}

// Align moves the objects onto the grid of the tiles, which an offset of less than a cell does not move.
// Each layer of objects goes with the layer of tiles whose offset is most like its own.
func (m *Map) Align() {
	tiles := slices.DeleteFunc(slices.Clone(m.Layers), func(l *Layer) bool { return l.Tiles == nil })
	for _, l := range m.Layers {
		if len(tiles) == 0 || len(l.Objects) == 0 {
			continue
		}
		rest := slices.MinFunc(tiles, func(a, b *Layer) int { return cmp.Compare(length(a.Rest.Sub(l.Rest)), length(b.Rest.Sub(l.Rest))) }).Rest
		for _, o := range l.Objects {
			for _, shape := range append([]*Object{o}, o.Solid...) {
				for i := range shape.Outline {
					shape.Outline[i] = shape.Outline[i].Sub(rest)
				}
			}
		}
	}
}

// NearestCell rounds a half towards zero, and also returns what is left over.
func NearestCell(p art.Point) (c level.Cell, rest art.Point) {
	nearest := func(x float64) int { return max(art.Floor(x+0.499), 0) - max(art.Floor(0.499-x), 0) }
	c = level.Cell{Row: nearest(p.Y), Col: nearest(p.X)}
	return c, p.Sub(art.Pt(image.Pt(c.Col, c.Row)))
}

// Has reports whether a symbol names l.
func (l *Layer) Has(symbol string) bool {
	return slices.ContainsFunc(l.Symbols, func(own string) bool { return strings.EqualFold(own, symbol) })
}

// The bits of a tile's id. A diagonal flip comes before the others.
const (
	FlipAcross   = 1 << 31
	FlipDown     = 1 << 30
	FlipDiagonal = 1 << 29
	IDBits       = 1<<28 - 1
)

// Flip returns where a vector points in a tile with the flips of id.
func Flip(p art.Point, id uint32) art.Point {
	if id&FlipDiagonal != 0 {
		p.X, p.Y = p.Y, p.X
	}
	if id&FlipAcross != 0 {
		p.X = -p.X
	}
	if id&FlipDown != 0 {
		p.Y = -p.Y
	}
	return p
}

// Thing is what a tile or an object says that it is.
type Thing struct {
	Symbol     string // of the tile, such as "tile:Desert/33"
	Name, Type string
	Variants   []string   // the values of its enums
	Properties []Property // of two with one name, the first counts
	Tags       []string   // further symbols, such as "terrain:Brick"
	Picture    func() *image.RGBA
	Unreadable error // why its tileset or template, which may say more, cannot be read
}

// Tile returns the two parts of a tile's symbol.
func (t *Thing) Tile() (tileset string, index int) {
	slash := strings.LastIndexByte(t.Symbol, '/')
	index, _ = strconv.Atoi(t.Symbol[slash+1:])
	_, tileset, _ = strings.Cut(t.Symbol[:max(slash, 0)], ":")
	return tileset, index
}

// Property is a value. Members of classes and lists have names such as "lock.colour" and "targets.2".
type Property struct {
	Name, Value string
	Reference   bool   // the value is an object's ID, or a place
	Tag         bool   // it is one of LDtk's tags, by which designers also sort their things
	Class       string // of a property that has members, until their defaults are filled in
}

// Object is a thing with a place and a shape.
type Object struct {
	Thing
	Place    source.Span
	ID       string
	Outline  []art.Point
	Hidden   bool
	Line     bool      // the outline is a path, and has no inside
	GID      uint32    // of a tile object, with its flips
	Rotation float64   // in degrees, clockwise
	Solid    []*Object // the collision shapes of a large tile, which are all of it that can be wall
}

// The properties by which the objects that we add to a map pair.
const (
	LetterProperty = "letter" // gives a door or a key its letter
	PairProperty   = "pair"   // refers to one with the same letter, or to the other end of stairs
)
