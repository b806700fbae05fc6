package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"regexp"
	"strconv"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// world is a .world file. Positions are in pixels.
type world struct {
	Maps     []worldMap `json:"maps"`
	Patterns []struct {
		Regexp      string `json:"regexp"`
		MultiplierX *int   `json:"multiplierX"`
		MultiplierY *int   `json:"multiplierY"`
		OffsetX     int    `json:"offsetX"`
		OffsetY     int    `json:"offsetY"`
	} `json:"patterns"`
}

type worldMap struct {
	FileName string `json:"fileName"`
	X        int    `json:"x"`
	Y        int    `json:"y"`
}

// ReadWorld returns the maps of a .world file, each with its place.
func (l *Loader) ReadWorld(text source.Span) (maps []*tilemap.Map, err error) {
	library := l.library
	var w world
	if err := source.UnmarshalJSON(text, &w); err != nil {
		return nil, err
	}
	if len(w.Patterns) > 0 {
		library.Resolve(library.Dir, ".") // any new file there may be one of its maps
	}
	if err := w.matchPatterns(library.Dir); err != nil {
		return nil, text.Errorf("%v", err)
	}
	switch {
	case len(w.Maps) == 0:
		return nil, text.Errorf("the world has no maps; add one in Tiled")
	case len(w.Maps) > level.MaxAreas:
		return nil, text.Limitf("the world is past the limit of 10,000 maps; split it")
	}
	var tileSize image.Point
	for _, entry := range w.Maps {
		path := library.Resolve(library.Dir, entry.FileName)
		m, size, err := l.load(path)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, text.Errorf("the world's map %s is missing; put it back, or take it out of the world in Tiled", source.Quote(entry.FileName)).Because(err)
		} else if err != nil {
			return nil, err
		}
		tileSize = cmp.Or(tileSize, size)
		if size != tileSize {
			return nil, m.Place.Errorf("this map's tiles are %dx%d and those of the world's first are %dx%d, so they share no grid; open the maps one by one, or their folder",
				size.X, size.Y, tileSize.X, tileSize.Y)
		}
		at := image.Pt(entry.X, entry.Y).Sub(image.Pt(w.Maps[0].X, w.Maps[0].Y))
		m.Origin, _ = tilemap.NearestCell(art.Pt(at).Div(art.Pt(size)))
		m.OffGrid = at.Mod(image.Rectangle{Max: size}) != image.Point{}
		maps = append(maps, m)
	}
	return maps, nil
}

// matchPatterns adds the files in dir whose names give their places.
func (w *world) matchPatterns(dir string) error {
	const mostPatterns = 100
	if len(w.Patterns) == 0 {
		return nil
	}
	files, err := os.ReadDir(dir)
	if err != nil || len(w.Patterns) > mostPatterns {
		return cmp.Or(err, fmt.Errorf("the world is past the limit of %d patterns", mostPatterns))
	}
	for _, p := range w.Patterns {
		pattern, err := regexp.Compile(p.Regexp)
		if err != nil || pattern.NumSubexp() != 2 {
			return fmt.Errorf("the pattern %s must be a regular expression with two groups, for x and y", source.Quote(p.Regexp))
		}
		for _, file := range files {
			if match := pattern.FindStringSubmatch(file.Name()); match != nil && !file.IsDir() {
				x, _ := strconv.Atoi(match[1])
				y, _ := strconv.Atoi(match[2])
				w.Maps = append(w.Maps, worldMap{file.Name(), x*valueOr(p.MultiplierX, 1) + p.OffsetX, y*valueOr(p.MultiplierY, 1) + p.OffsetY})
			}
		}
	}
	return nil
}
