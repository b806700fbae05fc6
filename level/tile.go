package level

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
)

// Tile is what a cell holds. The value of a built-in tile is its character in a text grid.
// That of an own tile means something only to its level.
type Tile byte

// The tiles that carry no letter. [Door] and [Key] make the others.
const (
	Floor    Tile = '.'
	Wall     Tile = '#'
	Start    Tile = '@'
	Exit     Tile = '*'
	Waypoint Tile = '+'

	SmallKey    Tile = '!'
	Lock        Tile = '&'
	Treasure    Tile = '?'
	Lever       Tile = '/'
	GateShut    Tile = '='
	GateOpen    Tile = ':'
	OneWayUp    Tile = '^'
	OneWayDown  Tile = '_'
	OneWayLeft  Tile = '<'
	OneWayRight Tile = '>'
)

// Door returns the door that the key with letter l opens.
func Door(l Letter) Tile { return 'A' + Tile(l) }

// Key returns the key with letter l.
func Key(l Letter) Tile { return 'a' + Tile(l) }

// OneWay returns the one-way tile whose arrow is d, which must be one of [Directions].
func OneWay(d Direction) Tile {
	return kinds[slices.IndexFunc(kinds, func(k *Kind) bool { return k.Arrow == d })].Tile
}

// ParseTile returns the built-in tile that r stands for in a text grid.
func ParseTile(r rune) (Tile, bool) {
	t := Tile(r)
	if rune(t) != r || !t.valid() {
		return Floor, false
	}
	return t, true
}

func (t Tile) valid() bool { return t.Kind() != noKind }

// IsDoor reports whether t is a door.
func (t Tile) IsDoor() bool { return t-'A' < LetterCount }

// IsKey reports whether t is a key.
func (t Tile) IsKey() bool { return t-'a' < LetterCount }

// Letter returns the letter of a door or key. It means nothing for other tiles.
func (t Tile) Letter() Letter { return Letter(t&0x1f) - 1 }

// String names a built-in tile as a person would: "wall", "door A", "key a".
func (t Tile) String() string {
	switch kind := t.Kind(); {
	case kind.Lettered:
		return fmt.Sprintf("%s %c", kind.Name, byte(t))
	case t.valid():
		return kind.Name
	}
	return fmt.Sprintf("Tile(%q)", byte(t))
}

// tileChoices lists the characters of all tiles, for a message.
func tileChoices() string {
	var text []byte
	for _, kind := range kinds {
		if !kind.Lettered {
			text = append(text, byte(kind.Tile), ' ')
		}
	}
	return string(text) + "or a letter"
}

// Letter pairs a key with its doors: 0 is A and 25 is Z.
type Letter uint8

// LetterCount is the number of letters.
const LetterCount = 26

// String returns the capital letter.
func (l Letter) String() string { return string(rune(Door(l))) }

// Letters is a set of letters, with bit l standing for letter l.
type Letters uint32

// AllLetters holds A to Z.
const AllLetters Letters = 1<<LetterCount - 1

// ParseLetters reads a set such as "ACD", in either case. Commas and spaces may part the letters.
func ParseLetters(text string) (Letters, error) {
	var set Letters
	for _, r := range text {
		switch t, _ := ParseTile(r); {
		case t.Kind().Lettered:
			set = set.With(t.Letter())
		case r != ',' && r != ' ':
			return 0, fmt.Errorf("%q is not a door letter; use A to Z", r)
		}
	}
	return set, nil
}

// Has reports whether l is in the set.
func (s Letters) Has(l Letter) bool { return s>>l&1 != 0 }

// With returns the set with l added.
func (s Letters) With(l Letter) Letters { return s | 1<<l }

// Without returns the set with l removed.
func (s Letters) Without(l Letter) Letters { return s &^ (1 << l) }

// Len returns the number of letters in the set.
func (s Letters) Len() int { return bits.OnesCount32(uint32(s)) }

// All yields the letters in alphabetical order.
func (s Letters) All() iter.Seq[Letter] {
	return func(yield func(Letter) bool) {
		for rest := s; rest != 0; rest &= rest - 1 {
			if !yield(Letter(bits.TrailingZeros32(uint32(rest)))) {
				return
			}
		}
	}
}

// String returns the capitals in order, such as "ACD".
func (s Letters) String() string {
	var text []byte
	for l := range s.All() {
		text = append(text, byte(Door(l)))
	}
	return string(text)
}
