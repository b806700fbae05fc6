package textgrid

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// ReadPlain reads rows that stand one on a line, with titles and remarks above and below them.
func ReadPlain(text source.Span, alphabet Alphabet) (*Grid, error) {
	lines, err := splitLines(text, source.Span.NextLine)
	if err != nil {
		return nil, err
	}
	rows := findRows(text, lines)
	if len(rows) == 0 {
		return nil, text.TrimLeft().Errorf("there are no rows of tiles here; %s, with a row on each line", alphabet.Hint)
	}
	above, below := text.Before(rows[0]), text.Since(rows[len(rows)-1].End())
	if err := checkLength(above, below); err != nil {
		return nil, err
	}
	g := new(Grid)
	if g.Level, err = g.readRows(unquoteMail(rows), alphabet); err != nil {
		return nil, err
	}
	if err := g.checkGaps(text, rows); err != nil {
		return nil, err
	}
	if first := rows[0].Trim().Text; len(rows) > 1 && isCapitalized(first) {
		g.note("Line %d, %s, is as wide as the grid, so it was read as a row and not as a title.", rows[0].Line(), source.Quote(first))
	}
	return g, g.readMargins(above, below)
}

// isSpaced reports whether blanks part each character of line from the next, and there are several.
func isSpaced(line source.Span) bool {
	cells, afterCell := 0, false
	for _, r := range string(line.Text) {
		isCell := !source.IsBlank(r)
		if isCell && afterCell {
			return false
		}
		if afterCell = isCell; isCell {
			cells++
		}
	}
	return cells > 1
}

// unquoteMail removes the > that mail and chat put before every quoted line.
func unquoteMail(rows []source.Span) []source.Span {
	if slices.ContainsFunc(rows, func(row source.Span) bool { return !row.TrimLeft().HasPrefix(">") }) {
		return rows
	}
	unquoted := make([]source.Span, len(rows))
	for i, row := range rows {
		unquoted[i] = row.TrimLeft().From(1)
	}
	return unquoted
}

// readRows decides what the spaces in the rows are: padding, gaps between cells, or floor.
func (g *Grid) readRows(rows []source.Span, alphabet Alphabet) (*level.Level, error) {
	spaced, dotted, even, inner := 0, false, true, false
	for _, row := range rows {
		if isSpaced(row) {
			spaced++
		}
		dotted = dotted || bytes.ContainsAny(row.Text, ".…")
		even = even && width(row) == width(rows[0])
		inner = inner || bytes.ContainsFunc(row.Trim().Text, isSpace)
	}
	b := NewBuilder(alphabet)
	add := func(row source.Span) error { return b.AddRow(row.Trim()) }
	switch {
	case spaced == len(rows) && !dotted && even:
		add = b.addEveryOther
	case spaced*2 > len(rows) && dotted, spaced == len(rows):
		add = b.addSpaced
	case !dotted && !even:
		if aligned, ok := align(rows); ok {
			rows, inner = aligned, true
			add = func(row source.Span) error { return b.addRow(row, true) }
			break
		}
		fallthrough
	case inner:
		add = func(row source.Span) error { return b.addWalledRow(row.Trim(), dotted) }
	}
	for _, row := range rows {
		if err := add(row); err != nil {
			return nil, err
		}
	}
	if inner && spaced*2 <= len(rows) {
		g.note("Spaces were read as floor.")
	}
	return b.Level(rows[0])
}

// align removes the indentation that all rows share, and keeps each row's spaces up to the grid's width.
// It fails if that leaves a row short.
func align(rows []source.Span) ([]source.Span, bool) {
	indent := func(row source.Span) int { return utf8.RuneCount(row.Before(row.TrimLeft()).Text) }
	left, right := indent(rows[0]), 0
	for _, row := range rows {
		left, right = min(left, indent(row)), max(right, indent(row)+width(row))
	}
	aligned := make([]source.Span, len(rows))
	for i, row := range rows {
		chars := bytes.Runes(row.Text)
		if len(chars) < right {
			return nil, false
		}
		aligned[i] = row.To(len(string(chars[:right]))).From(len(string(chars[:left])))
	}
	return aligned, true
}

// addWalledRow takes spaces for floor. In a grid that also has dots, a space outside the walls is more likely a slip.
func (b *Builder) addWalledRow(row source.Span, dotted bool) error {
	first, last := bytes.IndexFunc(row.Text, isSpace), bytes.LastIndexFunc(row.Text, isSpace)
	if dotted && first >= 0 && !(bytes.Contains(row.Text[:first], []byte("#")) && bytes.Contains(row.Text[last:], []byte("#"))) {
		if IsRemark(row) && len(b.rows) > 0 && width(row) != len(b.rows[0]) {
			return row.Errorf("the text %s stands between rows; remove it, and keep one level in the file", source.Quote(row.Text))
		}
		if !isTiles(row.To(first)) {
			return b.AddRow(row) // for the error on the character before the space
		}
		return row.From(first).Errorf("a space is floor only between walls; write . for floor, or remove the space")
	}
	return b.addRow(row, true)
}

func (b *Builder) addSpaced(row source.Span) error {
	for i, r := range string(row.Text) {
		if !source.IsBlank(r) {
			if err := b.add(r, &row, i); err != nil {
				return err
			}
		}
	}
	return b.endRow(row.Trim())
}

// addEveryOther reads cells that are parted by one space, where floor is a space too.
func (b *Builder) addEveryOther(row source.Span) error {
	row = row.Trim()
	gap := true
	for i, r := range string(row.Text) {
		blank := source.IsBlank(r)
		if gap = !gap; gap && !blank {
			return row.From(i).Errorf("%q stands between two columns; part the cells by one space each", r)
		}
		if blank {
			r = rune(level.Floor)
		}
		if !gap {
			if err := b.add(r, &row, i); err != nil {
				return err
			}
		}
	}
	return b.endRow(row)
}

// checkGaps refuses to join two mazes that a blank line parts. Double spacing and a stray blank line are harmless.
func (g *Grid) checkGaps(text source.Span, rows []source.Span) error {
	var gaps []int // the rows that follow a blank line
	for r := 1; r < len(rows); r++ {
		if !touches(text, rows[r-1], rows[r]) {
			gaps = append(gaps, r)
		}
	}
	if len(gaps) == 0 || len(gaps) == len(rows)-1 {
		return nil
	}
	exits := slices.Collect(g.Level.Find(level.Exit))
	isWall := func(r int) bool { return len(bytes.Trim([]byte(g.Level.Row(r)), "#")) == 0 }
	for _, r := range gaps {
		exitOnEachSide := len(exits) > 1 && exits[0].Row < r && exits[len(exits)-1].Row >= r
		if exitOnEachSide || r > 2 && r+2 < len(rows) && isWall(r-1) && isWall(r) {
			return rows[r].Trim().Errorf("a second maze seems to start here, after a blank line; " +
				"keep one level in the file, or remove the blank line if the rows belong together")
		}
	}
	g.note("The blank line above line %d was left out, and the rows around it joined.", rows[gaps[0]].Line())
	return nil
}
