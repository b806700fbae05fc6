package tilemap

import (
	"cmp"
	"math"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/legend"
	"mazewright/level"
	"mazewright/level/rule"
)

var wall, floor, start, exit = legend.Of(level.Wall), legend.Of(level.Floor), legend.Of(level.Start), legend.Of(level.Exit)

// meaning is what a thing stands for on its layer.
type meaning struct {
	legend.Meaning
	chosen      bool   // for all that a symbol names, and not by the thing's own type
	named       bool   // by the legend
	entry       string // the symbol of the legend's entry or the guess, if one gave it
	guessedFrom string // the symbol whose loose name suggests it, if nothing else does
}

// symbol names p, and with an item of a list all the others.
func (p Property) symbol() string {
	if list, ok := strings.CutSuffix(strings.TrimRight(p.Name, "0123456789"), "."); ok {
		return "property:" + list
	}
	return "property:" + p.Name
}

func (p Property) symbolWithValue() string { return "property:" + p.Name + "/" + p.Value }

// meaningOf asks the legend first, then the guesses and the type, and last the layer's class. But where a broad symbol
// means wall, a door or the like keeps its type.
func (r *Reader) meaningOf(t *Thing, isObject bool, l *Layer) meaning {
	var particular, broad []string
	if len(r.legend)+len(r.guesses) > 0 {
		particular, broad = r.symbolsOf(t, isObject)
		broad = append(broad, l.Symbols...)
	}
	suggesting, guessed := r.guesses.find(particular...)
	own := cmp.Or(guessed, TypeMeaning(t.Type))
	generalEntry, general := r.legend.find(broad...)
	keepsType := own != "" && own != floor && general == wall
	m := meaning{chosen: true, named: true}
	m.entry, m.Meaning = r.legend.find(particular...)
	switch {
	case m.Meaning != "":
	case general != "" && !keepsType:
		m.entry, m.Meaning = generalEntry, general
	case own != "":
		m = meaning{Meaning: own, entry: suggesting, chosen: own == wall && general == wall}
		if guessed != "" && !m.chosen && guessed != plainMeaning(t.Type) {
			m.guessedFrom = suggesting
		}
	case TypeMeaning(l.Type) != "":
		m = meaning{Meaning: TypeMeaning(l.Type), chosen: true}
	default:
		m = meaning{chosen: true}
		m.guessedFrom, m.Meaning = r.guesses.find(broad...)
	}
	if m.Meaning == "" && r.other != "" && (isObject || t.isTyped()) {
		m = meaning{Meaning: r.other, chosen: true, named: true, entry: legend.Other}
	}
	if m.Meaning == legend.Door || m.Meaning == legend.Key {
		m.Meaning = lettered(m.Meaning, cmp.Or(letterIn(t.Type), t.value(LetterProperty)))
	}
	return m
}

func (t *Thing) isValue() bool { return strings.HasPrefix(t.Symbol, "value:") }

// isTyped reports whether a tile is more than a picture.
func (t *Thing) isTyped() bool { return t.Type != "" || t.isValue() }

// value returns a property, which may be the member of a class.
func (t *Thing) value(name string) string {
	for _, p := range t.Properties {
		if p.Name == name || strings.HasSuffix(p.Name, "."+name) {
			return p.Value
		}
	}
	return ""
}

// TypeMeaning returns what a type means with no legend: its name is that of a meaning, in either letter case.
func TypeMeaning(name string) legend.Meaning {
	name = strings.TrimSpace(name)
	if letter := letterIn(name); letter != "" {
		name = name[:len(name)-2] + "-" + letter
	}
	return legend.Plain(name)
}

// letterIn returns the letter that ends a type such as "door A" or "key_a".
func letterIn(name string) string {
	if end := len(name) - 1; end > 1 && strings.ContainsAny(name[end-1:end], " -_:.") {
		return name[end:]
	}
	return ""
}

// lettered returns the door or key m with a letter, or m itself if text is no letter.
func lettered(m legend.Meaning, text string) legend.Meaning {
	text = strings.TrimSpace(text)
	if len(text) != 1 || !level.Tile(text[0]).Kind().Lettered {
		return m
	}
	return legend.Of(m.Tile().Kind().Tiles()[level.Tile(text[0]).Letter()])
}

// paints reports whether m puts a built-in tile on its cells.
func paints(m legend.Meaning) bool { return m == floor || m.Tile() != level.Floor }

// turn returns where a direction points on a flipped and rotated tile.
func turn(d level.Direction, flips uint32, degrees float64) level.Direction {
	step := level.Cell{}.Step(d)
	p := Flip(art.Point{X: float64(step.Col), Y: float64(step.Row)}, flips).Rotate(90 * math.Round(degrees/90))
	d, _ = level.Cell{}.Toward(level.Cell{Row: int(math.Round(p.Y)), Col: int(math.Round(p.X))})
	return d
}

// standsAlone reports whether u is one thing on one cell, however large its object is.
func (u *Use) standsAlone() bool {
	if u.rule != nil {
		return isSingle(u.rule)
	}
	return standsAlone(u.Meaning)
}

func standsAlone(m legend.Meaning) bool {
	return !paints(m) && !m.IsPortal() || isSingle(m.Tile().Rule())
}

// isSingle reports whether a rule would do more on several cells than on one, as a key's or a lever's would.
func isSingle(r *rule.Rule) bool {
	return r.Starts || !r.IsBarrier() && r.Has(rule.Gives, rule.Toggles)
}
