// Package words builds the pieces of the sentences that analyses show to designers.
package words

import (
	"fmt"
	"strings"

	"mazewright/level"
)

// Tile returns "a wall", "an exit", "door A" or "key a".
func Tile(t level.Tile) string {
	switch t {
	case level.Wall:
		return "a wall"
	case level.Exit:
		return "an exit"
	}
	return t.String()
}

// List returns "A", "A or B", "A, B or C".
func List(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// Letters is [List] for door letters.
func Letters(doors level.Letters, conjunction string) string {
	return List(strings.Split(doors.String(), ""), conjunction)
}

// Count returns "1 step" or "2 steps".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Capitalised returns text, which must begin with an ASCII letter or digit, as it would start a sentence.
func Capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
