package textgrid

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
	"mazewright/level"
)

// markRows tells rows from other lines in a text whose symbols may be any. A row is as wide as a neighbour,
// or is made of the symbols that such lines share.
func markRows(lines []source.Span, named legend.Legend) []bool {
	widths, prose := make([]int, len(lines)), make([]bool, len(lines))
	for i, line := range lines {
		widths[i], prose[i] = width(line), isProse(line) || isSetting(line) || isComment(line) || isBold(line.Trim().Text)
		if i+1 < len(lines) && isRule(lines[i+1].Trim().Text) && (i == 0 || widths[i-1] != widths[i] || isRule(lines[i-1].Trim().Text)) {
			prose[i] = prose[i] || IsRemark(line) && Title(line) != "" // it is underlined
		}
	}
	alike := func(i, j int) bool { // a gap in the left wall looks like an indent
		return widths[i] == widths[j] || indent(lines[i])+widths[i] == indent(lines[j])+widths[j]
	}
	paired := func(i int) bool { return i > 0 && alike(i-1, i) || i+1 < len(lines) && alike(i, i+1) }
	firstIn, shared := map[rune]int{}, map[rune]bool{}
	for i, line := range lines {
		if prose[i] || !paired(i) {
			continue
		}
		for _, r := range sample(line) {
			if firstIn[r] == 0 {
				firstIn[r] = i + 1
			} else if firstIn[r] != i+1 {
				shared[r] = true
			}
		}
	}

	rows := make([]bool, len(lines))
	for i, line := range lines {
		all, familiar, unknown := 0, 0, 0
		for _, r := range sample(line) {
			if source.IsBlank(r) {
				continue
			}
			all++
			if shared[r] || named.Meaning(legend.Symbol(string(r))) != 0 {
				familiar++
			} else if !isTile(r) {
				unknown++
			}
		}
		text := line.Trim().Text
		switch numbers := sizeLine(line); {
		case startsList(line) >= 0:
			rows[i] = true
		case prose[i], unknown > 1 && 2*familiar <= all:
		case len(numbers) == 2, len(numbers) == 1 && numbers[0] <= level.MaxSide && !paired(i):
		case isRule(text) && i > 0 && !rows[i-1] && Title(lines[i-1]) != "":
			if i > 1 && bytes.Equal(lines[i-2].Trim().Text, text) { // the title has a rule above it too
				rows[i-2] = false
			}
		default:
			rows[i] = paired(i) || !IsRemark(line) || 3*familiar >= 2*all && !isRule(text) && !isHeading(text)
		}
	}
	return rows
}

// sample returns enough of a line to judge it by.
func sample(line source.Span) string {
	text := line.Trim().Text
	return string(bytes.ToValidUTF8(text[:min(len(text), 120)], nil))
}

func isTile(r rune) bool {
	_, ok := level.ParseTile(r)
	return ok || r == '…'
}

func allTiles(line source.Span) bool {
	return !bytes.ContainsFunc(line.Trim().Text, func(r rune) bool { return !isTile(r) })
}

func isComment(line source.Span) bool {
	return line.Trim().HasPrefix("// ") || line.Trim().HasPrefix("; ")
}

// isRule reports whether text is like "====".
func isRule(text []byte) bool {
	return len(text) > 1 && bytes.ContainsAny(text[:1], "=-_~") && bytes.Count(text, text[:1]) == len(text)
}

var spelledWord = source.Pattern(`(?:^|[\s"(])(\p{Lu}?\p{Ll}{2,})(?:[\s!?:,;"\d]|$)`)

// isProse reports whether line has a word in it: one with a capital, or one among others.
func isProse(line source.Span) bool {
	if !IsRemark(line) {
		return false
	}
	text := sample(line)
	return slices.ContainsFunc(spelledWord().FindAllStringSubmatch(text, -1), func(match []string) bool {
		letters := []rune(match[1])
		capital := unicode.IsUpper(letters[0])
		slices.Sort(letters)
		return len(slices.Compact(letters)) > 2 && (capital || bytes.ContainsRune(line.Trim().Text, ' '))
	})
}

// findAnyRows is [findRows] for any symbols.
func findAnyRows(lines []source.Span, named legend.Legend) []source.Span {
	rows := markRows(lines, named)
	if !slices.Contains(rows, true) {
		for i, line := range lines {
			rows[i] = allTiles(line)
		}
	}
	first := slices.Index(rows, true)
	if first < 0 {
		return nil
	}
	slices.Reverse(rows)
	return lines[first : len(lines)-slices.Index(rows, true)]
}

// sizedRows returns the rows that a line such as "6x7" announces, if lines of that size and of tiles alone follow it.
func sizedRows(lines []source.Span) []source.Span {
	for i, line := range lines[:min(len(lines), MaxMarginLines)] {
		size := sizeLine(line)
		if len(size) != 2 {
			continue
		}
		rows := lines[i+1 : min(i+1+size[0], len(lines))]
		if len(rows) == size[0] && !slices.ContainsFunc(rows, func(row source.Span) bool { return width(row) != size[1] || !allTiles(row) }) {
			return rows
		}
		break
	}
	return nil
}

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

// Split parts a text of many mazes at its blank lines and titles. Each piece has its titles and its settings.
// It returns nil unless there are several, and stops after one more than a pack holds.
func Split(text source.Span, named legend.Legend) []source.Span {
	const mostLines = 200 * level.MaxLevels
	var lines []source.Span
	alike := 0 // lines of one length in a row, with nothing to part them
	for line := range text.Lines() {
		alike++
		if last := len(lines) - 1; last < 0 || lines[last].Len() != line.Len() || lineEndsBetween(text, lines[last], line) > 1 {
			alike = 1
		}
		if len(lines) == mostLines || alike > level.MaxSide || line.Len() > maxLineBytes {
			return nil
		}
		lines = append(lines, line)
	}
	step := spacing(text, lines)
	apart := func(i int) bool {
		distance := lineEndsBetween(text, lines[i-1], lines[i])
		return distance > step || distance > 1 && lines[i].Trim().HasPrefix("{") && bytes.HasSuffix(lines[i-1].Trim().Text, []byte("}"))
	}
	rows := markRows(lines, named)
	for i := 1; i+1 < len(lines); i++ { // a row with a slip in it is no title
		rows[i] = rows[i] || rows[i-1] && rows[i+1] && !apart(i) && !apart(i+1) && allTiles(lines[i]) && !isProse(lines[i]) && !isRule(lines[i].Trim().Text)
	}

	var starts []int // of the pieces
	for first, after := 0, 0; first < len(lines) && len(starts) <= level.MaxLevels; first++ {
		if !rows[first] {
			continue
		}
		// Settings, and remarks that a blank line parts from the next title, belong to the maze above.
		for i := after; after > 0 && i < first; i++ {
			if isSetting(lines[i]) {
				after = i + 1
			} else if apart(i) {
				after = i
				break
			}
		}
		titled := first > after && bytes.ContainsAny(lines[first-1].Trim().Text, " 0123456789")
		starts, after = append(starts, after), first+1
		for after < len(lines) && rows[after] && !apart(after) {
			after++
		}
		if after-first == 1 && !titled && startsList(lines[first]) < 0 {
			return nil
		}
		first = after - 1
	}
	if len(starts) < 2 {
		return nil
	}
	if count := lines[0].Ints(2); !rows[0] && len(count) == 1 && count[0] == len(starts) {
		starts[0]++ // a judge's number of cases
	}
	pieces := make([]source.Span, len(starts))
	for i, start := range slices.Backward(starts) {
		pieces[i], text = text.Since(lines[start]), text.Before(lines[start])
	}
	return pieces
}

func firstRune(text []byte) rune {
	r, _ := utf8.DecodeRune(text)
	return r
}
