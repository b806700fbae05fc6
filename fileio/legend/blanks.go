package legend

// A blank is a {word} in a meaning. Each object fills it in, from a capture of its symbol or from a property.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mazewright/level/rule"
)

var blank = regexp.MustCompile(`\{[^{};]+\}`)

// Values returns what fills in the blank with a word: nothing, one value, or the items of a list.
type Values func(word string) []string

// HasBlanks reports whether m differs from one object to another.
func (m Meaning) HasBlanks() bool { return strings.Contains(string(m), "{") }

// isOneBlank reports whether all of the rule is in a property.
func (m Meaning) isOneBlank() bool { return m != "" && blank.FindString(string(m)) == string(m) }

func wordOf(blank string) string { return blank[1 : len(blank)-1] }

// valuesOf returns at least one, and none that is empty.
func (values Values) of(blank string) ([]string, error) {
	all := slices.DeleteFunc(slices.Clone(values(wordOf(blank))), func(v string) bool { return strings.TrimSpace(v) == "" })
	if len(all) == 0 {
		return nil, errors.New("it has no value for " + blank)
	}
	return all, nil
}

// fill gives each blank of a text its only value, as write spells it.
func (values Values) fill(text string, write func(value string) string) (_ string, err error) {
	return blank.ReplaceAllStringFunc(text, func(b string) string {
		all, missing := values.of(b)
		switch {
		case missing != nil:
			err = missing
		case len(all) > 1:
			err = errors.New("it has several values for " + b)
		default:
			return write(strings.TrimSpace(all[0]))
		}
		return ""
	}), err
}

// FillRule returns the rule m with its blanks filled in. A clause with a list is there once for each item.
// The error is a clause about the object, such as "it has no value for {count}".
func (m Meaning) FillRule(values Values) (Meaning, error) {
	text, err := m.fillClauses(values)
	if err == nil {
		_, err = rule.Parse(Meaning(text).Own("").Rule)
	}
	if err != nil {
		return "", err
	}
	return Meaning(text), nil
}

func (m Meaning) fillClauses(values Values) (string, error) {
	if !m.HasBlanks() {
		return string(m), nil
	}
	if m.isOneBlank() {
		text, err := values.fill(string(m), func(value string) string { return value })
		if own := Meaning(text); err == nil && !own.IsRule() {
			err = fmt.Errorf("%q is no rule", text)
		}
		return text, err
	}
	var clauses []string
	for clause := range strings.SplitSeq(string(m), ";") {
		clause = strings.TrimSpace(clause)
		write, list, items := asWord, "", []string{""}
		if takesWays(clause) {
			write = asWays
		}
		for _, b := range blank.FindAllString(clause, -1) {
			if all, _ := values.of(b); len(all) > 1 {
				list, items = wordOf(b), all
			}
		}
		if takesWays(clause) {
			items = []string{strings.Join(items, " ")}
		}
		for _, item := range items[:min(len(items), rule.MaxClauses+1)] {
			filled, err := Values(func(word string) []string {
				if word == list {
					return []string{item}
				}
				return values(word)
			}).fill(clause, write)
			if err != nil {
				return "", err
			}
			clauses = append(clauses, filled)
		}
	}
	return strings.Join(clauses, "; "), nil
}

func takesWays(clause string) bool {
	verb, _, _ := strings.Cut(strings.ToLower(clause), " ")
	return slices.ContainsFunc(rule.Verbs(), func(v rule.Verb) bool { return v.TakesWays() && v.String() == verb })
}

// asWord keeps a value to one word of its clause. Tiled writes the float 2 as 2.0.
func asWord(value string) string {
	if whole, ok := wholeNumber(value); ok {
		return strconv.Itoa(whole)
	}
	return strings.Join(strings.FieldsFunc(value, isSeparator), "-")
}

func isSeparator(r rune) bool { return r == ';' || r == ',' || strings.TrimSpace(string(r)) == "" }

func wholeNumber(text string) (int, bool) {
	whole, fraction, _ := strings.Cut(strings.TrimSpace(text), ".")
	n, err := strconv.Atoi(whole)
	return n, err == nil && strings.Trim(fraction, "0") == ""
}

var compass = map[string]string{"north": "up", "south": "down", "west": "left", "east": "right"}

func asWays(value string) string {
	ways := strings.FieldsFunc(strings.ToLower(value), isSeparator)
	for i, way := range ways {
		if ours, ok := compass[way]; ok {
			ways[i] = ours
		}
	}
	return strings.Join(ways, " ")
}

// checkRule refuses a rule that no values could make sound.
func (m Meaning) checkRule() error {
	if strings.ContainsAny(blank.ReplaceAllString(string(m), ""), "{}") {
		return fmt.Errorf("%q has a brace that is not one of a pair, as in {count}", m)
	}
	_, err := m.example()
	return err
}

// example returns the rule with a count of 2 or a direction where a blank stands for one. Blanks for items stay.
func (m Meaning) example() (*rule.Rule, error) {
	if m.isOneBlank() {
		return &rule.Rule{}, nil
	}
	clauses := strings.Split(m.Own("").Rule, ";")
	for i, clause := range clauses {
		fields := strings.Fields(blank.ReplaceAllStringFunc(clause, asWord))
		switch {
		case takesWays(strings.Join(fields, " ")):
			fields = strings.Fields(blank.ReplaceAllString(clause, "up"))
		case len(fields) == 3 && Meaning(fields[1]).isOneBlank():
			fields[1] = "2"
		}
		clauses[i] = strings.Join(fields, " ")
	}
	return rule.Parse(strings.Join(clauses, ";"))
}

func (m Meaning) explainRule() string {
	r, err := m.example()
	if err != nil || m.isOneBlank() {
		return "Has the rule that is written in " + string(m) + "."
	}
	text := r.Explain()
	if plain := strings.ToLower(string(m)); m.HasBlanks() && strings.Count(r.String(), "{") != strings.Count(plain, "{") {
		text = "For example: " + text
	}
	return text
}
