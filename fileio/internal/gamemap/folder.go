package gamemap

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/ldtk"
	"mazewright/fileio/internal/legendfile"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/world"
	"mazewright/internal/words"
)

// Folder is what lies in and below a game's folder.
type Folder struct {
	Maps    []string // Tiled maps and LDtk projects
	Worlds  []string // .world files
	Folders []string // those that were searched
	Apart   []string // those that were not, since they have a legend of their own
}

// Search passes over hidden folders, packages and LDtk's backups.
func Search(folder string) (found Folder) {
	fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		switch ext := codec.Extension(path); {
		case err != nil:
		case name == ".":
			found.Folders = append(found.Folders, path)
		case entry.IsDir():
			if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || entry.Name() == "backups" {
				return fs.SkipDir
			}
			if _, noLegend := os.Stat(filepath.Join(path, legendfile.Name)); noLegend == nil {
				found.Apart = append(found.Apart, path)
				return fs.SkipDir
			}
			found.Folders = append(found.Folders, path)
		case strings.HasPrefix(entry.Name(), "."): // such as the ._a.tmx that macOS leaves
		case ext == ".world":
			found.Worlds = append(found.Worlds, path)
		case ext == ".tmx", ext == ".tmj", ext == ".ldtk", ext == ".json" && formatOf(path).IsGameMap() && formatOf(path) != codec.TiledWorld:
			found.Maps = append(found.Maps, path)
		}
		return nil
	})
	return found
}

// formatOf tells maps from the many other sorts of JSON that a game has.
func formatOf(path string) codec.Format {
	file, err := source.OpenReferenced(path)
	if err != nil || !bytes.Contains(file.All().Text, []byte(`"layers"`)) {
		return 0
	}
	format := codec.Detect(file.All(), nil)
	if format == codec.TMJ && !bytes.Contains(file.All().Text, []byte(`"tilewidth"`)) { // Aseprite's sheets have layers too
		return 0
	}
	return format
}

// readFolder makes one level of all the maps in and below a folder.
func readFolder(r *codec.Reading) error {
	loader, found := openLoader(r, r.Path), Search(r.Path)
	defer keepParsed(r, loader)
	for _, folder := range found.Folders { // any new file there may be a map
		r.Map.Library.Resolve("", folder)
	}
	if len(found.Maps) == 0 {
		if len(found.Apart) > 0 {
			return r.Text.Errorf("this folder has no maps but those of %s, which has a legend of its own; name that folder", found.Apart[0])
		}
		return r.Text.Errorf("no Tiled map or LDtk project is in or below this folder")
	}
	absolute, _ := filepath.Abs(r.Path)
	w := &world.World{Name: filepath.Base(absolute), Place: r.Text, Load: loader.Load}
	maps := withoutExports(found.Maps)
	hasProject := false
	for _, path := range maps {
		var err error
		if ext := codec.Extension(path); ext == ".ldtk" || ext == ".json" && formatOf(path) == codec.LDtk {
			hasProject, err = true, addProject(r, w, path, len(maps) > 1)
		} else {
			err = w.AddFile(path)
		}
		if err != nil {
			return err
		}
	}
	if n := len(found.Maps) - len(maps); n > 0 {
		r.Note("%s with the name of another map beside it: taken for its export, and left out.", words.Count(n, "file"))
	}
	for _, folder := range found.Apart {
		r.Note("%s has a legend of its own, and was not searched for maps.", folder)
	}
	if len(found.Worlds) > 0 {
		r.Note("Only warps join the maps of a folder. If the player also walks over their edges, open %s.", found.Worlds[0])
	}
	r.LeaveOut("a game's maps")
	return readWorlds(r, hasProject, w)
}

// withoutExports keeps, of the Tiled maps that differ only in their extension, the one that designers edit.
func withoutExports(paths []string) []string {
	best := map[string]string{}
	for _, path := range paths {
		if stem := world.Stem(path); codec.Extension(path) > codec.Extension(best[stem]) { // .tmx, .tmj, .json
			best[stem] = path
		}
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return best[world.Stem(path)] != path })
}

// addProject adds the worlds of an LDtk project. Its levels' names get its own before them if there are other files.
func addProject(r *codec.Reading, w *world.World, path string, prefixed bool) error {
	library := r.Map.Library
	text, err := library.Open(library.Resolve("", path))
	if err != nil {
		return err
	}
	worlds, err := ldtk.Read(text, filepath.Dir(path), library)
	if err != nil {
		return err
	}
	name, _ := filepath.Rel(r.Path, path)
	for _, each := range worlds {
		for _, m := range each.Maps {
			if m.File = path; prefixed {
				m.Name = fmt.Sprintf("%s#%s", filepath.ToSlash(name), m.Name)
			}
		}
		if err := w.Add(each.Maps...); err != nil {
			return err
		}
	}
	return nil
}
