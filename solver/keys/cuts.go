// Minimal cuts of a monotone predicate, and a smallest set that meets it, by implicit hitting sets.

package keys

import (
	"cmp"
	"slices"

	"mazewright/level"
)

// cutFinder works out which doors a goal depends on, by asking whether it can be met with only some
// of them. A cut is a smallest set of letters that blocks the goal when all its doors stay shut:
// a cut of one is a required door, and a larger one is a choice, such as "A or B".
type cutFinder struct {
	letters level.Letters // with all of these the goal can be met
	meets   func(allowed level.Letters) bool
	steps   quota           // for the searches that branch
	choices []level.Letters // the cuts of several letters that have been found
}

func (n *cutFinder) required() (required level.Letters) {
	for l := range n.letters.All() {
		if !n.meets(n.letters.Without(l)) {
			required = required.With(l)
		}
	}
	return required
}

// cutOutside returns a cut that shares no letter with a set that falls short of the goal.
func (n *cutFinder) cutOutside(short level.Letters) level.Letters {
	for l := range (n.letters &^ short).All() {
		if !n.meets(short.With(l)) {
			short = short.With(l)
		}
	}
	return n.letters &^ short
}

// enough returns a set that meets the goal, and from which no letter can be dropped.
func (n *cutFinder) enough(required level.Letters) level.Letters {
	if n.meets(required) {
		return required
	}
	set := n.letters
	for l := range (set &^ required).All() {
		if n.meets(set.Without(l)) {
			set = set.Without(l)
		}
	}
	return set
}

// fewest returns a smallest set that meets the goal, or a good one if the steps run out.
func (n *cutFinder) fewest(required level.Letters, steps quota) level.Letters {
	n.steps = steps
	best := n.enough(required)
	n.branch(required, 0, best.Len()-1, func(set level.Letters) int {
		best = set
		return set.Len() - 1
	})
	return best
}

// allChoices returns every cut of several letters, smallest first, or some if the steps run out.
func (n *cutFinder) allChoices(required level.Letters, steps quota) []level.Letters {
	n.steps = steps
	n.branch(required, 0, level.LetterCount, func(level.Letters) int { return level.LetterCount })
	slices.SortFunc(n.choices, func(a, b level.Letters) int {
		return cmp.Or(a.Len()-b.Len(), cmp.Compare(a.String(), b.String()))
	})
	return n.choices
}

// branch extends chosen, without the banned letters and to at most most, by one letter of each
// known cut. A set that then still falls short yields a new cut. One that meets the goal goes to
// found, which returns the new size limit, as branch does.
func (n *cutFinder) branch(chosen, banned level.Letters, most int, found func(level.Letters) int) int {
	cut, lacking := n.narrowestUnmet(chosen, banned)
	if chosen.Len()+lacking > most || n.steps.spent() {
		return most
	}
	if lacking == 0 {
		if n.meets(chosen) {
			return found(chosen)
		}
		cut = n.cutOutside(chosen)
		n.choices = append(n.choices, cut)
	}
	for l := range (cut &^ banned).All() {
		most = n.branch(chosen.With(l), banned, most, found)
		banned = banned.With(l)
	}
	return most
}

// narrowestUnmet returns the known cut with no chosen letter that leaves the least to pick from,
// and a number of letters that must still be chosen: that of some such cuts that do not overlap.
func (n *cutFinder) narrowestUnmet(chosen, banned level.Letters) (narrowest level.Letters, lacking int) {
	n.steps.meter.Work(1 + len(n.choices))
	var counted level.Letters
	for _, cut := range n.choices {
		if cut&chosen != 0 {
			continue
		}
		cut &^= banned
		if lacking == 0 || cut.Len() < narrowest.Len() {
			narrowest = cut
		}
		if cut&counted == 0 {
			counted |= cut
			lacking++
		}
	}
	return narrowest, lacking
}

// exitCuts returns the cut finder for reaching an exit with the given doors, which must be enough.
func (e *explorer) exitCuts(doors level.Letters) *cutFinder {
	return &cutFinder{letters: doors, meets: e.wins}
}
