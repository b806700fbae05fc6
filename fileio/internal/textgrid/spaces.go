package textgrid

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
)

// readRows decides what the spaces in the rows are: padding, gaps between cells, or cells.
func (g *Grid) readRows(rows []source.Span, named legend.Legend) error {
	spaced, dotted, even, inner := 0, false, true, false
	for _, row := range rows {
		if isSpaced(row) {
			spaced++
		}
		dotted = dotted || bytes.ContainsAny(row.Text, ".…")
		even = even && width(row) == width(rows[0])
		inner = inner || bytes.ContainsFunc(row.Trim().Text, isSpace)
	}
	// Where a legend names spaces, or dots are not floor, spaces are cells like any other.
	cells := named.Meaning("space") != 0 || named.Meaning(".") != 0
	// A row of one wall does not show its spacing, but a long wall above it does.
	mostlySpaced := spaced == len(rows) || spaced*2 > len(rows) && len(bytes.Fields(rows[0].Text)) > 4
	add := func(row source.Span) error { return g.AddRow(row.Trim()) }
	switch left, right, shortest := extent(rows, even); {
	case spaced == len(rows) && !dotted && even, mostlySpaced && !dotted && !even && hasSpacedGaps(rows, left):
		add, g.Spaced = func(row source.Span) error { return g.addEveryOther(row, left, right) }, true
	case spaced*2 > len(rows) && dotted && !cells, spaced == len(rows):
		add, g.Spaced = g.addSpaced, true
	case !even && (!dotted && shortest == 0 || inner && (cells || !dotted && shortest > 1) && !slices.ContainsFunc(rows, isProse)):
		add, inner = func(row source.Span) error { return g.addAligned(row, left, right) }, true
		if shortest > 0 {
			g.note("Short rows were filled up with spaces.")
		}
	case inner && dotted && !cells:
		walls := "#" + strings.Trim(string(firstRune(rows[0].Trim().Text)), ".…")
		add = func(row source.Span) error { return g.addWalledRow(row.Trim(), walls) }
	}
	for _, row := range rows {
		if err := add(row); err != nil {
			return err
		}
	}
	if g.halve() {
		g.note("Each two characters were read as one cell.")
	}
	if inner && !g.Spaced && named.Meaning("space") == 0 {
		g.note("Spaces were read as floor.")
	}
	return nil
}

// halve joins the characters in pairs if they are blocks that were doubled to look square, and reports whether it did.
func (g *Grid) halve() bool {
	if g.widths[0]%2 != 0 || slices.Min(g.widths) != slices.Max(g.widths) || !slices.ContainsFunc(g.Symbols, func(s *Symbol) bool { return s.code == '█' }) {
		return false
	}
	rows, counts := make([]string, len(g.rows)), map[rune]int{}
	for r, row := range g.rows {
		var cells []rune
		for pair := range slices.Chunk([]rune(row), 2) {
			cell, other := slices.Max(pair), slices.Min(pair)
			if other != cell && (other != ' ' || cell == '█') {
				return false
			}
			cells = append(cells, cell)
			counts[cell]++
		}
		rows[r] = string(cells)
	}
	g.rows = rows
	for r := range rows {
		g.widths[r] = utf8.RuneCountInString(rows[r])
	}
	for _, s := range g.Symbols {
		s.Count, s.places = counts[s.code], s.places[:min(len(s.places), max(1, counts[s.code]))]
	}
	return true
}

// extent returns the columns that uneven rows are drawn between, and the least by which one stops short, or 0.
// A row that is one short has more likely lost a cell than its trailing spaces.
func extent(rows []source.Span, even bool) (left, right, shortest int) {
	if even {
		return 0, 0, 0
	}
	left = indent(rows[0])
	for _, row := range rows {
		left, right = min(left, indent(row)), max(right, indent(row)+width(row))
	}
	for _, row := range rows {
		if short := right - utf8.RuneCount(row.Text); short > 0 && (shortest == 0 || short < shortest) {
			shortest = short
		}
	}
	return left, right, shortest
}

func indent(row source.Span) int { return utf8.RuneCount(row.Before(row.TrimLeft()).Text) }

// hasSpacedGaps reports whether rows use only every other column from left on, and some leave more cells blank than others.
func hasSpacedGaps(rows []source.Span, left int) bool {
	filled := make([]int, len(rows))
	for i, row := range rows {
		for column, r := range bytes.Runes(row.Text) {
			if source.IsBlank(r) {
				continue
			}
			if (column-left)%2 != 0 {
				return false
			}
			filled[i]++
		}
	}
	return slices.Min(filled) < slices.Max(filled)
}

// addAligned appends the characters of row from one column to another, with spaces for those that it lacks.
func (g *Grid) addAligned(row source.Span, left, right int) error {
	chars := bytes.Runes(row.Text)
	cells := row.To(min(row.Len(), len(string(chars[:min(right, len(chars))])))).From(len(string(chars[:left])))
	if err := g.addCharacters(cells); err != nil {
		return err
	}
	if err := g.addSpaces(right-len(chars), row.End()); err != nil {
		return err
	}
	return g.endRow(cells)
}

// addWalledRow is for a grid with both dots and spaces, in which a space outside the walls is more likely a slip.
func (g *Grid) addWalledRow(row source.Span, walls string) error {
	first, last := bytes.IndexFunc(row.Text, isSpace), bytes.LastIndexFunc(row.Text, isSpace)
	switch {
	case first < 0, bytes.ContainsAny(row.Text[:first], walls) && bytes.ContainsAny(row.Text[last:], walls):
	case IsRemark(row) && len(g.rows) > 0 && width(row) != g.widths[0]:
		return row.Errorf("the text %s stands between rows; remove it", source.Quote(row.Text))
	case allTiles(row.To(first)): // otherwise the character before the space gets the error
		return row.From(first).Errorf("a space is floor only between walls; write . for floor, or remove the space")
	}
	return g.AddRow(row)
}

func (g *Grid) addSpaced(row source.Span) error {
	for i, r := range string(row.Text) {
		if source.IsBlank(r) {
			continue
		}
		if _, err := g.add(row.From(i)); err != nil {
			return err
		}
	}
	return g.endRow(row.Trim())
}

// addEveryOther reads cells that are parted by one space, where floor is a space too.
// If right is not 0, floor fills the row out to the columns left and right.
func (g *Grid) addEveryOther(row source.Span, left, right int) error {
	before, after := 0, 0
	if right > 0 {
		before, after = (indent(row)-left)/2, (right-indent(row)-width(row))/2
	}
	row = row.Trim()
	if err := g.addSpaces(before, row); err != nil {
		return err
	}
	gap := true
	for i, r := range string(row.Text) {
		gap = !gap
		var err error
		switch blank := source.IsBlank(r); {
		case gap && !blank:
			err = row.From(i).Errorf("%q stands between two columns; part the cells by one space each", r)
		case !gap && blank:
			err = g.addValue(" ", row.From(i))
		case !gap:
			_, err = g.add(row.From(i))
		}
		if err != nil {
			return err
		}
	}
	if err := g.addSpaces(after, row.End()); err != nil {
		return err
	}
	return g.endRow(row)
}

func (g *Grid) addSpaces(n int, place source.Span) error {
	for range n {
		if err := g.addValue(" ", place); err != nil {
			return err
		}
	}
	return nil
}

// isSpaced reports whether blanks part each character of line from the next, and there are several.
func isSpaced(line source.Span) bool {
	cells, afterCell := 0, false
	for _, r := range string(line.Text) {
		isCell := !source.IsBlank(r)
		if isCell && afterCell {
			return false
		}
		if isCell {
			cells++
		}
		afterCell = isCell
	}
	return cells > 1
}
