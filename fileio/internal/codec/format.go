// Package codec is what the formats' readers and writers have in common: the row that describes a format,
// a file on its way to being levels, levels on their way into a file, and what a format would lose of them.
package codec

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
)

// Format is a kind of file. The zero value is no format: in [ReadOptions] it means "recognise by content".
type Format uint8

// The formats.
const (
	Native       Format = iota + 1
	Text                // the rows and nothing else
	CSV                 // a tile in each cell
	MazeWithKeys        // that judge's input
	PuzzleRooms         // that judge's output: for each room the distance, then rows in room notation
	CrossTheMaze        // that judge's input
	MovingAI            // a .map, with a .scen for the marks
	TMX                 // a Tiled map in XML
	TMJ                 // a Tiled map in JSON
	ThinWalls           // rooms with walls drawn between them, as in +--+
	Sokoban             // XSB or SOK
	Picture             // a PNG, a JPEG, a GIF or a BMP; read-only
	TiledWorld          // Tiled's maps in their places, as one level; read-only
	LDtk                // a project of that editor; read-only
)

// Codec is a format's row in the table.
type Codec struct {
	Format      Format
	Name, Title string
	Extensions  []string
	ForJudge    bool // its extensions name no one problem
	UTF8        bool // programs write it, so it is never in a legacy encoding
	Holds       Capacity
	Legends     bool // a saved legend applies to it
	Foreign     bool // its files hold things that no level does, so Save never replaces one
	JudgeInput  bool // it is the input of one of the contest problems
	Image       bool // its files are pictures
	GameMap     bool // it is one of Tiled's or LDtk's
	Worlds      bool // its levels can be read as one, each in its place
	Scenarios   bool // its marks come from a second file

	Recognises func(*Opening) bool
	Read       func(*Reading) error
	Write      func(*Writing)
	Rules      func(*Audit) // beyond what it holds
	SideFiles  func(path string, l *level.Level) []SideFile
}

// Table has a row for each format. Package fileio fills it, since the codecs import this one.
var Table []*Codec

// Codec returns the row of f, or an empty one.
func (f Format) Codec() *Codec {
	if i := slices.IndexFunc(Table, func(c *Codec) bool { return c.Format == f }); i >= 0 {
		return Table[i]
	}
	return new(Codec)
}

func Extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// String returns the name that the command line uses, such as "maze-with-keys". The zero Format has none.
func (f Format) String() string { return f.Codec().Name }

// Title returns the name for people, such as "Text grid".
func (f Format) Title() string { return f.Codec().Title }

// Extensions returns the format's extensions, each with its dot. The first is the one for a new file.
func (f Format) Extensions() []string { return slices.Clone(f.Codec().Extensions) }

// HoldsPacks reports whether one file can hold several levels.
func (f Format) HoldsPacks() bool { return f.Codec().Holds.Packs }

// HoldsSymbols reports whether the format can be written in the symbols of a legend.
func (f Format) HoldsSymbols() bool { return f.Codec().Holds.Symbols }

// Overwritable reports whether Save may ever replace a file that was opened in this format. It may not where
// files hold things that a level does not: a Tiled map's art, or a Moving AI map's terrain and unread agents.
// [Result.Overwritable] answers for one file.
func (f Format) Overwritable() bool { return f.Codec().Write != nil && !f.Codec().Foreign }

// IsGameMap reports whether the format is one of Tiled's or LDtk's, which have a [GameMap] and are saved by a [MapEdit].
func (f Format) IsGameMap() bool { return f.Codec().GameMap }

// IsImage reports whether the format's files are pictures.
func (f Format) IsImage() bool { return f.Codec().Image }

// IsJudgeInput reports whether the format is the input of one of the contest problems.
func (f Format) IsJudgeInput() bool { return f.Codec().JudgeInput }

// HasWorlds reports whether [ReadOptions.World] applies to the format.
func (f Format) HasWorlds() bool { return f.Codec().Worlds }

// NeedsScenario reports whether the format's marks come from [ReadOptions.Scenario].
func (f Format) NeedsScenario() bool { return f.Codec().Scenarios }

// HoldsAll reports whether the format holds all that any pack does.
func (f Format) HoldsAll() bool { return f.Codec().Holds.Details && f.HoldsPacks() }

// ReadOnly reports whether the format cannot be written.
func (f Format) ReadOnly() bool { return f.Codec().Write == nil }

// MarshalText writes the format's name.
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a format's name. Empty text is the zero Format.
func (f *Format) UnmarshalText(text []byte) error {
	*f = 0
	for _, c := range Table {
		if strings.EqualFold(string(text), c.Name) {
			*f = c.Format
		}
	}
	if *f == 0 && len(text) > 0 {
		return fmt.Errorf("%q is not a format; use %s", text, words.ListOf(slices.Values(Formats()), "or"))
	}
	return nil
}

// Formats returns those of the table, in the order for a menu.
func Formats() (all []Format) {
	for _, c := range Table {
		all = append(all, c.Format)
	}
	slices.Sort(all)
	return all
}

func WithExtension(path, ext string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + ext
}
