package keys

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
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

// BarrierRole describes one lock, all cells of another tile that needs something, or the crates.
type BarrierRole struct {
	Tile     level.Tile // zero for the crates
	Name     string     // for scripts: a legend name, an own tile's, or "crate"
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

// KeyFlag describes the keys of one tile that have a fault.
type KeyFlag struct {
	Tile     level.Tile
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
	Barriers []BarrierRole // the crates, the gates and other tiles, then the locks in reading order

	unexplored bool // the budget ran out before it was known what play can reach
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

// Settled reports whether it is known which barriers are required, and which keys have a fault.
func (r *Roles) Settled() bool {
	return !r.unexplored && r.Letters(Unsettled) == 0 && !slices.ContainsFunc(r.Barriers, func(b BarrierRole) bool { return b.Role == Unsettled })
}

// Doubt returns a sentence that says why the roles are not proved, or "".
func (r *Roles) Doubt() string {
	switch {
	case r.Proved:
		return ""
	case !r.Settled() && !r.TimedOut:
		return "The level has too many states of play for every role to be settled."
	case !r.Settled():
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
	m, detail := s.meter(ctx, timed), s.detailMeter(ctx, timed)
	o := s.newObstacles(from, m, detail, false)
	u := &uses{starts: s, Roles: &Roles{From: from, Verdict: verdict, Proved: true}, opened: o.reachable.Opened}
	whyShut := map[int]string{}
	if m.Err() == nil {
		u.findRequired(detail)
		u.Keys = o.flagKeys()
		for barrier := range (s.parts.Barriers &^ u.opened).All() {
			whyShut[barrier] = o.whyShut(barrier)
		}
	} else {
		u.opened, u.unsettled, u.unexplored = s.parts.Barriers, s.parts.Barriers, true
		u.doubt(m)
	}
	if err := cmp.Or(stopped(ctx, m), stopped(ctx, detail)); err != nil && timed == nil {
		return nil, err
	}
	u.findChoices(ctx, timed)
	u.findSavings(timed)
	for barrier := range s.parts.Barriers.All() {
		role, clause := u.roleOf(barrier, whyShut[barrier])
		sentence := words.Capital(fmt.Sprintf("%s %s.", s.name(barrier), clause))
		if barrier < level.LetterCount {
			u.Doors = append(u.Doors, DoorRole{level.Letter(barrier), role, sentence, s.parts.BarrierCells(barrier)})
		} else {
			kind := s.level.Kind(s.parts.BarrierTile(barrier))
			u.Barriers = append(u.Barriers, BarrierRole{kind.Tile, cmp.Or(kind.Legend, kind.Name, level.Crate.String()), role, sentence, s.parts.BarrierCells(barrier)})
		}
	}
	u.Summary = [...]string{
		Valid: "Every route opens " + u.listNeeds(u.required, u.choices) + ".", Boring: "No door is needed.", Unsolvable: "No exit can be reached.",
	}[verdict]
	if verdict == Unsolvable && !s.level.HasExit() {
		u.Summary = "No moves put a crate on every target."
	}
	if crates := s.parts.Crates; verdict == Valid && crates != engine.None && u.required.Has(crates) {
		u.Summary = "Every route pushes a crate."
		if others := u.required.Without(crates); others != 0 || len(u.choices) > 0 {
			u.Summary = "Every route pushes a crate, and opens " + u.listNeeds(others, u.choices) + "."
		}
	}
	return unlessCancelled(ctx, u.Roles)
}

// whyShut says why a barrier is never opened.
func (o *obstacles) whyShut(barrier int) string {
	l, faced := o.starts.level, o.reachable.Faced.Has(barrier)
	if barrier != o.starts.parts.Crates {
		switch need, keys := o.unmetNeed(barrier); {
		case l.IsSwitched(need.Item):
			if faced {
				return "it is shut whenever the player stands before it"
			}
		case need.Verb == rule.Spends && need.Count == 1:
			if faced {
				return fmt.Sprintf("no %s is left for it", l.ItemName(need.Item))
			}
		case faced || o.reachable.Keys&keys == 0:
			clause, _ := o.whyNoKey(barrier)
			return clause
		}
	} else if faced {
		return "there is never room behind it"
	}
	place, _ := o.whereabouts(func(r engine.Reach) bool { return r.Faced.Has(barrier) })
	return "it is " + place
}

// flagKeys looks at the keys that have a name of their own: a letter, or the designer's.
func (o *obstacles) flagKeys() (flags []KeyFlag) {
	s, l := o.starts, o.starts.level
	for key := range s.parts.Keys.All() {
		t := s.parts.KeyTile(key)
		if !l.Kind(t).Lettered && l.Kind(t).Own == nil {
			continue
		}
		var opens barriers
		for barrier := range s.parts.Barriers.All() {
			if l.Rule(t).Opens(l.Rule(s.parts.BarrierTile(barrier))) {
				opens = opens.With(barrier)
			}
		}
		cells := slices.Collect(l.Find(t))
		flag := KeyFlag{Tile: t, Fault: OpensNothing, Cells: cells}
		var detail string
		switch {
		case opens == 0 && l.Kind(t).Lettered:
			detail = fmt.Sprintf("opens nothing: there is no door %v", t.Letter())
		case !o.reachable.Keys.Has(key):
			place, _ := o.whereabouts(func(r engine.Reach) bool { return r.Keys.Has(key) })
			flag.Fault, detail = Unreachable, "cannot be reached: it is "+place
		case opens != 0 && o.reachable.Opened&opens == 0:
			barrier, fault := opens.First(), "cannot be reached"
			if faced := o.reachable.Faced & opens; faced != 0 && l.Kind(t).Lettered {
				fault += " with it"
			} else if faced != 0 { // it may want more of them, or something else too
				barrier, fault = faced.First(), "always stays shut"
			}
			detail = fmt.Sprintf("opens nothing: %s %s", l.The(s.parts.BarrierTile(barrier)), fault)
		default:
			flag.Cells = slices.DeleteFunc(cells, o.reach.Has)
			if len(flag.Cells) == 0 || o.reachable.AllCopies.Has(key) || l.Rule(t).Presses != "" || l.Rule(t).Wins {
				continue
			}
			flag.Fault, detail = Unreachable, fmt.Sprintf("cannot be reached in %d of its %d places", len(flag.Cells), len(cells))
		}
		flag.Sentence = words.Capital(fmt.Sprintf("%s %s.", l.The(t), detail))
		flags = append(flags, flag)
	}
	return flags
}
