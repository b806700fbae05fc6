package fileio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

// ErrCannotUpdate is the cause of an error from [UpdateMap] about an edit that the file cannot take.
var ErrCannotUpdate = errors.New("the map cannot take the edit")

// UpdateMap edits the Tiled map at path so that, read with options, it gives p. Only the cells and objects that differ
// change, and if none does, the file is not written. A new wall is the tile with the symbol wallTile, such as
// "tile:Desert/33", or if that is empty, like the walls around it.
//
// Expectations go into the [SavedLegend], unless the map has a place for them. They are all that can change
// in an LDtk project or a Tiled world. After an error, which is an [*Error], the map is as it was.
func UpdateMap(ctx context.Context, path string, options ReadOptions, p level.Pack, wallTile string) error {
	old, err := ReadFile(path, options)
	if err != nil {
		return err
	}
	saved, err := FindLegend(path)
	if err != nil {
		return err
	}
	refuse := func(err error) error {
		return &Error{Path: path, Reason: "not changed, since " + err.Error(), Err: errors.Join(ErrCannotUpdate, err)}
	}
	switch {
	case old.Map == nil:
		return refuse(errors.New("it is no longer a map"))
	case p.Len() != old.Pack.Len():
		return refuse(errors.New("levels cannot be added to it or taken from it"))
	}
	p, moved := keepExpectationsIn(old, saved, path, p)
	var files []File
	if moved {
		file, err := saved.file()
		if err != nil {
			return err
		}
		files = append(files, file)
	}
	switch {
	case p.Equal(old.Map.Pack()):
	case old.Map.Apply == nil:
		return refuse(fmt.Errorf("this %s is read-only here; make the change in its own editor, which Mazewright follows", old.Format.Title()))
	case isOurs(path, old, nil) && len(Losses(p, old.Format)) == 0:
		// Without the tileset's image, which someone may have repainted.
		files = append(files, WriteOptions{Format: old.Format, KeepLineEnds: true}.file(path, p))
	default:
		text, err := updatedMap(path, options, p.At(0), wallTile)
		if err != nil {
			return refuse(err)
		}
		files = append(files, textFile(path, text))
	}
	return SaveAll(ctx, files...)
}

// keepExpectationsIn moves to saved the expectations of p for which the file at path has no place.
// It returns what the file itself must hold, and whether saved has changed.
func keepExpectationsIn(r *Result, saved *SavedLegend, path string, p level.Pack) (_ level.Pack, changed bool) {
	for i, l := range p.All() {
		key, info, own := saved.Key(path, r.Pack, i), l.Info(), r.Map.Readings[i].Level.Info().Expect
		if _, kept := saved.Expect[key]; kept || r.Extras != "" && own == (level.Expectations{}) {
			changed = changed || saved.Expect[key] != info.Expect
			saved.Expect[key], info.Expect = info.Expect, own
			p = p.With(i, l.WithInfo(info))
		}
	}
	return p, changed
}

// updatedMap reads its result before it returns it, so no edit is written that would not come back.
func updatedMap(path string, options ReadOptions, want *level.Level, wallTile string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", source.Cause(err)
	}
	if !utf8.Valid(data) {
		return "", errors.New("it is not in UTF-8; save it in Tiled first")
	}
	text := string(data)
	old, err := read(source.Verbatim(path, text), options, true)
	if err != nil || old.Map == nil || old.Map.Apply == nil {
		return "", cmp.Or(err, errors.New("it is no longer a Tiled map"))
	}
	edits, err := old.Map.Readings[0].Plan(want, wallTile)
	if err != nil {
		return "", err
	}
	text, err = old.Map.Apply(text, edits, old.Map.Readings[0].Level.Info(), want.Info())
	if err != nil {
		return "", err
	}
	if len(text) > source.MaxBytes {
		return "", errTooLarge
	}
	got, err := read(source.Verbatim(path, text), options, true)
	if err != nil {
		return "", fmt.Errorf("it could not be read with these edits (%w)", err)
	}
	if err := firstDifference(got.Map.Readings[0].Level, want); err != nil {
		return "", fmt.Errorf("%w; make that change in Tiled", err)
	}
	return text, nil
}

// firstDifference overlooks the order of marks and of properties, which a map does not keep.
func firstDifference(got, want *level.Level) error {
	if got.Bounds() != want.Bounds() {
		return errors.New("the edits would move the edge of what is drawn on an infinite map")
	}
	for c := range want.Bounds().Cells() {
		if got.At(c) != want.At(c) {
			return fmt.Errorf("the %v on %v would be read back as %v", want.At(c), c, got.At(c))
		}
	}
	for _, kind := range level.MarkKinds() {
		if lacking := slices.Concat(tilemap.Lacking(want, got, kind), tilemap.Lacking(got, want, kind)); len(lacking) > 0 {
			return fmt.Errorf("the change of %v on %v would not be read back", kind, lacking[0][0])
		}
	}
	sorted := func(l *level.Level) level.Info {
		info := l.Info()
		info.Properties = slices.SortedStableFunc(slices.Values(info.Properties), func(a, b level.Property) int { return cmp.Compare(a.Name, b.Name) })
		return info
	}
	if !got.WithInfo(sorted(got)).Equal(got.WithInfo(sorted(want))) {
		return errors.New("the level's name, notes or properties would be read back otherwise")
	}
	return nil
}
