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

var wall, floor = legend.Of(level.Wall), legend.Of(level.Floor)

// meaning is what a thing stands for on its layer.
type meaning struct {
	legend.Meaning
	chosen bool // by a legend, and not by its type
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

// first returns the meaning of the first symbol that has one.
func (m meanings) first(symbols ...string) legend.Meaning {
	for i := 0; i < len(symbols) && len(m) > 0; i++ {
		if means := m[strings.ToLower(symbols[i])]; means != 0 {
			return means
		}
	}
	return 0
}

// symbols returns what a legend may call t, the most particular first. Broad symbols name many sorts of thing at once.
func (t *Thing) symbols(isObject bool) (particular, broad []string) {
	switch {
	case t.Symbol != "" && isObject:
		broad = append(broad, t.Symbol)
	case t.Symbol != "":
		particular = append(particular, t.Symbol)
	}
	if t.Name != "" && isObject {
		particular = append(particular, "name:"+t.Name)
	}
	if t.Variant != "" {
		particular = append(particular, "type:"+t.Type+"/"+t.Variant)
	}
	if t.Type != "" {
		particular = append(particular, "type:"+t.Type)
	}
	for _, p := range t.Properties {
		if p.Value == "true" {
			broad = append(broad, "property:"+p.Name)
		}
	}
	return particular, append(broad, t.Tags...)
}

// meaningOf asks the legend first, then the guesses and the type. But where a broad symbol means wall, a door or
// the like keeps its type.
func (r *Reader) meaningOf(t *Thing, isObject bool, l *Layer) meaning {
	var particular, broad []string
	if len(r.legend)+len(r.guesses) > 0 {
		particular, broad = t.symbols(isObject)
		broad = append(broad, l.Symbols...)
	}
	own, general := cmp.Or(r.guesses.first(particular...), TypeMeaning(t.Type)), r.legend.first(broad...)
	keepsType := own != 0 && own != floor && general == wall
	m := meaning{r.legend.first(particular...), true}
	switch {
	case m.Meaning != 0:
	case general != 0 && !keepsType:
		m.Meaning = general
	case own != 0:
		m = meaning{own, own == wall && general == wall}
	default:
		m.Meaning = r.guesses.first(broad...)
	}
	if m.Meaning == legend.Door || m.Meaning == legend.Key {
		m.Meaning = lettered(m.Meaning, cmp.Or(letterIn(t.Type), t.value(LetterProperty)))
	}
	return m
}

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
