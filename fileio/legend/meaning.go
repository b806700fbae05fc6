package legend

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
)

// Meaning is what a symbol stands for, as a legend writes it: a tile, one of the constants, a rule, or a portal with
// its [Destination]. The last two may have blanks, such as {count}. The empty Meaning is none.
type Meaning string

// The meanings that have a name and are no built-in tile. [Of] gives those that are.
const (
	Adventurer Meaning = "adventurer"
	Rope       Meaning = "rope"
	Stairs     Meaning = "stairs" // one end; in a grid, the two cells with one symbol are a pair
	Crate      Meaning = "crate"
	Portal     Meaning = "portal" // to the object that this one refers to
	Ice        Meaning = "ice"
	Hole       Meaning = "hole"
	Target     Meaning = "target"
	Door       Meaning = "door"    // with the letter that a map gives it, or else A
	Key        Meaning = "key"     // likewise
	Nothing    Meaning = "nothing" // decoration, under which a map's lower layers show
	Undecided  Meaning = "?"       // the designer has yet to say, which is a doubt
)

var (
	constants = []Meaning{Stairs, Portal, Crate, Ice, Hole, Target, Adventurer, Rope, Door, Key, Nothing}
	ownTiles  = map[Meaning]level.OwnTile{Ice: level.Ice, Hole: level.Hole, Target: level.Target}
)

var byTile, tiles = func() (byTile [256]Meaning, tiles map[Meaning]level.Tile) {
	tiles = map[Meaning]level.Tile{Door: level.Door(0), Key: level.Key(0)}
	for _, kind := range level.Kinds() {
		for _, t := range kind.Tiles() {
			byTile[t] = Meaning(kind.Legend)
			if kind.Lettered {
				byTile[t] += Meaning("-" + t.Letter().String())
			}
			tiles[byTile[t]] = t
		}
	}
	return byTile, tiles
}()

// Of returns the meaning that is the built-in tile t, and none for another.
func Of(t level.Tile) Meaning { return byTile[t] }

// Meanings returns every meaning that has a name, in the order for a menu: those with a letter come last.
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
	return slices.Concat(plain, constants, lettered)
}

var byName = func() map[string]Meaning {
	all := map[string]Meaning{string(Undecided): Undecided}
	for _, m := range Meanings() {
		all[strings.ToLower(string(m))] = m
	}
	return all
}()

// Plain returns the meaning of a word that games do not use for anything else, in either letter case.
// Their crates, holes and portals play in many ways, so those words have none.
func Plain(word string) Meaning {
	if m := byName[strings.ToLower(word)]; m != Nothing && m != Undecided && m.Version() == 1 {
		return m
	}
	return ""
}

// ParseMeaning reads the name of a meaning in either letter case, a rule, or a portal.
func ParseMeaning(text string) (Meaning, error) {
	fields := strings.Fields(text)
	m := Meaning(strings.Join(fields, " "))
	if named := byName[strings.ToLower(string(m))]; named != "" {
		return named, nil
	}
	first := ""
	if len(fields) > 0 {
		first, _, _ = strings.Cut(strings.ToLower(fields[0]), ";")
	}
	switch {
	case utf8.RuneCountInString(text) > rule.MaxLength:
		return "", fmt.Errorf("the meaning is past the limit of 1,000 characters")
	case first == string(Portal):
		return parsePortal(string(m))
	case m.isOneBlank(), slices.ContainsFunc(rule.Verbs(), func(v rule.Verb) bool { return v.String() == first }):
		if err := m.checkRule(); err != nil {
			return "", err
		}
		return m, nil
	}
	var choices []string
	for _, m := range Meanings() {
		if !m.Tile().Kind().Lettered {
			choices = append(choices, m.String())
		}
	}
	choices = append(choices, "key-A to key-Z", "door-A to door-Z", `a rule such as "needs 2 gold"`)
	return "", fmt.Errorf("%q is not a meaning; use %s", text, words.List(choices, "or"))
}

// Tile returns the built-in tile that m puts on a cell. Under a mark or an own tile that is floor.
func (m Meaning) Tile() level.Tile {
	if t, ok := tiles[m]; ok {
		return t
	}
	return level.Floor
}

// IsRule reports whether m is an own tile: a rule, or the name of one.
func (m Meaning) IsRule() bool {
	_, isTile := tiles[m]
	_, isMark := m.Mark()
	return !isTile && !isMark && m != "" && m != Nothing && m != Undecided
}

// Own returns the tile that a rule without blanks is, under a name unless it has its own.
func (m Meaning) Own(name string) level.OwnTile {
	if own, ok := ownTiles[m]; ok {
		return own
	}
	return level.OwnTile{Name: name, Rule: string(m)}
}

// Mark returns the mark that m stands for, if it is one.
func (m Meaning) Mark() (level.Mark, bool) {
	switch {
	case m == Rope:
		return level.Rope, true
	case m == Stairs:
		return level.Stairs, true
	case m == Crate:
		return level.Crate, true
	case m.IsPortal():
		return level.Portal, true
	}
	return level.Adventurer, m == Adventurer
}

// Version returns the first version of a saved legend that holds m.
func (m Meaning) Version() int {
	if m.IsRule() || m.IsPortal() || m == Crate || m == Undecided {
		return 2
	}
	return 1
}

func (m Meaning) String() string { return string(m) }

// OfCharacter returns the tile that a symbol is in our own text grids, if any.
func OfCharacter(symbol string) Meaning {
	if len(symbol) == 1 {
		return Of(level.Tile(symbol[0]))
	}
	return ""
}

// Rule says in a sentence how m plays.
func (m Meaning) Rule() string {
	switch t := m.Tile(); {
	case m == Nothing:
		return "Does not affect play."
	case m == Stairs:
		return "Joins two cells, and can be taken both ways."
	case m == Crate:
		return "Is pushed one cell at a time, and never pulled."
	case m.IsPortal():
		return "Whoever enters it is put on " + m.Destination().describe() + "."
	case m.IsRule():
		return m.explainRule()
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
