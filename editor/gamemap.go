package editor

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"mazewright/fileio"
	"mazewright/level"
)

// referenced returns the other files that a map is read from or drawn with.
func (f File) referenced() []string {
	if f.Map == nil {
		return nil
	}
	return f.Map.Files
}

// stampOf returns a text that changes when one of the files does. One that has changed since a time, and so
// perhaps after it was read, counts as missing.
func stampOf(paths []string, since time.Time) string {
	var stamp strings.Builder
	for _, path := range paths {
		info, err := os.Stat(path)
		if err == nil && (info.ModTime().Before(since) || info.ModTime().After(time.Now())) {
			fmt.Fprint(&stamp, info.Size(), info.ModTime().UnixNano())
		}
		stamp.WriteByte('\n')
	}
	return stamp.String()
}

// KeepsMap reports whether saving in a format edits the map that was read, and does not write a new one.
func (f File) KeepsMap(format fileio.Format) bool { return format == f.Format && format.IsGameMap() }

// MapEdit returns the edit that makes the file's map read as pack.
func (f File) MapEdit(pack level.Pack, wallTile string) fileio.MapEdit {
	f.original.Path = f.Path
	return fileio.MapEdit{Original: f.original, Options: f.Options, Pack: undoubted(pack), WallTile: wallTile}
}

// saveMap edits a map, and reads it again for its new art.
func saveMap(r SaveRequest, pack level.Pack, known File) (File, error) {
	if !r.Overwrite {
		if err := (fileio.Original{Path: r.Path, Digest: known.Digest}).Check(); err != nil {
			return File{}, err
		}
	} else if now := fileio.Snapshot(known.Path); now.Digest != "" && fileio.SameFile(r.Path, known.Path) {
		known.original = now // the other program's art and objects stay
	}
	edited, err := known.MapEdit(pack, r.WallTile).To(r.Path)
	if err == nil && edited.Misread {
		err = fmt.Errorf("in that folder it would read as another level, for want of its Tiled project; save it nearer to %s", known.Name())
	}
	if err == nil {
		err = r.write(edited.Files, known)
	}
	if err == nil && r.Format.ReadOnly() && len(edited.Files) > 0 && len(edited.Options.Legend) > 0 {
		_, err = moveToLegend(r.Path, &edited.Options)
	}
	if err != nil {
		return File{}, err
	}
	opened, err := Open(r.Path, edited.Options)
	if err != nil {
		return File{}, err
	}
	opened.File.Notes = edited.Notes
	return opened.File, nil
}

// withObjects returns l with the cells of the map's objects marked as they now are, whatever edits have done to the marks.
func (f File) withObjects(l *level.Level) *level.Level {
	var cells []level.Cell
	if f.Map != nil {
		read := f.Map.Pack()
		for _, own := range read.All() {
			if own.Bounds() == l.Bounds() && (read.Len() == 1 || own.Info().Name == l.Info().Name) {
				cells = own.Marks(level.Occupied)
			}
		}
	}
	return must(l.WithMarks(level.Occupied, cells))
}

// followPaths returns what gives a level the values that saving has given the properties of pack. Only those that
// are paths, in a map that went to another folder, can differ.
func followPaths(pack level.Pack, saved File) func(*level.Level) *level.Level {
	moved := map[level.Property]string{}
	if saved.Map != nil && pack.Len() == 1 {
		now := saved.Map.Pack().At(0).Info().Properties
		for _, p := range pack.At(0).Info().Properties {
			if i := slices.IndexFunc(now, func(other level.Property) bool { return other.Name == p.Name }); i >= 0 && !slices.Contains(now, p) {
				moved[p] = now[i].Value
			}
		}
	}
	return func(l *level.Level) *level.Level {
		if len(moved) == 0 {
			return l
		}
		info := l.Info()
		info.Properties = slices.Clone(info.Properties)
		for i, p := range info.Properties {
			info.Properties[i].Value = cmp.Or(moved[p], p.Value)
		}
		return l.WithInfo(info)
	}
}
