package level

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"mazewright/level/rule"
)

// MaxOwnTiles is the most tiles that a level may define.
const MaxOwnTiles = 180

// OwnTile is a kind of tile that a level defines for itself.
type OwnTile struct {
	Symbol  rune // in a text grid; it tells the tile from the level's others
	Name    string
	Rule    string      // as the designer wrote it
	Verb    string      // what a route does there, as in "blow up"; if empty, the rule chooses
	Picture string      // the name of a drawing; if empty, the rule chooses
	Color   color.NRGBA // if zero, the rule's item chooses
}

// OwnTileError is a fault in a list of own tiles.
type OwnTileError struct {
	Index  int // of the faulty entry, from 0
	Symbol rune
	Reason string
}

func (e *OwnTileError) Error() string { return fmt.Sprintf("tile %q: %s", e.Symbol, e.Reason) }

// ownBytes are the bytes that stand for own tiles, in their order. Those that are no ASCII come first,
// so that one which is printed in place of its symbol shows.
var ownBytes = func() (tiles []Tile) {
	for i := range 256 {
		if t := Tile(i + utf8.RuneSelf); t != 0 && !t.valid() {
			tiles = append(tiles, t)
		}
	}
	return tiles[:MaxOwnTiles]
}()

// lastTable saves building one for each level of a pack, since they mostly have the same tiles.
var lastTable atomic.Pointer[table]

func newTable(own []OwnTile) (*table, error) {
	if len(own) == 0 {
		return builtIn, nil
	}
	if last := lastTable.Load(); last != nil && slices.EqualFunc(last.rows[len(kinds):], own, func(k *Kind, t OwnTile) bool { return *k.Own == t }) {
		return last, nil
	}
	next := builtIn.clone()
	for i, tile := range own {
		if err := next.add(tile); err != nil {
			return nil, &OwnTileError{i, tile.Symbol, err.Error()}
		}
	}
	lastTable.Store(next)
	return next, nil
}

func (tb *table) add(own OwnTile) error {
	if len(tb.tileOf) == MaxOwnTiles {
		return fmt.Errorf("it is past the limit of %d own tiles in a level", MaxOwnTiles)
	}
	if t, taken := tb.parse(own.Symbol); taken {
		return fmt.Errorf("its symbol is already that of the tile %q; choose another", tb.kinds[t].Name)
	}
	if !unicode.IsGraphic(own.Symbol) || own.Symbol == utf8.RuneError {
		return fmt.Errorf("its symbol cannot be shown; choose another")
	}
	r, err := rule.Parse(own.Rule)
	for _, other := range tb.rules {
		if err == nil {
			err = r.Clash(other)
		}
	}
	if err != nil {
		return err
	}
	t := ownBytes[len(tb.tileOf)]
	kind := &Kind{
		Tile: t, Name: cmp.Or(own.Name, "tile "+string(own.Symbol)), Verb: own.Verb, Rule: own.Rule, Group: "Own tiles", Version: 3,
		Candidate: r.Starts, Own: &own,
	}
	tb.rows, tb.kinds[t], tb.rules[t], tb.tileOf[own.Symbol] = append(tb.rows, kind), kind, r, t
	if r.Starts {
		tb.starts = append(slices.Clip(tb.starts), t)
	}
	return nil
}

func (tb *table) parse(symbol rune) (Tile, bool) {
	if t, ok := tb.tileOf[symbol]; ok {
		return t, true
	}
	return ParseTile(symbol)
}

func (tb *table) equal(other *table) bool {
	return tb == other || slices.EqualFunc(tb.rows[len(kinds):], other.rows[len(kinds):], func(a, b *Kind) bool { return *a.Own == *b.Own })
}

// OwnTiles returns a copy of l's own tiles, drawn or not.
func (l *Level) OwnTiles() (own []OwnTile) {
	for _, kind := range l.table.rows[len(kinds):] {
		own = append(own, *kind.Own)
	}
	return own
}

// TileOf returns the tile of l that a symbol stands for.
func (l *Level) TileOf(symbol rune) (Tile, bool) { return l.table.parse(symbol) }

// Symbol returns the character of a tile of l in a text grid.
func (l *Level) Symbol(t Tile) rune {
	if own := l.Kind(t).Own; own != nil {
		return own.Symbol
	}
	return rune(t)
}

// WithOwnTiles returns l with another list of own tiles. Each cell keeps its symbol, or becomes floor if
// that has no tile now. The error is an [*OwnTileError], or a [*CellError] if the level would have two starts.
func (l *Level) WithOwnTiles(own []OwnTile) (*Level, error) {
	table, err := newTable(own)
	if err != nil {
		return nil, err
	}
	if table.equal(l.table) {
		return l, nil
	}
	var renamed [256]Tile
	for t := range renamed {
		renamed[t], _ = table.parse(l.Symbol(Tile(t)))
	}
	next := newUnfilled(l.rows, l.cols, table)
	next.marks, next.links, next.info = l.marks, l.links, l.info
	row := make([]byte, l.cols)
	for r := range l.rows {
		for c, t := range []byte(l.Row(r)) {
			row[c] = byte(renamed[t])
		}
		tiles := l.Row(r)
		if string(row) != tiles {
			tiles = string(row)
		}
		if err := next.adoptRow(r, tiles); err != nil {
			return nil, err
		}
	}
	return next, nil
}
