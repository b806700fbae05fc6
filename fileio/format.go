// Package fileio reads and writes levels in every format that Mazewright knows, and replaces files safely.
//
// [ReadFile] and [Read] recognise a format by its content. Before [WriteFile], ask [Losses] what the format would
// drop and [Paths] which files it would write. docs/formats.md describes each format.
package fileio

import (
	"bufio"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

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
)

type codec struct {
	name, title  string
	extensions   []string
	packs        bool
	overwritable bool
	read         func(*reading) error
	write        func(*bufio.Writer, level.Pack)
	audit        func(*audit)
	sideFiles    func(path string, l *level.Level) []output
}

var codecs = [...]codec{
	Native: {
		name: "native", title: "Mazewright file", extensions: []string{".maze"}, packs: true, overwritable: true,
		read: readNative, write: writeNative, audit: auditJSON,
	},
	Text: {
		name: "text", title: "Text grid", extensions: []string{".txt"}, overwritable: true,
		read: readText, write: writeText, audit: auditGrid,
	},
	CSV: {
		name: "csv", title: "Spreadsheet (CSV)", extensions: []string{".csv", ".tsv"}, overwritable: true,
		read: readCSV, write: writeCSV, audit: auditGrid,
	},
	MazeWithKeys: {
		name: "maze-with-keys", title: "MazeWithKeys input", extensions: []string{".in", ".txt"}, overwritable: true,
		read: readText, write: writeMazeWithKeys, audit: auditMazeWithKeys,
	},
	PuzzleRooms: {
		name: "puzzle-rooms", title: "Puzzle Rooms output", extensions: []string{".ans", ".out", ".txt"}, packs: true, overwritable: true,
		read: readPuzzleRooms, write: writePuzzleRooms, audit: auditPuzzleRooms,
	},
	CrossTheMaze: {
		name: "cross-the-maze", title: "Cross the Maze input", extensions: []string{".in", ".txt"}, overwritable: true,
		read: readCrossTheMaze, write: writeCrossTheMaze, audit: auditCrossTheMaze,
	},
	MovingAI: {
		name: "movingai", title: "Moving AI map", extensions: []string{".map", ".scen"},
		read: readMovingAI, write: writeMovingAI, audit: auditMovingAI, sideFiles: scenarioFile,
	},
	TMX: {
		name: "tmx", title: "Tiled map (TMX)", extensions: []string{".tmx"},
		read: readTMX, write: writeTMX, audit: auditTMX, sideFiles: tilesetFile,
	},
	TMJ: {
		name: "tmj", title: "Tiled map (JSON)", extensions: []string{".tmj", ".json"},
		read: readTMJ, write: writeTMJ, audit: auditJSON, sideFiles: tilesetFile,
	},
}

func (f Format) codec() *codec {
	if int(f) >= len(codecs) {
		f = 0
	}
	return &codecs[f]
}

// Formats returns all formats, in the order for a menu. Each can be read and written.
func Formats() []Format {
	var all []Format
	for f := Native; int(f) < len(codecs); f++ {
		all = append(all, f)
	}
	return all
}

// parseFormat returns the format with the given name, in either letter case. The error lists the names.
func parseFormat(name string) (Format, error) {
	var names []string
	for _, f := range Formats() {
		if strings.EqualFold(name, f.String()) {
			return f, nil
		}
		names = append(names, f.String())
	}
	return 0, fmt.Errorf("%q is not a format; use one of %s", name, strings.Join(names, ", "))
}

// FormatFor returns the format that the extension of path stands for when writing.
// It fails for an unknown extension, and for the judges' extensions, which name no one problem.
func FormatFor(path string) (Format, bool) {
	ext := strings.ToLower(filepath.Ext(path))
	for _, f := range Formats() {
		if f != MazeWithKeys && f != PuzzleRooms && f != CrossTheMaze && slices.Contains(f.codec().extensions, ext) {
			return f, true
		}
	}
	return 0, false
}

// String returns the name that the command line uses, such as "maze-with-keys". The zero Format has none.
func (f Format) String() string { return f.codec().name }

// Title returns the name for people, such as "Text grid".
func (f Format) Title() string { return f.codec().title }

// Extensions returns the format's extensions, each with its dot. The first is the one for a new file.
func (f Format) Extensions() []string { return slices.Clone(f.codec().extensions) }

// HoldsPacks reports whether one file can hold several levels.
func (f Format) HoldsPacks() bool { return f.codec().packs }

// Overwritable reports whether Save may ever replace a file that was opened in this format. It may not where
// files hold things that a level does not: a Tiled map's art, or a Moving AI map's terrain and unread agents.
// [Result.Overwritable] answers for one file.
func (f Format) Overwritable() bool { return f.codec().overwritable }

// MarshalText writes the format's name.
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a format's name. Empty text is the zero Format.
func (f *Format) UnmarshalText(text []byte) (err error) {
	if *f = 0; len(text) > 0 {
		*f, err = parseFormat(string(text))
	}
	return err
}
