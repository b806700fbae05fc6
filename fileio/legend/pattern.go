package legend

import (
	"fmt"
	"regexp"
	"strings"
	"unicode/utf8"
)

// The limits of patterns. Within them, a match takes time in proportion to the text.
const (
	MaxPatterns      = 200 // in a legend
	MaxPatternLength = 200 // characters
	MaxWildcards     = 10  // stars and captures in one pattern
)

// Pattern is a symbol such as "property:act*/teleport {map},*", which names what has a property that fits.
// It ignores letter case.
type Pattern struct {
	Symbol      string
	name, value *regexp.Regexp
	words       []string // of the captures
}

var wildcard = regexp.MustCompile(`\*|` + blank.String())

// IsPattern reports whether a symbol is that of a property, and has a star or a capture.
func IsPattern(symbol string) bool {
	sort, rest, _ := strings.Cut(symbol, ":")
	return strings.EqualFold(sort, "property") && wildcard.MatchString(rest)
}

// ParsePattern reads a symbol of which [IsPattern] holds. One that has no value asks for "true".
func ParsePattern(symbol string) (*Pattern, error) {
	switch {
	case utf8.RuneCountInString(symbol) > MaxPatternLength:
		return nil, fmt.Errorf("the pattern is past the limit of %d characters", MaxPatternLength)
	case len(wildcard.FindAllString(symbol, -1)) > MaxWildcards:
		return nil, fmt.Errorf("the pattern %q is past the limit of %d stars and captures", symbol, MaxWildcards)
	case !utf8.ValidString(symbol):
		return nil, fmt.Errorf("the pattern %q is not in UTF-8", symbol)
	}
	_, rest, _ := strings.Cut(symbol, ":")
	name, value, hasValue := strings.Cut(rest, "/")
	if !hasValue {
		value = "true"
	}
	p := &Pattern{Symbol: symbol}
	p.name, p.value = p.compile(name), p.compile(value)
	for i, word := range p.words {
		for _, earlier := range p.words[:i] {
			if word == earlier {
				return nil, fmt.Errorf("the pattern %q captures {%s} twice; give one another word", symbol, word)
			}
		}
	}
	return p, nil
}

func (p *Pattern) compile(text string) *regexp.Regexp {
	expression, literals := "(?is)^", wildcard.Split(text, -1)
	for i, w := range wildcard.FindAllString(text, -1) {
		expression += regexp.QuoteMeta(literals[i])
		if w == "*" {
			expression += ".*?" // so that a capture after it gets its whole run
		} else {
			expression, p.words = expression+`([^\s,]+)`, append(p.words, strings.ToLower(wordOf(w)))
		}
	}
	return regexp.MustCompile(expression + regexp.QuoteMeta(literals[len(literals)-1]) + "$")
}

// HasName reports whether the name of a property fits, whatever its value.
func (p *Pattern) HasName(name string) bool { return p.name.MatchString(name) }

// Matches reports whether a property fits.
func (p *Pattern) Matches(name, value string) bool {
	return p.HasName(name) && p.value.MatchString(value)
}

// Captures returns those of a property that fits, by their words in lower case.
func (p *Pattern) Captures(name, value string) map[string]string {
	captures := map[string]string{}
	for i, text := range append(p.name.FindStringSubmatch(name)[1:], p.value.FindStringSubmatch(value)[1:]...) {
		captures[p.words[i]] = text
	}
	return captures
}
