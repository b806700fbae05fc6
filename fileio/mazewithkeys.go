package fileio

import (
	"bufio"
	"strings"

	"mazewright/internal/base/contest"
	"mazewright/internal/base/words"
	"mazewright/level"
)

func writeMazeWithKeys(w *bufio.Writer, p level.Pack) {
	asFloor := strings.NewReplacer(string(rune(level.Start)), ".", string(rune(level.Waypoint)), ".")
	w.WriteString(`{"` + asFloor.Replace(strings.Join(p.At(0).Text(), "\",\n \"")) + "\"}\n")
}

func auditMazeWithKeys(a *audit) {
	a.limitSize(contest.MaxMazeSide)
	if cells, n := a.find(exits); n != 1 {
		a.add(Breach, cells, "The judge needs exactly one exit, and the level has %s.", words.Count(n, "exit"))
	}
	letters, _ := a.level.Letters()
	for letter := range letters.All() {
		if door := level.Door(letter); count(a.level, door) > 1 {
			cells, n := a.find(tileKind{matches: func(t level.Tile) bool { return t == door }})
			a.add(Breach, cells, "The judge allows one door of each letter, and door %v occurs %d times.", letter, n)
		}
	}
	if cells, n := a.find(tileKind{matches: func(t level.Tile) bool { return t == level.Start || t == level.Waypoint }}); n > 0 {
		a.add(DropsDetails, cells, "The start and any waypoints would be written as floor, which is what they are to this judge.")
	}
	a.dropMarks()
	a.dropInfo()
}
