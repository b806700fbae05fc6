package tilemap

import (
	"image"
	"slices"

	"mazewright/fileio/internal/art"
	"mazewright/level"
)

// GameMap is what a Tiled map or world, or an LDtk project, has besides its levels. It is safe for concurrent use.
type GameMap struct {
	Files []string // the others that it was read from or is drawn with, whether or not they exist

	Library  *art.Library
	Readings []*Reading // for each level

	// Apply returns the text of the file with edits. It is nil unless this is a single Tiled map.
	Apply func(text string, edits *Edits, was, want level.Info) (string, error)
}

// Art is a level as its own editor draws it.
type Art interface {
	// Draw covers all of img, with the first cell's corner at origin and side pixels to a cell.
	Draw(img *image.RGBA, origin image.Point, side float64)
	// Level returns the level that the art shows.
	Level() *level.Level
}

type levelArt struct {
	*art.Picture
	level *level.Level
}

func (a levelArt) Level() *level.Level { return a.level }

// Art returns the art of the level with a name, or of the only one, or nil if it has none. The notes name
// the images that are missing or past the limit. It reads and decodes images, so call it off the UI thread.
func (g *GameMap) Art(name string) (_ Art, notes []string) {
	r := g.reading(name)
	if r == nil {
		return nil, nil
	}
	picture := r.Picture()
	notes = g.Library.Notes()
	switch {
	case picture == nil:
		return nil, notes
	case picture.Full():
		return nil, append(notes, "The art is past the limit of 8 million tiles, and is not drawn.")
	}
	return levelArt{picture, r.Level}, notes
}

// SymbolAt returns the legend's symbol for what is on top on a cell of the level with a name, or "".
func (g *GameMap) SymbolAt(name string, c level.Cell) string {
	if r := g.reading(name); r != nil {
		return r.SymbolAt(c)
	}
	return ""
}

// WallAt returns the symbol of the tile that makes a cell of the first level a wall, or "".
func (g *GameMap) WallAt(c level.Cell) string { return g.Readings[0].WallAt(c) }

func (g *GameMap) reading(name string) *Reading {
	i := slices.IndexFunc(g.Readings, func(r *Reading) bool { return len(g.Readings) == 1 || r.Level.Info().Name == name })
	if i < 0 {
		return nil
	}
	return g.Readings[i]
}

// Pack returns the levels as the file itself gives them.
func (g *GameMap) Pack() level.Pack {
	var levels []*level.Level
	for _, r := range g.Readings {
		levels = append(levels, r.Level)
	}
	p, _ := level.NewPack(levels...) // readers keep to its limits
	return p
}

// Has reports whether a symbol names anything in the file.
func (g *GameMap) Has(symbol string) bool { return g.Readings[0].reader.Has(symbol) }

// Names returns those of the file's maps, whether they were read as levels or as parts of worlds.
func (g *GameMap) Names() (names []string) {
	for _, r := range g.Readings {
		for _, m := range r.maps {
			names = append(names, m.Name)
		}
	}
	return names
}
