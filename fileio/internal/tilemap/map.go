// Package tilemap turns a game's map into a level: layers of tiles and of objects, as Tiled and LDtk both have them.
//
// A [Reader] gives each tile and object its meaning, from a legend or from its type, lays the layers over one another,
// and pairs keys with doors and the ends of stairs. [Reading.Plan] goes the other way, from an edited level to the
// tiles and objects that must change. No layer is held in memory while reading.
package tilemap

import (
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
	Notes       []string                   // on what was assumed
}

// Layer holds tiles or objects.
type Layer struct {
	Place   source.Span
	Name    string
	Symbol  string   // what lists call it
	Symbols []string // all that name it, the most particular first
	Hidden  bool
	Shift   level.Cell // of its tiles

	// Tiles visits runs of ids that lie side by side; 0 is an empty cell. It is nil for a layer of objects.
	Tiles   func(visit func(first level.Cell, ids []uint32) error) error
	Tile    func(id uint32) *Thing
	Objects []*Object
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
	Symbol              string // of the tile, such as "tile:Desert/33"
	Name, Type, Variant string
	Properties          []Property // of two with one name, the first counts
	Tags                []string   // further symbols, such as "terrain:Brick"
	Picture             func() *image.RGBA
	Unreadable          error // why its tileset, which may say more, cannot be read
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
	Reference   bool // the value is an object's ID
}

// Object is a thing with a place and a shape.
type Object struct {
	Thing
	Place    source.Span
	ID       string
	Outline  []art.Point
	Line     bool    // the outline is a path, and has no inside
	GID      uint32  // of a tile object, with its flips
	Rotation float64 // in degrees, clockwise
}

// LetterProperty gives a door or a key its letter.
const LetterProperty = "letter"
