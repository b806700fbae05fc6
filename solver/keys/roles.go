package keys

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mazewright/internal/base/words"
	"mazewright/level"
)

// choiceSteps limits a search for every choice between doors, of which there can be millions.
const choiceSteps = 50_000_000

// Role says what the doors with one letter do for a player who begins on a given cell.
type Role uint8

// The roles.
const (
	Required    Role = iota + 1 // no exit is reached without it
	Alternative                 // one of several, of which at least one must be opened
	Shortcut                    // never needed, but it shortens the route
	Decoy                       // it can be opened, and that does not help
	Unopenable                  // the player never stands before it with its key
)

func (r Role) String() string {
	return [...]string{"", "required", "alternative", "shortcut", "decoy", "never openable"}[r]
}

// DoorRole describes all doors with one letter.
type DoorRole struct {
	Letter   level.Letter
	Role     Role
	Sentence string
	Cells    []level.Cell
}

// KeyFault says what is wrong with a key.
type KeyFault uint8

// The faults.
const (
	OpensNothing KeyFault = iota + 1 // there is no such door, or none that the player gets to
	Unreachable                      // the player never gets to the key
)

// KeyFlag describes the keys with one letter that have a fault.
type KeyFlag struct {
	Letter   level.Letter
	Fault    KeyFault
	Sentence string
	Cells    []level.Cell
}

// Roles describes the doors and keys from one start.
type Roles struct {
	From    level.Cell
	Verdict Verdict
	Doors   []DoorRole      // in alphabetical order
	Choices []level.Letters // a route opens at least one door of each set: "A or B"
	Keys    []KeyFlag       // in alphabetical order
	Summary string          // "Every route opens C, and A or B."
	// Proved is false if the budget ran out, so that a door called a decoy may be of some use,
	// or the reverse. Required and unopenable doors, and the flagged keys, are always exact.
	Proved bool
}

// Letters returns the doors that have a role.
func (r *Roles) Letters(role Role) (set level.Letters) {
	for _, door := range r.Doors {
		if door.Role == role {
			set = set.With(door.Letter)
		}
	}
	return set
}

// Roles gives each door its role from a floor or key cell, and flags faulty keys. Telling shortcuts
// from decoys takes shortest routes, on which it spends up to the time limit; with 0 it calls them all decoys.
func (s *Starts) Roles(ctx context.Context, from level.Cell, limit time.Duration) (*Roles, error) {
	e, err := s.explorerAt(ctx, from)
	if err != nil {
		return nil, err
	}
	o := s.newObstacles(e)
	r := &Roles{From: from, Verdict: s.verdicts[e.from], Keys: o.flagKeys(), Proved: true}
	var required, chosen level.Letters
	if r.Verdict == Valid {
		n := e.exitCuts(o.reachable.opened)
		required = n.required()
		steps := newQuota(e.meter, choiceSteps)
		r.Choices = n.allChoices(required, steps)
		r.Proved = !steps.spent()
	}
	for _, choice := range r.Choices {
		chosen |= choice
	}
	var saved [level.LetterCount]int
	if optional := o.reachable.opened &^ required &^ chosen; optional != 0 && r.Verdict != Unsolvable {
		var proved bool
		saved, proved = s.savings(ctx, e, from, o.reachable.opened, optional, limit)
		r.Proved = r.Proved && proved
	}
	for l := range s.graph.doors.All() {
		door := DoorRole{Letter: l, Cells: slices.Collect(s.level.Find(level.Door(l)))}
		var detail string
		switch {
		case !o.reachable.opened.Has(l):
			door.Role, detail = Unopenable, "can never be opened: "+o.whyShut(l)
		case required.Has(l):
			door.Role, detail = Required, "is required: every route opens it"
		case chosen.Has(l):
			with := slices.DeleteFunc(slices.Clone(r.Choices), func(c level.Letters) bool { return !c.Has(l) })
			door.Role, detail = Alternative, "is an alternative: every route opens "+listNeeds(0, with)
		case saved[l] > 0:
			door.Role, detail = Shortcut, "is a shortcut: it saves "+words.Count(saved[l], "step")
		case r.Verdict == Unsolvable:
			door.Role, detail = Decoy, "is a decoy: it opens, but leads to no exit"
		case r.Proved:
			door.Role, detail = Decoy, "is a decoy: it opens, but is not needed and saves no steps"
		default:
			door.Role, detail = Decoy, "seems to be a decoy: it opens, but no use for it was found"
		}
		door.Sentence = fmt.Sprintf("%v %s.", l, detail)
		r.Doors = append(r.Doors, door)
	}
	switch r.Verdict {
	case Valid:
		r.Summary = "Every route opens " + listNeeds(required, r.Choices) + "."
	case Boring:
		r.Summary = "No door is needed."
	default:
		r.Summary = "No exit can be reached."
	}
	return unlessCancelled(ctx, r)
}

// listNeeds returns "C and D, and A or B".
func listNeeds(required level.Letters, choices []level.Letters) string {
	const mostChoices = 4
	text := words.ListOf(required.All(), "and")
	for i, choice := range choices {
		if text != "" {
			text += ", and "
		}
		if i == mostChoices {
			return text + "one door from " + words.Count(len(choices)-i, "more choice")
		}
		text += words.ListOf(choice.All(), "or")
	}
	if text == "" {
		return "a door"
	}
	return text
}

// savings returns the steps that each optional door saves: by being there at all, or else by being
// the only optional door. The second finds a shortcut that a better or equal one hides.
func (s *Starts) savings(ctx context.Context, e *explorer, from level.Cell, all, optional level.Letters, limit time.Duration) (saved [level.LetterCount]int, proved bool) {
	if limit <= 0 {
		return saved, false
	}
	deadline := time.Now().Add(limit)
	proved = true
	// No one search may use up the time of those that follow it.
	shortest := func(allowed level.Letters) *Walkthrough {
		if time.Until(deadline) <= 0 || e.meter.Err() != nil || !e.wins(allowed) {
			proved = false
			return nil
		}
		w := s.shortest(ctx, e, from, allowed, time.Until(deadline)/2)
		proved = proved && w.Shortest
		return w
	}
	best, plain := shortest(all), shortest(all&^optional)
	if best == nil || plain == nil || len(best.Route) >= len(plain.Route) {
		return saved, proved
	}
	for l := range optional.All() {
		if best.opened().Has(l) {
			if without := shortest(all.Without(l)); without != nil {
				saved[l] = len(without.Route) - len(best.Route)
			}
		}
		if saved[l] <= 0 {
			if alone := shortest(all&^optional | only(l)); alone != nil && alone.opened().Has(l) {
				saved[l] = len(plain.Route) - len(alone.Route)
			}
		}
	}
	return saved, proved
}

// whyShut says why no door with letter l is ever opened.
func (o *obstacles) whyShut(l level.Letter) string {
	if !o.reachable.keys.Has(l) {
		clause, _ := o.whyNoKey(l)
		return clause
	}
	return "it is " + o.whereabouts(o.doorsBefore(func(h reachable) bool { return h.faced.Has(l) }))
}

func (o *obstacles) flagKeys() (flags []KeyFlag) {
	for l := range o.starts.graph.keys.All() {
		key := level.Key(l)
		cells := slices.Collect(o.starts.level.Find(key))
		flag := KeyFlag{Letter: l, Fault: OpensNothing, Cells: cells}
		var detail string
		switch {
		case !o.starts.graph.doors.Has(l):
			detail = fmt.Sprintf("opens nothing: there is no door %v", l)
		case !o.reachable.keys.Has(l):
			behind := o.doorsBefore(func(h reachable) bool { return h.keys.Has(l) })
			flag.Fault, detail = Unreachable, "cannot be reached: it is "+o.whereabouts(behind)
		case !o.reachable.opened.Has(l):
			detail = fmt.Sprintf("opens nothing: door %v cannot be reached", l)
		default:
			flag.Cells = slices.DeleteFunc(cells, o.reach.Has)
			if len(flag.Cells) == 0 {
				continue
			}
			flag.Fault, detail = Unreachable, fmt.Sprintf("cannot be reached in %d of its %d places", len(flag.Cells), len(cells))
		}
		flag.Sentence = words.Capital(fmt.Sprintf("%v %s.", key, detail))
		flags = append(flags, flag)
	}
	return flags
}
