package fileio

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/legendfile"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
)

// Completion says what [CompleteLegend] did.
type Completion struct {
	Path       string // of the legend
	Maps       int    // the files that were read
	Added      legend.Legend
	Undecided  int     // entries of the legend, old and new
	InMaps     int     // doubts that need a change to a map
	Unreadable []error // for the maps that were passed over
}

// CompleteLegend writes or completes the legend of the Tiled maps and LDtk projects in and below a folder. It adds the
// meanings that are certain, and "?" for those in doubt, and changes no entry that is there. The error is an [*Error], or ctx's.
func CompleteLegend(ctx context.Context, folder string) (*Completion, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, &Error{Path: folder, Reason: "no such folder; name the one that holds a game's maps", Err: err}
	}
	found, err := legendfile.Find(filepath.Join(folder, LegendFile))
	if err != nil {
		return nil, exported(err, nil)
	}
	saved := &SavedLegend{*found, Snapshot(found.Path)}
	done := &Completion{Path: saved.Path}
	var census legendfile.Census
	for _, path := range mapsIn(folder) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if result, err := ReadFile(path, ReadOptions{NoWalls: true}); err != nil {
			done.Unreadable = append(done.Unreadable, err)
		} else if result.Map != nil {
			census.Add(result.Symbols, result.Doubts)
		}
	}
	if census.Maps == 0 {
		return nil, cmp.Or(append(done.Unreadable, &Error{Path: folder, Reason: "no Tiled map or LDtk project is in or below this folder"})...)
	}
	done.Added, done.Maps, done.InMaps = census.Complete(&saved.File), census.Maps, census.InMaps
	done.Undecided = len(saved.Legend) - len(saved.Legend.Decided())
	if len(done.Added) == 0 && saved.Exists() {
		return done, nil
	}
	err = saved.Save()
	if errors.Is(err, ErrChangedOnDisk) { // complete what the other program has saved
		return CompleteLegend(ctx, folder)
	}
	return done, err
}

// mapsIn passes over hidden folders, packages, LDtk's backups, and the folders that have a legend of their own.
func mapsIn(folder string) (paths []string) {
	fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		switch {
		case err != nil || name == ".":
		case entry.IsDir():
			_, noLegend := os.Stat(filepath.Join(path, LegendFile))
			if noLegend == nil || strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" || entry.Name() == "backups" {
				return fs.SkipDir
			}
		case slices.Contains([]string{".tmx", ".tmj", ".ldtk"}, codec.Extension(path)):
			paths = append(paths, path)
		case codec.Extension(path) == ".json": // of which a game has many other sorts
			if file, err := source.OpenReferenced(path); err == nil && bytes.Contains(file.All().Text, []byte(`"layers"`)) &&
				codec.Detect(file.All(), nil).IsGameMap() {
				paths = append(paths, path)
			}
		}
		return nil
	})
	return paths
}

// String sums c up in sentences.
func (c *Completion) String() string {
	text := fmt.Sprintf("Read %s, and added %s.", words.Count(c.Maps, "file"), words.Count(len(c.Added), "symbol"))
	if c.Undecided > 0 {
		text += fmt.Sprintf(` The legend has "?" for %s, each with a guess.`, words.Count(c.Undecided, "symbol"))
	}
	if c.InMaps > 0 {
		text += fmt.Sprintf(" The maps themselves give rise to %s, which check lists.", words.Count(c.InMaps, "doubt"))
	}
	return text
}
