package textgrid

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
)

// A layout says what the spaces in rows are.
type layout uint8

const (
	packed     layout = iota // "#.a": those around a row are padding, and any inside it are cells
	walled                   // "#. a#": likewise, but with dots for floor as well, so one may be a slip
	aligned                  // " #a#" under "##  #": all are cells, and rows are filled out to one width
	spaced                   // "# . a": they part the cells
	everyOther               // "#   a": one parts each two cells, and the rest are cells
)

// layoutOf also returns the columns that the rows are drawn between, if they differ in width.
func layoutOf(rows []source.Span, named legend.Legend) (_ layout, left, right int) {
	parted, dotted, even, inner := 0, false, true, false
	for _, row := range rows {
		if isSpaced(row) {
			parted++
		}
		dotted = dotted || bytes.ContainsAny(row.Text, ".…")
		even = even && width(row) == width(rows[0])
		inner = inner || bytes.ContainsFunc(row.Trim().Text, isSpace)
	}
	left, right, shortest := extent(rows)
	// Rows of one width that start in different columns are unevenly indented, unless spaces fill them out to a block.
	if even = even && (dotted || shortest > 0 || right-left == width(rows[0])); even {
		left, right = 0, 0
	}
	all, most := parted == len(rows), 2*parted > len(rows)
	// Where a legend names spaces, or dots are not floor, spaces are cells like any other.
	namesSpaces := named.Meaning("space") != "" || named.Meaning(".") != ""
	// A row of one wall does not show its spacing, but a long wall above it does.
	showsSpacing := all || most && len(bytes.Fields(rows[0].Text)) > 4
	// A row that is one short has more likely lost a cell than its trailing spaces.
	lostSpaces := inner && (namesSpaces || !dotted && shortest > 1) && !slices.ContainsFunc(rows, func(row source.Span) bool { return kindOf(row) == prose })
	switch {
	case !dotted && even && all, !dotted && !even && showsSpacing && hasSpacedGaps(rows, left):
		return everyOther, left, right
	case all, most && dotted && !namesSpaces:
		return spaced, left, right
	case !even && (lostSpaces || !dotted && shortest == 0):
		return aligned, left, right
	case inner && dotted && !namesSpaces:
		return walled, left, right
	}
	return packed, left, right
}

func (g *Grid) readRows(text source.Span, rows []source.Span) error {
	layout, left, right := layoutOf(rows, g.named)
	g.Spaced = layout == spaced || layout == everyOther
	walls := "#" + strings.Trim(string(firstRune(rows[0].Trim().Text)), ".…")
	for _, row := range rows {
		var err error
		switch layout {
		case packed:
			err = g.AddRow(row.Trim())
		case walled:
			err = g.addWalledRow(row.Trim(), walls)
		case aligned:
			err = g.addAligned(row, left, right)
		default:
			err = g.addSpaced(row, layout == everyOther, left, right)
		}
		if err != nil {
			return err
		}
	}
	if layout == aligned && slices.ContainsFunc(rows, func(row source.Span) bool { return utf8.RuneCount(row.Text) < right }) {
		g.note("Short rows were filled up with spaces.")
	}
	halved := g.halve()
	if halved {
		g.note("Each two characters were read as one cell.")
	}
	if isQuoted := bytes.HasSuffix(text.Before(rows[0]).Text, []byte(">")); g.hasBlankFloor() && layout != spaced && !isQuoted {
		left, right, _ := extent(rows)
		g.blanks = measureBlanks(text, rows, left, right)
		if halved || g.Spaced {
			g.blanks.left, g.blanks.right = g.blanks.left/2, g.blanks.right/2
		}
		if g.Count("space") > 0 {
			g.blanks.has = g.corners()
		}
	}
	if g.Count("space") > 0 && !g.Spaced && g.named.Meaning("space") == "" {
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
func extent(rows []source.Span) (left, right, shortest int) {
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

// addSpaced reads cells that spaces part. If blanks are cells too, one space parts each two, and floor fills the
// row out to the columns left and right, unless those are 0.
func (g *Grid) addSpaced(row source.Span, blanks bool, left, right int) error {
	before, after := 0, 0
	if blanks && right > 0 {
		before, after = (indent(row)-left)/2, (right-indent(row)-width(row))/2
	}
	row = row.Trim()
	err, inGap := g.addSpaces(before, row), true
	for i, r := range string(row.Text) {
		inGap = !inGap
		switch {
		case err != nil:
			return err
		case !source.IsBlank(r):
			_, err = g.add(row.From(i))
		case blanks && !inGap:
			err = g.addValue(" ", row.From(i))
		}
		if blanks && inGap && !source.IsBlank(r) {
			return row.From(i).Errorf("%q stands between two columns; part the cells by one space each", r)
		}
	}
	return cmp.Or(err, g.addSpaces(after, row.End()), g.endRow(row))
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
