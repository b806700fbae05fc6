package fileio

import (
	"io/fs"
	"os"
	"path/filepath"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tiled"
	"mazewright/fileio/internal/tilemap"
	"mazewright/internal/words"
	"mazewright/level"
)

func isTMJ(o *opening) bool {
	first := o.firstField("format", "levels", "compressionlevel", "infinite", "layers", "nextlayerid", "orientation", "tiledversion", "tilesets", "tilewidth")
	return first != "" && first != "format" && first != "levels"
}

func isTMX(o *opening) bool {
	_, ok := o.find(startsXML)
	return ok
}

func startsXML(line, _ source.Span) bool {
	for _, opening := range []string{"<?xml", "<!--", "<!DOCTYPE", "<map", "<tileset", "<template", "<html", "<svg"} {
		if line.HasPrefix(opening) {
			return true
		}
	}
	return false
}

func readTMX(r *reading) error {
	r.skipTitles(func(line, _ source.Span) bool { return line.HasPrefix("<") })
	r.text = r.text.TrimLeft()
	if !r.text.HasPrefix("<") {
		return r.text.Errorf("a TMX map is XML, which starts with <; read the file in another format")
	}
	source.TidyXML(r.text)
	return r.readTiled()
}

func readTMJ(r *reading) error {
	if err := r.openJSON(); err != nil {
		return err
	}
	return r.readTiled()
}

func (r *reading) readTiled() error {
	m, rest, err := tiled.Parse(r.text, r.openGameMap())
	if err != nil {
		return err
	}
	if extra := r.skipRemarks(rest); !extra.Empty() && !extra.HasPrefix("<!--") {
		return extra.Errorf("more follows the end of the map; remove it")
	}
	r.leaveOut(words.List(m.Extras(), "and"))
	common, err := m.Convert()
	if err != nil {
		return err
	}
	r.Map.tiled = m
	return r.readMaps([][]*tilemap.Map{{common}}, false)
}

// isWorld looks further than the fields, since {"maps": ["..", "#*"]} is a list of rows.
func isWorld(o *opening) bool {
	first := o.firstField("maps", "patterns", "format", "levels", "layers")
	return (first == "maps" || first == "patterns") && worldFields().Match(o.text.Text)
}

var worldFields = source.Pattern(`"(fileName|regexp|type)"\s*:`)

func readWorld(r *reading) error {
	if err := r.openJSON(); err != nil {
		return err
	}
	maps, err := tiled.ReadWorld(r.text, r.openGameMap())
	if err != nil {
		return err
	}
	r.leaveOut("a Tiled world's list of maps")
	return r.readMaps([][]*tilemap.Map{maps}, false)
}

// tiledProjectOf returns the nearest folder from start upwards that has a Tiled project, or else start.
func tiledProjectOf(start string) string {
	for dir, below := start, ""; dir != below; dir, below = filepath.Dir(dir), dir {
		if projects, _ := fs.Glob(os.DirFS(dir), "*.tiled-project"); len(projects) > 0 {
			return dir
		}
	}
	return start
}

func writeTMX(w *writing) { tiled.WriteTMX(w.Writer, w.pack.At(0)) }
func writeTMJ(w *writing) { tiled.WriteTMJ(w.Writer, w.pack.At(0)) }

func checkXML(a *audit) { a.checkTexts(tiled.FitsXML, "control characters") }

// tilesetFile leaves alone an image that is already right, so that a second export to a folder asks nothing about it.
func tilesetFile(mapPath string, _ *level.Level) []File {
	dir, _ := filepath.Split(mapPath)
	path := dir + tiled.ImageName
	if info, err := os.Stat(path); err == nil && info.Size() == int64(len(tiled.Image())) {
		if image, err := os.ReadFile(path); err == nil && string(image) == tiled.Image() {
			return nil
		}
	}
	return []File{textFile(path, tiled.Image())}
}
