package textgrid

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
)

// ReadPlain reads rows that stand one on a line, with titles and remarks above and below them.
// The symbols that a legend names help to tell which lines are rows.
func ReadPlain(text source.Span, named legend.Legend) (*Grid, error) {
	spans, err := splitLines(text, source.Span.NextLine)
	if err != nil {
		return nil, err
	}
	g := new(Grid)
	lines := markRows(text, spans, named)
	rows := spansOf(findRows(lines))
	cells := unquoteMail(rows)
	if sized := spansOf(sizedRows(lines)); len(sized) > len(rows) || len(sized) > 0 && len(sized) == len(rows) && width(cells[0]) < width(rows[0]) {
		rows, cells, g.sizeNeeded = sized, sized, true
	}
	if len(rows) == 0 {
		return nil, text.TrimLeft().Errorf("there are no rows of tiles here; %s, with a row on each line", standard.Hint)
	}
	above, below := text.Before(rows[0]), text.Since(rows[len(rows)-1].End())
	if err := checkLength(above, below); err != nil {
		return nil, err
	}
	if err := g.readRows(cells, named); err != nil {
		return nil, err
	}
	if err := g.checkGaps(text, rows); err != nil {
		return nil, err
	}
	if first := rows[0].Trim().Text; len(rows) > 1 && kindOf(rows[0]) == word && !CouldBeRow(rows[0]) && !bytes.Equal(first, bytes.ToUpper(first)) {
		g.note("Line %d, %s, is as wide as the grid, so it was read as a row and not as a title.", rows[0].Line(), source.Quote(first))
	}
	return g, g.readMargins(above, below)
}

func spansOf(lines []line) []source.Span {
	spans := make([]source.Span, len(lines))
	for i, l := range lines {
		spans[i] = l.Span
	}
	return spans
}

// unquoteMail removes the > that mail and chat put before every quoted line. With no space after it, and among
// other dungeon tiles, it is a tile.
func unquoteMail(rows []source.Span) []source.Span {
	unquoted := make([]source.Span, len(rows))
	for i, row := range rows {
		row = row.TrimLeft()
		if !row.HasPrefix("> ") && !(row.HasPrefix(">") && isPuzzleRow(row.From(1))) {
			return rows
		}
		unquoted[i] = row.From(1)
	}
	return unquoted
}

// checkGaps refuses to join mazes that blank lines part. Double spacing and a stray blank line are harmless.
func (g *Grid) checkGaps(text source.Span, lines []source.Span) error {
	var gaps []int // the rows that follow a blank line
	for r, step := 1, spacing(text, lines); r < len(lines); r++ {
		distance := lineEndsBetween(text, lines[r-1], lines[r])
		onlyARule := distance == 2 && isTableRule(text.Before(lines[r]).Since(lines[r-1].End()))
		if distance > step && !onlyARule {
			gaps = append(gaps, r)
		}
	}
	if len(gaps) == 0 {
		return nil
	}
	corner := string(firstRune([]byte(strings.TrimSpace(g.rows[0]))))
	isWall := func(r int) bool {
		row := strings.TrimSpace(g.rows[r])
		return corner != "." && 3*strings.Count(row, corner) >= 2*utf8.RuneCountInString(row) || strings.Trim(row, "#") == ""
	}
	alike := len(gaps) > 1 && gaps[0] > 1 && len(lines) == gaps[0]*(len(gaps)+1)
	for i, r := range gaps {
		alike = alike && r == gaps[0]*(i+1)
	}
	for _, r := range gaps {
		onEachSide := func(end rune) bool {
			holds := func(row string) bool { return strings.ContainsRune(row, end) }
			return (end == '*' || g.Count(string(end)) == len(gaps)+1) && slices.ContainsFunc(g.rows[:r], holds) && slices.ContainsFunc(g.rows[r:], holds)
		}
		if alike || strings.ContainsFunc("*SGE", onEachSide) || r > 2 && r+2 < len(lines) && isWall(r-1) && isWall(r) {
			return lines[r].Trim().Errorf("a second maze seems to start here, after a blank line; " +
				"give each a title, or remove the blank line if the rows belong together")
		}
	}
	g.note("The blank line above line %d was left out, and the rows around it joined.", lines[gaps[0]].Line())
	return nil
}
