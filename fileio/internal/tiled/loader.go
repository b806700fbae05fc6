package tiled

import (
	"fmt"
	"hash/maphash"
	"image"
	"path/filepath"
	"time"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// Loader reads the maps of a world. It parses each tileset once for all of them.
type Loader struct {
	library  *art.Library
	tilesets map[string]*tileset
	projects map[string]*project // by the folder of a map, and by the path of its Tiled project
	uses     map[string]int      // how often each path has been loaded; a world may place a map twice

	began         time.Time
	maps, earlier map[string]parsedMap
}

// NewLoader returns one whose maps are named by their paths from the library's folder.
func NewLoader(library *art.Library) *Loader {
	return &Loader{
		library: library, tilesets: map[string]*tileset{}, projects: map[string]*project{},
		uses: map[string]int{}, began: time.Now(), maps: map[string]parsedMap{},
	}
}

// Load reads the map in a file.
func (l *Loader) Load(path string) (*tilemap.Map, error) {
	m, _, err := l.load(path)
	return m, err
}

func (l *Loader) load(path string) (_ *tilemap.Map, tileSize image.Point, err error) {
	path = l.library.Resolve("", path)
	text, err := l.library.Open(path)
	if err != nil {
		return nil, tileSize, err
	}
	l.uses[path]++
	project, hash := l.projectOf(filepath.Dir(path)), maphash.Bytes(hashSeed, text.Text)
	scope := fmt.Sprintf("%d:%s/", l.uses[path], path)
	parsed, known := l.earlier[scope]
	if !known || parsed.hash != hash || parsed.project != project.path {
		m, _, err := project.parse(text, filepath.Dir(path), scope)
		if err != nil {
			return nil, tileSize, err
		}
		common, err := m.Convert()
		if err != nil {
			return nil, tileSize, err
		}
		parsed = parsedMap{*common, m.tileSize, hash, project.path}
	}
	l.maps[scope] = parsed
	name, err := filepath.Rel(l.library.Dir, path)
	if err != nil {
		name = path
	}
	m := parsed.Map
	m.File, m.Name, m.Info = path, filepath.ToSlash(name), level.Info{}
	return &m, parsed.tileSize, nil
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
