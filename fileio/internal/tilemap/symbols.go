package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"
	"sync"

	"mazewright/fileio/internal/art"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// symbol is an entry of the list that a designer chooses meanings from.
type symbol struct {
	legend.Use
	sort, name string // the two halves of the symbol
	unlisted   bool   // a legend may name it, but a better symbol is listed
	layer      *symbol
	uses       int // objects, and different tiles
	plainUses  int // those that have their meaning from this symbol's plain name
	valued     int // of a property: how many have it with another value than true
	commonest  int // the count of the thing whose picture it has

	references                []string // the IDs that its objects refer to
	referred, refersToItsLike bool
}

func (r *Reader) symbol(text string) *symbol {
	s := r.symbols[strings.ToLower(text)]
	if s == nil {
		s = &symbol{Use: legend.Use{Symbol: text}, unlisted: true}
		s.sort, s.name, _ = strings.Cut(text, ":")
		r.symbols[strings.ToLower(text)], r.list = s, nil
	}
	return s
}

// saysSolid reports whether s is one such as "property:walkable/false".
func (s *symbol) saysSolid() bool {
	name, value, _ := strings.Cut(s.name, "/")
	return s.sort == "property" && Property{Name: name, Value: value}.SaysSolid()
}

func (s *symbol) add(u *Use) {
	s.Count, s.uses = s.Count+u.Count, s.uses+1
	if u.Picture != nil && u.Count > s.commonest {
		s.Picture, s.commonest = lazyImage(sync.OnceValue(u.Picture)), u.Count
	}
}

// note lists some properties of what s names.
func (s *symbol) note(properties []Property) {
	const longest = 24
	for _, p := range properties[:min(len(properties), mostProperties)] {
		if p.Reference {
			p.Value = "(a reference)"
		}
		if p.symbol() != "property:"+p.Name && !strings.HasSuffix(p.Name, ".1") { // the first stands for a list
			continue
		}
		s.NoteProperty(fmt.Sprintf("%s=%.*s", p.Name, longest, p.Value))
	}
}

// survey counts the symbols of some layers.
func (r *Reader) survey(layers []*LayerReading) {
	r.list = nil
	for _, l := range layers {
		var own []*symbol
		layer := r.symbol(l.Symbol)
		for _, text := range l.Symbols {
			s := r.symbol(text)
			s.unlisted, own = s.unlisted && s.sort == "layer" && text != l.Symbol, append(own, s)
		}
		for u := range l.uses() {
			for _, s := range own {
				s.add(u)
			}
			r.surveyUse(u, layer)
		}
	}
}

func (r *Reader) surveyUse(u *Use, layer *symbol) {
	particular, broad := r.symbolsOf(u.Thing, u.object != nil)
	for _, text := range append(particular, broad...) {
		s := r.symbol(text)
		s.add(u)
		switch {
		case s.sort == "name" && u.Type != "", s.sort == "gid", s.sort == "property" && strings.Contains(s.name, "/") && (!s.unlisted || !s.saysSolid()):
		case s.sort == "value":
			s.Label, s.layer, s.unlisted = u.Name, layer, false
		case s.sort == "tile":
			if u.object == nil {
				s.Label = u.Type
			}
			s.unlisted = s.unlisted && u.object != nil && u.Type != ""
		default:
			s.unlisted = s.unlisted && u.isValue() && s.sort == "type"
		}
	}
	for _, p := range u.Properties {
		if p.Value != "true" || p.symbol() != "property:"+p.Name {
			r.symbol(p.symbol()).valued += u.Count
		}
		if !r.byValue && (p.Value == "" || p.isOff()) && !p.SaysSolid() { // which a doubt about a door or a wall may name
			r.symbol(p.symbolWithValue()).add(u)
		}
	}
	if main := u.mainSymbol(); main != "" {
		s := r.symbol(main)
		s.note(u.Properties)
		if id := u.objectID(); id != "" {
			r.symbolsByID[id] = s
		}
		s.references = append(s.references, u.references()...)
		if u.Known() && !u.named && u.guessedFrom == "" && u.isTyped() {
			s.plainUses++
		}
	}
}

// mainSymbol returns the listed symbol that best says what t is.
func (t *Thing) mainSymbol() string {
	switch {
	case t.Type != "" && !t.isValue():
		return "type:" + t.Type
	case t.Name != "" && !t.isValue():
		return "name:" + t.Name
	}
	return t.Symbol
}

// Has reports whether the maps that were read have a symbol.
func (r *Reader) Has(symbol string) bool {
	return r.symbols[strings.ToLower(symbol)] != nil || slices.ContainsFunc(r.ignoredPatterns, func(p *legend.Pattern) bool { return p.Symbol == symbol })
}

// Symbols lists those of the maps that were read: layers first, then types and the like, then tiles, the commonest first.
func (r *Reader) Symbols() (uses []legend.Use) {
	for _, s := range r.listed() {
		u := s.Use
		u.Label, u.Count = strings.TrimSpace(s.Symbol+" "+s.Label), cmp.Or(s.Count, s.valued)
		u.Certain = u.Meaning != "" && s.plainUses > 0 && s.plainUses == s.uses
		uses = append(uses, u)
	}
	return uses
}

// listed returns the symbols that are worth listing, in order, each with its meaning and its guess.
func (r *Reader) listed() (listed []*symbol) {
	if r.list != nil {
		return r.list
	}
	for _, s := range r.symbols {
		s.Meaning = r.legend.first(s.Symbol)
		if name, _, _ := strings.Cut(s.name, "/"); s.sort == "property" && (r.ignores(s.name) || r.ignores(name) && s.Meaning == "" && s.saysSolid()) {
			s.Meaning = legend.Nothing
		}
		for _, id := range s.references { // which may be in another level
			if to := r.symbolsByID[id]; to != nil {
				to.referred, s.refersToItsLike = true, s.refersToItsLike || to == s
			}
		}
		if !s.unlisted || s.Meaning != "" || r.undecided.first(s.Symbol) != "" {
			listed = append(listed, s)
		}
		s.Meaning = cmp.Or(s.Meaning, r.guesses.first(s.Symbol))
		if s.sort == "type" {
			s.Meaning = cmp.Or(s.Meaning, TypeMeaning(s.name))
		}
	}
	slices.SortFunc(listed, func(a, b *symbol) int { return legend.CompareUses(a.Use, b.Use) })
	guessAll(listed)
	r.list = listed
	return listed
}

// usesAt returns what is on a cell, from the bottom up, and whether the layer of each is hidden.
func (r *Reading) usesAt(c level.Cell) (uses []*Use, hidden []bool) {
	for _, l := range r.Layers {
		own := c.Sub(l.owner.shift)
		if !l.owner.bounds.Contains(own) {
			continue
		}
		l.eachRun(func(first level.Cell, ids []uint32) error { // it has been read before, without error
			if i := own.Col - first.Col; own.Row == first.Row && i >= 0 && i < len(ids) && ids[i]&IDBits != 0 {
				uses, hidden = append(uses, l.Uses[ids[i]]), append(hidden, l.Hidden)
			}
			return nil
		})
		for i, o := range l.Objects {
			o.cells(level.Span(own, own), func(level.Cell) { uses, hidden = append(uses, &l.ObjectUses[i]), append(hidden, l.Hidden) })
		}
	}
	return uses, hidden
}

// SymbolAt returns the symbol of the topmost thing on a cell that shows, or else of any there, or "".
func (r *Reading) SymbolAt(c level.Cell) (symbol string) {
	uses, hidden := r.usesAt(c)
	for i, u := range uses {
		switch {
		case hidden[i] && slices.Contains(hidden, false):
		case u.object == nil:
			symbol = u.Symbol
		case len(u.Variants) > 0:
			symbol = u.mainSymbol() + "/" + u.Variants[0]
		default:
			symbol = cmp.Or(u.mainSymbol(), symbol)
		}
	}
	return symbol
}

// WallAt returns the symbol of the topmost tile on a cell that is a wall, or "".
func (r *Reading) WallAt(c level.Cell) (symbol string) {
	uses, _ := r.usesAt(c)
	for _, u := range uses {
		if u.object == nil && u.tile == level.Wall {
			symbol = u.Symbol
		}
	}
	return symbol
}

// Picture returns the level's art, or nil if its maps have none.
func (r *Reading) Picture() *art.Picture {
	picture := art.NewPicture(r.Level.Rows(), r.Level.Cols())
	for _, m := range r.maps {
		if m.Draw != nil {
			picture.Offset = art.Pt(image.Pt(m.shift.Col, m.shift.Row))
			m.Draw(picture)
		}
	}
	if !picture.HasImages() {
		return nil
	}
	return picture
}

// lazyImage is decoded only if someone looks at it.
type lazyImage func() *image.RGBA

func (l lazyImage) ColorModel() color.Model { return color.RGBAModel }
func (l lazyImage) Bounds() image.Rectangle { return l().Rect }
func (l lazyImage) At(x, y int) color.Color { return l().At(x, y) }
