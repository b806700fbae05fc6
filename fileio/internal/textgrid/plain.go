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
	lines, err := splitLines(text, source.Span.NextLine)
	if err != nil {
		return nil, err
	}
	g := new(Grid)
	rows, cells := chooseRows(text, lines, named)
	if sized := sizedRows(lines); len(sized) > len(rows) || len(sized) > 0 && len(sized) == len(rows) && width(cells[0]) < width(rows[0]) {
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
	if first := rows[0].Trim().Text; len(rows) > 1 && isCapitalized(first) {
		g.note("Line %d, %s, is as wide as the grid, so it was read as a row and not as a title.", rows[0].Line(), source.Quote(first))
	}
	return g, g.readMargins(above, below)
}

// chooseRows returns the lines that are rows, and the cells of each. The dungeon tiles are also what titles are
// underlined and ended with, so a grid that can be read without them is.
func chooseRows(text source.Span, lines []source.Span, named legend.Legend) (rows, cells []source.Span) {
	rows = findRows(text, lines)
	cells = unquoteMail(rows, ">")
	holdsOurs := slices.ContainsFunc(cells, func(row source.Span) bool { return bytes.ContainsAny(row.Text, "#.") })
	foreign := len(rows) == 0 || slices.ContainsFunc(cells, hasOtherSymbols)
	if foreign || len(rows) < len(lines) {
		// Rows of letters or of unknown symbols pass for remarks, and then a title may pass for the grid.
		all := findAnyRows(lines, named)
		isBlock := len(all) > 2 && width(all[1]) > 2 && !isRule(all[0].Trim().Text) && !isRule(all[len(all)-1].Trim().Text)
		missed := len(all) > len(rows) && (len(named) > 0 || isBlock && (len(rows) == 1 || !holdsOurs))
		if len(all) > 0 && foreign || missed {
			rows, cells = all, unquoteMail(all, "> ")
		}
	}
	return rows, cells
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

// unquoteMail removes the > that mail and chat put before every quoted line.
func unquoteMail(rows []source.Span, mark string) []source.Span {
	if slices.ContainsFunc(rows, func(row source.Span) bool { return !row.TrimLeft().HasPrefix(mark) }) {
		return rows
	}
	unquoted := make([]source.Span, len(rows))
	for i, row := range rows {
		unquoted[i] = row.TrimLeft().From(1)
	}
	return unquoted
}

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
	add := func(row source.Span) error { return g.AddRow(row.Trim()) }
	switch left, right, shortest := extent(rows, even); {
	case spaced == len(rows) && !dotted && even:
		add, g.Spaced = g.addEveryOther, true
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
	if even && g.halve() {
		g.note("Each two characters were read as one cell.")
	}
	if inner && !g.Spaced && named.Meaning("space") == 0 {
		g.note("Spaces were read as floor.")
	}
	return nil
}

// halve joins the characters in pairs if they are blocks that were doubled to look square, and reports whether it did.
func (g *Grid) halve() bool {
	if g.widths[0]%2 != 0 || !slices.ContainsFunc(g.Symbols, func(s *Symbol) bool { return s.code == '█' }) {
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
	indent := func(row source.Span) int { return utf8.RuneCount(row.Before(row.TrimLeft()).Text) }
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

// addAligned appends the characters of row from one column to another, with spaces for those that it lacks.
func (g *Grid) addAligned(row source.Span, left, right int) error {
	chars := bytes.Runes(row.Text)
	cells := row.To(min(row.Len(), len(string(chars[:min(right, len(chars))])))).From(len(string(chars[:left])))
	err := g.addCharacters(cells)
	for i := len(chars); i < right && err == nil; i++ {
		err = g.addValue(" ", row.End())
	}
	if err != nil {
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
func (g *Grid) addEveryOther(row source.Span) error {
	row = row.Trim()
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
	return g.endRow(row)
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
