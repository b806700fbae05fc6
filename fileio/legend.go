package fileio

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/legendfile"
)

// LegendFile is the name of a saved legend.
const LegendFile = legendfile.Name

// SavedLegend is a legend that applies to other people's formats in its folder and below.
type SavedLegend struct{ legendfile.File }

// FindLegend returns the nearest legend in the folder of the file at path, or above it.
// If there is none, it returns an empty one for that folder, or for that of a map's Tiled project. The error is an [*Error].
func FindLegend(path string) (*SavedLegend, error) {
	saved, err := legendfile.Find(path)
	if err != nil {
		return nil, exported(err, nil)
	}
	if slices.Contains([]string{".tmx", ".tmj", ".json", ".world"}, codec.Extension(path)) {
		if _, missing := os.Stat(saved.Path); missing != nil {
			saved.Path = filepath.Join(tiledProjectOf(filepath.Dir(saved.Path)), LegendFile)
		}
	}
	return &SavedLegend{*saved}, nil
}

// Save writes the legend to its path, as [SafeSave] does. A file there that has comments is kept as NAME.bak.
func (s *SavedLegend) Save() error { return SaveAll(context.Background(), s.file()) }

func (s *SavedLegend) file() File {
	file := textFile(s.Path, s.Text())
	if legendfile.HasComments(s.Path) {
		file.Backup = s.Path + ".bak"
	}
	return file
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
