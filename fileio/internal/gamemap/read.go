// Package gamemap reads the maps of Tiled and LDtk as levels, and writes levels as new Tiled maps.
package gamemap

import (
	"fmt"
	"path/filepath"
	"slices"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/fileio/internal/world"
	"mazewright/fileio/legend"
)

// openGameMap begins the reading of a file that refers to others.
func openGameMap(r *codec.Reading) *art.Library {
	library := &art.Library{References: &source.References{Dir: filepath.Dir(r.Path), Bytes: r.Text.Len()}}
	r.Map = &tilemap.GameMap{Library: library}
	return library
}

// readMaps makes a level of each map. If guess is set, what a loose name suggests counts as its meaning.
func readMaps(r *codec.Reading, guess bool, maps ...*tilemap.Map) error {
	reader, err := readGuessing(r, guess, func(reader *tilemap.Reader) error {
		return readEach(r, maps, func(m *tilemap.Map) (*tilemap.Reading, error) { return reader.Read(m) })
	})
	if err != nil {
		return err
	}
	return finish(r, reader)
}

// readWorlds is readMaps for levels of many maps.
func readWorlds(r *codec.Reading, guess bool, worlds ...*world.World) error {
	read := func(reader *tilemap.Reader) error {
		return readEach(r, worlds, func(w *world.World) (*tilemap.Reading, error) { return w.Read(reader) })
	}
	reader, err := readGuessing(r, guess, read)
	if err != nil {
		return err
	}
	// Only LDtk has several worlds in a file, and its warps lead to no other file.
	grew, err := worlds[0].Follow(r.Map.Readings[0].Warps, tilemap.NewReader(r.Legend, nil))
	if grew {
		reader, err = readGuessing(r, guess, read)
	}
	for i := 0; i < len(worlds) && err == nil; i++ {
		err = worlds[i].Join(r.Map.Readings[i])
	}
	if err != nil {
		return err
	}
	return finish(r, reader)
}

// readGuessing reads once to learn the symbols, and again if there are guesses at them.
func readGuessing(r *codec.Reading, guess bool, read func(*tilemap.Reader) error) (*tilemap.Reader, error) {
	reader := tilemap.NewReader(r.Legend, nil)
	if err := read(reader); err != nil {
		return nil, err
	}
	guesses := reader.Guesses(guess)
	if len(guesses) == 0 {
		return reader, nil
	}
	reader = tilemap.NewReader(r.Legend, guesses)
	return reader, read(reader)
}

// finish gives r the levels that were read, and what there is to say about them.
func finish(r *codec.Reading, reader *tilemap.Reader) error {
	refusal := checkWalls(r, reader)
	reader.KnowsWalls = reader.KnowsWalls || r.Saved.NamesWalls()
	r.Doubts = reader.Doubts(r.Map.Readings)
	r.Symbols = reader.Symbols()
	if refusal != nil {
		return refusal
	}
	for _, e := range r.Options.Legend {
		if !reader.Has(e.Symbol) && e.Symbol != legend.Other && !legend.NamesCell(e.Symbol) {
			reader.Note("The legend names %s, which is not in the map.", source.Quote(e.Symbol))
		}
	}
	r.Map.Files = r.Map.Library.Paths
	r.Pack, r.Notes = r.Map.Pack(), append(r.Notes, reader.Notes...)
	return nil
}

// checkWalls refuses maps that do not say what their walls are, unless a legend has said something of them.
func checkWalls(r *codec.Reading, reader *tilemap.Reader) error {
	if r.Options.NoWalls || r.Legend.NamesWalls() || slices.ContainsFunc(r.Legend, func(e legend.Entry) bool { return reader.Has(e.Symbol) }) {
		return nil
	}
	const choice = "choose the layers or tiles that are walls"
	var unknownTiles, unknownObjects, tiles bool
	for _, reading := range r.Map.Readings {
		for _, l := range reading.Layers {
			for _, u := range l.Uses {
				if u.Unreadable != nil && !u.Known() {
					return &source.Error{Path: r.Text.Path(), Reason: fmt.Sprintf("a tileset cannot be read (%v); put it back, or %s", u.Unreadable, choice), Err: codec.ErrNoWalls}
				}
				tiles, unknownTiles = true, unknownTiles || !u.Known()
			}
			unknownObjects = unknownObjects || slices.ContainsFunc(l.ObjectUses, func(u tilemap.Use) bool { return !u.Known() })
		}
	}
	if (unknownTiles || !tiles && unknownObjects) && !reader.KnowsWalls {
		return &source.Error{Path: r.Text.Path(), Reason: `no tile has the type "wall", so ` + choice, Err: codec.ErrNoWalls}
	}
	return nil
}

func readEach[T any](r *codec.Reading, all []T, read func(T) (*tilemap.Reading, error)) error {
	r.Map.Readings = nil
	for _, each := range all {
		reading, err := read(each)
		if err != nil {
			return err
		}
		r.Map.Readings = append(r.Map.Readings, reading)
	}
	return nil
}
