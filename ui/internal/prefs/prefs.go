// Package prefs holds what the editor remembers between launches.
package prefs

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"mazewright/export/share"
	"mazewright/fileio"
)

const (
	version     = 1
	mostRecent  = 10
	mostExports = 200
)

// Theme is the choice of colours.
type Theme string

// The themes.
const (
	SystemTheme Theme = ""
	LightTheme  Theme = "light"
	DarkTheme   Theme = "dark"
)

// Purpose says what a file dialog is for. Each has its own last folder.
type Purpose string

// The purposes.
const (
	Levels  Purpose = "levels"
	Exports Purpose = "exports"
	Judge   Purpose = "judge"
)

// Prefs is the saved form. A field keeps its name and meaning for ever, and its zero value is its default.
type Prefs struct {
	Version int                `json:"version"`
	Width   float32            `json:"width,omitempty"`
	Height  float32            `json:"height,omitempty"`
	Theme   Theme              `json:"theme,omitempty"`
	Panel   int                `json:"panel,omitempty"` // counted from 0 on the left
	Folders map[Purpose]string `json:"folders,omitempty"`
	Recent  []string           `json:"recent,omitempty"`  // the newest first
	Exports []Export           `json:"exports,omitempty"` // the newest first
	Command string             `json:"command,omitempty"` // the contestant's program last run
	Forms   map[string]Form    `json:"forms,omitempty"`   // by the title of their sheet

	Left  Side `json:"left,omitzero"`
	Right Side `json:"right,omitzero"`

	Unexplained bool `json:"unexplained,omitempty"` // the grid does not explain the cell pointed at
}

// Side is a panel beside the grid.
type Side struct {
	Width  float32 `json:"width,omitempty"`
	Hidden bool    `json:"hidden,omitempty"`
}

// Form is what was last typed or chosen in each field of a sheet.
type Form map[string]string

// Export is the last export of one file.
type Export struct {
	Source string `json:"source"`
	Kind   string `json:"kind"`
	Path   string `json:"path"`
	All    bool   `json:"all,omitempty"` // every level of the pack
	Widths []int  `json:"widths,omitempty"`
	Legend string `json:"legend,omitempty"` // whose symbols it is in
	Lossy  bool   `json:"lossy,omitempty"`  // the user agreed to drop what the format cannot hold

	Share share.Options `json:"share,omitzero"`

	// Which level it was, to find it again after the pack is rearranged.
	Level     int    `json:"level,omitempty"` // counted from 0
	LevelName string `json:"levelName,omitempty"`
	Levels    int    `json:"levels,omitempty"` // in the pack

	// The oldest and newest of the files written. A file with another time is someone else's work.
	First time.Time `json:"first,omitzero"`
	Last  time.Time `json:"last,omitzero"`
}

// AddRecent puts path at the top of the recent files.
func (p *Prefs) AddRecent(path string) {
	p.Recent = putFirst(p.Recent, path, mostRecent, func(other string) bool { return other == path })
}

// SetExport records a file's last export.
func (p *Prefs) SetExport(e Export) {
	p.Exports = putFirst(p.Exports, e, mostExports, func(other Export) bool { return other.Source == e.Source })
}

// LastExport returns the last export of a file.
func (p *Prefs) LastExport(source string) (Export, bool) {
	i := slices.IndexFunc(p.Exports, func(e Export) bool { return e.Source == source })
	if i < 0 {
		return Export{}, false
	}
	return p.Exports[i], true
}

// SetFolder records the folder in which a dialog ended.
func (p *Prefs) SetFolder(purpose Purpose, dir string) {
	if p.Folders == nil {
		p.Folders = map[Purpose]string{}
	}
	p.Folders[purpose] = dir
}

// SetForm records a sheet's form.
func (p *Prefs) SetForm(title string, form Form) {
	if p.Forms == nil {
		p.Forms = map[string]Form{}
	}
	p.Forms[title] = form
}

func putFirst[T any](list []T, item T, most int, same func(T) bool) []T {
	list = slices.Insert(slices.DeleteFunc(slices.Clone(list), same), 0, item)
	return list[:min(len(list), most)]
}

// Store is the preferences and their file. Its methods are for the UI thread.
type Store struct {
	Prefs
	path   string
	failed func(error)
	last   chan struct{} // closed when the newest write has ended
}

// Open reads the preferences at path. If they cannot be read, it returns the defaults and the reason.
// A write that fails later is reported to failed, on another goroutine.
func Open(path string, failed func(error)) (*Store, error) {
	p, err := read(path)
	return &Store{Prefs: p, path: path, failed: failed}, err
}

var errNewer = errors.New("a newer Mazewright wrote these preferences, so this one leaves them unchanged")

func read(path string) (Prefs, error) {
	var p Prefs
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return p, nil
	}
	if err != nil {
		return p, err
	}
	err = json.Unmarshal(text, &p)
	if p.Version > version { // its fields may have other types, so err says nothing
		return Prefs{}, fmt.Errorf("%s: %w", path, errNewer)
	}
	if err != nil {
		return Prefs{}, fmt.Errorf("%s: the preferences are damaged, so the defaults are in use: %w", path, err)
	}
	return p, nil
}

// Change applies change now, and in the background to the file as it then is, so that two running
// editors keep each other's changes.
func (s *Store) Change(change func(*Prefs)) {
	change(&s.Prefs)
	previous, done := s.last, make(chan struct{})
	s.last = done
	go func() {
		defer close(done)
		if previous != nil {
			<-previous
		}
		if err := rewrite(s.path, change); err != nil {
			s.failed(err)
		}
	}()
}

// Wait returns once every change is written.
func (s *Store) Wait() {
	if s.last != nil {
		<-s.last
	}
}

func rewrite(path string, change func(*Prefs)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	p, err := read(path)
	if errors.Is(err, errNewer) {
		return nil
	}
	if _, unreadable := errors.AsType[*fs.PathError](err); unreadable {
		return err
	}
	change(&p)
	p.Version = version
	return fileio.SafeSave(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(p)
	})
}
