package fileio

import (
	"bufio"
	"os"
	"path/filepath"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tiled"
	"mazewright/internal/base/words"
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
	m, rest, err := tiled.Parse(r.text, filepath.Dir(r.path))
	if err != nil {
		return err
	}
	if extra := r.skipRemarks(rest); !extra.Empty() && !extra.HasPrefix("<!--") {
		return extra.Errorf("more follows the end of the map; remove it")
	}
	r.leaveOut(words.List(m.Extras(), "and"))
	read, err := m.Read(tiled.Walls(r.options.Walls))
	if err != nil {
		return err
	}
	survey := Survey{Rows: read.Level.Rows(), Cols: read.Level.Cols()}
	for _, l := range read.Layers {
		survey.Layers = append(survey.Layers, Layer(l))
	}
	for _, t := range read.Tiles {
		survey.Tiles = append(survey.Tiles, TileUse(t))
	}
	if read.Question != "" {
		return &WallsError{Path: r.text.Path(), Reason: read.Question, Survey: survey}
	}
	r.Pack, r.Tiled, r.Notes = level.Single(read.Level), &survey, append(r.Notes, read.Notes...)
	return nil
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
	return []File{bufferedFile(path, func(w *bufio.Writer) { w.WriteString(tiled.Image()) })}
}
