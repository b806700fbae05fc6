package tiled

import (
	"cmp"
	"strings"

	"mazewright/level"
)

// letterProperty gives a door or a key its letter.
const letterProperty = "letter"

// meaning is what a type stands for in a level. The zero value is a type that we do not know.
type meaning struct {
	tile       level.Tile
	isMark     bool
	mark       level.Mark
	unlettered bool // a door or key that names no letter, and is taken for A
}

func (m meaning) known() bool { return m.tile != 0 || m.isMark }

var plainTiles = [...]level.Tile{level.Floor, level.Wall, level.Exit, level.Start, level.Waypoint}

// meaning ignores letter case. A letter may also end the type, as in "door A" or "key_a".
func (k kind) meaning() meaning {
	name := strings.ToLower(strings.TrimSpace(k.typeName))
	for _, t := range plainTiles {
		if name == t.String() {
			return meaning{tile: t}
		}
	}
	for _, m := range [...]level.Mark{level.Adventurer, level.Rope} {
		if name == m.String() {
			return meaning{isMark: true, mark: m}
		}
	}
	lettered := level.Door
	suffix, ok := strings.CutPrefix(name, "door")
	if !ok {
		lettered = level.Key
		suffix, ok = strings.CutPrefix(name, "key")
	}
	// Without a mark between, "doors" and "keys" would get the letter S.
	if !ok || suffix != "" && (len(suffix) != 2 || !strings.ContainsAny(suffix[:1], " -_:.")) {
		return meaning{}
	}
	letter := cmp.Or(suffix[min(1, len(suffix)):], strings.ToLower(strings.TrimSpace(k.letter)))
	if len(letter) == 1 && level.Tile(letter[0]).IsKey() {
		return meaning{tile: lettered(level.Tile(letter[0]).Letter())}
	}
	return meaning{tile: lettered(0), unlettered: true}
}

func kindOf(t level.Tile) kind {
	switch {
	case t.IsDoor():
		return kind{"door", t.Letter().String()}
	case t.IsKey():
		return kind{"key", t.Letter().String()}
	}
	return kind{typeName: t.String()}
}
