package level

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"mazewright/level/rule"
)

// The own tiles that are always at hand.
var (
	Target   = OwnTile{Symbol: '%', Name: "Target", Rule: "target"}
	Hole     = OwnTile{Symbol: '0', Name: "Hole", Rule: "hole"}
	Ice      = OwnTile{Symbol: '~', Name: "Ice", Rule: "slides"}
	Reset    = OwnTile{Symbol: '®', Name: "Reset", Rule: "resets"}
	Conveyor = OwnTile{Symbol: '→', Name: "Conveyor", Rule: "carries right"}
)

// OwnKinds returns the rows of l's own tiles. The caller must not change the list.
func (l *Level) OwnKinds() []*Kind { return l.table.rows[len(kinds):] }

// Anonymous returns o without its symbol, which is all that may differ when two levels have the same tile.
func (o OwnTile) Anonymous() OwnTile {
	o.Symbol = 0
	return o
}

// TileLike returns the tile of l that is own, under any symbol.
func (l *Level) TileLike(own OwnTile) (Tile, bool) { return l.table.like(own) }

func (tb *table) like(own OwnTile) (Tile, bool) {
	for _, kind := range tb.rows[len(kinds):] {
		if kind.Own.Anonymous() == own.Anonymous() {
			return kind.Tile, true
		}
	}
	return 0, false
}

// Adopt returns l with some own tiles added, unless it has them. One whose symbol is taken, or 0, gets another.
// The tiles of l keep their bytes.
func (l *Level) Adopt(own ...OwnTile) (*Level, error) {
	next := l
	for _, tile := range own {
		if _, has := next.TileLike(tile); has {
			continue
		}
		if next == l {
			next = new(*l)
			next.table = l.table.clone()
		}
		if _, taken := next.TileOf(tile.Symbol); taken || tile.Symbol == 0 {
			tile.Symbol = FreeSymbol(func(symbol rune) bool {
				_, taken := next.TileOf(symbol)
				return taken
			})
		}
		if err := next.table.add(tile); err != nil {
			return nil, errors.New("the tile " + tile.Name + " cannot be added: " + err.Error())
		}
	}
	return next, nil
}

func (tb *table) clone() *table {
	next := *tb
	next.rows, next.tileOf = slices.Clone(tb.rows), map[rune]Tile{}
	for _, kind := range tb.rows[len(kinds):] {
		next.tileOf[kind.Own.Symbol] = kind.Tile
	}
	return &next
}

// FreeSymbol returns a symbol for an own tile that is not taken: one that is easy to type, while those last.
func FreeSymbol(taken func(rune) bool) rune {
	for _, symbol := range "123456789()[]{}" {
		if !taken(symbol) {
			return symbol
		}
	}
	symbol := 'À'
	for taken(symbol) {
		symbol++
	}
	return symbol
}

var (
	wayWord     = regexp.MustCompile(`(?i)\b(up|down|left|right)\b`)
	wayByName   = map[string]Direction{"up": Up, "down": Down, "left": Left, "right": Right}
	arrowSymbol = map[Direction]rune{Up: '↑', Down: '↓', Left: '←', Right: '→'}
)

// Turned returns o with each direction replaced by its image: in its rule and, if that has any, in its name and symbol.
func (o OwnTile) Turned(image func(Direction) Direction) OwnTile {
	r, err := rule.Parse(o.Rule)
	if err != nil {
		return o
	}
	turned := rule.Rule{Clauses: slices.Clone(r.Clauses)}
	for i, c := range r.Clauses {
		turned.Clauses[i].Ways = c.Ways.Map(func(w rule.Ways) rule.Ways { return image(DirectionOf(w)).Way() })
	}
	if slices.Equal(turned.Clauses, r.Clauses) {
		return o
	}
	o.Rule = turned.String()
	o.Name = wayWord.ReplaceAllStringFunc(o.Name, func(word string) string {
		next := image(wayByName[strings.ToLower(word)]).Way().String()
		if word[0] < 'a' {
			return strings.ToUpper(next[:1]) + next[1:]
		}
		return next
	})
	for d, arrow := range arrowSymbol {
		if o.Symbol == arrow {
			o.Symbol = arrowSymbol[image(d)]
			break
		}
	}
	return o
}
