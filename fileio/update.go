package fileio

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tiled"
	"mazewright/fileio/internal/tilemap"
	"mazewright/level"
)

var (
	// ErrCannotUpdate is the cause of an error about an edit that a map cannot take.
	ErrCannotUpdate = errors.New("the map cannot take the edit")
	// ErrNoWallTile is another cause of that error, if a [MapEdit.WallTile] would mend it.
	ErrNoWallTile = errors.New("pick a tile for new walls")
)

// MapEdit makes a Tiled map read as other levels. Only the cells and objects that differ change.
//
// Expectations go into the [SavedLegend], unless the map has a place for them. An LDtk project or a
// Tiled world is never written, so the tiles that are drawn on one go there too.
type MapEdit struct {
	Original Original
	Options  ReadOptions // with which it was read
	Pack     level.Pack
	WallTile string // of new walls, such as "tile:Desert/33"; if empty, they are like the walls around them
}

// EditedMap is a [MapEdit] that is ready for [SaveAll].
type EditedMap struct {
	Files   []File      // none if the map stays in place and nothing differs
	Options ReadOptions // with which to read it
	// Misread says that even with those it gives another level, for want of something in the original's folder.
	Misread bool
	Notes   []string
}

// To returns the edited map for a path. In another folder, it still refers to the same files.
// The error is an [*Error].
func (e MapEdit) To(path string) (*EditedMap, error) {
	from, inPlace := e.Original.Path, SameFile(path, e.Original.Path)
	if inPlace {
		path = from
	}
	refuse := func(err error) error {
		verb := map[bool]string{true: "changed", false: "written"}[inPlace]
		return &Error{Path: path, Reason: "not " + verb + ", since " + err.Error(), Err: errors.Join(ErrCannotUpdate, err)}
	}
	old, err := e.read()
	if err != nil {
		return nil, err
	}
	switch {
	case old.Map == nil:
		return nil, refuse(errors.New("it is no longer a map"))
	case e.Pack.Len() != old.Pack.Len():
		return nil, refuse(errors.New("levels cannot be added to it or taken from it"))
	}
	edited, err := e.placeLegend(old, path)
	if _, isOfFile := errors.AsType[*Error](err); err != nil && !isOfFile {
		return nil, refuse(fmt.Errorf("this %s is read-only here, and %w; make that change in its own editor", old.Format.Title(), err))
	} else if err != nil {
		return nil, err
	}
	switch {
	case inPlace && e.Pack.Equal(old.Map.Pack()):
	case old.Map.Apply == nil:
		return nil, refuse(fmt.Errorf("this %s is read-only here; make the change in its own editor, which Mazewright follows", old.Format.Title()))
	case isOurs(from, old, nil) && len(Losses(e.Pack, old.Format)) == 0:
		files := WriteOptions{Format: old.Format, KeepLineEnds: true}.files(path, e.Pack)
		if folderOf(path) == folderOf(from) {
			files = append(files[:1], slices.DeleteFunc(files[1:], func(image File) bool {
				_, err := os.Stat(image.Path) // someone may have repainted it
				return err == nil || filepath.Base(image.Path) == tiled.ImageName
			})...)
		}
		edited.Files = append(files, edited.Files...)
	default:
		text, err := e.checkedText()
		if err != nil {
			return nil, refuse(err)
		}
		if folderOf(path) != folderOf(from) {
			text = edited.move(text, from, path, e.Pack.At(0))
		}
		edited.Files = append([]File{textFile(path, text)}, edited.Files...)
	}
	return edited, nil
}

// read gives the map as it was. Where that was not kept, as for recovered work, it takes the present one.
func (e *MapEdit) read() (*Result, error) {
	if e.Original.text == "" {
		e.Original = Snapshot(e.Original.Path)
		return ReadFile(e.Original.Path, e.Options)
	}
	return resultOf(readData([]byte(e.Original.text), e.Original.Path, e.Options, true))
}

// placeLegend moves the expectations, and what is drawn on a read-only map, to the saved legend or, if the map is leaving that behind, takes its meanings along.
func (e *MapEdit) placeLegend(old *Result, path string) (*EditedMap, error) {
	edited := &EditedMap{Options: e.Options}
	saved, err := FindLegend(e.Original.Path)
	if err != nil {
		return nil, err
	}
	there, err := FindLegend(path)
	if err != nil {
		return nil, err
	}
	if !SameFile(there.Path, saved.Path) {
		edited.Options.Legend = saved.Legend.With(e.Options.Legend...)
		if len(saved.Legend) > 0 {
			edited.Notes = append(edited.Notes, fmt.Sprintf("The legend in %s does not apply in its folder; copy that there too.", saved.Path))
		}
		return edited, nil
	}
	var changed bool
	e.Pack, changed = keepExpectationsIn(old, saved, path, e.Pack)
	if old.Map.Apply == nil && path == e.Original.Path && !e.Pack.Equal(old.Map.Pack()) {
		hasOwn := slices.ContainsFunc(e.Pack.Levels(), func(l *level.Level) bool { return len(l.OwnKinds()) > 0 })
		if err := e.keepDrawn(old, saved); err != nil {
			return nil, err
		}
		changed = true
		edited.Notes = append(edited.Notes, fmt.Sprintf("The project is not changed. What you drew is kept in %s.", saved.Path))
		if hasOwn {
			edited.Notes = append(edited.Notes, "Of an own tile it keeps the rule, and not the name or the picture.")
		}
	}
	if !changed {
		return edited, nil
	}
	file, err := saved.file()
	edited.Files = append(edited.Files, file)
	return edited, err
}

// keepDrawn moves to saved the cells that differ from the map's.
func (e *MapEdit) keepDrawn(old *Result, saved *SavedLegend) (err error) {
	if saved.Legend, err = old.Map.KeepDrawn(saved.Legend, filepath.Dir(saved.Path), e.Pack); err != nil {
		return err
	}
	for i, l := range old.Map.Pack().All() {
		e.Pack = e.Pack.With(i, l.WithInfo(e.Pack.At(i).Info()))
	}
	return nil
}

// move returns the text of a map for another folder, and notes whether it still gives want there.
func (m *EditedMap) move(text, from, to string, want *level.Level) string {
	text = tiled.Moved(text, folderOf(from), folderOf(to))
	got, err := read(source.Verbatim(to, text), m.Options, true)
	m.Misread = err != nil || firstDifference(got.Pack.At(0).WithInfo(want.Info()), want) != nil
	if m.Misread {
		m.Notes = append(m.Notes, "In its folder it reads as another level, since the Tiled project or the legend there differs.")
	}
	return text
}

// folderOf returns the absolute folder from which a map's references start.
func folderOf(path string) string {
	dir, _ := filepath.Abs(filepath.Dir(path)) // which fails only without a working directory, where nothing can be saved either
	return dir
}

// Preview returns the map as [MapEdit.To] would write it, for its art, but without the new walls that still
// need a tile. Images that like has decoded are not decoded again.
func (e MapEdit) Preview(like *GameMap) (_ *GameMap, untiled []level.Cell, err error) {
	text, untiled, err := e.editedText()
	if err != nil {
		return nil, nil, err
	}
	got, err := read(source.Verbatim(e.Original.Path, text), e.Options, true)
	if err != nil {
		return nil, nil, err
	}
	got.Map.Library.Lender = like.Library
	return got.Map, untiled, nil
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

func (e MapEdit) editedText() (_ string, untiled []level.Cell, err error) {
	text, want := e.Original.text, e.Pack.At(0)
	if !utf8.ValidString(text) {
		return "", nil, errors.New("it is not in UTF-8; save it in Tiled first")
	}
	old, err := read(source.Verbatim(e.Original.Path, text), e.Options, true)
	if err != nil || old.Map == nil || old.Map.Apply == nil {
		return "", nil, cmp.Or(err, errors.New("it is no longer a Tiled map"))
	}
	edits, err := old.Map.Readings[0].Plan(want, e.WallTile)
	if err != nil {
		return "", nil, err
	}
	text, err = old.Map.Apply(text, edits, old.Map.Readings[0].Level.Info(), want.Info())
	if err == nil && len(text) > source.MaxBytes {
		err = errTooLarge
	}
	return text, edits.Untiled, err
}

// checkedText reads its result before it returns it, so no edit is written that would not come back.
func (e MapEdit) checkedText() (string, error) {
	text, untiled, err := e.editedText()
	if err != nil {
		return "", err
	}
	if len(untiled) > 0 {
		return "", fmt.Errorf("the neighbours of the new wall on %v do not show which tile it should be; %w", untiled[0], ErrNoWallTile)
	}
	got, err := read(source.Verbatim(e.Original.Path, text), e.Options, true)
	if err != nil {
		return "", fmt.Errorf("it could not be read with these edits (%w)", err)
	}
	if err := firstDifference(got.Map.Readings[0].Level, e.Pack.At(0)); err != nil {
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
		if tilemap.SameTile(got, want, c) {
			continue
		}
		if got.Name(got.At(c)) == want.Name(want.At(c)) {
			return fmt.Errorf("the change to the tile %q would not be read back", want.Name(want.At(c)))
		}
		return fmt.Errorf("the %v on %v would be read back as %v", want.Name(want.At(c)), c, got.Name(got.At(c)))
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
		return errors.New("the level's name, notes, areas or properties would be read back otherwise")
	}
	return nil
}
