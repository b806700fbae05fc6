// Package level is the grid model: tiles, marks, levels and packs.
//
// Levels and packs are immutable. An edit returns a new version that shares its unchanged rows
// with the old one, so goroutines need no locks and a history of versions stays small.
package level

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

// The limits that every level and pack keeps to.
const (
	MaxSide   = 2048    // rows, and columns
	MaxMarks  = 100_000 // of each kind of mark
	MaxLevels = 1000    // levels in a pack
)

// Rows are held in bands so that a one-cell edit copies one band and a short list of bands,
// not a pointer for every row.
const bandRows = 32

type band struct {
	rows  [bandRows]string
	drawn atomic.Pointer[[256]bool] // by tile; nil until asked for
}

// Level is one version of a grid with its marks and its description.
type Level struct {
	rows, cols int
	bands      []*band
	start      Cell
	hasStart   bool
	marks      [len(markNames)][]Cell
	links      [len(markNames)]map[Cell]Cell // where stairs and portals lead; a crate has its own cell
	table      *table
	info       Info
}

// CellError is a fault in a grid that has a place.
type CellError struct {
	Cell   Cell
	Reason string
}

func (e *CellError) Error() string { return fmt.Sprintf("%v: %s", e.Cell, e.Reason) }

// CheckSize says why no level can have the given size, or returns nil if one can.
func CheckSize(rows, cols int) error {
	switch {
	case rows < 1 || cols < 1:
		return fmt.Errorf("a level of %dx%d has no cells; it needs at least 1 row and 1 column", rows, cols)
	case rows > MaxSide || cols > MaxSide:
		return fmt.Errorf("a level of %dx%d is past the limit of %dx%d cells", rows, cols, MaxSide, MaxSide)
	}
	return nil
}

// New returns a level that is all floor.
func New(rows, cols int) (*Level, error) {
	if err := CheckSize(rows, cols); err != nil {
		return nil, err
	}
	l := newUnfilled(rows, cols, builtIn)
	floor := strings.Repeat(string(rune(Floor)), cols)
	for r := range rows {
		l.bands[r/bandRows].rows[r%bandRows] = floor
	}
	return l, nil
}

// FromRows returns the level whose tiles have the characters of rows as their symbols.
// A fault that has a place is a [*CellError] or an [*OwnTileError].
func FromRows(rows []string, own ...OwnTile) (*Level, error) {
	cols := 0
	if len(rows) > 0 {
		cols = utf8.RuneCountInString(rows[0])
	}
	if err := CheckSize(len(rows), cols); err != nil {
		return nil, err
	}
	table, err := newTable(own)
	if err != nil {
		return nil, err
	}
	l := newUnfilled(len(rows), cols, table)
	for r, row := range rows {
		if row, err = table.parseRow(r, row); err == nil {
			err = l.adoptRow(r, row)
		}
		if err != nil {
			return nil, err
		}
	}
	return l, nil
}

func newUnfilled(rows, cols int, table *table) *Level {
	l := &Level{rows: rows, cols: cols, table: table, bands: make([]*band, (rows+bandRows-1)/bandRows)}
	for i := range l.bands {
		l.bands[i] = new(band)
	}
	return l
}

// parseRow turns symbols into tiles. A row of built-in tiles is not copied.
func (tb *table) parseRow(r int, row string) (string, error) {
	plain, kinds, none := 0, &builtIn.kinds, noKind // hoisted, since this loop sees every cell of a file
	for plain < len(row) && kinds[row[plain]] != none {
		plain++
	}
	if plain == len(row) {
		return row, nil
	}
	tiles := []byte(row[:plain])
	for _, symbol := range row[plain:] {
		t, ok := tb.parse(symbol)
		if !ok {
			return "", &CellError{Cell{r, len(tiles)}, fmt.Sprintf("%q is not a tile; use %s", symbol, tileChoices())}
		}
		tiles = append(tiles, byte(t))
	}
	return string(tiles), nil
}

func (l *Level) adoptRow(r int, row string) error {
	l.bands[r/bandRows].rows[r%bandRows] = row
	var starts []int
	for _, t := range l.table.starts {
		for c := range findInRow(row, t) {
			starts = append(starts, c)
		}
	}
	slices.Sort(starts)
	for _, c := range starts {
		if l.hasStart {
			return &CellError{Cell{r, c}, fmt.Sprintf("a second start, after the one on %v; keep one of them", l.start)}
		}
		l.start, l.hasStart = Cell{r, c}, true
	}
	if len(row) != l.cols {
		reason := fmt.Sprintf("this row is %d wide but the first is %d; make them equal", len(row), l.cols)
		return &CellError{Cell{r, min(len(row), l.cols)}, reason}
	}
	return nil
}

// Rows returns the height.
func (l *Level) Rows() int { return l.rows }

// Cols returns the width.
func (l *Level) Cols() int { return l.cols }

// Bounds returns the block of all cells.
func (l *Level) Bounds() Rect { return Rect{Max: Cell{l.rows, l.cols}} }

// Contains reports whether c is on the grid.
func (l *Level) Contains(c Cell) bool {
	return uint(c.Row) < uint(l.rows) && uint(c.Col) < uint(l.cols)
}

// Row returns row r, one byte a [Tile], without copying it.
func (l *Level) Row(r int) string { return l.bands[r/bandRows].rows[r%bandRows] }

// Text returns all rows, with each tile as its symbol.
func (l *Level) Text() []string {
	rows := make([]string, l.rows)
	for r := range rows {
		rows[r] = l.Symbols(r)
	}
	return rows
}

// Symbols returns row r with each tile as its symbol.
func (l *Level) Symbols(r int) string {
	if l.table == builtIn {
		return l.Row(r)
	}
	symbols := make([]byte, 0, l.cols)
	for _, t := range []Tile(l.Row(r)) {
		symbols = utf8.AppendRune(symbols, l.Symbol(t))
	}
	return string(symbols)
}

// At returns the tile on c. Everything outside the grid is wall.
func (l *Level) At(c Cell) Tile {
	if !l.Contains(c) {
		return Wall
	}
	return Tile(l.Row(c.Row)[c.Col])
}

// Start returns the start, if one is drawn.
func (l *Level) Start() (Cell, bool) { return l.start, l.hasStart }

// SameTiles reports whether l and other have the same size and tiles.
// It is quick for versions that share rows.
func (l *Level) SameTiles(other *Level) bool {
	if l.rows != other.rows || l.cols != other.cols || !l.table.equal(other.table) {
		return false
	}
	for i, b := range l.bands {
		if b != other.bands[i] && b.rows != other.bands[i].rows {
			return false
		}
	}
	return true
}

// PlaysSame reports whether l and other have the same tiles, stairs, crates and portals, which are all that play depends on.
func (l *Level) PlaysSame(other *Level) bool {
	return l.SameTiles(other) && !slices.ContainsFunc(playMarks, func(m Mark) bool { return !slices.Equal(l.marks[m], other.marks[m]) })
}

// Equal reports whether l and other have the same tiles, marks and description: all that a file holds.
func (l *Level) Equal(other *Level) bool {
	return l == other || l.SameTiles(other) && l.sameMarksBefore(Occupied, other) && l.info.equal(other.info)
}
