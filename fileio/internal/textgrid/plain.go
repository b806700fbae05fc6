package textgrid

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// ReadPlain reads rows that stand one on a line, with titles and remarks above and below them.
// The symbols that a legend names help to tell which lines are rows.
func ReadPlain(text source.Span, named legend.Legend) (*Grid, error) {
	spans, err := splitLines(text, source.Span.NextLine)
	if err != nil {
		return nil, err
	}
	g := &Grid{named: named}
	lines := markRows(text, spans, named)
	rows := spansOf(findRows(lines, func(l line) bool { return g.keeps(l.Span, l.isRow, "other text") }))
	cells := g.unquoteMail(rows)
	if sized := spansOf(sizedRows(lines)); len(sized) > 0 && len(sized) >= len(rows) {
		g.sizeNeeded = len(sized) > len(rows) || len(g.Doubts) > 0
		rows, cells, g.Doubts = sized, sized, nil
	}
	if len(rows) == 0 {
		return nil, text.TrimLeft().Errorf("there are no rows of tiles here; %s, with a row on each line", standard.Hint)
	}
	above, below := text.Before(rows[0]), text.Since(rows[len(rows)-1].End())
	if err := checkLength(above, below); err != nil {
		return nil, err
	}
	if err := g.readRows(text, cells); err != nil {
		return nil, err
	}
	if err := g.checkGaps(text, rows); err != nil {
		return nil, err
	}
	g.restoreMargin()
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
func (g *Grid) unquoteMail(rows []source.Span) []source.Span {
	unquoted := make([]source.Span, len(rows))
	for i, row := range rows {
		row = row.TrimLeft()
		if !row.HasPrefix("> ") && !(row.HasPrefix(">") && isPuzzleRow(row.From(1))) {
			return rows
		}
		unquoted[i] = row.From(1)
	}
	d := legend.Either(">", "The > before each row may quote it, as in mail, or be a column of one-way tiles.",
		legend.Nothing, "It quotes the rows", legend.OfCharacter(">"), "It is a tile")
	if len(rows) > 0 && !rows[0].TrimLeft().HasPrefix("> ") && g.choose(d) != legend.Nothing {
		return rows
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
	d := legend.Either("line:blank", fmt.Sprintf("The blank line above line %d may be a row of floor.", lines[gaps[0]].Line()),
		legend.Nothing, "Leave it out", floor, "It is floor")
	if g.hasBlankFloor() && g.choose(d) != legend.Nothing {
		for _, r := range slices.Backward(gaps) {
			g.insertFloor(r, min(level.MaxSide, lineEndsBetween(text, lines[r-1], lines[r])/spacing(text, lines)-1))
			if len(g.rows) > level.MaxSide {
				return tooTall(lines[r])
			}
		}
	} else {
		g.note("The blank line above line %d was left out, and the rows around it joined.", lines[gaps[0]].Line())
	}
	return nil
}
