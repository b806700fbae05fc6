// Package textgrid reads a grid of symbols as people type it: plain rows, a list in code, a spreadsheet's cells
// or a drawing of thin walls. It leaves to its caller what the symbols mean.
package textgrid

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// Grid is rows of symbols, with what stood around them. The zero Grid has no rows.
type Grid struct {
	Symbols []*Symbol // in the order of their first cells
	Notes   []string
	Doubts  []legend.Doubt // about its shape; what its symbols mean is for the caller to doubt
	Title   source.Span    // the line that names the level, if any
	Skipped bool           // whether the text held more than the level
	Spaced  bool           // whether spaces parted the cells
	Settings

	named      legend.Legend // which settles doubts
	blanks     blanks
	isSheet    bool
	rows       []string // a rune for each cell; a longer value has one from the private use area
	widths     []int
	ends       []source.Span
	row        []byte
	width      int
	ascii      [256]*Symbol // those that have both of their places, and so need only be counted
	byValue    map[string]*Symbol
	size       []int // as a line above the grid gives it
	sizePlace  source.Span
	sizeNeeded bool // to tell the rows from titles
	border     map[rune]int
}

// Symbol is a character, or the value of a cell.
type Symbol struct {
	Name   string // as in a legend
	Count  int
	code   rune
	places []source.Span // of its first two cells
}

// MaxSymbols is the limit on different symbols in a grid.
const MaxSymbols = 2000

const privateUse = 0xf0000

// Count returns the number of cells with a symbol.
func (g *Grid) Count(name string) int {
	return g.symbol(name).Count
}

func (g *Grid) symbol(name string) *Symbol {
	if i := slices.IndexFunc(g.Symbols, func(s *Symbol) bool { return s.Name == name }); i >= 0 {
		return g.Symbols[i]
	}
	return new(Symbol)
}

func (g *Grid) cellsOf(s *Symbol) iter.Seq[level.Cell] {
	return func(yield func(level.Cell) bool) {
		for r, row := range g.rows {
			for c, code := range []rune(row) {
				if code == s.code && !yield(level.Cell{Row: r, Col: c}) {
					return
				}
			}
		}
	}
}

// Size returns the number of rows, and the width that most of them have.
func (g *Grid) Size() (rows, cols int) { return len(g.rows), commonest(g.widths) }

// Border returns the number of cells on the grid's edge with a symbol, which must be one of its own.
func (g *Grid) Border(name string) int {
	if g.border == nil {
		g.border = map[rune]int{}
		for r, row := range g.rows {
			if r > 0 && r < len(g.rows)-1 && g.widths[r] > 2 {
				first, _ := utf8.DecodeRuneInString(row)
				last, _ := utf8.DecodeLastRuneInString(row)
				row = string([]rune{first, last})
			}
			for _, code := range row {
				g.border[code]++
			}
		}
	}
	return g.border[g.symbol(name).code]
}

func (g *Grid) note(format string, args ...any) {
	g.Notes = append(g.Notes, fmt.Sprintf(format, args...))
}

// addKnown appends a cell if its character needs no checks.
func (g *Grid) addKnown(char byte) bool {
	s := g.ascii[char]
	if s == nil || g.width == level.MaxSide {
		return false
	}
	s.Count++
	g.row, g.width = append(g.row, char), g.width+1
	return true
}

// addValue appends a cell that the file has at place.
func (g *Grid) addValue(value string, place source.Span) error {
	s := g.byValue[value]
	switch {
	case g.width == level.MaxSide:
		return tooWide(place)
	case s == nil && len(g.Symbols) == MaxSymbols:
		return place.Limitf("this is past the limit of 2,000 different symbols in a grid")
	case s == nil:
		code, size := utf8.DecodeRuneInString(value)
		if size < len(value) || code >= privateUse || code == utf8.RuneError {
			code = privateUse + rune(len(g.Symbols))
		}
		if g.byValue == nil {
			g.byValue = map[string]*Symbol{}
		}
		s = &Symbol{Name: legend.Symbol(value), code: code}
		g.byValue[value], g.Symbols = s, append(g.Symbols, s)
	}
	if len(s.places) < 2 {
		s.places = append(s.places, place)
	}
	if len(s.places) == 2 && s.code < utf8.RuneSelf {
		g.ascii[s.code] = s
	}
	s.Count++
	g.row, g.width = utf8.AppendRune(g.row, s.code), g.width+1
	return nil
}

// add appends the cells for the character that text starts with, and returns its length.
func (g *Grid) add(text source.Span) (size int, err error) {
	r, size := utf8.DecodeRune(text.Text)
	cells := string(r)
	switch {
	case source.IsInvisible(r):
		return size, nil
	case isSpace(r):
		cells = " "
	case r == '…': // what a word processor makes of three floor cells
		cells = "..."
	}
	for _, cell := range cells {
		if cell < utf8.RuneSelf && g.addKnown(byte(cell)) {
			continue
		}
		if err := g.addValue(string(cell), text); err != nil {
			return size, err
		}
	}
	return size, nil
}

func (g *Grid) addCharacters(text source.Span) error {
	for !text.Empty() {
		known := g.countKnown(text.Text[:min(text.Len(), level.MaxSide-g.width)])
		g.row, g.width = append(g.row, text.Text[:known]...), g.width+known
		if known == text.Len() {
			break
		}
		size, err := g.add(text.From(known))
		if err != nil {
			return err
		}
		text = text.From(known + size)
	}
	return nil
}

// countKnown is [Grid.addKnown] for a whole row, which is most of the work of reading. It returns where it stopped.
func (g *Grid) countKnown(text []byte) int {
	for i, char := range text {
		s := g.ascii[char]
		if s == nil {
			return i
		}
		s.Count++
	}
	return len(text)
}

// AddRow appends a row that has one character for each cell.
func (g *Grid) AddRow(row source.Span) error {
	if err := g.addCharacters(row); err != nil {
		return err
	}
	return g.endRow(row)
}

// AddCells appends a row of values, in which an empty one is a space. place says where each stands in row.
func (g *Grid) AddCells(values []string, row source.Span, place func(i int) source.Span) error {
	for i, value := range values {
		if value == "" {
			value = " "
		}
		if len(value) == 1 && g.addKnown(value[0]) {
			continue
		}
		if err := g.addValue(value, place(i)); err != nil {
			return err
		}
	}
	return g.endRow(row)
}

func (g *Grid) endRow(row source.Span) error {
	if len(g.rows) == level.MaxSide {
		return tooTall(row)
	}
	g.rows, g.widths, g.ends = append(g.rows, string(g.row)), append(g.widths, g.width), append(g.ends, row.End())
	g.row, g.width = g.row[:0], 0
	return nil
}

func tooWide(place source.Span) error {
	return place.Limitf("this row is past the limit of %d columns; crop the level or split it", level.MaxSide)
}

func tooTall(place source.Span) error {
	return place.Limitf("this row is past the limit of %d rows; crop the level or split it", level.MaxSide)
}

// commonest returns the value that occurs most often, the earliest if several do, or 0 if there are none.
func commonest(values []int) (best int) {
	if len(values) > 0 && slices.Min(values) == slices.Max(values) {
		return values[0]
	}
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

// maxLineBytes is far more than the longest row takes, however its cells are quoted and spaced.
const maxLineBytes = 32 * level.MaxSide

func isSpace(r rune) bool { return r != '\t' && source.IsBlank(r) && !source.IsInvisible(r) }

// isSymbol reports whether r is a tile that is rare in prose.
func isSymbol(r rune) bool { return strings.ContainsRune(".#*@+…", r) }
