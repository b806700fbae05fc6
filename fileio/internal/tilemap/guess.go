package tilemap

import (
	"cmp"
	"slices"
	"strings"

	"mazewright/fileio/internal/guess"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// plainNames are the few that can mean only one thing, besides the names of the meanings themselves.
var plainNames = meanings{
	"walls": wall, "player": start, "player start": start, "player spawn": start, "player spawn point": start, "goal": exit,
}

// plainMeaning returns what a whole name means beyond doubt, or zero.
func plainMeaning(name string) legend.Meaning {
	if name == "" {
		return ""
	}
	return cmp.Or(TypeMeaning(name), plainNames[strings.Join(guess.Words(name), " ")])
}

var artWords = strings.Fields("shadow decor decoration background bg")

// guessFor returns what the name of a symbol suggests, with what its objects refer to.
func guessFor(s *symbol) legend.Meaning {
	if s.sort == "tile" {
		return ""
	}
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
	case s.saysSolid():
		return wall
	case s.sort == "property" && (s.Count == 0 || name != s.name), guess.HasWord(name, artWords), has("enemy monster mob no not require"):
		return ""
	case s.sort == "layer" || s.sort == "shape" || s.sort == "property" || s.sort == "terrain":
		if isWall {
			return wall
		}
		return ""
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
		if of, _, isVariant := strings.Cut(s.name, "/"); s.sort == "type" && isVariant && (byType[of] != "" || !standsAlone(s.Guess) || s.Guess.Tile() == level.Start) {
			s.Guess = "" // a variant says only what sort of item it is
		} else if s.sort == "type" {
			byType[s.name] = s.Guess
		}
		if s.layer != nil && s.Guess == wall {
			s.layer.Guess = "" // its other values are something else
		}
	}
	// The first value of an IntGrid, which LDtk makes by itself, has no name.
	if !slices.ContainsFunc(symbols, func(s *symbol) bool {
		return (s.sort == "value" || s.sort == "layer") && (s.Guess == wall || s.Meaning == wall)
	}) {
		if i := slices.IndexFunc(symbols, func(s *symbol) bool { return s.sort == "value" && s.Label == "" }); i >= 0 {
			symbols[i].Guess = wall
		}
	}
}

// SuggestsWalls reports whether a name, such as "Collision", suggests that what has it is wall.
func SuggestsWalls(name string) bool { return guessFor(&symbol{sort: "layer", name: name}) == wall }

// Guesses returns those that the reader should go by, where the legend leaves room: all, or only those from plain names.
func (r *Reader) Guesses(loose bool) (guesses legend.Legend) {
	listed := r.listed()
	isPlain := func(s *symbol) bool {
		return s.sort == "type" && s.Guess == plainMeaning(s.name) || s.sort == "value" && s.Guess == plainMeaning(s.Label)
	}
	named, plain := map[legend.Meaning]bool{}, map[legend.Meaning]bool{}
	for _, s := range listed {
		named[s.Meaning] = true
		plain[s.Guess] = plain[s.Guess] || s.Meaning == "" && isPlain(s)
	}
	for _, s := range listed {
		switch outranked := named[s.Guess] || plain[s.Guess] && !isPlain(s); {
		case s.Guess == "", s.Guess == s.Meaning, r.legend.first(s.Symbol) != "", s.Meaning == legend.Nothing, r.landings.first(s.Symbol) != "":
		case !loose && !isPlain(s):
		case (outranked || r.drawsStart && !isPlain(s)) && s.Guess == start: // there is only one
		case outranked && s.Guess == exit && r.other != "" && !isPlain(s):
		default:
			guesses = append(guesses, legend.Entry{Symbol: s.Symbol, Meaning: s.Guess})
		}
	}
	return guesses
}
