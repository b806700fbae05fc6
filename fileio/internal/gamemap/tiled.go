package gamemap

import (
	"bufio"
	"os"
	"path/filepath"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tiled"
	"mazewright/fileio/internal/world"
	"mazewright/internal/words"
	"mazewright/level"
)

func IsTMJ(o *codec.Opening) bool {
	first := o.FirstField("format", "levels", "compressionlevel", "infinite", "layers", "nextlayerid", "orientation", "tiledversion", "tilesets", "tilewidth")
	return first != "" && first != "format" && first != "levels"
}

func IsTMX(o *codec.Opening) bool {
	_, ok := o.Find(startsXML)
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

func ReadTMX(r *codec.Reading) error {
	r.SkipTitles(func(line, _ source.Span) bool { return line.HasPrefix("<") })
	r.Text = r.Text.TrimLeft()
	if !r.Text.HasPrefix("<") {
		return r.Text.Errorf("a TMX map is XML, which starts with <; read the file in another format")
	}
	source.TidyXML(r.Text)
	return readTiled(r)
}

func ReadTMJ(r *codec.Reading) error {
	if err := r.OpenJSON(); err != nil {
		return err
	}
	return readTiled(r)
}

func readTiled(r *codec.Reading) error {
	m, rest, err := tiled.Parse(r.Text, openGameMap(r))
	if err != nil {
		return err
	}
	if extra := r.SkipRemarks(rest); !extra.Empty() && !extra.HasPrefix("<!--") {
		return extra.Errorf("more follows the end of the map; remove it")
	}
	r.LeaveOut(words.List(m.Extras(), "and"))
	common, own, err := m.ConvertAlone()
	if err != nil {
		return err
	}
	r.Map.Apply, common.File = m.Apply, r.Path
	if err := readMaps(r, false, common); err != nil {
		return err
	}
	if len(r.Map.Readings[0].Warps) > 0 && r.Path != "" {
		if r.Options.World {
			r.Notes = nil
			return readFromMap(r)
		}
		r.Offer("Tiled map, with all the maps that it leads to", func(o *codec.ReadOptions) { o.World = true })
	}
	if err := r.Map.Readings[0].AddOwn(own); err != nil {
		return err
	}
	r.Pack, r.Doubts = r.Map.Pack(), append(r.Doubts, own.Doubts()...)
	return nil
}

// IsWorld looks further than the fields, since {"maps": ["..", "#*"]} is a list of rows.
func IsWorld(o *codec.Opening) bool {
	first := o.FirstField("maps", "patterns", "format", "levels", "layers")
	return (first == "maps" || first == "patterns") && worldFields().Match(o.Text.Text)
}

var worldFields = source.Pattern(`"(fileName|regexp|type)"\s*:`)

// openLoader begins the reading of a world whose maps are named from dir.
func openLoader(r *codec.Reading, dir string) *tiled.Loader {
	library := openGameMap(r)
	library.Dir = dir
	return tiled.NewLoader(library).Reuse(r.Earlier)
}

func keepParsed(r *codec.Reading, loader *tiled.Loader) { r.Parsed = loader.Parsed() }

// readFromMap makes one level of a map and all that its warps lead to.
func readFromMap(r *codec.Reading) error {
	loader := openLoader(r, filepath.Dir(r.Path))
	defer keepParsed(r, loader)
	w := &world.World{Place: r.Text, Load: loader.Load}
	if err := w.AddFile(r.Path); err != nil {
		return err
	}
	r.Format = codec.TiledWorld
	r.LeaveOut("a game's maps")
	return readWorlds(r, false, w)
}

func ReadWorld(r *codec.Reading) error {
	if r.IsFolder {
		return readFolder(r)
	}
	if err := r.OpenJSON(); err != nil {
		return err
	}
	loader := openLoader(r, filepath.Dir(r.Path))
	defer keepParsed(r, loader)
	maps, err := loader.ReadWorld(r.Text)
	if err != nil {
		return err
	}
	r.LeaveOut("a Tiled world's list of maps")
	w := &world.World{Place: r.Text, Load: loader.Load}
	if err := w.Add(maps...); err != nil {
		return err
	}
	return readWorlds(r, false, w)
}

func WriteTMX(w *codec.Writing) { tiled.WriteTMX(w.Writer, w.Pack.At(0)) }
func WriteTMJ(w *codec.Writing) { tiled.WriteTMJ(w.Writer, w.Pack.At(0)) }

func CheckXML(a *codec.Audit) { a.CheckTexts(tiled.FitsXML, "control characters") }

// TilesetFiles leaves alone an image that is already right, so that a second export to a folder asks nothing about it.
func TilesetFiles(mapPath string, l *level.Level) (files []codec.SideFile) {
	dir, _ := filepath.Split(mapPath)
	add := func(path, image string) {
		if info, err := os.Stat(path); err == nil && info.Size() == int64(len(image)) {
			if old, err := os.ReadFile(path); err == nil && string(old) == image {
				return
			}
		}
		files = append(files, codec.SideFile{Path: path, Write: func(w *bufio.Writer) { w.WriteString(image) }})
	}
	if add(dir+tiled.ImageName, tiled.Image()); len(l.OwnKinds()) > 0 {
		add(dir+tiled.OwnImageName(l), tiled.OwnImage(l))
	}
	return files
}
