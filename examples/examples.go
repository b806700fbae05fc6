// Package examples holds the levels that are built into the editor.
package examples

import (
	"bytes"
	"embed"

	"mazewright/fileio"
	"mazewright/level"
)

//go:embed *.maze
var files embed.FS

// Example is one built-in file.
type Example struct {
	Title string
	About string
	file  string
}

// All returns the examples in the order for a menu. The first is shown at the first launch.
func All() []Example {
	return []Example{
		{"Keep", "a dungeon on two floors", "keep.maze"},
		{"Sunken temple", "twelve rooms with their own tiles", "temple.maze"},
		{"Wasted key", "a softlock to repair", "softlock.maze"},
		{"Castle", "keys and doors", "castle.maze"},
		{"Cellar", "a small key maze", "cellar.maze"},
		{"Lessons", "a pack of three", "lessons.maze"},
		{"Gallery", "a room to design", "gallery.maze"},
		{"Tower defence", "a wall budget", "defence.maze"},
		{"Office floor", "a crowd and its exits", "office.maze"},
		{"Fire drill", "a crowd at a doorway", "fire-drill.maze"},
		{"Crossing", "a crowd for the judge", "crossing.maze"},
	}
}

// Pack reads the example.
func (e Example) Pack() (level.Pack, error) {
	text, err := files.ReadFile(e.file)
	if err != nil {
		return level.Pack{}, err
	}
	result, err := fileio.Read(bytes.NewReader(text), e.file, fileio.ReadOptions{Format: fileio.Native})
	if err != nil {
		return level.Pack{}, err
	}
	return result.Pack, nil
}
