package fileio

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"

	"mazewright/fileio/internal/source"
)

// ErrChangedOnDisk is the cause of a refusal to overwrite what another program has written.
var ErrChangedOnDisk = errors.New("another program has changed it since it was read")

// Original is a file as it was at one time.
type Original struct {
	Path   string
	Digest string // SHA-256; empty if there was no ordinary file to read
	text   string // if it is kept
}

// Snapshot returns the file as it is now. Take it before reading the file, so that a change meanwhile is noticed later.
func Snapshot(path string) Original {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || isStream(path) {
		return Original{Path: path}
	}
	data, err := source.OpenBytes(path)
	if err != nil {
		return Original{Path: path}
	}
	digest := sha256.Sum256(data)
	return Original{path, hex.EncodeToString(digest[:]), string(data)}
}

// Check returns an error, whose cause is [ErrChangedOnDisk], if the file now holds something else.
// One that is gone holds nothing to lose.
func (o Original) Check() error {
	if _, err := os.Stat(o.Path); err == nil && Snapshot(o.Path).Digest != o.Digest {
		return &Error{Path: o.Path, Reason: "not replaced, since " + ErrChangedOnDisk.Error(), Err: ErrChangedOnDisk}
	}
	return nil
}

// Guard makes a save of files fail [Original.Check] at the last moment, if it would replace o.
func (o Original) Guard(files []File) {
	for i, file := range files {
		if SameFile(file.Path, o.Path) {
			files[i].original = &o
		}
	}
}

// SameFile reports whether two paths are the same, or lead to the same ordinary file.
func SameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return a == b || firstErr == nil && secondErr == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}
