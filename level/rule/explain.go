package rule

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// Subject returns the clause that names the item which r is mainly about: what it needs, or else what it changes.
// It is zero if r names no item.
func (r *Rule) Subject() Clause {
	if len(r.Needs) > 0 {
		return r.Needs[0]
	}
	if i := slices.IndexFunc(r.Clauses, func(c Clause) bool { return c.Item != "" }); i >= 0 {
		return r.Clauses[i]
	}
	return Clause{}
}

// Explain says what r does, in sentences for a player.
func (r *Rule) Explain() string { return r.ExplainWith(func(Clause) string { return "" }) }

// ExplainWith is [Rule.Explain] with another sentence for each clause for which better has one.
func (r *Rule) ExplainWith(better func(Clause) string) string {
	var lapsing, lasting []string
	walls := r.NoLeave & r.NoEnter.Map(Ways.opposite)
	isThinWall := walls != 0 && walls == r.NoLeave && walls == r.NoEnter.Map(Ways.opposite)
	if isThinWall {
		lapsing = append(lapsing, "Nothing crosses its "+walls.list(sideNames, "or")+" side.")
	}
	for _, c := range r.Clauses {
		switch {
		case c.Verb == Once, isThinWall && (c.Verb == Enter || c.Verb == Leave):
		case c.Verb < Once:
			lapsing = append(lapsing, cmp.Or(better(c), c.explain()))
		default:
			lasting = append(lasting, cmp.Or(better(c), c.explain()))
		}
	}
	switch {
	case !r.Once || len(lapsing) == 0:
	case len(r.Needs) > 0 || r.NoEnter != 0:
		lapsing = append(lapsing, "Once entered, it stays open.")
	case !r.Only(Gives, Once):
		lapsing = append(lapsing, "It works once.")
	}
	if len(lapsing)+len(lasting) == 0 {
		return "Plays as floor."
	}
	return strings.Join(append(lapsing, lasting...), " ")
}

var sideNames = [...]string{"top", "bottom", "left", "right"}

func (c Clause) explain() string {
	amount := string(c.Item)
	if c.Count > 1 {
		amount = fmt.Sprintf("%d × %s", c.Count, c.Item)
	}
	switch {
	case c.Verb == Needs && c.Count == 0:
		return "A wall while you have " + amount + "."
	case c.Verb == Enter && c.Ways == 0:
		return "No step leads onto it."
	case c.Verb == Leave && c.Ways == 0:
		return "No step leads off it."
	}
	return [...]string{
		Needs:   "A wall unless you have " + amount + ".",
		Spends:  "Entering costs " + amount + ".",
		Gives:   "Gives " + amount + ".",
		Sets:    "Switches " + amount + " on.",
		Clears:  "Takes away all " + amount + ".",
		Toggles: "Switches " + amount + " on or off.",
		Enter:   "Entered only from its " + c.Ways.Map(Ways.opposite).list(sideNames, "or") + " side.",
		Leave:   "Left only by going " + c.Ways.list(wayNames, "or") + ".",
		Resets:  "Puts every crate back, and empties every hole.",
		Starts:  "Where the player begins.",
		Wins:    "Reach it to win.",
		Slides:  "What comes onto it slides on.",
		Carries: "Carries what comes onto it " + c.Ways.String() + ".",
		Presses: "Counts as " + amount + " while you or a crate are on it.",
		Target:  "Must hold a crate for a win.",
		Hole:    "A wall until a crate falls in and fills it.",
	}[c.Verb]
}

// list returns "top, left or right".
func (w Ways) list(names [4]string, conjunction string) string {
	var text string
	for ; w != 0; w &= w - 1 {
		text += names[bits.TrailingZeros8(uint8(w))] + [...]string{"", " " + conjunction + " ", ", ", ", "}[bits.OnesCount8(uint8(w))-1]
	}
	return text
}

func (w Ways) opposite() Ways { return w&(Up|Left)<<1 | w&(Down|Right)>>1 }

// Map returns the images of the directions in w.
func (w Ways) Map(image func(Ways) Ways) (mapped Ways) {
	for ; w != 0; w &= w - 1 {
		mapped |= image(w & -w)
	}
	return mapped
}
