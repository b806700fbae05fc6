package keys

import (
	"context"
	"fmt"
	"slices"
	"time"

	"mazewright/internal/words"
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
	Unsettled                   // it can be opened, and the time limit came before more was known
)

func (r Role) String() string {
	return [...]string{"", "required", "alternative", "shortcut", "decoy", "never openable", "unsettled"}[r]
}

// DoorRole describes all doors with one letter.
type DoorRole struct {
	Letter   level.Letter
	Role     Role
	Sentence string
	Cells    []level.Cell
}

// BarrierRole describes one lock, or all the gates that are shut at first.
type BarrierRole struct {
	Tile     level.Tile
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
	Choices []level.Letters // a route opens at least one door of each set: "A or B"; sets with a lock or gate are left out
	Keys    []KeyFlag       // in alphabetical order
	Summary string          // "Every route opens C, and A or B."
	// Proved is false if the budget ran out, so that a door called a decoy may be of some use,
	// or the reverse. A door called required or unopenable always is, and the flagged keys are exact.
	Proved   bool
	TimedOut bool          // it was the time limit that left them unproved
	Barriers []BarrierRole // the gates, then the locks in reading order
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

// Doubt returns a sentence that says why the roles are not proved, or "".
func (r *Roles) Doubt() string {
	switch {
	case r.Proved:
		return ""
	case r.Letters(Unsettled) != 0 || slices.ContainsFunc(r.Barriers, func(b BarrierRole) bool { return b.Role == Unsettled }):
		return "Time ran out before every role was settled."
	case r.TimedOut:
		return "Time ran out before every shortcut was told from a decoy."
	}
	return "The level has too many routes for every shortcut to be told from a decoy."
}

// Roles gives each door, lock and gate its role from a floor or key cell, and flags faulty keys. Beyond a
// few passes over the level, it spends up to the time limit; only on a large one can that leave a role
// [Unsettled]. With 0 it settles every role however long that takes, but calls all shortcuts decoys.
func (s *Starts) Roles(ctx context.Context, from level.Cell, limit time.Duration) (*Roles, error) {
	var timed context.Context
	if limit > 0 {
		var cancel context.CancelFunc
		timed, cancel = context.WithTimeout(ctx, limit)
		defer cancel()
	}
	return s.roles(ctx, timed, from)
}

func (s *Starts) roles(ctx, timed context.Context, from level.Cell) (*Roles, error) {
	verdict, err := s.verdictAt(ctx, timed, from)
	if err != nil {
		return nil, err
	}
	m, detail := s.engine.meter(ctx, timed), s.detailMeter(ctx, timed)
	o := s.newObstacles(from, m, detail)
	if err := stopped(ctx, m); err != nil {
		return nil, err
	}
	u := &uses{starts: s, Roles: &Roles{From: from, Verdict: verdict, Proved: true}, opened: o.reachable.opened}
	u.findRequired(detail)
	u.Keys = o.flagKeys()
	whyShut := map[int]string{}
	for barrier := range (s.barriers &^ u.opened).All() {
		whyShut[barrier] = o.whyShut(barrier)
	}
	if err := stopped(ctx, detail); err != nil && !timedOut(detail) {
		return nil, err
	}
	u.findChoices(ctx, timed)
	u.findSavings(timed)
	for barrier := range s.barriers.All() {
		role, clause := u.roleOf(barrier, whyShut[barrier])
		sentence := words.Capital(fmt.Sprintf("%s %s.", s.name(barrier), clause))
		if barrier < level.LetterCount {
			u.Doors = append(u.Doors, DoorRole{level.Letter(barrier), role, sentence, s.cellsOf(barrier)})
		} else {
			u.Barriers = append(u.Barriers, BarrierRole{barrierTile(barrier), role, sentence, s.cellsOf(barrier)})
		}
	}
	u.Summary = [...]string{
		Valid: "Every route opens " + u.listNeeds(u.required, u.choices) + ".", Boring: "No door is needed.", Unsolvable: "No exit can be reached.",
	}[verdict]
	return unlessCancelled(ctx, u.Roles)
}

// whyShut says why a barrier is never opened.
func (o *obstacles) whyShut(barrier int) string {
	switch t, faced := barrierTile(barrier), o.reachable.faced.Has(barrier); {
	case t.IsDoor() && (faced || !o.reachable.keys.Has(t.Letter())):
		clause, _ := o.whyNoKey(barrier)
		return clause
	case faced && t == level.Lock:
		return "no small key is left for it"
	case faced:
		return "it is shut whenever the player stands before it"
	}
	place, _ := o.whereabouts(func(r reachable) bool { return r.faced.Has(barrier) })
	return "it is " + place
}

func (o *obstacles) flagKeys() (flags []KeyFlag) {
	for l := range o.starts.keys.All() {
		key := level.Key(l)
		cells := slices.Collect(o.starts.level.Find(key))
		flag := KeyFlag{Letter: l, Fault: OpensNothing, Cells: cells}
		var detail string
		switch {
		case !lettersOf(o.starts.barriers).Has(l):
			detail = fmt.Sprintf("opens nothing: there is no door %v", l)
		case !o.reachable.keys.Has(l):
			place, _ := o.whereabouts(func(r reachable) bool { return r.keys.Has(l) })
			flag.Fault, detail = Unreachable, "cannot be reached: it is "+place
		case !lettersOf(o.reachable.opened).Has(l):
			detail = fmt.Sprintf("opens nothing: door %v cannot be reached", l)
			if lettersOf(o.reachable.faced).Has(l) {
				detail += " with it"
			}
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
