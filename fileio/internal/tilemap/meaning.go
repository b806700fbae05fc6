package tilemap

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/legend"
	"mazewright/level"
)

var wall, floor, start, exit = legend.Of(level.Wall), legend.Of(level.Floor), legend.Of(level.Start), legend.Of(level.Exit)

// meaning is what a thing stands for on its layer.
type meaning struct {
	legend.Meaning
	chosen      bool   // for all that a symbol names, and not by the thing's own type
	named       bool   // by the legend
	guessedFrom string // the symbol whose loose name suggests it, if nothing else does
}

// meanings is a legend that ignores letter case.
type meanings map[string]legend.Meaning

func meaningsOf(l legend.Legend) meanings {
	all := meanings{}
	for _, e := range l {
		all[strings.ToLower(e.Symbol)] = e.Meaning
	}
	return all
}

// find returns the first symbol that has a meaning, with that.
func (m meanings) find(symbols ...string) (string, legend.Meaning) {
	for i := 0; i < len(symbols) && len(m) > 0; i++ {
		if means := m[strings.ToLower(symbols[i])]; means != 0 {
			return symbols[i], means
		}
	}
	return "", 0
}

func (m meanings) first(symbols ...string) legend.Meaning {
	_, means := m.find(symbols...)
	return means
}

// glossary is a legend, sorted by what its entries do.
type glossary struct {
	legend    meanings
	undecided meanings
	ignored   meanings // by the names of properties
	other     legend.Meaning
	byValue   bool // some entry names the value of a property
}

func glossaryOf(l legend.Legend) glossary {
	g := glossary{legend: meanings{}, undecided: meanings{}, ignored: meanings{}}
	for _, e := range l {
		symbol := strings.ToLower(e.Symbol)
		g.byValue = g.byValue || strings.HasPrefix(symbol, "property:") && strings.Contains(symbol, "/")
		switch property, ignores := e.Ignores(); {
		case e.Meaning == legend.Undecided:
			g.undecided[symbol] = e.Meaning
		case ignores:
			g.ignored[property] = e.Meaning
		case symbol == legend.Other:
			g.other = e.Meaning
		default:
			g.legend[symbol] = e.Meaning
		}
	}
	return g
}

// ignores reports whether the legend says that a property, or the class or list that it is in, does not affect play.
func (g *glossary) ignores(name string) bool {
	for end := len(name); end > 0 && len(g.ignored) > 0; end = strings.LastIndexByte(name[:end], '.') {
		if g.ignored.first(name[:end]) != 0 {
			return true
		}
	}
	return false
}

// heeded returns the properties of t that may affect play.
func (g *glossary) heeded(t *Thing) []Property {
	if len(g.ignored) == 0 {
		return t.Properties
	}
	return slices.DeleteFunc(slices.Clone(t.Properties), func(p Property) bool { return g.ignores(p.Name) })
}

// symbolsOf returns what a legend may call t, the most particular first. Broad symbols name many sorts of thing at once.
func (g *glossary) symbolsOf(t *Thing, isObject bool) (particular, broad []string) {
	switch {
	case t.Symbol != "" && isObject:
		broad = append(broad, t.Symbol)
	case t.Symbol != "":
		particular = append(particular, t.Symbol)
	}
	if t.Name != "" && isObject {
		particular = append(particular, "name:"+t.Name)
	}
	for _, variant := range t.Variants {
		particular = append(particular, "type:"+t.Type+"/"+variant)
	}
	for _, p := range t.Properties {
		switch {
		case p.Value == "true" && g.byValue:
			broad = append(broad, p.symbolWithValue(), "property:"+p.Name)
		case p.Value == "true":
			broad = append(broad, "property:"+p.Name)
		case g.byValue && !p.Reference:
			particular = append(particular, p.symbolWithValue())
		}
	}
	if t.Type != "" {
		particular = append(particular, "type:"+t.Type)
	}
	return particular, append(broad, t.Tags...)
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
	own, general := cmp.Or(guessed, TypeMeaning(t.Type)), r.legend.first(broad...)
	keepsType := own != 0 && own != floor && general == wall
	m := meaning{Meaning: r.legend.first(particular...), chosen: true, named: true}
	switch {
	case m.Meaning != 0:
	case general != 0 && !keepsType:
		m.Meaning = general
	case own != 0:
		m = meaning{Meaning: own, chosen: own == wall && general == wall}
		if guessed != 0 && !m.chosen && guessed != plainMeaning(t.Type) {
			m.guessedFrom = suggesting
		}
	case TypeMeaning(l.Type) != 0:
		m = meaning{Meaning: TypeMeaning(l.Type), chosen: true}
	default:
		m = meaning{chosen: true}
		m.guessedFrom, m.Meaning = r.guesses.find(broad...)
	}
	if m.Meaning == 0 && r.other != 0 && (isObject || t.isTyped()) {
		m = meaning{Meaning: r.other, chosen: true, named: true}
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

var typeMeanings = func() meanings {
	all := meanings{}
	for _, m := range legend.Meanings() {
		if m != legend.Nothing {
			all[strings.ToLower(m.String())] = m
		}
	}
	return all
}()

// TypeMeaning returns what a type means with no legend: its name is that of a meaning, in either letter case.
func TypeMeaning(name string) legend.Meaning {
	name = strings.TrimSpace(name)
	if letter := letterIn(name); letter != "" {
		name = name[:len(name)-2] + "-" + letter
	}
	return typeMeanings.first(name)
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

// paints reports whether m puts a tile on its cells.
func paints(m legend.Meaning) bool { return m == floor || m.Tile() != level.Floor }

// turned returns m as it is on a flipped and rotated tile. Only a one-way tile changes.
func turned(m legend.Meaning, flips uint32, degrees float64) legend.Meaning {
	arrow := m.Tile().Kind().Arrow
	if arrow == 0 {
		return m
	}
	step := level.Cell{}.Step(arrow)
	p := Flip(art.Point{X: float64(step.Col), Y: float64(step.Row)}, flips).Rotate(90 * math.Round(degrees/90))
	arrow, _ = level.Cell{}.Toward(level.Cell{Row: int(math.Round(p.Y)), Col: int(math.Round(p.X))})
	return legend.Of(level.OneWay(arrow))
}

// standsAlone reports whether m is one thing on one cell, however large its object is.
func standsAlone(m legend.Meaning) bool {
	t := m.Tile()
	return !paints(m) || t.Rule().Once && !t.Rule().IsBarrier() || slices.Contains([]level.Tile{level.Start, level.Lever}, t)
}
