// Package fileio reads and writes levels in every format that Mazewright knows, and replaces files safely.
//
// [ReadFile] and [Read] recognise a format by its content. Before [WriteFile], ask [Losses] what the format would
// drop and [Paths] which files it would write. docs/formats.md describes each format.
package fileio

import (
	"slices"

	"mazewright/fileio/internal/codec"
	"mazewright/fileio/internal/gamemap"
	"mazewright/fileio/internal/judges"
	"mazewright/fileio/internal/movingai"
	"mazewright/fileio/internal/native"
	"mazewright/fileio/internal/sokoban"
	"mazewright/fileio/internal/text"
)

// Format is a kind of file. The zero value is no format: in [ReadOptions] it means "recognise by content".
type Format = codec.Format

// The formats.
const (
	Native       = codec.Native
	Text         = codec.Text
	CSV          = codec.CSV
	MazeWithKeys = codec.MazeWithKeys
	PuzzleRooms  = codec.PuzzleRooms
	CrossTheMaze = codec.CrossTheMaze
	MovingAI     = codec.MovingAI
	TMX          = codec.TMX
	TMJ          = codec.TMJ
	ThinWalls    = codec.ThinWalls
	Sokoban      = codec.Sokoban
	Picture      = codec.Picture
	TiledWorld   = codec.TiledWorld
	LDtk         = codec.LDtk
)

// The table is in the order of recognition: a text is in the first format that recognises it.
func init() {
	codec.Table = []*codec.Codec{{
		Format: Picture, Name: "picture", Title: "Picture", Extensions: []string{".png", ".jpg", ".jpeg", ".gif", ".bmp"}, Image: true, Legends: true,
		Recognises: text.IsPicture, Read: text.ReadPicture,
	}, {
		Format: LDtk, Name: "ldtk", Title: "LDtk project", Extensions: []string{".ldtk", ".ldtkl"}, UTF8: true, Legends: true,
		Worlds: true, GameMap: true, Recognises: gamemap.IsLDtk, Read: gamemap.ReadLDtk,
	}, {
		Format: TiledWorld, Name: "tiled-world", Title: "Tiled world", Extensions: []string{".world"}, UTF8: true, Legends: true,
		GameMap: true, Recognises: gamemap.IsWorld, Read: gamemap.ReadWorld,
	}, {
		Format: TMJ, Name: "tmj", Title: "Tiled map (JSON)", Extensions: []string{".tmj", ".json"}, UTF8: true,
		Holds: codec.Capacity{Marks: true, Stairs: true, Own: true, Details: true}, Foreign: true, Legends: true,
		GameMap: true, Recognises: gamemap.IsTMJ, Read: gamemap.ReadTMJ, Write: gamemap.WriteTMJ, Rules: native.CheckUTF8, SideFiles: gamemap.TilesetFiles,
	}, {
		Format: Native, Name: "native", Title: "Mazewright file", Extensions: []string{".maze"}, UTF8: true,
		Holds:      codec.Capacity{Marks: true, Stairs: true, Own: true, Details: true, Packs: true},
		Recognises: native.Is, Read: native.Read, Write: native.Write, Rules: native.CheckUTF8,
	}, {
		Format: TMX, Name: "tmx", Title: "Tiled map (TMX)", Extensions: []string{".tmx"}, UTF8: true,
		Holds: codec.Capacity{Marks: true, Stairs: true, Own: true, Details: true}, Foreign: true, Legends: true,
		GameMap: true, Recognises: gamemap.IsTMX, Read: gamemap.ReadTMX, Write: gamemap.WriteTMX, Rules: gamemap.CheckXML, SideFiles: gamemap.TilesetFiles,
	}, {
		Format: Sokoban, Name: "sokoban", Title: "Sokoban puzzles", Extensions: []string{".xsb", ".sok"}, Legends: true,
		Holds:      codec.Capacity{Kinds: ".#@", Crates: true, Packs: true, SomeDetails: sokoban.Kept},
		Recognises: sokoban.Is, Read: sokoban.Read, Write: sokoban.Write, Rules: sokoban.Check,
	}, {
		Format: MovingAI, Name: "movingai", Title: "Moving AI map", Extensions: []string{".map", ".scen"},
		Holds: codec.Capacity{Kinds: ".#", BarriersAsWalls: true, Marks: true}, Foreign: true,
		Scenarios: true, Recognises: movingai.Is, Read: movingai.Read, Write: movingai.Write, Rules: movingai.Check, SideFiles: movingai.ScenarioFile,
	}, {
		Format: ThinWalls, Name: "thin-walls", Title: "Thin-wall text", Extensions: []string{".txt"},
		Holds: codec.Capacity{Stairs: true, Symbols: true}, Legends: true,
		Recognises: text.IsThinWalls, Read: text.ReadThinWalls, Write: text.WriteThinWalls, Rules: text.CheckThinWalls,
	}, {
		Format: CrossTheMaze, Name: "cross-the-maze", Title: "Cross the Maze input", Extensions: []string{".in", ".txt"}, ForJudge: true, JudgeInput: true,
		Holds:      codec.Capacity{Kinds: ".", Marks: true},
		Recognises: judges.IsCrossTheMaze, Read: judges.ReadCrossTheMaze, Write: judges.WriteCrossTheMaze, Rules: judges.CheckCrossTheMaze,
	}, {
		Format: PuzzleRooms, Name: "puzzle-rooms", Title: "Puzzle Rooms output", Extensions: []string{".ans", ".out", ".txt"}, ForJudge: true,
		Holds:      codec.Capacity{Kinds: ".#@*", Packs: true},
		Recognises: judges.IsPuzzleRooms, Read: judges.ReadPuzzleRooms, Write: judges.WritePuzzleRooms, Rules: judges.CheckPuzzleRooms,
	}, {
		Format: CSV, Name: "csv", Title: "Spreadsheet (CSV)", Extensions: []string{".csv", ".tsv"},
		Holds: codec.Capacity{Stairs: true, Own: true, Symbols: true}, Legends: true,
		Recognises: text.IsCSV, Read: text.ReadCSV, Write: text.WriteCSV, Rules: text.Check,
	}, {
		Format: Text, Name: "text", Title: "Text grid", Extensions: []string{".txt"},
		Holds: codec.Capacity{Stairs: true, Own: true, Symbols: true}, Legends: true,
		Recognises: func(*codec.Opening) bool { return true }, Read: text.Read, Write: text.Write, Rules: text.Check,
	}, {
		// The text reader tells this format from other lists of rows.
		Format: MazeWithKeys, Name: "maze-with-keys", Title: "MazeWithKeys input", Extensions: []string{".in", ".txt"}, ForJudge: true, JudgeInput: true,
		Holds: codec.Capacity{Kinds: ".#*Aa", SameAsFloor: "@+"},
		Read:  text.Read, Write: judges.WriteMazeWithKeys, Rules: judges.CheckMazeWithKeys,
	}}
}

// Formats returns all formats, in the order for a menu. Each can be read and written.
func Formats() []Format { return slices.DeleteFunc(ReadFormats(), Format.ReadOnly) }

// ReadFormats returns [Formats] and then those that can only be read.
func ReadFormats() []Format { return codec.Formats() }

// FormatFor returns the format that the extension of path stands for when writing.
// It fails for an unknown extension, and for the judges' extensions, which name no one problem.
func FormatFor(path string) (Format, bool) {
	for _, f := range Formats() {
		if c := f.Codec(); !c.ForJudge && slices.Contains(c.Extensions, codec.Extension(path)) {
			return f, true
		}
	}
	return 0, false
}
