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

// meaning ignores letter case. A letter may also end the type, as in "door A" or "key_a".
func (k kind) meaning() meaning {
	name := strings.ToLower(strings.TrimSpace(k.typeName))
	for _, m := range level.MarkKinds() {
		if name == m.String() {
			return meaning{isMark: true, mark: m}
		}
	}
	for _, kind := range level.Kinds() {
		suffix, ok := strings.CutPrefix(name, kind.Legend)
		// Without a mark between, "doors" and "keys" would get the letter S.
		if !ok || suffix != "" && (!kind.Lettered || len(suffix) != 2 || !strings.ContainsAny(suffix[:1], " -_:.")) {
			continue
		}
		letter := cmp.Or(suffix[min(1, len(suffix)):], strings.ToLower(strings.TrimSpace(k.letter)))
		if kind.Lettered && len(letter) == 1 && level.Tile(letter[0]).IsKey() {
			return meaning{tile: kind.Tiles()[level.Tile(letter[0]).Letter()]}
		}
		return meaning{tile: kind.Tile, unlettered: kind.Lettered}
	}
	return meaning{}
}

func kindOf(t level.Tile) kind {
	if t.Kind().Lettered {
		return kind{t.Kind().Legend, t.Letter().String()}
	}
	return kind{typeName: t.Kind().Legend}
}
