package keys

import (
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
	"mazewright/solver/internal/engine"
)

// barriers is a set of the things that can be kept shut, as [engine.Parts] numbers them.
type barriers = engine.Set

const allDoors = barriers(level.AllLetters)

// name returns "A", "the shut gate at row 1, column 2", or "a shut gate" if there are several.
func (s *Starts) name(barrier int) string {
	if barrier < level.LetterCount {
		return level.Letter(barrier).String()
	}
	switch cells := s.parts.BarrierCells(barrier); {
	case barrier == s.parts.Crates && len(cells) == 1:
		return "the crate " + s.level.Place(cells[0])
	case barrier == s.parts.Crates:
		return "a crate"
	case len(cells) == 1:
		return s.level.TileAt(cells[0])
	case barrier == engine.Last:
		return fmt.Sprintf("one of the last %d locks", len(cells))
	}
	return s.level.A(s.parts.BarrierTile(barrier))
}

// list returns "A, B and 3 locks" or "A or one of 2 locks".
func (s *Starts) list(set barriers, conjunction string) string {
	var names []string
	locks := (set & s.parts.Locks).Len()
	for barrier := range set.All() {
		if !s.parts.Locks.Has(barrier) || locks == 1 {
			names = append(names, s.name(barrier))
		}
	}
	if locks > 1 && conjunction == "or" {
		names = append(names, "one of "+words.Count(locks, "lock"))
	} else if locks > 1 {
		names = append(names, words.Count(locks, "lock"))
	}
	return words.List(names, conjunction)
}

// needsOf returns the needs that make a barrier one. The crates have none.
func (s *Starts) needsOf(barrier int) []rule.Clause {
	return slices.DeleteFunc(slices.Clone(s.level.Rule(s.parts.BarrierTile(barrier)).Needs), func(need rule.Clause) bool { return need.Count == 0 })
}

// keysFor returns the drawn keys that supply an item.
func (s *Starts) keysFor(item rule.Item) (keys engine.Set) {
	for key := range s.parts.Keys.All() {
		if s.level.Rule(s.parts.KeyTile(key)).Supplies(item) {
			keys = keys.With(key)
		}
	}
	return keys
}

// usefulBarriers leaves out the doors that have no key, where that is quick to tell.
func (s *Starts) usefulBarriers() barriers {
	if s.areas != nil {
		return s.parts.Barriers & s.parts.Keys
	}
	return s.parts.Barriers
}
