// Package judges reads and writes the formats of the three contest problems.
package judges

import (
	"mazewright/fileio/internal/codec"
	"mazewright/internal/contest"
	"mazewright/internal/words"
	"mazewright/level"
)

func WriteMazeWithKeys(w *codec.Writing) {
	before := `{"`
	for row := range w.Rows(w.Pack.At(0), "") {
		w.WriteString(before)
		w.Write(row)
		before = "\",\n \""
	}
	w.WriteString("\"}\n")
}

func CheckMazeWithKeys(a *codec.Audit) {
	a.LimitSize(contest.MaxMazeSide)
	if cells, n := a.Find(level.Exit); n != 1 {
		a.Add(codec.Breach, cells, "The judge needs exactly one exit, and the level has %s.", words.Count(n, "exit"))
	}
	doors, _ := a.Level.Letters()
	for letter := range doors.All() {
		if cells, n := a.Find(level.Door(letter)); n > 1 {
			a.Add(codec.Breach, cells, "The judge allows one door of each letter, and door %v occurs %d times.", letter, n)
		}
	}
}
