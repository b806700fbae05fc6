package textgrid

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf8"

	"mazewright/fileio/internal/source"
	"mazewright/level"
)

// findRows returns the lines from the first row to the last.
func findRows(text source.Span, lines []source.Span) []source.Span {
	var widths []int
	first, last := -1, -1
	// A grid of digits is no level, but taking it for rows gets it the right error.
	for _, isRow := range []func(source.Span) bool{func(s source.Span) bool { return !IsRemark(s) }, isTiles, isDigits} {
		for i, line := range lines {
			if isRow(line) {
				widths, last = append(widths, width(line)), i
				if first < 0 {
					first = i
				}
			}
		}
		if first >= 0 {
			break
		}
	}
	if first < 0 {
		return nil
	}
	// Lines of letters have their say in the width too, but lose a tie.
	for _, line := range lines {
		if IsRemark(line) && (isTiles(line) || isSpaced(line) && sizeLine(line) == nil) {
			widths = append(widths, width(line))
		}
	}
	// A line of tiles as wide as the grid is a row, and so is everything between it and the other rows.
	usual, spaced := commonest(widths), isSpaced(lines[first])
	for i, line := range lines {
		if width(line) == usual && (isTiles(line) || spaced && isSpaced(line) && sizeLine(line) == nil) {
			first, last = min(first, i), max(last, i)
		}
	}
	for first > 0 && touches(text, lines[first-1], lines[first]) && isFaultyRow(lines[first-1], usual, true) {
		first--
	}
	for last+1 < len(lines) && touches(text, lines[last], lines[last+1]) && isFaultyRow(lines[last+1], usual, false) {
		last++
	}
	return lines[first : last+1]
}

// isFaultyRow reports whether a remark that touches the grid is more likely a row with a mistake in it.
func isFaultyRow(line source.Span, gridWidth int, above bool) bool {
	text := line.Trim().Text
	switch {
	case isSetting(line), isComment(line), isBold(text), isHeading(text), isFileName(text), len(bytes.Trim(text, "-=_~\"'")) == 0:
		return false
	case isTiles(line):
		return !above || !isWord(text)
	case isSpaced(line) && sizeLine(line) == nil && bytes.ContainsFunc(text, unicode.IsLetter):
		return true
	case width(line) != gridWidth:
		return false
	case len(slices.DeleteFunc(bytes.Runes(text), func(r rune) bool { return isTile(r) || r == ' ' })) > 1 && !isDigits(line):
		return false // several of its characters are no tiles
	case isDigits(line):
		return !above && gridWidth > 3 // and not a size above it, or an answer below
	}
	for word := range bytes.FieldsFuncSeq(text, source.IsBlank) {
		bare := bytes.Trim(word, "0123456789:!?,-_()'\"")
		isNumber := len(bare) < len(word) && len(bytes.Trim(bare, "#.x×")) == 0
		if !isNumber && !isWord(bare) && !(len(bare) == 1 && len(word) < len(text) && !isSymbol(rune(bare[0]))) {
			return true
		}
	}
	return false
}

// isWord reports whether text is spelt as a title is: "cellar", "Cellar", "CELLAR" or "OldCellar", but not "aBc".
func isWord(text []byte) bool {
	first, _ := utf8.DecodeRune(text)
	allLetters := !bytes.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
	return len(text) > 1 && allLetters && (!unicode.IsLower(first) || !bytes.ContainsFunc(text, unicode.IsUpper))
}

// isCapitalized reports whether text is like "Cellar".
func isCapitalized(text []byte) bool {
	return len(text) > 2 && level.Tile(text[0]).IsDoor() && !slices.ContainsFunc(text[1:], func(b byte) bool { return !level.Tile(b).IsKey() })
}

// isTiles reports whether line has only tiles, and none of a dungeon.
func isTiles(line source.Span) bool {
	return !slices.ContainsFunc(line.Trim().Text, func(b byte) bool { return !isPuzzleTile(rune(b)) })
}

func isPuzzleTile(r rune) bool {
	t, ok := level.ParseTile(r)
	return ok && !t.Kind().Dungeon
}

// hasOtherSymbols reports whether a row has more than blanks and what [isTiles] allows.
func hasOtherSymbols(row source.Span) bool {
	return !isTiles(row) && bytes.ContainsFunc(row.Text, func(r rune) bool { return !isPuzzleTile(r) && r != '…' && !source.IsBlank(r) })
}

// CouldBeRow reports whether a title is all tiles, and not spelt as a name is.
func CouldBeRow(title source.Span) bool {
	return !title.Empty() && allTiles(title) && !isProse(title) && !isBold(title.Trim().Text) && !isFileName(title.Trim().Text)
}

func isDigits(line source.Span) bool {
	return len(line.Ints(level.MaxSide)) > 0 || len(bytes.Trim(line.Trim().Text, "0123456789")) == 0
}

func touches(text, upper, lower source.Span) bool {
	return text.Before(lower).Since(upper.End()).Len() <= 1
}

func width(line source.Span) int {
	text := line.Trim().Text
	return utf8.RuneCount(text) + 2*bytes.Count(text, []byte("…")) - bytes.Count(text, []byte("\ufe0f")) // the selector after an emoji
}
