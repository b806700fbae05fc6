// Package words builds the pieces of the sentences that people read. Every layer may import it.
package words

import (
	"cmp"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Figure writes a number with commas between its thousands.
func Figure(n int) string {
	text := strconv.Itoa(n)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}

// Count writes a number and a noun that takes an s: "1 door", "2,048 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Figure(n) + " " + noun
}

// List returns "A", "A or B", "A, B or C".
func List(items []string, conjunction string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

// ListOf is [List] for values that name themselves.
func ListOf[T fmt.Stringer](values iter.Seq[T], conjunction string) string {
	var items []string
	for v := range values {
		items = append(items, v.String())
	}
	return List(items, conjunction)
}

// LevelName returns the name of level i of a pack, counted from 0: its own, or else "Level 3".
func LevelName(own string, i int) string { return cmp.Or(own, fmt.Sprintf("Level %d", i+1)) }

// Capital returns text with a capital first letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}
