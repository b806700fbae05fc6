package tilemap

import (
	"cmp"
	"image"
	"image/color"
	"maps"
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
	commonest  int // the count of the thing whose picture it has

	references                []string // the IDs that its objects refer to
	referred, refersToItsLike bool
}

// sorts is the order of the list.
var sorts = []string{"layer", "value", "type", "name", "property", "shape", "terrain", "tile"}

func (r *Reader) symbol(text string) *symbol {
	s := r.symbols[strings.ToLower(text)]
	if s == nil {
		s = &symbol{Use: legend.Use{Symbol: text}, unlisted: true}
		s.sort, s.name, _ = strings.Cut(text, ":")
		r.symbols[strings.ToLower(text)] = s
	}
	return s
}

func (s *symbol) add(u *Use) {
	s.Count += u.Count
	if u.Picture != nil && u.Count > s.commonest {
		s.Picture, s.commonest = lazyImage(sync.OnceValue(u.Picture)), u.Count
	}
}

// survey counts the symbols of some layers.
func (r *Reader) survey(layers []*LayerReading) {
	for _, l := range layers {
		for _, text := range l.Symbols {
			r.symbol(text)
		}
		layer := r.symbol(l.Symbol)
		layer.unlisted = false
		for _, id := range slices.Sorted(maps.Keys(l.Uses)) {
			r.surveyUse(l.Uses[id], layer)
		}
		for i, o := range l.Objects {
			r.surveyUse(&l.ObjectUses[i], layer)
			if o.ID != "" {
				r.symbolsByID[o.ID] = r.symbol(o.mainSymbol())
			}
			if ids := o.references(); len(ids) > 0 {
				s := r.symbol(o.mainSymbol())
				s.references = append(s.references, ids...)
			}
		}
	}
}

func (r *Reader) surveyUse(u *Use, layer *symbol) {
	layer.add(u)
	particular, broad := u.symbols(u.object != nil)
	for _, text := range append(particular, broad...) {
		s := r.symbol(text)
		s.add(u)
		switch {
		case s.sort == "name" && u.Type != "":
		case s.sort == "value":
			s.Label, s.layer, s.unlisted = u.Name, layer, false
		case s.sort == "tile":
			s.Label, s.unlisted = cmp.Or(u.Name, u.Type), s.unlisted && u.object != nil && u.Type != ""
		default:
			s.unlisted = s.unlisted && strings.HasPrefix(u.Symbol, "value:")
		}
	}
}

// mainSymbol returns the listed symbol that best says what t is.
func (t *Thing) mainSymbol() string {
	switch {
	case t.Type != "" && !strings.HasPrefix(t.Symbol, "value:"):
		return "type:" + t.Type
	case t.Symbol == "" && t.Name != "":
		return "name:" + t.Name
	}
	return t.Symbol
}

// Has reports whether the maps that were read have a symbol.
func (r *Reader) Has(symbol string) bool { return r.symbols[strings.ToLower(symbol)] != nil }

// Symbols lists those of the maps that were read: layers first, then types and the like, then tiles, the commonest first.
func (r *Reader) Symbols() []legend.Use {
	var listed []*symbol
	for _, s := range r.symbols {
		s.Meaning = cmp.Or(r.legend.first(s.Symbol), r.guesses.first(s.Symbol))
		for _, id := range s.references { // which may be in another level
			if to := r.symbolsByID[id]; to != nil {
				to.referred, s.refersToItsLike = true, s.refersToItsLike || to == s
			}
		}
		if s.sort == "type" && s.Meaning == 0 {
			s.Meaning = TypeMeaning(s.name)
		}
		if !s.unlisted || r.legend.first(s.Symbol) != 0 {
			listed = append(listed, s)
		}
	}
	slices.SortFunc(listed, func(a, b *symbol) int {
		byCount := 0
		if a.sort == "tile" {
			byCount = b.Count - a.Count
		}
		return cmp.Or(slices.Index(sorts, a.sort)-slices.Index(sorts, b.sort), byCount, cmp.Compare(a.Symbol, b.Symbol))
	})
	guessAll(listed)
	uses := make([]legend.Use, len(listed))
	for i, s := range listed {
		uses[i] = s.Use
		uses[i].Label = strings.TrimSpace(s.Symbol + " " + s.Label)
	}
	return uses
}

// Guesses returns those guesses that would change something, and that the legend leaves room for.
func (r *Reader) Guesses() (guesses legend.Legend) {
	symbols, named := r.Symbols(), map[legend.Meaning]bool{}
	for _, u := range symbols {
		named[r.legend.first(u.Symbol)] = true
	}
	for _, u := range symbols {
		// A legend that says what the start is has said that nothing else is. So with walls and exits.
		settled := named[u.Guess] && slices.Contains([]level.Tile{level.Start, level.Exit, level.Wall}, u.Guess.Tile())
		if u.Guess != 0 && u.Guess != u.Meaning && r.legend.first(u.Symbol) == 0 && !settled {
			guesses = append(guesses, legend.Entry{Symbol: u.Symbol, Meaning: u.Guess})
		}
	}
	return guesses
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
		case u.Variant != "":
			symbol = u.mainSymbol() + "/" + u.Variant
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
