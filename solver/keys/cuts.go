// Minimal cuts of a monotone predicate, and a smallest set that meets it, by implicit hitting sets.

package keys

import (
	"cmp"
	"slices"

	"mazewright/internal/budget"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/smallset"
)

// cutFinder works out which barriers a goal depends on, by asking whether it can be met with only some
// of them. A cut is a smallest set of barriers that blocks the goal when they all stay shut:
// a cut of one is a required one, and a larger one is a choice, such as "A or B".
type cutFinder struct {
	meter     *budget.Meter // of meets
	barriers  barriers      // with all of these the goal can be met
	meets     func(allowed barriers) bool
	steps     quota       // for the searches that branch
	choices   []barriers  // the cuts of several barriers that have been found
	inChoice  barriers    // their union
	singly    bool        // test one barrier at a time, since those answers are remembered
	satisfied func() bool // or nil: whether to stop looking for choices
}

// required shuts twice as many barriers at a time while that does no harm, which is group testing.
// If the meter stops, it returns those that it has proved required.
func (n *cutFinder) required() (required barriers) {
	for left, size := n.barriers, 1; left != 0 && n.meter.Err() == nil; {
		var group barriers
		for ; group.Len() < size && group != left; group = group.With((left &^ group).First()) {
		}
		switch {
		case n.meets(n.barriers &^ group):
			left &^= group
			if !n.singly {
				size *= 2
			}
		case group.Len() == 1 && n.meter.Err() == nil:
			left, required = left&^group, required|group
		default:
			size = 1
		}
	}
	return required
}

// cutOutside returns a cut that shares no barrier with a set that falls short of the goal.
func (n *cutFinder) cutOutside(short barriers) barriers {
	for l := range (n.barriers &^ short).All() {
		if !n.meets(short.With(l)) {
			short = short.With(l)
		}
	}
	return n.barriers &^ short
}

// enough returns a set that meets the goal, and from which no barrier can be dropped.
func (n *cutFinder) enough(required barriers) barriers {
	if n.meets(required) {
		return required
	}
	set := n.barriers
	for l := range (set &^ required).All() {
		if n.meets(set.Without(l)) {
			set = set.Without(l)
		}
	}
	return set
}

// fewest returns a smallest set that meets the goal, or a good one if the steps run out.
func (n *cutFinder) fewest(required barriers, steps quota) barriers {
	n.steps = steps
	best := n.enough(required)
	n.branch(required, 0, best.Len()-1, func(set barriers) int {
		best = set
		return set.Len() - 1
	})
	return best
}

// allChoices returns every cut of several barriers, smallest first, or some if the steps run out.
func (n *cutFinder) allChoices(required barriers, steps quota) []barriers {
	n.steps = steps
	n.branch(required, 0, smallset.Size, func(barriers) int { return smallset.Size })
	slices.SortFunc(n.choices, func(a, b barriers) int {
		return cmp.Or(a.Len()-b.Len(), slices.Compare(slices.Collect(a.All()), slices.Collect(b.All())))
	})
	return n.choices
}

// branch extends chosen, without the banned barriers and to at most most, by one barrier of each
// known cut. A set that then still falls short yields a new cut. One that meets the goal goes to
// found, which returns the new size limit, as branch does.
func (n *cutFinder) branch(chosen, banned barriers, most int, found func(barriers) int) int {
	cut, lacking := n.narrowestUnmet(chosen, banned)
	if chosen.Len()+lacking > most || n.steps.spent() || n.satisfied != nil && n.satisfied() {
		return most
	}
	if lacking == 0 {
		if n.meets(chosen) {
			return found(chosen)
		}
		cut = n.cutOutside(chosen)
		if n.meter.Err() != nil {
			return most
		}
		n.choices, n.inChoice = append(n.choices, cut), n.inChoice|cut
	}
	for l := range (cut &^ banned).All() {
		most = n.branch(chosen.With(l), banned, most, found)
		banned = banned.With(l)
	}
	return most
}

// narrowestUnmet returns the known cut with no chosen barrier that leaves the least to pick from,
// and a number of barriers that must still be chosen: that of some such cuts that do not overlap.
func (n *cutFinder) narrowestUnmet(chosen, banned barriers) (narrowest barriers, lacking int) {
	n.meter.Work(1 + len(n.choices))
	var counted barriers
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

// few is fewest for a call that is in a hurry: once the steps are spent, all the barriers will do.
func (n *cutFinder) few(steps quota) barriers {
	if steps.spent() {
		return n.barriers
	}
	return n.fewest(n.required(), steps)
}

// exitCuts returns the cut finder for winning with some barriers, which must be enough.
func exitCuts(m *budget.Meter, e explorer, set barriers) *cutFinder {
	return &cutFinder{meter: m, barriers: set, meets: e.wins}
}

// remembering returns a function from the allowed barriers to what is reachable, which explores once for each.
func remembering(m *budget.Meter, e explorer, free bool) func(allowed barriers) engine.Reach {
	known := map[barriers]engine.Reach{}
	return func(allowed barriers) engine.Reach {
		const lookupSteps = 8
		m.Work(lookupSteps)
		found, ok := known[allowed]
		if !ok {
			found = e.explore(allowed, free)
			known[allowed] = found
		}
		return found
	}
}
