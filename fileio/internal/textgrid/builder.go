// Package textgrid reads a grid as people type it: plain rows, a list of strings, or a spreadsheet's cells.
package textgrid

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/internal/base/words"
	"mazewright/level"
)

// ErrSecondStart is the cause of the error for a grid with two @, which may be a Moving AI map's walls.
var ErrSecondStart = errors.New("a second start")

// Alphabet gives the tile that each character stands for.
type Alphabet struct {
	Tile func(rune) (level.Tile, bool)
	Hint string // what to write instead of an unknown character
}

// Standard is the alphabet of a text grid.
var Standard = Alphabet{level.ParseTile, "use . # @ * + or a letter"}

// Builder gathers rows, and reports each fault at its place in the file.
type Builder struct {
	alphabet Alphabet
	common   [256]byte // the tile for each byte that needs no checks, or 0
	rows     []string
	ends     []source.Span
	row      []byte
	start    *level.Cell
}

// NewBuilder returns a builder with no rows.
func NewBuilder(alphabet Alphabet) *Builder {
	b := &Builder{alphabet: alphabet}
	for r := range rune(utf8.RuneSelf) {
		if t, ok := alphabet.Tile(r); ok && t != level.Start {
			b.common[r] = byte(t)
		}
	}
	return b
}

// add appends the cell r, which the file has at byte i of place.
func (b *Builder) add(r rune, place *source.Span, i int) error {
	t, ok := b.alphabet.Tile(r)
	switch {
	case ok && t != level.Start && len(b.row) < level.MaxSide:
	case r == '…': // what a word processor makes of three floor cells
		return errors.Join(b.add('.', place, i), b.add('.', place, i), b.add('.', place, i))
	case source.IsInvisible(r):
		return nil
	case !ok:
		return place.From(i).Errorf("%q is not a tile; %s", r, b.alphabet.Hint)
	case len(b.row) == level.MaxSide:
		return tooWide(place.From(i))
	case b.start != nil:
		return place.From(i).Errorf("a second start @, after the one on %v; keep one, "+
			"or read the file as movingai if @ stands for a wall", *b.start).Because(ErrSecondStart)
	default:
		b.start = &level.Cell{Row: len(b.rows), Col: len(b.row)}
	}
	b.row = append(b.row, byte(t))
	return nil
}

func tooWide(place source.Span) error {
	return place.Limitf("this row is past the limit of %d columns; crop the level or split it", level.MaxSide)
}

func tooTall(place source.Span) error {
	return place.Limitf("this row is past the limit of %d rows; crop the level or split it", level.MaxSide)
}

func (b *Builder) endRow(row source.Span) error {
	if len(b.rows) == level.MaxSide {
		return tooTall(row)
	}
	b.rows, b.ends, b.row = append(b.rows, string(b.row)), append(b.ends, row.End()), b.row[:0]
	return nil
}

// AddRow appends a row that has one character for each cell.
func (b *Builder) AddRow(row source.Span) error { return b.addRow(row, false) }

func (b *Builder) addRow(row source.Span, spaceIsFloor bool) error {
	for i := 0; i < row.Len(); {
		if t := b.common[row.Text[i]]; t != 0 && len(b.row) < level.MaxSide {
			b.row = append(b.row, t)
			i++
			continue
		}
		r, size := utf8.DecodeRune(row.Text[i:])
		if spaceIsFloor && isSpace(r) {
			r = rune(level.Floor)
		}
		if err := b.add(r, &row, i); err != nil {
			return err
		}
		i += size
	}
	return b.endRow(row)
}

// Level returns the rows as a level. If there are none, the error is at place.
func (b *Builder) Level(place source.Span) (*level.Level, error) {
	widths := make([]int, len(b.rows))
	for r, row := range b.rows {
		widths[r] = len(row)
	}
	usual := commonest(widths)
	for r, width := range widths {
		if width == usual {
			continue
		}
		fault, fix := "short", "add"
		if width > usual {
			fault, fix = "long", "remove"
		}
		return nil, b.ends[r].Errorf("row %d is too %s: it has %s where other rows have %s; %s %s",
			r+1, fault, words.Count(width, "cell"), words.Figure(usual), fix, words.Figure(max(width-usual, usual-width)))
	}
	if usual == 0 {
		return nil, place.Errorf("there are no rows of tiles here; a level needs at least one, such as ..#*")
	}
	return level.FromRows(b.rows)
}

// commonest returns the value that occurs most often, the earliest if several do, or 0 if there are none.
func commonest(values []int) (best int) {
	counts, most := map[int]int{}, 0
	for _, v := range values {
		counts[v]++
	}
	for _, v := range values {
		if counts[v] > most {
			best, most = v, counts[v]
		}
	}
	return best
}

// Grid is a level that was read from text, with what stood around it.
type Grid struct {
	Level   *level.Level
	Notes   []string
	Skipped bool // whether the text held more than the rows
}

func (g *Grid) note(format string, args ...any) {
	g.Notes = append(g.Notes, fmt.Sprintf(format, args...))
}

// maxLineBytes is far more than the longest row takes, however its cells are quoted and spaced.
const maxLineBytes = 32 * level.MaxSide

func isSpace(r rune) bool { return r != '\t' && source.IsBlank(r) && !source.IsInvisible(r) }

// isSymbol reports whether r is a tile that is no letter, and so rare in prose.
func isSymbol(r rune) bool { return strings.ContainsRune(".#*@+…", r) }
