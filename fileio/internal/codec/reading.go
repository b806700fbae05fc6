package codec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/internal/textgrid"
	"mazewright/fileio/internal/tiled"
	"mazewright/fileio/internal/tilemap"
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
	NoWalls  bool   // read a Tiled map or an LDtk project even if nothing says what its walls are
	World    bool   // join maps into one level: those of a folder, of each world of an LDtk project, or all that a Tiled map leads to
	Size     Size   `json:",omitzero"` // to resample a picture to

	// Legend says what the symbols of someone else's file mean. It comes before a [SavedLegend].
	Legend legend.Legend
}

// ErrNoWalls is the cause of an error about a map that is sound, but does not tell which of its tiles are walls.
var ErrNoWalls = errors.New("nothing says what the walls are")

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
	Format       Format         // what the file was taken for
	Alternatives []Alternative  // other plausible readings
	Notes        []string       // sentences on what was assumed or left out
	Doubts       []legend.Doubt // while a level has one, nothing about it is proved

	// Overwritable reports whether Save may replace the file: its format allows that, and
	// the pack holds all that the file did. What later edits would lose is for [Losses] to say.
	Overwritable bool
	Extras       string // what the file holds besides the pack, such as "comments"

	Symbols []legend.Use // those that a legend could name, with what each was read as

	LegendPath        string   // of the saved legend that applies to it, if there is one
	StrayExpectations []string // sentences on those which that legend has for levels that the file lacks

	ScenarioAgents int              // how many agents the scenario has in all; 0 if none was read
	Map            *tilemap.GameMap // for a Tiled map or world, or an LDtk project
	Parsed         *tiled.Parsed    // of a world of Tiled maps, to read it again more quickly
	Plan           *Plan            // for a picture that may have no cells of its own
}

// Alternative is another way to read a file.
type Alternative struct {
	Title   string      // completes "Open as…", such as "Text grid, with S and E as doors"
	Options ReadOptions // to read the file again with
}

// Reading is a file on its way to being a Result.
type Reading struct {
	Result
	Options  ReadOptions
	Path     string        // empty for a stream
	Text     source.Span   // the level's text, without a code fence around it
	Saved    legend.Legend // the one that is saved for the file's folder
	Legend   legend.Legend // the saved one, and over it that of the options
	Earlier  *tiled.Parsed // from the last reading of the same path, or nil
	IsFolder bool          // whether Path is one, so that there is no text
	InPack   bool          // whether this is one of many mazes in a text
	trial    bool          // whether this only tries out another reading
}

func (r *Reading) Note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Reading) NoteTitle(line source.Span) {
	r.Note("Line %d, %s, was taken for a title.", line.Line(), source.Quote(textgrid.Title(line)))
}

// NoteUndecoded gives the places of the first few bytes that were not text.
func (r *Reading) NoteUndecoded(text source.Span) {
	const most, replacement = 3, "\ufffd"
	for range most {
		i := bytes.Index(text.Text, []byte(replacement))
		if i < 0 {
			return
		}
		r.Note("Line %d, column %d has %s, which stands for a byte that is not UTF-8.", text.From(i).Line(), text.From(i).Column(), replacement)
		text = text.From(i + len(replacement))
	}
	if more := bytes.Count(text.Text, []byte(replacement)); more > 0 {
		r.Note("It is in %s.", words.Count(more, "more place"))
	}
}

const OtherText = "other text around the level"

// LeaveOut records that the file holds something that the pack does not.
func (r *Reading) LeaveOut(what string) { r.Extras = cmp.Or(r.Extras, what) }

// Offer adds the reading that change makes of the present options.
func (r *Reading) Offer(title string, change func(*ReadOptions)) {
	options := r.Options
	change(&options)
	r.Alternatives = append(r.Alternatives, Alternative{title, options})
}

// OfferFormat adds the reading in another format, if that succeeds.
func (r *Reading) OfferFormat(title string, f Format) {
	if r.trial {
		return
	}
	trial := &Reading{Result: Result{Format: f}, Options: r.Options, Text: r.Text, Saved: r.Saved, Legend: r.Legend, trial: true}
	if err := f.Codec().Read(trial); err == nil {
		r.Offer(title, func(o *ReadOptions) { o.Format = f })
	}
}

// Doubt records that the level which is being read may not be the one that its author meant.
func (r *Reading) Doubt(d legend.Doubt) { r.Doubts = append(r.Doubts, d) }

// Join makes a pack of the parts of a file, unless one of them has failed.
func (r *Reading) Join(parts []*Reading, failure error) (err error) {
	const mostNotes = 8
	var levels []*level.Level
	var notes []string
	for _, part := range parts {
		for _, d := range part.Doubts {
			d.Level += len(levels)
			r.Doubt(d)
		}
		levels = append(levels, part.Pack.Levels()...)
		for _, note := range part.Notes {
			if len(notes) < mostNotes && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
		for _, u := range part.Symbols {
			if i := slices.IndexFunc(r.Symbols, func(known legend.Use) bool { return known.Symbol == u.Symbol }); i >= 0 {
				r.Symbols[i].Count += u.Count
			} else if len(r.Symbols) < textgrid.MaxSymbols {
				r.Symbols = append(r.Symbols, u)
			}
		}
	}
	if failure != nil {
		return failure
	}
	r.Note("The file holds %s, which were read as a pack.", words.Count(len(levels), "maze"))
	r.Notes, r.Extras = append(r.Notes, notes...), "several mazes"
	r.Pack, err = level.NewPack(levels...)
	if err != nil {
		return r.Text.Limitf("%v; split the file", err)
	}
	return nil
}

// Legend returns the symbols of a grid or a picture that were not read as our own tiles are written, the commonest first.
func (r *Result) Legend() (symbols legend.Legend) {
	if !r.Format.HoldsSymbols() && r.Format != Picture {
		return nil
	}
	for _, u := range slices.SortedStableFunc(slices.Values(r.Symbols), func(a, b legend.Use) int { return b.Count - a.Count }) {
		if u.Meaning != legend.OfCharacter(u.Symbol) && u.Meaning != "" {
			symbols = append(symbols, legend.Entry{Symbol: u.Symbol, Meaning: u.Meaning})
		}
	}
	return symbols
}
