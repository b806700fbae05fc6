package fileio

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/legendfile"
	"mazewright/fileio/internal/tiled"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// LegendFile is the name of a saved legend.
const LegendFile = legendfile.Name

// SavedLegend is a legend that applies to other people's formats in its folder and below.
type SavedLegend struct {
	legendfile.File
	original Original
}

// FindLegend returns the nearest legend in the folder of the file at path, or above it.
// If there is none, it returns an empty one for that folder, or for that of a map's Tiled project. The error is an [*Error].
func FindLegend(path string) (*SavedLegend, error) {
	saved, err := legendfile.Find(path)
	if err != nil {
		return nil, exported(err, nil)
	}
	if slices.Contains([]string{".tmx", ".tmj", ".json", ".world"}, codec.Extension(path)) {
		if _, missing := os.Stat(saved.Path); missing != nil {
			saved.Path = filepath.Join(filepath.Dir(cmp.Or(tiled.FindProject(filepath.Dir(path)), saved.Path)), LegendFile)
		}
	}
	return &SavedLegend{*saved, Snapshot(saved.Path)}, nil
}

// Save writes the legend to its path, as [SafeSave] does. The comments and the layout of a file there stay.
// It fails with [ErrChangedOnDisk] if another program has changed that since it was found.
func (s *SavedLegend) Save() error {
	file, err := s.file()
	if err != nil {
		return err
	}
	err = SaveAll(context.Background(), file)
	if err == nil {
		s.original = Snapshot(s.Path)
	}
	return err
}

func (s *SavedLegend) file() (File, error) {
	text, err := s.Text()
	files := []File{textFile(s.Path, text)}
	s.original.Guard(files)
	return files[0], exported(err, nil)
}

// applySaved says whether the saved legend played a part, and gives the levels the cells and the expectations that are kept with it.
func applySaved(r *codec.Reading, saved *legendfile.File) {
	if r.Map != nil && saved.Path != "" {
		r.Map.Files = append(r.Map.Files, saved.Path)
		var note string
		if r.Doubts, note = r.Map.AddDrawn(r.Legend, filepath.Dir(saved.Path), r.Doubts); note != "" {
			r.Pack, r.Notes = r.Map.Pack(), append(r.Notes, note)
		}
	}
	if !saved.Exists() {
		return
	}
	r.LegendPath = saved.Path
	if slices.ContainsFunc(r.Symbols, func(u legend.Use) bool {
		return u.Meaning != "" && saved.Legend.Meaning(u.Symbol) == u.Meaning && r.Options.Legend.Meaning(u.Symbol) == ""
	}) {
		r.Note("The legend in %s was used.", saved.Path)
	}
	var parts []string
	if r.Map != nil && r.Pack.At(0).IsWorld() {
		parts = r.Map.Names()
	}
	var keys []string
	keys, r.StrayExpectations = saved.Match(r.Path, r.Pack, parts)
	for i, key := range keys {
		if key != "" {
			info := r.Pack.At(i).Info()
			info.Expect = saved.Expect[key]
			r.Pack = r.Pack.With(i, r.Pack.At(i).WithInfo(info))
		}
	}
}

// doubtUndecided makes a doubt of each symbol of a grid or a picture that a legend leaves open.
func doubtUndecided(r *codec.Reading, l legend.Legend) {
	for _, u := range r.Symbols {
		if r.Map == nil && l.Meaning(u.Symbol) == legend.Undecided {
			d := legend.UndecidedDoubt(u.Symbol, u.Meaning, legend.Of(level.Floor), legend.Of(level.Wall))
			for d.Level = range r.Pack.Len() {
				r.Doubt(d)
			}
		}
	}
}
