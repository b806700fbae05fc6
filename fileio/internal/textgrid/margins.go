package textgrid

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"mazewright/fileio/internal/source"
	"mazewright/internal/words"
	"mazewright/level"
)

// MaxMarginLines is the most lines of titles and remarks that may stand on either side of a level.
const MaxMarginLines = 200

// IsRemark reports whether line is a title, a sentence, a number or a rule, and not an attempt at a row.
// A single word counts, although its letters are tiles: only the width of the grid can tell.
func IsRemark(line source.Span) bool {
	text := line.Trim().Text
	if len(text) > maxLineBytes {
		return false
	}
	if bytes.HasPrefix(text, []byte("//")) || isHeading(text) || isSetting(line) {
		return true
	}
	if isBold(text) || isBanner(text) || !bytes.ContainsFunc(text, isSymbol) {
		return true
	}
	if !bytes.ContainsAny(text, " :\u00a0") {
		sentence, stopped := bytes.CutSuffix(text, []byte("."))
		return isFileName(text) || stopped && len(sentence) > 3 && isWord(sentence)
	}
	words, symbols, run := 0, 0, 0
	for _, r := range string(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			run++
			if run > 1 {
				words++
			}
			continue
		}
		run = 0
		if isSymbol(r) {
			symbols++
		}
	}
	return words > symbols
}

// isHeading tells a Markdown heading or a comment, "## Cellar", from a row with spaces for floor, "## a  #".
func isHeading(text []byte) bool {
	title := bytes.TrimLeft(text, "#")
	if len(title) == len(text) || !bytes.HasPrefix(title, []byte(" ")) || bytes.HasSuffix(title, []byte("#")) {
		return false
	}
	word, _, _ := bytes.Cut(title[1:], []byte(" "))
	return len(word) > 1 && !bytes.ContainsAny(word, ".#*@+") && !bytes.ContainsAny(title, "*@")
}

func isBold(text []byte) bool {
	inner := bytes.Trim(text, "*")
	return len(inner) > 3 && len(text)-len(inner) == 4 && bytes.HasPrefix(text, []byte("**")) && bytes.HasSuffix(text, []byte("**")) &&
		!bytes.ContainsFunc(inner, isSymbol)
}

// isBanner reports whether text is like "*** Cellar ***".
func isBanner(text []byte) bool {
	inner := bytes.Trim(text, string(text[:min(1, len(text))]))
	words := bytes.TrimSpace(inner)
	return len(inner) == len(words)+2 && len(text) >= len(inner)+4 && len(words) > 3 && !bytes.ContainsFunc(words, isSymbol)
}

func isFileName(text []byte) bool {
	for _, ext := range []string{".txt", ".csv", ".maze", ".map", ".in"} {
		if stem, ok := bytes.CutSuffix(text, []byte(ext)); ok && len(stem) > 2 && !bytes.ContainsAny(stem, ".#*@+") {
			return true
		}
	}
	return false
}

// sizeLine reads "6 7", "6x7", "6, 7", "6", "Size: 6 by 7" or "rows=6 cols=7". It returns nil for any other line.
func sizeLine(line source.Span) []int {
	if line.Len() > 4*level.MaxSide || isComment(line) {
		return nil
	}
	parts := func(r rune) bool { return source.IsBlank(r) || strings.ContainsRune(`xX×,;:="`, r) }
	labels := []string{"size", "by", "rows", "cols", "columns", "height", "width"}
	var numbers []int
	labelled := false
	for text := range bytes.FieldsFuncSeq(line.Text, parts) {
		field := source.Span{Text: text}
		if n, ok := field.Int(); ok && n >= 0 {
			numbers = append(numbers, n)
		} else if slices.ContainsFunc(labels, field.Is) {
			labelled = true
		} else {
			return nil
		}
	}
	if labelled && len(numbers) != 2 {
		return nil
	}
	return numbers
}

// Title returns a remark without the marks that set it off, or "" if it has no words.
func Title(line source.Span) string {
	decoration := func(r rune) bool { return source.IsBlank(r) || strings.ContainsRune(`#*/=-_~>,;:"'`, r) }
	title := bytes.TrimFunc(line.Text, decoration)
	if len(title) > 200 || !bytes.ContainsFunc(title, unicode.IsLetter) || bytes.ContainsRune(title, '\x1b') || title[0] == '<' {
		return ""
	}
	return string(title)
}

// readMargins takes in the size line and the title above the grid and the settings under it, and notes what is left out.
func (g *Grid) readMargins(above, below source.Span) error {
	noted := false
	for line := range above.Lines() {
		numbers := sizeLine(line)
		g.Skipped = g.Skipped || len(numbers) == 0 || !g.sizeNeeded
		isSetting, err := g.Settings.read(line)
		switch _, cols := g.Size(); {
		case err != nil:
			return err
		case isSetting:
		case len(numbers) > 0:
			if g.size == nil {
				g.sizePlace = line.Trim()
			}
			g.size = append(g.size, numbers...)
		case g.Title.Empty() && Title(line) != "":
			g.Title = line.Trim()
		case width(line) == cols && g.Title.Empty() && above.Since(line.End()).TrimLeft().Empty():
			g.note("Line %d, %s, was left out; if it is a row, put the grid's size above it.", line.Line(), source.Quote(line.Trim().Text))
		case !noted && bytes.ContainsFunc(line.Text, unicode.IsLetter):
			noted = true
			g.note("Line %d, %s, was left out.", line.Line(), source.Quote(line.Trim().Text))
		}
	}
	noted = false
	for line := range below.Lines() {
		isSetting, err := g.Settings.read(line)
		if err != nil {
			return err
		}
		if !isSetting && !noted {
			g.Skipped, noted = true, true
			g.note("The text from line %d on, %s, was left out.", line.Line(), source.Quote(line.Trim().Text))
		}
	}
	rows, cols := g.Size()
	if len(g.size) > 2 && (slices.Equal(g.size[:2], []int{rows, cols}) || slices.Equal(g.size[:2], []int{cols, rows})) {
		g.size = g.size[:2]
		g.note("The numbers after the size on line %d were left out.", g.sizePlace.Line())
	}
	if rows != cols && slices.Equal(g.size, []int{cols, rows}) {
		g.note("The size line gives the columns first, then the rows.")
	}
	return nil
}

func (g *Grid) checkSize() error {
	rows, cols := g.Size()
	size, place := g.size, g.sizePlace
	switch {
	case len(size) == 0, slices.Equal(size, []int{rows}), slices.Equal(size, []int{rows, cols}), slices.Equal(size, []int{cols, rows}):
		return nil
	case len(size) == 2 && max(size[0], size[1]) > level.MaxSide:
		return place.CheckSize(size[0], size[1])
	}
	return place.Errorf("the size line says %s, but the grid has %s of %s; correct the line or the rows",
		source.Quote(place.Text), words.Count(rows, "row"), words.Count(cols, "column"))
}

// checkRemarks refuses a margin that holds something like a row, which would otherwise be lost unnoticed.
func checkRemarks(margin source.Span) error {
	if err := checkLength(margin); err != nil {
		return err
	}
	for line := range margin.Lines() {
		if !IsRemark(line) || startsList(line) >= 0 {
			return line.Trim().Errorf("this looks like more rows, apart from the grid; put a blank line or a title between mazes")
		}
	}
	return nil
}

func checkLength(margins ...source.Span) error {
	for _, margin := range margins {
		count := 0
		for line := range margin.Lines() {
			count++
			if count > MaxMarginLines {
				return line.Limitf("this line is past the limit of %d lines of other text beside a level; remove them", MaxMarginLines)
			}
		}
	}
	return nil
}

// splitLines gathers the lines of one level, given a function that finds the next.
func splitLines(text source.Span, next func(source.Span) (line, rest source.Span)) ([]source.Span, error) {
	var lines []source.Span
	for line, rest := next(text); !line.Empty(); line, rest = next(rest) {
		if line.Len() > maxLineBytes {
			return nil, tooWide(line)
		}
		lines = append(lines, line)
		if len(lines) > level.MaxSide+2*MaxMarginLines {
			return nil, tooTall(lines[level.MaxSide])
		}
	}
	return lines, nil
}
