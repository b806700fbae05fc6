package fileio

import (
	"bytes"
	"errors"
	"os"
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/legend"
)

// Destroys names what the file now at f's path holds that Mazewright could not write again, such as
// a Tiled map's art. It returns "" if there is no such thing, or no file.
func (f File) Destroys() string {
	if info, err := os.Stat(f.Path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 || isStream(f.Path) {
		return ""
	}
	// Pictures and answers are made again and again, and may read as anything.
	named := slices.ContainsFunc(codec.Table, func(c *codec.Codec) bool { return c.UTF8 && slices.Contains(c.Extensions, codec.Extension(f.Path)) })
	if f.options.Format == 0 && !named {
		return ""
	}
	old, err := ReadFile(f.Path, ReadOptions{Legend: f.options.Legend})
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		return "levels that this version of Mazewright cannot read"
	case errors.Is(err, ErrNoWalls):
		return "a Tiled map's art and layers"
	case f.options.Format == 0 && (err != nil || !old.Format.Codec().UTF8):
		return ""
	case err != nil:
		return "something that Mazewright cannot read"
	case old.Extras == "" || isOurs(f.Path, old, f.options.Legend):
		return ""
	}
	return old.Extras
}

// isOurs reports whether writing what was read from path would give the very same file.
func isOurs(path string, old *Result, symbols legend.Legend) bool {
	files, _ := WriteOptions{Format: old.Format, Legend: symbols, KeepLineEnds: true}.Files(path, old.Pack)
	i := slices.IndexFunc(files, func(file File) bool { return file.Path == path })
	var again bytes.Buffer
	data, err := os.ReadFile(path)
	return err == nil && i >= 0 && files[i].Write(&again) == nil && bytes.Equal(again.Bytes(), data)
}

// WritesBack reports whether what was read, written in the symbols of [Result.Legend], is the very file at path.
func WritesBack(r *Result, path string) bool {
	return r.Format.HoldsSymbols() && r.Pack.Len() == 1 && isOurs(path, r, r.Legend())
}
