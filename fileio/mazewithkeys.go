package fileio

import (
	"mazewright/internal/contest"
	"mazewright/internal/words"
	"mazewright/level"
)

func writeMazeWithKeys(w *writing) {
	before := `{"`
	for row := range w.rows(w.pack.At(0), "") {
		w.WriteString(before)
		w.Write(row)
		before = "\",\n \""
	}
	w.WriteString("\"}\n")
}

func checkMazeWithKeys(a *audit) {
	a.limitSize(contest.MaxMazeSide)
	if cells, n := a.find(level.Exit); n != 1 {
		a.add(Breach, cells, "The judge needs exactly one exit, and the level has %s.", words.Count(n, "exit"))
	}
	doors, _ := a.level.Letters()
	for letter := range doors.All() {
		if cells, n := a.find(level.Door(letter)); n > 1 {
			a.add(Breach, cells, "The judge allows one door of each letter, and door %v occurs %d times.", letter, n)
		}
	}
}
