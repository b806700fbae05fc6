package widgets

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var english = message.NewPrinter(language.English)

// Figure writes a number with commas between its thousands.
func Figure(n int) string { return english.Sprint(n) }

// Count writes a number and a noun that takes an s: "1 door", "2,048 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Figure(n) + " " + noun
}

// Capital returns text with a capital first letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return text
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// Sentence makes a sentence of an error's text. One that begins with a file's name keeps its case.
func Sentence(text string) string {
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `./\:`) {
		text = Capital(text)
	}
	if text != "" && !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}

// Names lists the names of values, with capitals, as options for a [Choice].
func Names[T fmt.Stringer](values []T) []string {
	names := make([]string, len(values))
	for i, v := range values {
		names[i] = Capital(v.String())
	}
	return names
}
