package textgrid

import (
	"bytes"
	"slices"
	"strings"
	"unicode"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// A kind is what a line looks like by itself. The later kinds are less like rows, and the last two never are.
type kind uint8

const (
	drawn   kind = iota // "#.a": it has tiles that are rare in prose
	unknown             // "XS X" or "aBc"
	digits              // "0110", which may also be a count or an answer
	word                // "Cellar", whose letters are also tiles
	rule                // "===="
	size                // "6x7"
	prose               // "Level 3", or a setting
)

// setOff matches a comment, a heading, a title between stars or dashes and a file's name.
// A row such as "## a  #" or "## abcd ##" is none of them.
var setOff = source.Pattern(`^(?://(?: .*|.*\pL\pL[^#*@]*)|; .*|#+ [^ .#*@+]{2,}(?: [^*@]*[^#*@])?|\*\*[^.#*@+]{4,}\*\*|` +
	`(?:\*{2,}|#{3,}|\+{2,}) [^ .#*@+][^.#*@+]{2,}[^ .#*@+] [*#+]{2,}|[^ .#*@+]{3,}\.(?:txt|csv|maze|map|in))$`)

// kindOf is the one test for prose.
func kindOf(line source.Span) kind {
	text := line.Trim().Text
	switch {
	case len(text) > maxLineBytes:
		return drawn
	case isSetting(line), len(text) <= maxTitle && setOff().Match(text):
		return prose
	case len(text) > 4 && text[len(text)-1] == '.' && isWord(text[:len(text)-1], 4): // "Cellar."
		return word
	case bytes.ContainsFunc(text, isSymbol) && !isMostlyWords(text):
		return drawn
	case isWord(text, 3):
		return word
	case len(text) > 1 && strings.IndexByte("=-_~", text[0]) >= 0 && bytes.Count(text, text[:1]) == len(text):
		return rule
	}
	if numbers := sizeLine(line); len(numbers) == 2 {
		return size
	} else if len(numbers) > 0 {
		return digits
	}
	for field := range bytes.FieldsFuncSeq(text[:min(len(text), maxTitle)], source.IsBlank) {
		bare := bytes.Trim(field, `0123456789.!?:,;-_()'"`)
		isShort := len(field) < len(text) && bytes.ContainsFunc(field, unicode.IsLower) && !bytes.ContainsFunc(text, isSymbol) // "Go on"
		if isWord(bare, 3) || isShort && isWord(field, 2) {
			return prose
		}
	}
	return unknown
}

// IsRemark reports whether line could be a title, a sentence, a number or a rule, since it lacks what marks a row of ours.
func IsRemark(line source.Span) bool { return kindOf(line) != drawn }

// isMostlyWords tells "Try maze #3." from "#ab .#": it has a space or a colon, and more in runs of letters than in symbols.
func isMostlyWords(text []byte) bool {
	if bytes.IndexByte(text, ' ') < 0 && bytes.IndexByte(text, ':') < 0 && !bytes.Contains(text, []byte("\u00a0")) {
		return false
	}
	balance, inWord := 0, false
	for _, r := range string(text) {
		isLetter := unicode.IsLetter(r) || unicode.IsDigit(r)
		if isLetter && inWord {
			balance++
		} else if isSymbol(r) {
			balance--
		}
		inWord = isLetter
	}
	return balance > 0
}

// isSpelt reports whether text is letters in the cases of "cellar", "CELLAR" or "OldCellar", and not of "aBc".
func isSpelt(text []byte) bool {
	return len(text) <= maxTitle && !bytes.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }) &&
		(!unicode.IsLower(firstRune(text)) || !bytes.ContainsFunc(text, unicode.IsUpper))
}

// isWord reports whether text is spelt with at least so many different letters, which "XXSX" is not with three.
func isWord(text []byte, least int) bool {
	return isSpelt(text) && len(slices.Compact(slices.Sorted(slices.Values(bytes.Runes(text))))) >= least
}

// sizeLine reads "6 7", "6x7", "6, 7", "6", "Size: 6 by 7" or "rows=6 cols=7". It returns nil for any other line.
func sizeLine(line source.Span) []int {
	if line.Len() > 4*level.MaxSide || line.Trim().HasPrefix(";") {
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

const maxTitle = 200 // bytes

// Title returns a remark without the marks that set it off, or "" if it has no words.
func Title(line source.Span) string {
	decoration := func(r rune) bool { return source.IsBlank(r) || strings.ContainsRune(`#*/=-_~>,;:"'`, r) }
	title := bytes.TrimFunc(line.Text, decoration)
	if len(title) > maxTitle || !bytes.ContainsFunc(title, unicode.IsLetter) || bytes.ContainsRune(title, '\x1b') || title[0] == '<' {
		return ""
	}
	return string(title)
}

// CouldBeRow reports whether a title is all tiles, and not spelt as a name is.
func CouldBeRow(title source.Span) bool {
	k := kindOf(title)
	return !title.Empty() && allTiles(title) && k != prose && (k != word || !unicode.IsUpper(firstRune(title.Trim().Text)))
}
