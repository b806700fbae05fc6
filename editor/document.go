package editor

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"mazewright/fileio"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// File says where a pack came from. The zero File is an untitled pack's.
type File struct {
	Path         string // absolute
	Title        string // of a pack that has no path
	Format       fileio.Format
	Options      fileio.ReadOptions // to read it again
	Overwritable bool
	Extras       string   // what it holds besides the pack
	Notes        []string // for the user, about the save that made it
	Digest       string   // of the bytes last read or written, to notice another program's changes

	Doubts []legend.Doubt // about its reading

	Legend    legend.Legend // the symbols of its own that it was read with
	InSymbols bool          // though it is not overwritable, it can be saved in those with no loss

	Map      *fileio.GameMap // of a Tiled or LDtk file
	stamp    string          // of the files that the map refers to, to notice their changes
	original fileio.Original // the map's text, which a save edits
	parsed   *fileio.Parsed  // of a world; only the watch uses it, one reading at a time

	recovered bool // it has only what a recovery copy keeps, until the file is read again
}

// Name returns what to call the file.
func (f File) Name() string {
	switch {
	case f.Path != "":
		return filepath.Base(f.Path)
	case f.Title != "":
		return f.Title
	}
	return "Untitled"
}

// Opened is a file that has been read.
type Opened struct {
	File File
	*fileio.Result
}

// Open reads a file, or a folder of maps. It waits for the disk, so call it off the UI thread.
func Open(path string, options fileio.ReadOptions) (*Opened, error) { return open(path, options, nil) }

func open(path string, options fileio.ReadOptions, earlier *fileio.Parsed) (*Opened, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	fileio.RemoveAbandoned(filepath.Dir(path))
	options.World = options.World || fileio.IsFolder(path)
	began, original := time.Now(), fileio.Snapshot(path)
	result, err := fileio.Reread(path, options, earlier)
	if err != nil {
		return nil, err
	}
	file := File{Path: path, Format: result.Format, Options: options, Overwritable: result.Overwritable, Extras: result.Extras, Digest: original.Digest, Map: result.Map}
	if file.Map != nil {
		file.original, file.parsed = original, result.Parsed
	}
	file.Legend, file.Doubts = result.Legend(), result.Doubts
	file.InSymbols = !file.Overwritable && len(file.Legend) > 0 && fileio.WritesBack(result, path)
	file.stamp = stampOf(file.referenced(), began)
	return &Opened{file, result}, nil
}

// Document is the pack's tie to its file.
type Document struct {
	e       *Editor
	file    File
	saved   level.Pack // what the file holds; the zero Pack if it holds no version
	serial  int        // changes when another pack is loaded
	queue   []diskWork // disk work, of which the first is running
	outside *OutsideChange
	noticed string // the digest and stamp that the last look at the file found
	stop    func() // ends the watch
}

// File returns where the pack came from, or was last saved.
func (d *Document) File() File { return d.file }

// Load starts afresh on a pack that file holds.
func (d *Document) Load(file File, pack level.Pack) { d.load(file, pack, pack) }

// Restore starts afresh on recovered work, which counts as modified.
func (d *Document) Restore(file File, pack level.Pack) { d.load(file, pack, level.Pack{}) }

func (d *Document) load(file File, pack, saved level.Pack) {
	d.e.reset(pack)
	d.serial++
	d.adopt(file, saved)
	// The file may have changed since it was read.
	d.lookAtFile()
}

// adopt records that file holds saved.
func (d *Document) adopt(file File, saved level.Pack) {
	hadMap := d.file.Map != nil
	moved := file.Path != d.file.Path || !slices.Equal(file.referenced(), d.file.referenced())
	d.file, d.outside, d.noticed, d.saved = file, nil, file.Digest+file.stamp, saved
	if file.recovered {
		d.noticed = "nothing yet"
	}
	if file.Map != nil || hadMap {
		d.e.history.rewrite(file.withObjects)
	}
	if moved {
		d.watch()
	}
	d.e.changed()
}

// diskWork runs off the UI thread, on a copy of the document. What it returns runs on the UI thread.
type diskWork func(known Document) (finish func())

// onDisk runs disk work in turn, so that each piece sees what the last one did.
func (d *Document) onDisk(work diskWork) {
	d.queue = append(d.queue, work)
	if len(d.queue) == 1 {
		d.startDiskWork()
	}
}

func (d *Document) startDiskWork() {
	work, known := d.queue[0], *d
	go func() {
		finish := work(known)
		d.e.host.Post(func() {
			finish()
			d.queue = d.queue[1:]
			if len(d.queue) > 0 {
				d.startDiskWork()
			}
		})
	}()
}

// SaveRequest says where and how to save.
type SaveRequest struct {
	Path      string // absolute
	Format    fileio.Format
	Overwrite bool   // the user has agreed to replace whatever is there
	InSymbols bool   // write in those of the open file's [File.Legend]
	WallTile  string // for [fileio.MapEdit]
}

// Save writes the pack as it is now, and then calls done on the UI thread. The format must hold the
// pack in one file; a map in its own format keeps all that it has. After an error the old file is whole and the pack stays modified.
func (d *Document) Save(r SaveRequest, done func(error)) {
	pack, file, serial := d.e.Pack(), d.file, d.serial
	d.onDisk(func(known Document) func() {
		if known.serial == serial { // else another pack was loaded while this waited
			file = known.file
		}
		saved, err := save(r, pack, file)
		return func() {
			if err == nil && serial == d.serial {
				follow := followPaths(pack, saved)
				d.e.history.rewrite(follow)
				d.adopt(saved, pack.With(0, follow(pack.At(0))))
			}
			done(err)
		}
	})
}

func save(r SaveRequest, pack level.Pack, known File) (File, error) {
	if known.KeepsMap(r.Format) {
		return saveMap(r, pack, known)
	}
	options := fileio.WriteOptions{Format: r.Format, KeepLineEnds: true}
	if r.InSymbols {
		options.Legend = known.Legend
	}
	files, err := options.Files(r.Path, undoubted(pack))
	if err == nil && len(files) > 1 {
		err = fmt.Errorf("%s: the format %v needs several files for this", r.Path, r.Format)
	}
	if err != nil {
		return File{}, err
	}
	hash := sha256.New()
	write := files[0].Write
	files[0].Write = func(w io.Writer) error { return write(io.MultiWriter(w, hash)) }
	err = r.write(files, known)
	file := File{Path: r.Path, Format: r.Format, Overwritable: true, Digest: hex.EncodeToString(hash.Sum(nil))}
	if r.Path == known.Path && r.Format == known.Format {
		file.Options = known.Options
	}
	if r.InSymbols {
		file.Options.Legend, file.Legend, file.InSymbols, file.Overwritable = known.Legend, known.Legend, true, false
	}
	return file, err
}

// Modified reports whether the pack differs from what its file holds.
func (d *Document) Modified() bool {
	return d.outside != nil || !d.e.Pack().Equal(d.saved)
}

func (r SaveRequest) write(files []fileio.File, known File) error {
	if !r.Overwrite {
		fileio.Original{Path: r.Path, Digest: known.Digest}.Guard(files)
	}
	return fileio.SaveAll(context.Background(), files...)
}
