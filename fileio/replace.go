package fileio

import (
	"bytes"
	"errors"
	"os"
	"slices"
)

// Destroys names what the file now at f's path holds that Mazewright could not write again, such as
// a Tiled map's art. It returns "" if there is no such thing, or no file.
func (f File) Destroys() string {
	if info, err := os.Stat(f.Path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 || isStream(f.Path) {
		return ""
	}
	old, err := ReadFile(f.Path, ReadOptions{})
	_, hasArt := errors.AsType[*WallsError](err)
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		return "levels that this version of Mazewright cannot read"
	case hasArt:
		return "a Tiled map's art and layers"
	case f.options.Format == 0 && (err != nil || !old.Format.codec().utf8):
		return "" // an earlier picture or answer, which may read as anything
	case err != nil:
		return "something that Mazewright cannot read"
	case old.Extras == "" || isOurs(f.Path, old):
		return ""
	}
	return old.Extras
}

// isOurs reports whether writing what was read from path would give the very same file.
func isOurs(path string, old *Result) bool {
	files, _ := WriteOptions{Format: old.Format}.Files(path, old.Pack)
	i := slices.IndexFunc(files, func(f File) bool { return f.Path == path })
	var again bytes.Buffer
	data, err := os.ReadFile(path)
	return err == nil && i >= 0 && files[i].Write(&again) == nil && bytes.Equal(again.Bytes(), data)
}
