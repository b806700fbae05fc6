package textgrid

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// A line is one that is not blank, with what the search for rows knows of it.
type line struct {
	source.Span
	kind        kind
	left, width int  // in characters, without the blanks at either end
	gap         int  // how many lines further down it is than the one before
	isRow       bool // as far as is known
	unsure      bool // it could as well be the opposite
}

// sample returns enough of l to judge it by.
func (l line) sample() string { return string(l.Text[:min(l.Len(), 120)]) }

// alike reports whether two lines could be rows of one block. A gap in the left wall looks like an indent.
func (l line) alike(other line) bool {
	return max(l.kind, other.kind) < size && (l.width == other.width || l.left+l.width == other.left+other.width)
}

// markRows tells the rows of a text from its other lines, whatever its symbols are. It starts from the lines that are
// plainly rows, learns their symbols, and spreads to the lines beside them that fit.
func markRows(text source.Span, spans []source.Span, named legend.Legend) []line {
	padded := make([]line, len(spans)+2) // so that each line has two neighbours
	padded[0].kind, padded[len(spans)+1].kind = prose, prose
	lines := padded[1 : len(spans)+1]
	for i, s := range spans {
		lines[i] = line{Span: s, kind: kindOf(s), left: indent(s), width: width(s)}
		if i > 0 {
			lines[i].gap = lineEndsBetween(text, spans[i-1], s)
		}
	}
	markUnderlines(lines)
	known := &symbols{named: named}
	for i, l := range lines {
		above, below := padded[i], padded[i+2]
		if max(above.kind, l.kind, below.kind) <= digits && l.width > 2 && l.alike(above) && l.alike(below) {
			padded[i].isRow, padded[i+1].isRow, padded[i+2].isRow = true, true, true
		}
		lines[i].isRow = lines[i].isRow || l.kind == drawn || l.sharesWall(above) || l.sharesWall(below) || known.areNamed(l, len(lines))
	}
	for most := digits; most <= rule && !slices.ContainsFunc(lines, func(l line) bool { return l.isRow }); most++ {
		for i, l := range lines {
			lines[i].isRow = l.kind <= most && (allTiles(l.Span) || l.alike(padded[i]) || l.alike(padded[i+2]))
		}
	}
	known = learnSymbols(lines, named)
	for i, l := range lines {
		lines[i].isRow = l.isRow && (known.ours && l.kind == drawn || !known.rejects(l))
	}
	for i := range lines {
		lines[i].isRow = lines[i].isRow || known.follows(lines[i], padded[i], lines[i].gap, false)
	}
	for i := range slices.Backward(lines) {
		lines[i].isRow = lines[i].isRow || known.follows(lines[i], padded[i+2], padded[i+2].gap, true)
	}
	for i, l := range lines {
		if l.isRow {
			lines[i].unsure = l.kind == word
		} else {
			lines[i].unsure = known.resembles(l, padded[i], l.gap) || known.resembles(l, padded[i+2], padded[i+2].gap)
		}
	}
	return lines
}

// sharesWall reports whether l, in other people's symbols, has a wall at its left end as its neighbour does.
func (l line) sharesWall(other line) bool {
	text := l.Trim().Text
	wall := firstRune(text)
	return l.kind == unknown && other.kind <= unknown && wall == firstRune(other.Trim().Text) && bytes.Count(text, []byte(string(wall))) > 2
}

// symbols is what the plain rows of a text are made of.
type symbols struct {
	named  legend.Legend
	shared map[rune]bool // by two rows or more
	ours   bool          // they hold only what [isPuzzleRow] allows, and have our walls or floor
}

func learnSymbols(lines []line, named legend.Legend) *symbols {
	s := &symbols{named: named, shared: map[rune]bool{}}
	firstIn, foreign := map[rune]int{}, false
	for i, l := range lines {
		if !l.isRow || i > 2*MaxMarginLines && i < len(lines)-2*MaxMarginLines {
			continue
		}
		s.ours, foreign = s.ours || l.kind == drawn, foreign || !isPuzzleRow(l.Span)
		for _, r := range l.sample() {
			firstIn[r] = cmp.Or(firstIn[r], i+1)
			s.shared[r] = firstIn[r] != i+1
		}
	}
	s.ours = s.ours && !foreign
	return s
}

// count returns how many characters l has, how many of them the rows have, and how many of the rest are no tiles.
func (s *symbols) count(l line) (all, familiar, strange int) {
	for _, r := range strings.Join(strings.FieldsFunc(l.sample(), source.IsBlank), "") {
		all++
		if s.shared[r] || len(s.named) > 0 && s.named.Meaning(legend.Symbol(string(r))) != "" {
			familiar++
		} else if !isTile(r) {
			strange++
		}
	}
	return all, familiar, strange
}

// areNamed reports whether the legend names most of a line that is too long, or too much alone, to be a count.
func (s *symbols) areNamed(l line, lines int) bool {
	if len(s.named) == 0 || l.kind > digits || l.kind == digits && l.width < 4 && lines > 1 {
		return false
	}
	all, familiar, _ := s.count(l)
	return 3*familiar >= 2*all
}

// rejects reports whether l has too much that is strange to be a row with a slip in it, as "v1.2" has.
func (s *symbols) rejects(l line) bool {
	all, familiar, strange := s.count(l)
	return strange > 1 && 2*familiar <= all
}

// follows reports whether l belongs with a row that is so many lines away. A line of tiles that touches the grid
// is a row of the wrong length, and gets its error, unless it is spelt as a title.
func (s *symbols) follows(l, row line, gap int, above bool) bool {
	if !row.isRow || l.kind >= size || s.rejects(l) {
		return false
	}
	all, familiar, strange := s.count(l)
	switch l.kind {
	case rule:
		return l.alike(row) && !s.ours && strange == 0
	case digits:
		return l.alike(row) && familiar > 0
	case word:
		return l.alike(row) && strange == 0 && (s.ours || 2*familiar > all)
	}
	touches := gap == 1 && s.ours && isPuzzleRow(l.Span)
	isTitle := above && l.width > 1 && !isSpaced(l.Span) && isSpelt(l.Trim().Text)
	return l.alike(row) && (s.ours || familiar > 0 || strange == 0) || touches && !isTitle || !s.ours && 3*familiar >= 2*all
}

// resembles reports whether l, which touches a row, is like it without plainly being one.
func (s *symbols) resembles(l, row line, gap int) bool {
	if !row.isRow || gap != 1 {
		return false
	}
	all, familiar, strange := s.count(l)
	return l.kind == rule && l.alike(row) && strange == 0 || l.kind <= unknown && !s.ours && 2*familiar > all
}

// markUnderlines takes a title and the rules that set it off for prose.
func markUnderlines(lines []line) {
	for i := 1; i < len(lines); i++ {
		title, ruledAbove := &lines[i-1], i > 1 && lines[i-2].kind == rule
		couldBeTitle := title.kind == prose || title.kind != drawn && title.kind != size && (i == 1 || ruledAbove || title.kind == word && !title.alike(lines[i-2]))
		if lines[i].kind == rule && couldBeTitle && Title(title.Span) != "" {
			title.kind, lines[i].kind = prose, prose
			if ruledAbove {
				lines[i-2].kind = prose
			}
		}
	}
}

// findRows returns the lines from the first row to the last. For an unsure line at either end, it asks keep.
func findRows(lines []line, keep func(line) bool) []line {
	first, end := slices.IndexFunc(lines, func(l line) bool { return l.isRow }), len(lines)
	if first < 0 {
		return nil
	}
	for !lines[end-1].isRow {
		end--
	}
	for end-first > 1 && lines[first].unsure && !keep(lines[first]) {
		first++
	}
	for end-first > 1 && lines[end-1].unsure && !keep(lines[end-1]) {
		end--
	}
	for first > 0 && lines[first-1].unsure && !lines[first-1].isRow && keep(lines[first-1]) {
		first--
	}
	for end < len(lines) && lines[end].unsure && !lines[end].isRow && keep(lines[end]) {
		end++
	}
	return lines[first:end]
}

// sizedRows returns the rows that a line such as "6x7" announces, if lines of that size and of tiles alone follow it.
func sizedRows(lines []line) []line {
	for i, l := range lines[:min(len(lines), MaxMarginLines)] {
		if l.kind == size {
			size := sizeLine(l.Span)
			rows := lines[i+1 : min(i+1+size[0], len(lines))]
			if len(rows) < size[0] || slices.ContainsFunc(rows, func(row line) bool { return row.width != size[1] || !allTiles(row.Span) }) {
				break
			}
			return rows
		}
	}
	return nil
}

func isTile(r rune) bool {
	_, ok := level.ParseTile(r)
	return ok || r == '…'
}

func allTiles(line source.Span) bool {
	return !bytes.ContainsFunc(line.Trim().Text, func(r rune) bool { return !isTile(r) })
}

// isPuzzleRow reports whether line lacks both other people's symbols and the dungeon tiles, with which titles are also
// underlined and mail is quoted.
func isPuzzleRow(line source.Span) bool {
	return !bytes.ContainsFunc(line.Text, func(r rune) bool {
		isLetter := r|' ' >= 'a' && r|' ' <= 'z'
		return r != '.' && r != '#' && !isLetter && !isSymbol(r) && !source.IsBlank(r)
	})
}

func width(line source.Span) int {
	text := line.Trim().Text
	return utf8.RuneCount(text) + 2*bytes.Count(text, []byte("…")) - bytes.Count(text, []byte("\ufe0f")) // the selector after an emoji
}

func indent(row source.Span) int { return utf8.RuneCount(row.Before(row.TrimLeft()).Text) }

// lineEndsBetween returns how many lines further down lower is than upper.
func lineEndsBetween(text, upper, lower source.Span) int {
	return bytes.Count(text.Before(lower).Since(upper.End()).Text, []byte("\n"))
}

// spacing returns the usual distance between lines: 1, or more if the text is double spaced.
func spacing(text source.Span, lines []source.Span) int {
	least := level.MaxSide
	for i := 1; i < len(lines) && least > 1; i++ {
		least = min(least, lineEndsBetween(text, lines[i-1], lines[i]))
	}
	return least
}

func firstRune(text []byte) rune {
	r, _ := utf8.DecodeRune(text)
	return r
}
