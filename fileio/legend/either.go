package legend

import (
	"slices"
	"strings"
)

// Either returns a doubt about whether a symbol has one meaning or another.
func Either(symbol, message string, first Meaning, firstTitle string, second Meaning, secondTitle string) Doubt {
	return Doubt{Symbol: symbol, Message: message, Answers: []Answer{
		{Title: firstTitle, Entries: Legend{{Symbol: symbol, Meaning: first}}},
		{Title: secondTitle, Entries: Legend{{Symbol: symbol, Meaning: second}}},
	}}
}

// IsAboutShape reports whether e says where the cells of a text or a picture lie, and not what a symbol in them means.
func (e Entry) IsAboutShape() bool {
	kind, _, _ := strings.Cut(e.Symbol, ":")
	return slices.Contains([]string{Margin, "gap", "line", "under", "rooms"}, kind) || e.Meaning == Nothing && (kind == ">" || kind == "-")
}
