// Package gamemap reads the maps of Tiled and LDtk as levels, and writes levels as new Tiled maps.
package gamemap

import (
	"path/filepath"
	"slices"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
)

// openGameMap begins the reading of a file that refers to others.
func openGameMap(r *codec.Reading) *art.Library {
	library := &art.Library{References: &source.References{Dir: filepath.Dir(r.Path), Bytes: r.Text.Len()}}
	r.Map = &tilemap.GameMap{Library: library}
	return library
}

// readMaps makes a level of each group of maps. If guess is set, what a name suggests counts as its usual meaning.
func readMaps(r *codec.Reading, groups [][]*tilemap.Map, guess bool) error {
	given, err := withWalls(r, slices.Concat(groups...))
	if err != nil {
		return err
	}
	reader := tilemap.NewReader(given, nil)
	if err := readGroups(r, reader, groups); err != nil {
		return err
	}
	if guesses := reader.Guesses(); guess && len(guesses) > 0 {
		reader = tilemap.NewReader(given, guesses)
		if err := readGroups(r, reader, groups); err != nil {
			return err
		}
		r.Note("Guessed from names: %s.", strings.ReplaceAll(guesses.String(), ",", ", "))
	}
	r.Symbols = reader.Symbols()
	if err := checkWalls(r, reader, given); err != nil {
		return err
	}
	r.Map.Files = r.Map.Library.Paths
	r.Pack, r.Notes = r.Map.Pack(), append(r.Notes, reader.Notes...)
	return nil
}

func readGroups(r *codec.Reading, reader *tilemap.Reader, groups [][]*tilemap.Map) error {
	r.Map.Readings = nil
	for _, maps := range groups {
		each, err := reader.Read(maps...)
		if err != nil {
			return err
		}
		r.Map.Readings = append(r.Map.Readings, each)
	}
	return nil
}
