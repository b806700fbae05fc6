// Package fileio reads and writes levels in every format that Mazewright knows, and replaces files safely.
//
// [ReadFile] and [Read] recognise a format by its content. Before [WriteFile], ask [Losses] what the format would
// drop and [Paths] which files it would write. docs/formats.md describes each format.
package fileio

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
	Picture             // a PNG, a JPEG, a GIF or a BMP; read-only
	TiledWorld          // Tiled's maps in their places, as one level; read-only
	LDtk                // a project of that editor; read-only
)

// codec is a format's row in the table.
type codec struct {
	format      Format
	name, title string
	extensions  []string
	forJudge    bool // its extensions name no one problem
	utf8        bool // programs write it, so it is never in a legacy encoding
	holds       capacity
	legends     bool // a saved legend applies to it
	foreign     bool // its files hold things that no level does, so Save never replaces one

	recognises func(*opening) bool
	read       func(*reading) error
	write      func(*writing)
	rules      func(*audit) // beyond what it holds
	sideFiles  func(path string, l *level.Level) []File
}

// codecs is in the order of recognition: a text is in the first format that recognises it.
var codecs []*codec

// Readers look formats up, so the table cannot be a variable's initialiser.
func init() {
	codecs = []*codec{{
		format: Picture, name: "picture", title: "Picture", extensions: []string{".png", ".jpg", ".jpeg", ".gif", ".bmp"}, legends: true,
		recognises: isPicture, read: readPicture,
	}, {
		format: LDtk, name: "ldtk", title: "LDtk project", extensions: []string{".ldtk", ".ldtkl"}, utf8: true, legends: true,
		recognises: isLDtk, read: readLDtk,
	}, {
		format: TiledWorld, name: "tiled-world", title: "Tiled world", extensions: []string{".world"}, utf8: true, legends: true,
		recognises: isWorld, read: readWorld,
	}, {
		format: TMJ, name: "tmj", title: "Tiled map (JSON)", extensions: []string{".tmj", ".json"}, utf8: true,
		holds: capacity{marks: true, stairs: true, details: true}, foreign: true, legends: true,
		recognises: isTMJ, read: readTMJ, write: writeTMJ, rules: checkUTF8, sideFiles: tilesetFile,
	}, {
		format: Native, name: "native", title: "Mazewright file", extensions: []string{".maze"}, utf8: true,
		holds:      capacity{marks: true, stairs: true, details: true, packs: true},
		recognises: isNative, read: readNative, write: writeNative, rules: checkUTF8,
	}, {
		format: TMX, name: "tmx", title: "Tiled map (TMX)", extensions: []string{".tmx"}, utf8: true,
		holds: capacity{marks: true, stairs: true, details: true}, foreign: true, legends: true,
		recognises: isTMX, read: readTMX, write: writeTMX, rules: checkXML, sideFiles: tilesetFile,
	}, {
		format: MovingAI, name: "movingai", title: "Moving AI map", extensions: []string{".map", ".scen"},
		holds: capacity{kinds: ".#", barriersAsWalls: true, marks: true}, foreign: true,
		recognises: isMovingAI, read: readMovingAI, write: writeMovingAI, rules: checkScenario, sideFiles: scenarioFile,
	}, {
		format: ThinWalls, name: "thin-walls", title: "Thin-wall text", extensions: []string{".txt"},
		holds: capacity{stairs: true, symbols: true}, legends: true,
		recognises: isThinWalls, read: readThinWalls, write: writeThinWalls, rules: checkThinWalls,
	}, {
		format: CrossTheMaze, name: "cross-the-maze", title: "Cross the Maze input", extensions: []string{".in", ".txt"}, forJudge: true,
		holds:      capacity{kinds: ".", marks: true},
		recognises: isCrossTheMaze, read: readCrossTheMaze, write: writeCrossTheMaze, rules: checkCrossTheMaze,
	}, {
		format: PuzzleRooms, name: "puzzle-rooms", title: "Puzzle Rooms output", extensions: []string{".ans", ".out", ".txt"}, forJudge: true,
		holds:      capacity{kinds: ".#@*", packs: true},
		recognises: isPuzzleRooms, read: readPuzzleRooms, write: writePuzzleRooms, rules: checkPuzzleRooms,
	}, {
		format: CSV, name: "csv", title: "Spreadsheet (CSV)", extensions: []string{".csv", ".tsv"},
		holds: capacity{stairs: true, symbols: true}, legends: true,
		recognises: isCSV, read: readCSV, write: writeCSV, rules: checkRoomNotation,
	}, {
		format: Text, name: "text", title: "Text grid", extensions: []string{".txt"},
		holds: capacity{stairs: true, symbols: true}, legends: true,
		recognises: func(*opening) bool { return true }, read: readText, write: writeText, rules: checkRoomNotation,
	}, {
		// The text reader tells this format from other lists of rows.
		format: MazeWithKeys, name: "maze-with-keys", title: "MazeWithKeys input", extensions: []string{".in", ".txt"}, forJudge: true,
		holds: capacity{kinds: ".#*Aa", sameAsFloor: "@+"},
		read:  readText, write: writeMazeWithKeys, rules: checkMazeWithKeys,
	}}
}

func (f Format) codec() *codec {
	if i := slices.IndexFunc(codecs, func(c *codec) bool { return c.format == f }); i >= 0 {
		return codecs[i]
	}
	return new(codec)
}

// Formats returns all formats, in the order for a menu. Each can be read and written.
func Formats() []Format { return slices.DeleteFunc(ReadFormats(), Format.ReadOnly) }

// ReadFormats returns [Formats] and then those that can only be read.
func ReadFormats() (all []Format) {
	for _, c := range codecs {
		all = append(all, c.format)
	}
	slices.Sort(all)
	return all
}

// FormatFor returns the format that the extension of path stands for when writing.
// It fails for an unknown extension, and for the judges' extensions, which name no one problem.
func FormatFor(path string) (Format, bool) {
	for _, f := range Formats() {
		if c := f.codec(); !c.forJudge && slices.Contains(c.extensions, extension(path)) {
			return f, true
		}
	}
	return 0, false
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// String returns the name that the command line uses, such as "maze-with-keys". The zero Format has none.
func (f Format) String() string { return f.codec().name }

// Title returns the name for people, such as "Text grid".
func (f Format) Title() string { return f.codec().title }

// Extensions returns the format's extensions, each with its dot. The first is the one for a new file.
func (f Format) Extensions() []string { return slices.Clone(f.codec().extensions) }

// HoldsPacks reports whether one file can hold several levels.
func (f Format) HoldsPacks() bool { return f.codec().holds.packs }

// HoldsSymbols reports whether the format can be written in the symbols of a legend.
func (f Format) HoldsSymbols() bool { return f.codec().holds.symbols }

// Overwritable reports whether Save may ever replace a file that was opened in this format. It may not where
// files hold things that a level does not: a Tiled map's art, or a Moving AI map's terrain and unread agents.
// [Result.Overwritable] answers for one file.
func (f Format) Overwritable() bool { return f.codec().write != nil && !f.codec().foreign }

// IsGameMap reports whether the format is one of Tiled's or LDtk's, which have a [GameMap] and are saved by [UpdateMap].
func (f Format) IsGameMap() bool { return f == TMX || f == TMJ || f == TiledWorld || f == LDtk }

// ReadOnly reports whether the format cannot be written.
func (f Format) ReadOnly() bool { return f.codec().write == nil }

// MarshalText writes the format's name.
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a format's name. Empty text is the zero Format.
func (f *Format) UnmarshalText(text []byte) error {
	*f = 0
	for _, c := range codecs {
		if strings.EqualFold(string(text), c.name) {
			*f = c.format
		}
	}
	if *f == 0 && len(text) > 0 {
		return fmt.Errorf("%q is not a format; use %s", text, words.ListOf(slices.Values(ReadFormats()), "or"))
	}
	return nil
}
