// Package legend says what the symbols of someone else's file mean.
//
// A symbol is a character or a cell's value ("X", "17", "space", "comma"), a colour ("#rrggbb"),
// or a part of a map ("layer:NAME", "type:NAME").
package legend

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"mazewright/level"
)

// Legend gives symbols their meanings. It names each symbol once, and is never changed in place.
type Legend []Entry

// Entry is one symbol with its meaning.
type Entry struct {
	Symbol  string
	Meaning Meaning
}

// Use is a symbol that a file holds, as a reader found it.
type Use struct {
	Symbol  string
	Label   string      // what to call it, if the symbol does not say enough
	Count   int         // of its cells or objects
	Meaning Meaning     // that it was read with; zero if it has none
	Certain bool        // it needs no legend to have that meaning
	Guess   Meaning     // for a symbol that has no meaning, the likeliest
	Picture image.Image // nil if it has none

	Properties []string // of its objects or tiles, as NAME=VALUE with one of the values
}

// NoteProperty adds a NAME=VALUE, or gives a value to a name that had none.
func (u *Use) NoteProperty(property string) {
	const most = 12
	name, _, _ := strings.Cut(property, "=")
	i := slices.IndexFunc(u.Properties, func(known string) bool { return strings.HasPrefix(known, name+"=") })
	if i < 0 && len(u.Properties) < most {
		u.Properties = append(u.Properties, property)
	} else if i >= 0 && u.Properties[i] == name+"=" {
		u.Properties[i] = property
	}
}

// sorts is the order in which a map's symbols are listed.
var sorts = []string{"layer", "value", "type", "name", "property", "shape", "terrain", "tile"}

// CompareUses puts a map's layers first, then types and the like by name, then tiles, the commonest first.
func CompareUses(a, b Use) int {
	sortA, _, _ := strings.Cut(a.Symbol, ":")
	sortB, _, _ := strings.Cut(b.Symbol, ":")
	byCount := 0
	if sortA == "tile" {
		byCount = b.Count - a.Count
	}
	return cmp.Or(slices.Index(sorts, sortA)-slices.Index(sorts, sortB), byCount, cmp.Compare(a.Symbol, b.Symbol))
}

// Other is the symbol that stands for all which have no other meaning.
const Other = "other"

// Margin is the symbol for the blanks round a grid or a picture.
const Margin = "margin"

// Symbol returns what a legend calls a character, a cell's value or a colour.
func Symbol(text string) string {
	switch {
	case text == "" || text == " ":
		return "space"
	case text == ",":
		return "comma"
	case len(text) == len("#rrggbb") && text[0] == '#' && strings.Trim(text[1:], "0123456789abcdefABCDEF") == "":
		return strings.ToLower(text)
	}
	return text
}

// Parse reads a legend such as "X=wall,S=start,G=exit". Of two meanings for one symbol, the later counts.
func Parse(text string) (Legend, error) {
	var b Builder
	pending := "" // a symbol may have commas in it
	for pieces := strings.Split(text, ","); len(pieces) > 0; pieces = pieces[1:] {
		split := strings.LastIndexByte(pieces[0], '=')
		if split < 0 {
			pending += pieces[0] + ","
			continue
		}
		symbol, meaning := pending+pieces[0][:split], strings.TrimSpace(pieces[0][split+1:])
		if len(pieces) > 1 {
			if longer, _ := ParseMeaning(meaning + "," + pieces[1]); longer.Destination().Y != "" { // and so has a portal's cell
				meaning, pieces = longer.String(), pieces[1:]
			}
		}
		if err := b.Add(strings.TrimSpace(symbol), meaning); err != nil {
			return nil, err
		}
		pending = ""
	}
	if rest := strings.Trim(pending, ", "); rest != "" {
		return nil, fmt.Errorf("%q has no meaning; write SYMBOL=MEANING, as in X=wall,S=start", rest)
	}
	return b.Legend, nil
}

// Meaning returns the meaning of a symbol, or zero if l does not name it.
func (l Legend) Meaning(symbol string) Meaning {
	if i := l.index(symbol); i >= 0 {
		return l[i].Meaning
	}
	return ""
}

func (l Legend) index(symbol string) int {
	return slices.IndexFunc(l, func(e Entry) bool { return e.Symbol == symbol })
}

// With returns l with more entries, which replace those for the same symbols.
func (l Legend) With(entries ...Entry) Legend {
	l = slices.Clone(l)
	for _, e := range entries {
		if i := l.index(e.Symbol); i >= 0 {
			l[i] = e
		} else {
			l = append(l, e)
		}
	}
	return l
}

// WithGuesses returns l with the guess for each of the symbols that have no meaning.
func (l Legend) WithGuesses(symbols []Use) Legend {
	for _, u := range symbols {
		if u.Meaning == "" && u.Guess != "" {
			l = l.With(Entry{u.Symbol, u.Guess})
		}
	}
	return l
}

// String returns the text that [Parse] reads.
func (l Legend) String() string {
	pieces := make([]string, len(l))
	for i, e := range l {
		pieces[i] = e.Symbol + "=" + e.Meaning.String()
	}
	return strings.Join(pieces, ",")
}

// Decided returns l without the entries that are [Undecided].
func (l Legend) Decided() Legend {
	return slices.DeleteFunc(slices.Clone(l), func(e Entry) bool { return e.Meaning == Undecided })
}

// NamesWalls reports whether l says of any symbol that it is wall.
func (l Legend) NamesWalls() bool {
	return slices.ContainsFunc(l, func(e Entry) bool { return e.Meaning == Of(level.Wall) && !NamesCell(e.Symbol) })
}

// Ignores returns the name of the property that e says does not affect play, if it says that.
func (e Entry) Ignores() (property string, ok bool) {
	property, ok = strings.CutPrefix(strings.ToLower(e.Symbol), "property:")
	return property, ok && e.Meaning == Nothing && !strings.Contains(property, "/")
}

// WithWall returns l with a symbol that means wall.
func (l Legend) WithWall(symbol string) Legend { return l.With(Entry{symbol, Of(level.Wall)}) }
