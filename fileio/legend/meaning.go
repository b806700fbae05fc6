package legend

import (
	"fmt"
	"slices"
	"strings"

	"mazewright/internal/words"
	"mazewright/level"
)

// Meaning is what a symbol stands for: a tile, or one of the constants. The zero value is no meaning.
type Meaning uint8

// The meanings that are not one tile. [Of] gives the others.
const (
	Adventurer Meaning = iota + 1
	Rope
	Stairs    // one end; in a grid, the two cells with one symbol are a pair
	Door      // with the letter that a map gives it, or else A
	Key       // likewise
	Nothing   // decoration, under which a map's lower layers show
	Undecided // the designer has yet to say, which is a doubt
)

var names = [...]string{Adventurer: "adventurer", Rope: "rope", Stairs: "stairs", Door: "door", Key: "key", Nothing: "nothing", Undecided: "?"}

// Of returns the meaning that is the tile t.
func Of(t level.Tile) Meaning { return Meaning(t) }

// Meanings returns every meaning, in the order for a menu: those with a letter come last.
func Meanings() []Meaning {
	var plain, lettered []Meaning
	for _, kind := range level.Kinds() {
		for _, t := range kind.Tiles() {
			if kind.Lettered {
				lettered = append(lettered, Of(t))
			} else {
				plain = append(plain, Of(t))
			}
		}
	}
	return slices.Concat(plain, []Meaning{Stairs, Adventurer, Rope, Door, Key, Nothing}, lettered)
}

// ParseMeaning returns the meaning with a name, in either letter case.
func ParseMeaning(name string) (Meaning, error) {
	if name == Undecided.String() {
		return Undecided, nil
	}
	var choices []string
	for _, m := range Meanings() {
		if strings.EqualFold(name, m.String()) {
			return m, nil
		}
		if !m.Tile().Kind().Lettered {
			choices = append(choices, m.String())
		}
	}
	return 0, fmt.Errorf("%q is not a meaning; use %s", name, words.List(append(choices, "key-A to key-Z", "door-A to door-Z"), "or"))
}

// Tile returns the tile that m puts on a cell. Under a mark that is floor.
func (m Meaning) Tile() level.Tile {
	switch {
	case m == Door:
		return level.Door(0)
	case m == Key:
		return level.Key(0)
	case int(m) < len(names):
		return level.Floor
	}
	return level.Tile(m)
}

// Mark returns the mark that m stands for, if it is one.
func (m Meaning) Mark() (level.Mark, bool) {
	switch m {
	case Rope:
		return level.Rope, true
	case Stairs:
		return level.Stairs, true
	}
	return level.Adventurer, m == Adventurer
}

// String returns the name in a legend, such as "wall" or "key-A". The zero Meaning has none.
func (m Meaning) String() string {
	switch kind := m.Tile().Kind(); {
	case int(m) < len(names):
		return names[m]
	case kind.Lettered:
		return kind.Legend + "-" + m.Tile().Letter().String()
	default:
		return kind.Legend
	}
}

// OfCharacter returns the tile that a symbol is in our own text grids, or zero.
func OfCharacter(symbol string) Meaning {
	if len(symbol) == 1 {
		if t, ok := level.ParseTile(rune(symbol[0])); ok {
			return Of(t)
		}
	}
	return 0
}

// Rule says in a sentence how m plays.
func (m Meaning) Rule() string {
	switch t := m.Tile(); {
	case m == Nothing:
		return "Does not affect play."
	case m == Stairs:
		return "Joins two cells, and can be taken both ways."
	case m == Adventurer || m == Rope:
		return "Counts only in an escape."
	case t.IsKey():
		return "Opens every door that it pairs with, and is never used up."
	case t.IsDoor():
		return "A wall until its key is held; the key is never used up."
	case t == level.SmallKey:
		return "Opens any one lock, and is then used up."
	default:
		return t.Kind().Help
	}
}
