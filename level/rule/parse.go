package rule

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits that every rule keeps to.
const (
	MaxLength  = 1000 // characters
	MaxClauses = 20
	MaxCount   = 9999
)

// Parse reads clauses that are parted by ";", in any letter case. An empty text is plain floor.
func Parse(text string) (*Rule, error) {
	if utf8.RuneCountInString(text) > MaxLength {
		return nil, errors.New("the rule is past the limit of 1,000 characters")
	}
	var clauses []Clause
	for part := range strings.SplitSeq(strings.ToLower(text), ";") {
		if words := strings.Fields(part); len(words) > 0 {
			c, err := parseClause(words)
			if err != nil {
				return nil, fmt.Errorf("%q %w", strings.Join(words, " "), err)
			}
			clauses = append(clauses, c)
		}
	}
	return fromClauses(clauses)
}

func parseClause(words []string) (Clause, error) {
	verb := slices.Index(verbNames[:], words[0])
	if verb < 0 {
		return Clause{}, fmt.Errorf("is no clause; begin with one of: %s", strings.Join(verbNames[:], ", "))
	}
	c, rest := Clause{Verb: Verb(verb)}, words[1:]
	switch {
	case c.Verb.TakesItem():
		return c, c.parseItem(rest)
	case c.Verb.TakesWays():
		return c, c.parseWays(rest)
	case len(rest) > 0:
		return c, fmt.Errorf(`has words after %q; part clauses with ";"`, c.Verb)
	}
	return c, nil
}

func (c *Clause) parseItem(words []string) error {
	if c.Verb.TakesCount() {
		c.Count = 1
	}
	if len(words) > 0 && (words[0] == "no" || isNumber(words[0])) {
		count, err := strconv.Atoi(words[0])
		switch {
		case !c.Verb.TakesCount():
			return fmt.Errorf("has a count, and %q takes only an item", c.Verb)
		case words[0] == "no" && c.Verb != Needs:
			return errors.New(`has "no", which only "needs" takes`)
		case words[0] != "no" && (err != nil || count < 1 || count > MaxCount):
			return errors.New("has a count that is not a whole number from 1 to 9,999")
		}
		c.Count, words = count, words[1:]
	}
	switch {
	case len(words) == 0 || words[0] == "no" || isNumber(words[0]):
		return fmt.Errorf(`names no item; write one, as in "%v gold"`, c.Verb)
	case len(words) > 1:
		return errors.New(`has several words for its item; join them, as in "boss-key", or part clauses with ";"`)
	case strings.ContainsFunc(words[0], func(r rune) bool { return !unicode.IsGraphic(r) }):
		return errors.New("has a character in its item that cannot be shown")
	}
	c.Item = Item(words[0])
	return nil
}

func isNumber(word string) bool {
	return strings.Trim(word, "+-.,0123456789") == "" && strings.ContainsAny(word, "0123456789")
}

func (c *Clause) parseWays(words []string) error {
	for _, word := range words {
		i := slices.Index(wayNames[:], word)
		if i < 0 {
			return fmt.Errorf("has %q where a direction belongs; use up, down, left or right", word)
		}
		c.Ways |= 1 << i
	}
	if c.Verb == Carries && bits.OnesCount8(uint8(c.Ways)) != 1 {
		return errors.New(`must name one direction, as in "carries right"`)
	}
	return nil
}

// fromClauses refuses a rule that cannot mean anything.
func fromClauses(clauses []Clause) (*Rule, error) {
	if len(clauses) > MaxClauses {
		return nil, fmt.Errorf("the rule is past the limit of %d clauses", MaxClauses)
	}
	r := &Rule{}
	flags := map[Verb]*bool{Resets: &r.Resets, Once: &r.Once, Starts: &r.Starts, Wins: &r.Wins, Slides: &r.Slides, Target: &r.Target, Hole: &r.Hole}
	for _, c := range clauses {
		if (c.Verb.TakesWays() || c.Verb == Presses) && r.Has(c.Verb) {
			return nil, fmt.Errorf("the rule has %q twice; keep one", c.Verb)
		}
		r.Clauses = append(r.Clauses, c)
		if c.Verb == Needs || c.Verb == Spends {
			if slices.ContainsFunc(r.Needs, func(need Clause) bool { return need.Item == c.Item }) {
				return nil, fmt.Errorf("the rule needs %s twice; keep one of the clauses", c.Item)
			}
			r.Needs = append(r.Needs, c)
		}
		switch c.Verb {
		case Needs:
		case Spends, Gives, Sets, Clears, Toggles:
			r.Effects, r.Once = append(r.Effects, c), r.Once || c.Verb == Gives
		case Enter:
			r.NoEnter = AllWays &^ c.Ways
		case Leave:
			r.NoLeave = AllWays &^ c.Ways
		case Carries:
			r.Carries = c.Ways
		case Presses:
			r.Presses = c.Item
		default:
			*flags[c.Verb] = true
		}
	}
	switch {
	case r.Slides && r.Carries != 0:
		return nil, errors.New(`the rule has both "slides" and "carries"; keep one`)
	case r.Hole && !r.Only(Hole):
		return nil, errors.New(`"hole" goes with no other clause`)
	}
	return r, r.Clash(r)
}

// Clash says why r and other cannot both be in one level, or returns nil.
func (r *Rule) Clash(other *Rule) error {
	for _, pair := range [...][2]*Rule{{r, other}, {other, r}} {
		for _, c := range pair[1].Effects {
			if c.Item == pair[0].Presses {
				return fmt.Errorf(`"presses %s" cannot go with %q, since only plates may count an item that is pressed; give it another name`, c.Item, c)
			}
		}
	}
	return nil
}
