package fileio

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"mazewright/fileio/internal/picture"
	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/legend"
	"mazewright/internal/words"
	"mazewright/level"
)

// ReadOptions says how to read a file. The zero value suits most.
type ReadOptions struct {
	Format   Format // zero to recognise the format by content
	Ends     Ends   // what S and E stand for in a text grid or a spreadsheet
	Scenario string // the path of a Moving AI scenario, whose agents replace the level's marks
	Agents   int    // how many agents to take from the top of the scenario; 0 for all
	Walls    Walls  // for a Tiled map
	World    bool   // take each world of an LDtk project as one level, with its levels in their places

	// Legend says what the symbols of someone else's file mean. It comes before a [SavedLegend].
	Legend legend.Legend
}

// Ends says how to take the letters S and E.
type Ends uint8

// The ways to take S and E.
const (
	DetectEnds Ends = iota // as ends if the grid has no * and no letters but one S, one E or one of each
	AsEnds                 // S is the start and E an exit
	AsDoors                // both are doors
)

// Result is a file that has been read.
type Result struct {
	Pack         level.Pack
	Format       Format        // what the file was taken for
	Alternatives []Alternative // other plausible readings
	Notes        []string      // sentences on what was assumed or left out

	// Overwritable reports whether Save may replace the file: its format allows that, and
	// the pack holds all that the file did. What later edits would lose is for [Losses] to say.
	Overwritable bool
	Extras       string // what the file holds besides the pack, such as "comments"

	Symbols []legend.Use // those that a legend could name, with what each was read as

	ScenarioAgents int      // how many agents the scenario has in all; 0 if none was read
	Tiled          *Survey  // for a Tiled map, what can be chosen as its walls
	Map            *GameMap // for a Tiled map or world, or an LDtk project
}

// Alternative is another way to read a file.
type Alternative struct {
	Title   string      // completes "Open as…", such as "Text grid, with S and E as doors"
	Options ReadOptions // to read the file again with
}

// ErrLimit is the cause of an error about a file, or a pack, that is past one of the limits.
var ErrLimit = source.ErrLimit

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

// ReadFile reads the file at path. The error is an [*Error], or a [*WallsError].
func ReadFile(path string, options ReadOptions) (*Result, error) {
	data, err := source.OpenBytes(path)
	if err != nil {
		return nil, exported(err, nil)
	}
	return resultOf(readData(data, path, options, true))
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

func resultOf(r *reading, err error) (*Result, error) {
	if err != nil {
		return nil, err
	}
	return new(r.Result), nil // a copy, so as not to keep the text alive
}

// reading is a file on its way to being a Result.
type reading struct {
	Result
	options ReadOptions
	path    string      // empty for a stream
	text    source.Span // the level's text, without a code fence around it
	saved   *SavedLegend
	legend  legend.Legend // the saved one, and over it that of the options
	title   source.Span   // the line that was taken for one
	inPack  bool          // whether this is one of many mazes in a text
	trial   bool          // whether this only tries out another reading
}

// decode turns data into text, unless it is a picture.
func decode(data []byte, name string, options ReadOptions) (*source.File, error) {
	if picture.Is(data) || options.Format == Picture {
		return source.Binary(data, name), nil
	}
	file, err := source.Decode(data, name)
	if err == nil && file.Undecoded() && !cmp.Or(options.Format, detect(file.All(), nil)).codec().utf8 {
		return file.Legacy()
	}
	return file, err
}

func readData(data []byte, name string, options ReadOptions, onDisk bool) (*reading, error) {
	file, err := decode(data, name, options)
	if err != nil {
		return nil, exported(err, nil)
	}
	return read(file, options, onDisk)
}

func read(file *source.File, options ReadOptions, onDisk bool) (_ *reading, err error) {
	r := &reading{options: options, text: file.All()}
	if onDisk {
		r.path = file.Path
	}
	if picture.Is(r.text.Text) {
		r.options.Format = Picture
		err = r.readFormat()
	} else {
		err = r.readFenced()
	}
	if err == nil && r.ScenarioAgents == 0 {
		offered := len(r.Alternatives)
		err = r.addScenario()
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
	r.applySaved()
	if file.LostComments() {
		r.leaveOut("comments")
		r.note("The comments were left out.")
	}
	if file.Undecoded() {
		r.noteUndecoded(file.All())
	}
	r.Overwritable = r.Format.Overwritable() && r.Extras == ""
	return r, nil
}

func (r *reading) readFormat() error {
	if r.text.TrimLeft().Empty() {
		return r.text.Errorf("the file is empty; a level needs at least one row of tiles")
	}
	r.Format = r.options.Format
	if r.Format == 0 {
		r.Format = detect(r.text, r.options.Legend)
	}
	if r.Format.codec().read == nil {
		return r.text.Errorf("format %d does not exist", r.Format)
	}
	if err := r.loadLegend(); err != nil {
		return err
	}
	if r.options.Format == 0 && len(r.saved.Legend) > 0 && (r.Format == Text || r.Format == CSV) {
		r.Format = detect(r.text, r.legend) // which tells a grid of commas from a sheet of words
	}
	return r.Format.codec().read(r)
}

func (r *reading) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *reading) noteTitle(line source.Span) {
	r.note("Line %d, %s, was taken for a title.", line.Line(), source.Quote(textgrid.Title(line)))
}

// noteUndecoded gives the places of the first few bytes that were not text.
func (r *reading) noteUndecoded(text source.Span) {
	const most, replacement = 3, "\ufffd"
	for range most {
		i := bytes.Index(text.Text, []byte(replacement))
		if i < 0 {
			return
		}
		r.note("The byte at line %d, column %d is not UTF-8, and was read as %s.", text.From(i).Line(), text.From(i).Column(), replacement)
		text = text.From(i + len(replacement))
	}
	if more := bytes.Count(text.Text, []byte(replacement)); more > 0 {
		r.note("So it was with %s.", words.Count(more, "more byte"))
	}
}

const otherText = "other text around the level"

// leaveOut records that the file holds something that the pack does not.
func (r *reading) leaveOut(what string) { r.Extras = cmp.Or(r.Extras, what) }

// offer adds the reading that change makes of the present options.
func (r *reading) offer(title string, change func(*ReadOptions)) {
	options := r.options
	change(&options)
	r.Alternatives = append(r.Alternatives, Alternative{title, options})
}

// offerFormat adds the reading in another format, if that succeeds.
func (r *reading) offerFormat(title string, f Format) {
	if r.trial {
		return
	}
	trial := &reading{Result: Result{Format: f}, options: r.options, text: r.text, saved: r.saved, legend: r.legend, trial: true}
	if err := f.codec().read(trial); err == nil {
		r.offer(title, func(o *ReadOptions) { o.Format = f })
	}
}

// exported gives an error its public type, with what a reading had found by then. That may be nil.
func exported(err error, found *Result) error {
	if e, ok := errors.AsType[*source.Error](err); ok {
		found = cmp.Or(found, new(Result))
		return &Error{e.Path, e.Line, e.Column, e.Reason, found.Alternatives, found.Symbols, e.Err}
	}
	return err
}
