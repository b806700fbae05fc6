package textgrid

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/fileio/legend"
)

// splitter parts lines into cells. It gives the library one line at a time, so that a stray quote in a title ends with it.
type splitter struct {
	separator byte
	line      bytes.Reader
	reader    *csv.Reader
}

func newSplitter(separator byte) *splitter {
	s := &splitter{separator: separator}
	s.reader = csv.NewReader(&s.line)
	s.reader.Comma, s.reader.TrimLeadingSpace = rune(separator), separator != '\t'
	s.reader.FieldsPerRecord, s.reader.LazyQuotes, s.reader.ReuseRecord = -1, true, true
	return s
}

// cells returns the cells of a line, which the next call overwrites. It removes their padding and brackets,
// and the apostrophe with which a spreadsheet keeps + and @ from starting a formula.
func (s *splitter) cells(line source.Span) []string {
	if s.separator == ' ' {
		line = line.To(len(bytes.TrimRightFunc(line.Text, source.IsBlank)))
	}
	s.line.Reset(line.Text)
	cells, err := s.reader.Read()
	if err != nil { // with lazy quotes, only for an empty line
		return []string{""}
	}
	for i, cell := range cells {
		if len(cell) > 1 || cell == " " {
			cells[i] = wholeNumber(strings.TrimFunc(cell, func(r rune) bool { return source.IsBlank(r) || strings.ContainsRune(`"'“”[]{}`, r) }))
		}
	}
	return cells
}

// wholeNumber writes "17.0" and "1.7e+01", as data libraries do, as "17". It returns any other cell as it is.
func wholeNumber(cell string) string {
	if dot := strings.IndexByte(cell, '.'); dot > 0 && dot < len(cell)-1 {
		if n, err := strconv.ParseFloat(cell, 64); err == nil && n == float64(int32(n)) {
			return strconv.Itoa(int(n))
		}
	}
	return cell
}

// place returns where cell i stands in the line that was split last.
func (s *splitter) place(line source.Span, i int) source.Span {
	if line.Empty() {
		return line
	}
	_, column := s.reader.FieldPos(i)
	return line.From(min(column-1, line.Len()))
}

func spanOf(cell string) source.Span { return source.Span{Text: []byte(cell)} }

// likeness says how much a line looks like a row of cells: 3 if most of them hold tiles, 2 for numbers or other symbols,
// as a size line has too, and 1 if they repeat a word, as "wall,floor,wall" does and a title or a heading does not.
func (s *splitter) likeness(line source.Span, named legend.Legend) int {
	var ours, theirs, other, repeated int
	cells := s.cells(line.To(min(line.Len(), 1000)))
	for i, cell := range cells {
		switch _, isNumber := spanOf(cell).Int(); {
		case cell == "":
		case legend.OfCharacter(cell) != "":
			ours++
		case isNumber || utf8.RuneCountInString(cell) == 1 || named.Meaning(cell) != "":
			theirs++
		case slices.Contains(cells[:i], cell) && kindOf(spanOf(cell)) == word:
			repeated = 1
			fallthrough
		default:
			other++
		}
	}
	switch {
	case len(cells) > 1 && ours >= theirs+other:
		return 3
	case ours+theirs > max(1, other):
		return 2
	}
	return repeated
}

var numberLine = source.Pattern(`^\s*(-?\d[\d.e+]* +){2}[-\d.e+\s]+$`)

// FindSeparator returns the character that parts the cells, if the text is a spreadsheet's.
// That is a space only between numbers of several digits.
func FindSeparator(text source.Span, named legend.Legend) (separator byte, ok bool) {
	const separators, enough = ",;\t| ", 8
	var byLikeness [4][len(separators)]int
	against, seen := 0, 0
	for line := range text.Lines() {
		best := 0
		for i, separator := range []byte(separators) {
			if best > 1 || isSetting(line) || bytes.IndexByte(line.Text, separator) < 0 ||
				separator == ' ' && (isSpaced(line) || !numberLine().Match(line.Text[:min(line.Len(), 1000)])) {
				continue
			}
			best = newSplitter(separator).likeness(line, named)
			byLikeness[best][i]++
		}
		if best < 2 && !IsRemark(line) {
			against++
		}
		seen++
		if seen > MaxMarginLines || slices.Max(byLikeness[3][:])+slices.Max(byLikeness[2][:])+against >= enough {
			break
		}
	}
	votes := byLikeness[3]
	for i, weak := range byLikeness[2] {
		if weak+votes[i] > 1 || separators[i] == ' ' {
			votes[i] += weak
		}
	}
	// Words are cells only where nothing else could be a row.
	if slices.Max(votes[:]) == 0 && against == 0 && slices.Max(byLikeness[1][:]) > 1 {
		votes = byLikeness[1]
	}
	most := slices.Max(votes[:])
	return separators[slices.Index(votes[:], most)], most > 0 && most >= against
}
