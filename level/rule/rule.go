// Package rule is the language in which a tile says what it does: "spends red; once".
// Package play gives a rule its meaning, and docs/rules.md describes it for designers.
package rule

import (
	"fmt"
	"slices"
	"strings"
)

// Item is something of which the player holds a count: a kind of key, or the position of a switch. It is in lower case.
type Item string

// Verb is the first word of a clause.
type Verb uint8

// The verbs. Those up to Resets stop applying to a cell that works once.
const (
	Needs Verb = iota
	Spends
	Gives
	Sets
	Clears
	Toggles
	Enter
	Leave
	Resets
	Once
	Starts
	Wins
	Slides
	Carries
	Presses
	Target
	Hole
)

var verbNames = [...]string{
	"needs", "spends", "gives", "sets", "clears", "toggles", "enter", "leave", "resets",
	"once", "starts", "wins", "slides", "carries", "presses", "target", "hole",
}

// Verbs returns every verb.
func Verbs() []Verb {
	verbs := make([]Verb, len(verbNames))
	for i := range verbs {
		verbs[i] = Verb(i)
	}
	return verbs
}

func (v Verb) String() string { return verbNames[v] }

// TakesCount reports whether a number may follow v.
func (v Verb) TakesCount() bool { return v <= Gives }

// TakesItem reports whether v is followed by an item.
func (v Verb) TakesItem() bool { return v <= Toggles || v == Presses }

// TakesWays reports whether v is followed by directions.
func (v Verb) TakesWays() bool { return v == Enter || v == Leave || v == Carries }

// Ways is a set of directions.
type Ways uint8

// The directions.
const (
	Up Ways = 1 << iota
	Down
	Left
	Right

	AllWays = Up | Down | Left | Right
)

var wayNames = [...]string{"up", "down", "left", "right"}

// String returns "up left".
func (w Ways) String() string {
	var names []string
	for i, name := range wayNames {
		if w>>i&1 != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

// Clause is one part of a rule, such as "spends 2 gold".
type Clause struct {
	Verb  Verb
	Count int // 0 in "needs no"
	Item  Item
	Ways  Ways
}

func (c Clause) String() string {
	switch {
	case c.Verb.TakesCount() && c.Count == 0:
		return fmt.Sprintf("%v no %s", c.Verb, c.Item)
	case c.Verb.TakesCount() && c.Count != 1:
		return fmt.Sprintf("%v %d %s", c.Verb, c.Count, c.Item)
	}
	return strings.TrimSpace(fmt.Sprintf("%v %s%v", c.Verb, c.Item, c.Ways))
}

// IsMet reports whether a player who holds so many of a need's item may enter.
func (c Clause) IsMet(held int) bool { return held >= c.Count && (c.Count > 0 || held == 0) }

// Apply returns the count of an effect's item after entry.
func (c Clause) Apply(held int) int {
	switch c.Verb {
	case Spends:
		return max(held-c.Count, 0)
	case Gives:
		return held + c.Count
	case Sets:
		return 1
	case Toggles:
		return 1 - min(held, 1)
	}
	return 0
}

// Rule is a list of clauses, and what they come to. The zero value is plain floor. It never changes.
type Rule struct {
	Clauses []Clause // as written

	Needs            []Clause // "needs" and "spends", which are judged before entry
	Effects          []Clause // what entry does to items, in order
	NoEnter, NoLeave Ways
	Carries          Ways
	Presses          Item

	Resets, Once, Starts, Wins, Slides, Target, Hole bool

	// Only built-in tiles have these, so they have no clause.
	Wall     bool
	MustTake bool // play is not won until it has been entered
}

// String returns the clauses as [Parse] reads them.
func (r *Rule) String() string {
	texts := make([]string, len(r.Clauses))
	for i, c := range r.Clauses {
		texts[i] = c.String()
	}
	return strings.Join(texts, "; ")
}

// UsedUp returns what is left of a rule that works once after its first entry, or of a hole that is filled.
func (r *Rule) UsedUp() *Rule {
	left, _ := fromClauses(slices.DeleteFunc(slices.Clone(r.Clauses), func(c Clause) bool { return c.Verb <= Once || c.Verb == Hole })) // fewer clauses cannot clash
	return left
}

// Only reports whether r is no wall, and has no clause but those with the given verbs.
func (r *Rule) Only(verbs ...Verb) bool {
	return !r.Wall && !slices.ContainsFunc(r.Clauses, func(c Clause) bool { return !slices.Contains(verbs, c.Verb) })
}

// Has reports whether r has a clause with one of the verbs.
func (r *Rule) Has(verbs ...Verb) bool {
	return slices.ContainsFunc(r.Clauses, func(c Clause) bool { return slices.Contains(verbs, c.Verb) })
}

// IsBarrier reports whether r needs at least one of something, and so is a wall to a player who holds nothing.
func (r *Rule) IsBarrier() bool {
	return slices.ContainsFunc(r.Needs, func(c Clause) bool { return c.Count > 0 })
}

// Supplies reports whether r can raise the count of an item.
func (r *Rule) Supplies(item Item) bool {
	return r.Presses == item || slices.ContainsFunc(r.Effects, func(c Clause) bool { return c.Item == item && c.Verb != Spends && c.Verb != Clears })
}

// Opens reports whether r can bring about something that other needs.
func (r *Rule) Opens(other *Rule) bool {
	return slices.ContainsFunc(other.Needs, func(need Clause) bool {
		return r.Supplies(need.Item) || need.Count == 0 && slices.ContainsFunc(r.Effects, func(c Clause) bool { return c.Item == need.Item })
	})
}

// Forces reports whether what comes onto r takes another step.
func (r *Rule) Forces() bool { return r.Slides || r.Carries != 0 }
