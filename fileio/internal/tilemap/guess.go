package tilemap

import (
	"slices"
	"strings"

	"mazewright/fileio/internal/guess"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// guessFor returns what the name of a symbol suggests, with what its objects refer to.
func guessFor(s *symbol) legend.Meaning {
	name := s.name
	if s.sort == "value" {
		name = s.Label
	} else if slash := strings.LastIndexByte(name, '/'); slash >= 0 {
		name = name[slash+1:]
	}
	has := func(words string) bool { return guess.HasWord(name, strings.Fields(words)) }
	isWall := guess.NamesWall(name)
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
	}
	named := guess.ByName(name)
	switch {
	case named == legend.Of(level.SmallKey), named == legend.Door:
		return named
	case s.referred && isWall:
		return legend.Door
	case len(s.references) > 0 && has("button switch lever plate"):
		return legend.Key
	}
	return named
}

// guessAll fills in the guesses of a list.
func guessAll(symbols []*symbol) {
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
