package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"mazewright/fileio"
)

// Existing is a file that an export would replace.
type Existing struct {
	Path     string
	Modified time.Time
	Loss     string // what it holds that Mazewright cannot write, if anything
	Leftover bool   // it is part of an earlier export, and nothing takes its place
	Backup   string // where Write has kept it
}

// ErrSource is the cause of the error for an export onto a file that it is made from.
var ErrSource = errors.New("not replaced, since it is the level itself; write to another file")

// CheckSources returns a [*fileio.Error] if path is one of the sources, under any name.
func CheckSources(path string, sources ...string) error {
	if isOrdinary(path) && slices.ContainsFunc(sources, func(source string) bool { return fileio.SameFile(source, path) }) {
		return &fileio.Error{Path: path, Reason: ErrSource.Error(), Err: ErrSource}
	}
	return nil
}

// InTheWay returns the files that [Write] would replace, so that a user can be asked first.
func InTheWay(ctx context.Context, files []fileio.File, sources ...string) (existing []Existing, err error) {
	for _, file := range files {
		if file.Write == nil {
			if CheckSources(file.Path, sources...) == nil {
				existing = append(existing, Existing{Path: file.Path, Leftover: true})
			}
			continue
		}
		if err := cmp.Or(ctx.Err(), CheckSources(file.Path, sources...)); err != nil {
			return nil, err
		}
		if info, err := os.Stat(file.Path); err == nil {
			existing = append(existing, Existing{Path: file.Path, Modified: info.ModTime(), Loss: file.Destroys()})
		}
	}
	return existing, nil
}

// Write writes all of the files or, after an error or once ctx is done, none. It never replaces one of the sources.
// A file that holds what Mazewright cannot write is kept beside the new one, as is a leftover; it returns those.
func Write(ctx context.Context, files []fileio.File, sources ...string) (kept []Existing, err error) {
	existing, err := InTheWay(ctx, files, sources...)
	if err != nil {
		return nil, err
	}
	files = slices.Clone(files)
	for _, old := range existing {
		if old.Loss != "" || old.Leftover {
			old.Backup = backupPath(old.Path)
			files[slices.IndexFunc(files, func(f fileio.File) bool { return f.Path == old.Path })].Backup = old.Backup
			kept = append(kept, old)
		}
	}
	files = slices.DeleteFunc(files, func(f fileio.File) bool { return f.Write == nil && f.Backup == "" })
	if err := fileio.SaveAll(ctx, files...); err != nil {
		return nil, err
	}
	return kept, nil
}

// backupPath returns NAME.bak or, so as not to lose an earlier backup, the first free one of NAME.2.bak and on.
func backupPath(path string) string {
	backup := path + ".bak"
	for n := 2; ; n++ {
		if _, err := os.Lstat(backup); err != nil {
			return backup
		}
		backup = fmt.Sprintf("%s.%d.bak", path, n)
	}
}
