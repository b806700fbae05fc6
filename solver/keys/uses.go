package keys

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"mazewright/internal/budget"
	"mazewright/internal/words"
	"mazewright/solver/internal/engine"
	"mazewright/solver/internal/smallset"
)

// uses works out what the barriers that can be opened are good for.
type uses struct {
	*Roles
	starts                   *Starts
	opened, required, chosen barriers
	unsettled                barriers // opened, but time ran out before they were known to be required or not
	choices                  []barriers
	moreChoices              bool               // the search for them ended early
	saved                    [smallset.Size]int // steps, by barrier
}

func (u *uses) optional() barriers { return u.opened &^ u.required &^ u.chosen &^ u.unsettled }

// doubt records that a search ended without a proof.
func (u *uses) doubt(m *budget.Meter) { u.Proved, u.TimedOut = false, u.TimedOut || timedOut(m) }

func (u *uses) findRequired(m *budget.Meter) {
	if u.Verdict != Valid {
		return
	}
	u.required = exitCuts(m, u.starts.explorer(m, u.From), u.opened).required()
	if m.Err() != nil && u.required != u.opened {
		u.unsettled = u.opened &^ u.required
		u.doubt(m)
	}
}

// findChoices lists choices for a number of steps. With a time limit it then goes on while any role is in doubt.
func (u *uses) findChoices(ctx, timed context.Context) {
	if u.Verdict != Valid || u.optional() == 0 {
		return
	}
	m := newMeter(ctx).Limit(choiceSteps)
	if timed != nil {
		half, cancel := halfOf(timed)
		defer cancel()
		m = newMeter(half)
	}
	n := exitCuts(m, u.starts.explorer(m, u.From), u.opened)
	n.satisfied = func() bool { return m.Steps() > choiceSteps && u.required|n.inChoice == u.opened }
	u.choices = n.allChoices(u.required, quota{m, budget.Unlimited})
	u.chosen, u.moreChoices = n.inChoice, m.Err() != nil || n.satisfied()
	if m.Err() != nil && u.optional() != 0 {
		u.doubt(m)
	}
	for _, choice := range u.choices {
		if choice&^allDoors == 0 {
			u.Choices = append(u.Choices, engine.Letters(choice))
		}
	}
}

// findSavings finds the steps that each optional barrier saves: by being there at all, or else by being
// the only optional one. The second finds a shortcut that a better or equal one hides.
func (u *uses) findSavings(timed context.Context) {
	if u.optional() == 0 || u.Verdict == Unsolvable {
		return
	}
	if timed == nil {
		u.Proved = false
		return
	}
	needed := u.opened &^ u.optional()
	best, passed := u.shortest(timed, u.opened)
	plain, _ := u.shortest(timed, needed)
	if best == 0 || best >= plain {
		return
	}
	for barrier := range u.optional().All() {
		if passed.Has(barrier) {
			without, _ := u.shortest(timed, u.opened.Without(barrier))
			u.saved[barrier] = without - best
		}
		if u.saved[barrier] <= 0 {
			alone, passed := u.shortest(timed, needed.With(barrier))
			if passed.Has(barrier) {
				u.saved[barrier] = plain - alone
			}
		}
	}
}

// shortest returns the steps of the best route that it finds with some barriers, or 0, and those that it passes.
func (u *uses) shortest(timed context.Context, allowed barriers) (steps int, passed barriers) {
	half, cancel := halfOf(timed) // no one search may use up the time of those that follow it
	defer cancel()
	m, search := newMeter(timed), newMeter(half)
	if m.Err() != nil {
		u.doubt(m)
		return 0, 0
	}
	var route engine.Route
	if u.starts.explorer(m, u.From).wins(allowed) && m.Err() == nil {
		route = u.starts.route(timed, m, search, u.From, allowed)
	}
	if !route.Shortest() {
		u.doubt(m)
		u.doubt(search)
	}
	if !route.Found {
		return 0, 0
	}
	return len(route.Moves), u.starts.parts.PassedOn(u.From, route.Moves)
}

func (u *uses) roleOf(barrier int, whyShut string) (Role, string) {
	switch isCrates := barrier == u.starts.parts.Crates; {
	case u.unexplored:
		return Unsettled, "has no role yet: the search for what play can reach did not end"
	case isCrates && u.required.Has(barrier):
		return Required, "is required: every route pushes one"
	case isCrates && !u.opened.Has(barrier):
		return Unopenable, "can never be pushed: " + whyShut
	case !u.opened.Has(barrier):
		return Unopenable, "can never be opened: " + whyShut
	case u.required.Has(barrier):
		return Required, "is required: every route opens it"
	case u.unsettled.Has(barrier):
		return Unsettled, "can be opened, but time ran out before its role was settled"
	case u.chosen.Has(barrier):
		with := slices.DeleteFunc(slices.Clone(u.choices), func(c barriers) bool { return !c.Has(barrier) })
		return Alternative, "is an alternative: every route opens " + u.listNeeds(0, with)
	case u.saved[barrier] > 0:
		return Shortcut, "is a shortcut: it saves " + words.Count(u.saved[barrier], "step")
	case u.Verdict == Unsolvable:
		return Decoy, "is a decoy: it opens, but leads to no exit"
	case u.Proved:
		return Decoy, "is a decoy: it opens, but is not needed and saves no steps"
	}
	return Decoy, "seems to be a decoy: it opens, but no use for it was found"
}

// listNeeds returns "C and D, and A or B".
func (u *uses) listNeeds(required barriers, choices []barriers) string {
	const mostChoices = 4
	var parts []string
	if required != 0 {
		parts = append(parts, u.starts.list(required, "and"))
	}
	for _, choice := range choices[:min(len(choices), mostChoices)] {
		parts = append(parts, u.starts.list(choice, "or"))
	}
	if more := len(choices) - mostChoices; more > 0 && u.moreChoices {
		parts = append(parts, "one door from at least "+words.Count(more, "more choice"))
	} else if more > 0 {
		parts = append(parts, "one door from "+words.Count(more, "more choice"))
	}
	return cmp.Or(strings.Join(parts, ", and "), "a door")
}
