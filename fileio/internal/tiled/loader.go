package tiled

import (
	"fmt"
	"image"
	"path/filepath"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// Loader reads the maps of a world. It parses each tileset once for all of them.
type Loader struct {
	library  *art.Library
	tilesets map[string]*tileset
	projects map[string]*project // by the folder of a map, and by the path of its Tiled project
	loaded   int
}

// NewLoader returns one whose maps are named by their paths from the library's folder.
func NewLoader(library *art.Library) *Loader {
	return &Loader{library: library, tilesets: map[string]*tileset{}, projects: map[string]*project{}}
}

// Load reads the map in a file.
func (l *Loader) Load(path string) (*tilemap.Map, error) {
	m, _, err := l.load(path)
	return m, err
}

func (l *Loader) load(path string) (_ *tilemap.Map, tileSize image.Point, err error) {
	text, err := l.library.Open(l.library.Resolve("", path))
	if err != nil {
		return nil, tileSize, err
	}
	dir := filepath.Dir(path)
	l.loaded++
	m, _, err := l.projectOf(dir).parse(text, dir, fmt.Sprintf("%d/", l.loaded))
	if err != nil {
		return nil, tileSize, err
	}
	common, err := m.Convert()
	if err != nil {
		return nil, tileSize, err
	}
	name, err := filepath.Rel(l.library.Dir, path)
	if err != nil {
		name = path
	}
	common.File, common.Name, common.Info = path, filepath.ToSlash(name), level.Info{}
	return common, m.tileSize, nil
}

func (l *Loader) projectOf(dir string) *project {
	if l.projects[dir] == nil {
		path := FindProject(dir)
		if l.projects[path] == nil {
			l.projects[path] = newProject(l.library, path, l.tilesets)
		}
		l.projects[dir] = l.projects[path]
	}
	return l.projects[dir]
}
