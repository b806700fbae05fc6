package editor

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// recoveryDelay is how long after an edit it is written. With the time that the largest pack takes
// to write, that keeps recovered work under 5 seconds old.
const recoveryDelay = time.Second

// A slot is three files with one name. The pack is an ordinary native file, so it can also be opened by hand.
const (
	packSuffix   = ".maze"
	originSuffix = ".json"
	lockSuffix   = ".lock"
)

// origin is the saved form of a [File].
type origin struct {
	Version      int           `json:"version"`
	Path         string        `json:"path,omitempty"`
	Title        string        `json:"title,omitempty"`
	Format       fileio.Format `json:"format,omitempty"`
	Overwritable bool          `json:"overwritable,omitempty"`
	Digest       string        `json:"sha256,omitempty"`
	Symbols      string        `json:"symbols,omitempty"` // the legend in which it can be saved

	// How the user chose to read it.
	ReadAs     fileio.Format `json:"readAs,omitempty"`
	Ends       fileio.Ends   `json:"ends,omitempty"`
	Scenario   string        `json:"scenario,omitempty"`
	Agents     int           `json:"agents,omitempty"`
	WallLayers []string      `json:"wallLayers,omitempty"` // these two are only read, into the legend
	WallTiles  []uint32      `json:"wallTiles,omitempty"`
	NoWalls    bool          `json:"noWalls,omitempty"`
	World      bool          `json:"world,omitempty"`
	Size       fileio.Size   `json:"size,omitzero"`
	Legend     string        `json:"legend,omitempty"`

	InDoubt []int `json:"inDoubt,omitempty"` // the levels, from 0, that have [level.Info.InDoubt]
}

func originOf(f File) origin {
	o, symbols := f.Options, ""
	if f.InSymbols {
		symbols = f.Legend.String()
	}
	return origin{1, f.Path, f.Title, f.Format, f.Overwritable, f.Digest, symbols, o.Format, o.Ends, o.Scenario, o.Agents, nil, nil, o.NoWalls, o.World, o.Size, o.Legend.String(), nil}
}

func (o origin) file() File {
	options := fileio.ReadOptions{Format: o.ReadAs, Ends: o.Ends, Scenario: o.Scenario, Agents: o.Agents, NoWalls: o.NoWalls, World: o.World, Size: o.Size}
	options.Legend, _ = legend.Parse(o.Legend) // without it, the work is still recovered
	for _, name := range o.WallLayers {
		options.Legend = options.Legend.WithWall("layer:" + name)
	}
	for _, id := range o.WallTiles {
		options.Legend = options.Legend.WithWall(fmt.Sprint("gid:", id))
	}
	symbols, _ := legend.Parse(o.Symbols)
	return File{
		Path: o.Path, Title: o.Title, Format: o.Format, Options: options, Overwritable: o.Overwritable, Digest: o.Digest,
		Legend: symbols, InSymbols: len(symbols) > 0, recovered: true,
	}
}

// slot is one editor's recovery files. Its lock is held while that editor runs, and the system
// releases it however the editor ends.
type slot struct {
	stem string
	lock *flock.Flock
}

func newSlot(stem string) slot { return slot{stem, flock.New(stem + lockSuffix)} }

func (s slot) write(file File, pack level.Pack) error {
	if err := os.MkdirAll(filepath.Dir(s.stem), 0o700); err != nil {
		return err
	}
	if err := s.lock.Lock(); err != nil {
		return err
	}
	o := originOf(file)
	for i, l := range pack.All() {
		if l.Info().InDoubt {
			o.InDoubt = append(o.InDoubt, i)
		}
	}
	err := fileio.SafeSave(s.stem+originSuffix, func(w io.Writer) error { return json.NewEncoder(w).Encode(o) })
	if err != nil {
		return err
	}
	return fileio.WriteFile(s.stem+packSuffix, pack, fileio.Native)
}

func (s slot) remove() error {
	var failures []error
	remove := func(suffix string) {
		if err := os.Remove(s.stem + suffix); !errors.Is(err, fs.ErrNotExist) {
			failures = append(failures, err)
		}
	}
	remove(packSuffix)
	remove(originSuffix)
	failures = append(failures, s.lock.Unlock())
	remove(lockSuffix)
	return errors.Join(failures...)
}

// Recovery keeps a copy of an editor's unsaved work, for the next launch to offer after a crash.
// Any goroutine may call Flush and Close.
type Recovery struct {
	slot   slot
	failed func(error)

	writing sync.Mutex // held for the length of a write, so Keep does not use it
	failing bool

	mutex  sync.Mutex
	file   File
	pack   level.Pack // the zero Pack if nothing is unsaved
	due    bool
	closed bool
}

// NewRecovery returns a recovery that writes in dir. It calls failed, on any goroutine, when writing begins to fail.
func NewRecovery(dir string, failed func(error)) *Recovery {
	name := fmt.Sprintf("%d-%d", time.Now().UnixNano(), os.Getpid())
	return &Recovery{slot: newSlot(filepath.Join(dir, name)), failed: failed}
}

// Keep notes the editor's present state, to be written soon. Call it after every change.
func (r *Recovery) Keep(e *Editor) {
	var pack level.Pack
	if e.Document.Modified() || e.Level() != e.committed() {
		pack = e.Pack().With(e.Index(), e.Level())
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.closed || pack.Equal(r.pack) && (pack.Len() == 0 || e.Document.File().Path == r.file.Path && e.Document.File().Digest == r.file.Digest) {
		return
	}
	r.file, r.pack = e.Document.File(), pack
	r.schedule()
}

func (r *Recovery) schedule() {
	if !r.due {
		r.due = true
		time.AfterFunc(recoveryDelay, func() { _ = r.Flush() }) // Flush reports through failed
	}
}

// Flush writes what Keep last noted, now.
func (r *Recovery) Flush() error {
	r.writing.Lock()
	defer r.writing.Unlock()
	r.mutex.Lock()
	file, pack, due := r.file, r.pack, r.due
	r.due = false
	r.mutex.Unlock()
	if !due {
		return nil
	}
	if pack.Len() == 0 {
		return r.slot.remove()
	}
	err := r.slot.write(file, pack)
	if err != nil {
		if !r.failing {
			r.failed(err)
		}
		r.mutex.Lock()
		r.schedule()
		r.mutex.Unlock()
	}
	r.failing = err != nil
	return err
}

// Close removes the copy, once the user has saved the work or given it up.
func (r *Recovery) Close() error {
	r.mutex.Lock()
	r.pack, r.due, r.closed = level.Pack{}, true, true
	r.mutex.Unlock()
	return r.Flush()
}

// Lost is unsaved work of an editor that no longer runs. No other editor offers it until it is released.
type Lost struct {
	File File
	Pack level.Pack
	Time time.Time
	slot slot
}

// FindLost claims the lost work in dir, the newest first. Work that cannot be read is left in place
// and named in the error. It waits for the disk, so call it off the UI thread.
func FindLost(dir string) ([]*Lost, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var found []*Lost
	for _, entry := range entries {
		name, isPack := strings.CutSuffix(entry.Name(), packSuffix)
		if !isPack {
			continue
		}
		s := newSlot(filepath.Join(dir, name))
		free, _ := s.lock.TryLock()
		if !free {
			continue
		}
		lost, readErr := s.read()
		switch {
		case readErr == nil:
			found = append(found, lost)
		case errors.Is(readErr, fs.ErrNotExist): // its editor has just saved
			err = errors.Join(err, s.remove())
		default:
			err = errors.Join(err, readErr, s.lock.Unlock())
		}
	}
	slices.SortFunc(found, func(a, b *Lost) int { return b.Time.Compare(a.Time) })
	return found, err
}

func (s slot) read() (*Lost, error) {
	info, err := os.Stat(s.stem + packSuffix)
	if err != nil {
		return nil, err
	}
	result, err := fileio.ReadFile(s.stem+packSuffix, fileio.ReadOptions{Format: fileio.Native})
	if err != nil {
		return nil, err
	}
	lost := &Lost{Pack: result.Pack, Time: info.ModTime(), slot: s}
	// Without its origin the work is still offered, as untitled.
	var o origin
	if text, err := os.ReadFile(s.stem + originSuffix); err == nil && json.Unmarshal(text, &o) == nil {
		lost.File = o.file()
	}
	for i, l := range lost.Pack.All() {
		if slices.Contains(o.InDoubt, i) {
			lost.Pack = lost.Pack.With(i, l.Doubted(true))
		}
	}
	return lost, nil
}

// Discard deletes the work.
func (l *Lost) Discard() error { return l.slot.remove() }

// Release leaves the work to be offered again.
func (l *Lost) Release() error { return l.slot.lock.Unlock() }
