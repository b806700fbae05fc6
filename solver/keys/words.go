package keys

import (
	"fmt"
	"strings"

	"mazewright/level"
)

// nameTile returns "a wall", "an exit", "door A" or "key a".
func nameTile(t level.Tile) string {
	switch t {
	case level.Wall:
		return "a wall"
	case level.Exit:
		return "an exit"
	}
	return t.String()
}

// listWords returns "A", "A or B", "A, B or C".
func listWords(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

func listDoors(doors level.Letters, conjunction string) string {
	return listWords(strings.Split(doors.String(), ""), conjunction)
}

// quantity returns "1 step" or "2 steps".
func quantity(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
