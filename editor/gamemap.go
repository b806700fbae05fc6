package editor

import (
	"context"
	"fmt"
	"os"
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

// saveInPlace edits a map, and reads it again for its new art.
func saveInPlace(r SaveRequest, pack level.Pack, known File) (File, error) {
	if err := fileio.UpdateMap(context.Background(), r.Path, known.Options, pack, r.WallTile); err != nil {
		return File{}, err
	}
	opened, err := Open(r.Path, known.Options)
	if err != nil {
		return File{}, err
	}
	return opened.File, nil
}
