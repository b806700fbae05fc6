package fileio

import (
	"unicode"

	"mazewright/fileio/internal/sokoban"
	"mazewright/fileio/internal/source"
	"mazewright/level"
	"mazewright/level/play"
)

// ParseMoves reads pasted moves, ours or in Sokoban's LURD notation, and returns them as a route. The error is an [*Error].
func ParseMoves(text string) (string, error) {
	file, err := source.Decode([]byte(text), "clipboard")
	if err != nil {
		return "", exported(err, nil)
	}
	route, err := sokoban.ReadMoves(file.All())
	return route, exported(err, nil)
}

// MovesText returns a route as it is copied. On a level with crates that is LURD, in which only pushes are capitals.
func MovesText(l *level.Level, from level.Cell, route string) string {
	if len(l.Marks(level.Crate)) == 0 {
		return route
	}
	g, text := play.New(l), []byte(route)
	s, _ := g.Begin(from)
	for i, move := range text {
		var motion play.Motion
		if s, _ = g.Move(s, level.Direction(move), &motion); motion.Crate == nil {
			text[i] = byte(unicode.ToLower(rune(move)))
		}
	}
	return string(text)
}
