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

// WithRows returns a level that has the own tiles and the description of l, and no marks. Each byte of a row is a tile of l.
func (l *Level) WithRows(rows []string) (*Level, error) { return l.withRows(rows, l.table) }

func (l *Level) withRows(rows []string, table *table) (*Level, error) {
	if err := CheckSize(len(rows), len(rows[0])); err != nil {
		return nil, err
	}
	next := newUnfilled(len(rows), len(rows[0]), table)
	next.info = l.info
	for r, row := range rows {
		if err := next.adoptRow(r, row); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// TileRows returns every [Level.Row].
func (l *Level) TileRows() []string {
	rows := make([]string, l.rows)
	for r := range rows {
		rows[r] = l.Row(r)
	}
	return rows
}

// Redefined returns l with each of its own tiles changed, wherever it is drawn. Its errors are those of [Level.WithOwnTiles].
func (l *Level) Redefined(change func(OwnTile) OwnTile) (*Level, error) {
	own := l.OwnTiles()
	for i := range own {
		own[i] = change(own[i])
	}
	if slices.Equal(own, l.OwnTiles()) {
		return l, nil
	}
	table, err := newTable(own)
	if err != nil {
		return nil, err
	}
	next, err := l.withRows(l.TileRows(), table)
	if err == nil {
		next.marks, next.links = l.marks, l.links
	}
	return next, err
}

// Paste returns l with the tiles of piece put down from the cell at. It adopts the own tiles that are drawn on the piece,
// and those that open them or are opened by them.
func (l *Level) Paste(at Cell, piece *Level) (*Level, error) {
	if len(piece.OwnKinds()) > 0 && !piece.table.equal(l.table) {
		var err error
		if l, piece, err = l.share(piece); err != nil {
			return nil, err
		}
	}
	d := l.Edit()
	d.Paste(at, piece)
	return d.Level(), nil
}

// share returns l with what it needs of the own tiles of piece, and the tiles of piece in the bytes of that level.
func (l *Level) share(piece *Level) (host, guest *Level, err error) {
	var renamed [256]byte
	var partners []OwnTile
	drawn := piece.Drawn()
	for _, t := range drawn {
		renamed[t] = byte(t)
		if own := piece.Kind(t).Own; own != nil {
			if l, err = l.Adopt(*own); err != nil {
				return nil, nil, err
			}
			like, _ := l.TileLike(*own)
			renamed[t] = byte(like)
		}
	}
	for _, kind := range piece.OwnKinds() {
		r := piece.Rule(kind.Tile)
		if slices.ContainsFunc(drawn, func(t Tile) bool {
			return piece.Kind(t).Own != nil && (r.Opens(piece.Rule(t)) || piece.Rule(t).Opens(r))
		}) {
			partners = append(partners, *kind.Own)
		}
	}
	if fuller, err := l.Adopt(partners...); err == nil { // the paste can do without them
		l = fuller
	}
	rows := piece.TileRows()
	for r, row := range rows {
		tiles := []byte(row)
		for c, t := range tiles {
			tiles[c] = renamed[t]
		}
		rows[r] = string(tiles)
	}
	guest, err = l.WithRows(rows)
	return l, guest, err
}
