// Package level is the grid model: tiles, marks, levels and packs.
//
// Levels and packs are immutable. An edit returns a new version that shares its unchanged rows
// with the old one, so goroutines need no locks and a history of versions stays small.
package level

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits that every level and pack keeps to.
const (
	MaxSide   = 2048    // rows, and columns
	MaxMarks  = 100_000 // adventurers, ropes, and ends of stairs
	MaxLevels = 1000    // levels in a pack
)

// Rows are held in bands so that a one-cell edit copies one band and a short list of bands,
// not a pointer for every row.
const bandRows = 32

type band [bandRows]string

// Level is one version of a grid with its marks and its description.
type Level struct {
	rows, cols int
	bands      []*band
	start      Cell
	hasStart   bool
	marks      [len(markNames)][]Cell
	otherEnd   map[Cell]Cell // of stairs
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
	l := newUnfilled(rows, cols)
	floor := strings.Repeat(string(rune(Floor)), cols)
	for r := range rows {
		l.bands[r/bandRows][r%bandRows] = floor
	}
	return l, nil
}

// FromRows returns the level whose tiles are the characters of rows.
// A fault that has a place is a [*CellError].
func FromRows(rows []string) (*Level, error) {
	cols := 0
	if len(rows) > 0 {
		cols = utf8.RuneCountInString(rows[0])
	}
	if err := CheckSize(len(rows), cols); err != nil {
		return nil, err
	}
	l := newUnfilled(len(rows), cols)
	for r, row := range rows {
		if err := l.adoptRow(r, row); err != nil {
			return nil, err
		}
	}
	return l, nil
}

func newUnfilled(rows, cols int) *Level {
	l := &Level{rows: rows, cols: cols, bands: make([]*band, (rows+bandRows-1)/bandRows)}
	for i := range l.bands {
		l.bands[i] = new(band)
	}
	return l
}

func (l *Level) adoptRow(r int, row string) error {
	for c := range len(row) {
		switch t := Tile(row[c]); {
		case !t.valid():
			ch, _ := utf8.DecodeRuneInString(row[c:])
			return &CellError{Cell{r, c}, fmt.Sprintf("%q is not a tile; use %s", ch, tileChoices())}
		case t == Start && l.hasStart:
			return &CellError{Cell{r, c}, fmt.Sprintf("a second start, after the one on %v; keep one of them", l.start)}
		case t == Start:
			l.start, l.hasStart = Cell{r, c}, true
		}
	}
	if len(row) != l.cols {
		reason := fmt.Sprintf("this row is %d wide but the first is %d; make them equal", len(row), l.cols)
		return &CellError{Cell{r, min(len(row), l.cols)}, reason}
	}
	l.bands[r/bandRows][r%bandRows] = row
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
func (l *Level) Row(r int) string { return l.bands[r/bandRows][r%bandRows] }

// Text returns all rows.
func (l *Level) Text() []string {
	rows := make([]string, l.rows)
	for r := range rows {
		rows[r] = l.Row(r)
	}
	return rows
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

// Find yields the cells that hold t, in reading order.
func (l *Level) Find(t Tile) iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for r := range l.rows {
			row := l.Row(r)
			for c := 0; ; c++ {
				skip := strings.IndexByte(row[c:], byte(t))
				if skip < 0 {
					break
				}
				c += skip
				if !yield(Cell{r, c}) {
					return
				}
			}
		}
	}
}

// Drawn returns each tile that l holds, once, in the order of [Kinds].
func (l *Level) Drawn() []Tile {
	var drawn [256]bool
	for r := range l.rows {
		for _, t := range []byte(l.Row(r)) {
			drawn[t] = true
		}
	}
	var tiles []Tile
	for _, kind := range kinds {
		tiles = append(tiles, slices.DeleteFunc(kind.Tiles(), func(t Tile) bool { return !drawn[t] })...)
	}
	return tiles
}

// Letters returns the letters of the doors and of the keys that are drawn.
func (l *Level) Letters() (doors, keys Letters) {
	for _, t := range l.Drawn() {
		switch {
		case t.IsDoor():
			doors = doors.With(t.Letter())
		case t.IsKey():
			keys = keys.With(t.Letter())
		}
	}
	return doors, keys
}

// IsDungeon reports whether l has stairs, or a tile that plays by the dungeon rules.
func (l *Level) IsDungeon() bool {
	return len(l.marks[Stairs]) > 0 || slices.ContainsFunc(l.Drawn(), func(t Tile) bool { return t.PlaysAs().Kind().Dungeon })
}

// SameTiles reports whether l and other have the same size and tiles.
// It is quick for versions that share rows.
func (l *Level) SameTiles(other *Level) bool {
	if l.rows != other.rows || l.cols != other.cols {
		return false
	}
	for i, b := range l.bands {
		if b != other.bands[i] && *b != *other.bands[i] {
			return false
		}
	}
	return true
}

// PlaysSame reports whether l and other have the same tiles and stairs, which are all that play depends on.
func (l *Level) PlaysSame(other *Level) bool {
	return l.SameTiles(other) && slices.Equal(l.marks[Stairs], other.marks[Stairs])
}

// Equal reports whether l and other have the same tiles, marks and description.
func (l *Level) Equal(other *Level) bool {
	return l == other || l.SameTiles(other) && l.SameMarks(other) && l.info.equal(other.info)
}
