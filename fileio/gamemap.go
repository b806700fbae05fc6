package fileio

import (
	"image"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tiled"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// GameMap is what a Tiled map or world, or an LDtk project, has besides its levels. It is safe for concurrent use.
type GameMap struct {
	Files []string // the others that it was read from or is drawn with, whether or not they exist

	library  *art.Library
	readings []*tilemap.Reading // for each level
	tiled    *tiled.Map         // if it is a single Tiled map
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
	notes = g.library.Notes()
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
func (g *GameMap) WallAt(c level.Cell) string { return g.readings[0].WallAt(c) }

func (g *GameMap) reading(name string) *tilemap.Reading {
	i := slices.IndexFunc(g.readings, func(r *tilemap.Reading) bool { return len(g.readings) == 1 || r.Level.Info().Name == name })
	if i < 0 {
		return nil
	}
	return g.readings[i]
}

// pack returns the levels as the file itself gives them.
func (g *GameMap) pack() level.Pack {
	var levels []*level.Level
	for _, r := range g.readings {
		levels = append(levels, r.Level)
	}
	p, _ := level.NewPack(levels...) // readers keep to its limits
	return p
}

// openGameMap begins the reading of a file that refers to others.
func (r *reading) openGameMap() *art.Library {
	library := &art.Library{References: &source.References{Dir: filepath.Dir(r.path), Bytes: r.text.Len()}}
	r.Map = &GameMap{library: library}
	return library
}

// readMaps makes a level of each group of maps. If guess is set, what a name suggests counts as its usual meaning.
func (r *reading) readMaps(groups [][]*tilemap.Map, guess bool) error {
	given, err := r.withWalls(slices.Concat(groups...))
	if err != nil {
		return err
	}
	reader := tilemap.NewReader(given, nil)
	if err := r.readGroups(reader, groups); err != nil {
		return err
	}
	if guesses := reader.Guesses(); guess && len(guesses) > 0 {
		reader = tilemap.NewReader(given, guesses)
		if err := r.readGroups(reader, groups); err != nil {
			return err
		}
		r.note("Guessed from names: %s.", strings.ReplaceAll(guesses.String(), ",", ", "))
	}
	r.Symbols = reader.Symbols()
	if err := r.checkWalls(reader, given); err != nil {
		return err
	}
	r.Map.Files = r.Map.library.Paths
	if r.saved.Path != "" {
		r.Map.Files = append(r.Map.Files, r.saved.Path)
	}
	r.Pack, r.Notes = r.Map.pack(), append(r.Notes, reader.Notes...)
	return nil
}

func (r *reading) readGroups(reader *tilemap.Reader, groups [][]*tilemap.Map) error {
	r.Map.readings = nil
	for _, maps := range groups {
		each, err := reader.Read(maps...)
		if err != nil {
			return err
		}
		r.Map.readings = append(r.Map.readings, each)
	}
	return nil
}
