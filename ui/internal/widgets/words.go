package widgets

import (
	"fmt"
	"strings"

	"mazewright/internal/words"
)

// Sentence makes a sentence of an error's text. One that begins with a file's name keeps its case.
func Sentence(text string) string {
	if word, _, _ := strings.Cut(text, " "); !strings.ContainsAny(word, `./\:`) {
		text = words.Capital(text)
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
		names[i] = words.Capital(v.String())
	}
	return names
}
