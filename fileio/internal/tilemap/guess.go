package tilemap

import (
	"slices"
	"strings"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

var wordPattern = source.Pattern(`\p{Lu}?[\p{Ll}\p{Lo}]+|\p{Lu}+|\pN+`)

// wordsOf splits "lockedWith", "locked_with" and "Locked with" alike.
func wordsOf(name string) []string {
	words := wordPattern().FindAllString(name[:min(len(name), 200)], -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// hasWord allows for a plural.
func hasWord(name string, words []string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool {
		return slices.Contains(words, word) || slices.Contains(words, strings.TrimSuffix(word, "s"))
	})
}

// guessFor returns what the name of a symbol suggests, with what its objects refer to.
func guessFor(s *symbol) legend.Meaning {
	name := s.name
	if s.sort == "value" {
		name = s.Label
	} else if slash := strings.LastIndexByte(name, '/'); slash >= 0 {
		name = name[slash+1:]
	}
	has := func(words string) bool { return hasWord(name, strings.Fields(words)) }
	isWall := has("wall solid collide collidable collision collider obstacle block blocked blocking impassable")
	if s.sort == "layer" { // whose names are often run together
		isWall = isWall || strings.Contains(strings.ToLower(name), "colli") || strings.Contains(strings.ToLower(name), "wall")
	}
	switch {
	case s.sort == "tile", has("shadow decor decoration background bg enemy monster mob no not require"):
		return 0
	case s.sort == "layer" || s.sort == "shape" || s.sort == "property" || s.sort == "terrain":
		if isWall {
			return wall
		}
		return 0
	case s.refersToItsLike && has("stair teleport teleporter portal warp door ladder"):
		return legend.Stairs
	case has("small") && has("key"):
		return legend.Of(level.SmallKey)
	case has("door gate"), s.referred && isWall:
		return legend.Door
	case has("key keycard"), len(s.references) > 0 && has("button switch lever plate"):
		return legend.Key
	case has("lever"):
		return legend.Of(level.Lever)
	case has("exit goal finish"):
		return legend.Of(level.Exit)
	case has("start player hero spawn entrance"):
		return legend.Of(level.Start)
	case has("ladder bridge floor"):
		return floor
	case isWall:
		return wall
	}
	return 0
}

// guess fills in the guesses of a list.
func guess(symbols []*symbol) {
	byType := map[string]legend.Meaning{}
	for _, s := range symbols { // in order, so a type comes before its variants
		s.Guess = guessFor(s)
		if s.Guess == s.Meaning || s.Meaning.Tile().Kind().Lettered && s.Guess.Tile().Kind() == s.Meaning.Tile().Kind() {
			s.Guess = s.Meaning
		}
		if of, _, isVariant := strings.Cut(s.name, "/"); s.sort == "type" && isVariant && (byType[of] != 0 || !standsAlone(s.Guess) || s.Guess.Tile() == level.Start) {
			s.Guess = 0 // a variant says only what sort of item it is
		} else if s.sort == "type" {
			byType[s.name] = s.Guess
		}
		if s.layer != nil && s.Guess == wall {
			s.layer.Guess = 0 // its other values are something else
		}
	}
	// The first value of an IntGrid, which LDtk makes by itself, has no name.
	if !slices.ContainsFunc(symbols, func(s *symbol) bool { return s.Guess == wall || s.Meaning == wall }) {
		if i := slices.IndexFunc(symbols, func(s *symbol) bool { return s.sort == "value" && s.Label == "" }); i >= 0 {
			symbols[i].Guess = wall
		}
	}
}

// SuggestsWalls reports whether a name, such as "Collision", suggests that what has it is wall.
func SuggestsWalls(name string) bool { return guessFor(&symbol{sort: "layer", name: name}) == wall }
