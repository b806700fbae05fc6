package guess

import (
	"slices"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

var wordPattern = source.Pattern(`\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+|\pN+`)

// Words splits "lockedWith", "locked_with" and "Locked with" alike.
func Words(name string) []string {
	words := wordPattern().FindAllString(name[:min(len(name), 200)], -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// HasWord reports whether name has one of the words, or its plural.
func HasWord(name string, words []string) bool {
	return slices.ContainsFunc(Words(name), func(word string) bool {
		return slices.Contains(words, word) || slices.Contains(words, strings.TrimSuffix(word, "s"))
	})
}

// NamesWall reports whether a name says that what has it is solid.
func NamesWall(name string) bool {
	return HasWord(name, strings.Fields("wall solid collide collidable collision collider obstacle block blocked blocking impassable unwalkable"))
}

// ByName returns what a name such as "PlayerSpawn" suggests, or zero.
func ByName(name string) legend.Meaning {
	has := func(words string) bool { return HasWord(name, strings.Fields(words)) }
	switch {
	case has("small") && has("key"):
		return legend.Of(level.SmallKey)
	case has("door gate"):
		return legend.Door
	case has("key keycard"):
		return legend.Key
	case has("lever"):
		return legend.Of(level.Lever)
	case has("exit goal finish"):
		return exit
	case has("start player hero spawn entrance"):
		return start
	case has("ladder bridge floor"):
		return floor
	case NamesWall(name):
		return wall
	}
	return ""
}
