package fileio

import (
	"cmp"
	"errors"
	"io"
	"os"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/legendfile"
	"mazewright/fileio/internal/movingai"
	"mazewright/fileio/internal/picture"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/tiled"
	"mazewright/fileio/internal/tilemap"
	"mazewright/fileio/legend"
)

type (
	// ReadOptions says how to read a file. The zero value suits most.
	ReadOptions = codec.ReadOptions
	// Result is a file that has been read.
	Result = codec.Result
	// Ends says how to take the letters S and E.
	Ends = codec.Ends
	// Alternative is another way to read a file.
	Alternative = codec.Alternative
	// GameMap is what a Tiled map or world, or an LDtk project, has besides its levels.
	GameMap = tilemap.GameMap
	// Parsed is what the reading of a world leaves for the next.
	Parsed = tiled.Parsed
	// MapPart is a map as it lies in a level.
	MapPart = tilemap.Part
	// Art is a level as its own editor draws it.
	Art = tilemap.Art
	// Plan is a picture that has no cells of its own, such as a floor plan.
	Plan = codec.Plan
	// Size is a number of rows and of columns.
	Size = codec.Size
)

// The ways to take S and E.
const (
	DetectEnds = codec.DetectEnds
	AsEnds     = codec.AsEnds
	AsDoors    = codec.AsDoors
)

// ErrLimit is the cause of an error about a file, or a pack, that is past one of the limits.
var ErrLimit = source.ErrLimit

// ErrNoWalls is the cause of an error about a Tiled map or an LDtk project that is sound, but does not tell which of
// its tiles are walls. Read it again with [ReadOptions.Legend] or [ReadOptions.NoWalls].
var ErrNoWalls = codec.ErrNoWalls

// ErrFolder is the cause of an error about a path that can be read only with [ReadOptions.World].
var ErrFolder = errors.New("it is a folder")

// Error says why a file cannot be read or written. Its text is "FILE:LINE:COLUMN: what is wrong; what to do".
//
// errors.Is finds its cause: [ErrLimit], an error of the file system such as fs.ErrNotExist, or
// errors.ErrUnsupported for a sound file that this version cannot read, such as a newer native file.
type Error struct {
	Path         string // of the faulty file, which may be one that the opened file refers to
	Line, Column int    // from 1; 0 if the fault has no place
	Reason       string
	Alternatives []Alternative // other readings that would succeed
	Symbols      []legend.Use  // if the fault is that some have no meaning
	Err          error
}

func (e *Error) Error() string {
	return (&source.Error{Path: e.Path, Line: e.Line, Column: e.Column, Reason: e.Reason}).Error()
}

// Unwrap returns the cause, if one is known.
func (e *Error) Unwrap() error { return e.Err }

// ReadFile reads the file at path, or with [ReadOptions.World] the maps in a folder. The error is an [*Error].
func ReadFile(path string, options ReadOptions) (*Result, error) { return Reread(path, options, nil) }

// Reread is [ReadFile] that spares a world's unchanged maps their parsing, given [Result.Parsed] of its last reading or nil.
func Reread(path string, options ReadOptions, earlier *Parsed) (*Result, error) {
	r := &codec.Reading{Options: options, Path: path, IsFolder: IsFolder(path), Earlier: earlier}
	if r.IsFolder {
		if !options.World {
			return nil, &Error{Path: path, Reason: "cannot be read, since it is a folder; name a file in it", Err: ErrFolder}
		}
		r.Options.Format = TiledWorld
		return resultOf(readInto(r, source.Binary(nil, path)))
	}
	data, err := source.OpenBytes(path)
	if err != nil {
		return nil, exported(err, nil)
	}
	file, err := decode(data, path, options)
	if err != nil {
		return nil, exported(err, nil)
	}
	return resultOf(readInto(r, file))
}

// IsFolder reports whether path is one.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Read is [ReadFile] for a stream, which errors call by name.
// Files that the stream refers to are looked for from the working directory.
func Read(r io.Reader, name string, options ReadOptions) (*Result, error) {
	data, err := source.ReadBytes(r, name)
	if err != nil {
		return nil, exported(err, nil)
	}
	return resultOf(readData(data, name, options, false))
}

func resultOf(r *codec.Reading, err error) (*Result, error) {
	if err != nil {
		return nil, err
	}
	return new(r.Result), nil // a copy, so as not to keep the text alive
}

// decode turns data into text, unless it is a picture.
func decode(data []byte, name string, options ReadOptions) (*source.File, error) {
	if picture.Is(data) || options.Format == Picture {
		return source.Binary(data, name), nil
	}
	if source.IsASCII(data) {
		return source.Decode(data, name)
	}
	// The format says how its text is encoded, and shows in the opening lines.
	opening, err := source.Decode(data[:min(len(data), 16<<10)], name)
	if err != nil {
		return nil, err
	}
	if cmp.Or(options.Format, codec.Detect(opening.All(), nil)).Codec().UTF8 {
		return source.Decode(data, name)
	}
	return source.DecodeTyped(data, name)
}

func readData(data []byte, name string, options ReadOptions, onDisk bool) (*codec.Reading, error) {
	file, err := decode(data, name, options)
	if err != nil {
		return nil, exported(err, nil)
	}
	return read(file, options, onDisk)
}

func read(file *source.File, options ReadOptions, onDisk bool) (*codec.Reading, error) {
	r := &codec.Reading{Options: options}
	if onDisk {
		r.Path = file.Path
	}
	return readInto(r, file)
}

func readInto(r *codec.Reading, file *source.File) (_ *codec.Reading, err error) {
	r.Text = file.All()
	options := r.Options
	saved := new(legendfile.File)
	read := func(r *codec.Reading) error { return readFormat(r, saved) }
	if picture.Is(r.Text.Text) {
		r.Options.Format = Picture
		err = read(r)
	} else {
		err = r.ReadFenced(read)
	}
	if err == nil && r.ScenarioAgents == 0 {
		offered := len(r.Alternatives)
		err = movingai.AddScenario(r)
		if err != nil {
			r.Alternatives = r.Alternatives[offered:] // the earlier ones would meet the same fault
		}
	}
	if err == nil {
		err = CheckFits(r.Pack)
		if err != nil {
			err = &source.Error{Path: file.Path, Reason: err.Error(), Err: err}
		}
	}
	if err != nil {
		return nil, exported(err, &r.Result)
	}
	applySaved(r, saved)
	doubtUndecided(r, saved.Legend.With(options.Legend...))
	if file.LostComments() {
		r.LeaveOut("comments")
		r.Note("The comments were left out.")
	}
	if r.Format.Codec().UTF8 {
		r.NoteUndecoded(file.All())
	}
	r.Overwritable = r.Format.Overwritable() && r.Extras == ""
	return r, nil
}

// readFormat fills in saved, if the format heeds saved legends.
func readFormat(r *codec.Reading, saved *legendfile.File) error {
	if r.Text.TrimLeft().Empty() && !r.IsFolder {
		return r.Text.Errorf("the file is empty; a level needs at least one row of tiles")
	}
	r.Format = r.Options.Format
	if r.Format == 0 {
		r.Format = codec.Detect(r.Text, r.Options.Legend)
	}
	if r.Format.Codec().Read == nil {
		return r.Text.Errorf("format %d does not exist", r.Format)
	}
	if r.Path != "" && r.Format.Codec().Legends {
		found, err := legendfile.Find(r.Path)
		if err != nil {
			return err
		}
		*saved, r.Saved = *found, found.Legend.Decided()
	}
	// A map's reader makes doubts of the undecided symbols itself, since it knows their cells.
	r.Legend = saved.Legend.With(r.Options.Legend...)
	if !r.Format.IsGameMap() {
		r.Legend, r.Options.Legend = r.Legend.Decided(), r.Options.Legend.Decided()
	}
	if r.Options.Format == 0 && len(saved.Legend) > 0 && (r.Format == Text || r.Format == CSV) {
		r.Format = codec.Detect(r.Text, r.Legend) // which tells a grid of commas from a sheet of words
	}
	return r.Format.Codec().Read(r)
}

// exported gives an error its public type, with what a reading had found by then. That may be nil.
func exported(err error, found *Result) error {
	if e, ok := errors.AsType[*source.Error](err); ok {
		found = cmp.Or(found, new(Result))
		return &Error{e.Path, e.Line, e.Column, e.Reason, found.Alternatives, found.Symbols, e.Err}
	}
	return err
}
