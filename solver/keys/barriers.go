package keys

import (
	"fmt"
	"slices"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/internal/dungeon"
)

// barrierTile returns the tile of a member of [barriers].
func barrierTile(barrier int) level.Tile {
	switch {
	case barrier == dungeon.Gates:
		return level.GateShut
	case barrier >= dungeon.FirstLock:
		return level.Lock
	}
	return level.Door(level.Letter(barrier))
}

// cellsOf returns the cells of a barrier, in reading order.
func (s *Starts) cellsOf(barrier int) []level.Cell {
	if dungeon.FirstLock <= barrier && barrier < dungeon.LastLock {
		return s.firstLocks()[barrier-dungeon.FirstLock:][:1:1]
	}
	cells := slices.Collect(s.level.Find(barrierTile(barrier)))
	if barrier == dungeon.LastLock {
		return cells[dungeon.LastLock-dungeon.FirstLock:]
	}
	return cells
}

// firstLocks returns the locks that are each a barrier by themselves.
func (s *Starts) firstLocks() (locks []level.Cell) {
	for c := range s.level.Find(level.Lock) {
		if len(locks) == dungeon.LastLock-dungeon.FirstLock {
			break
		}
		locks = append(locks, c)
	}
	return locks
}

// name returns "A", "the shut gate at row 1, column 2", or "a shut gate" if there are several.
func (s *Starts) name(barrier int) string {
	if barrier < level.LetterCount {
		return level.Letter(barrier).String()
	}
	switch cells := s.cellsOf(barrier); {
	case len(cells) == 1:
		return s.tileAt(cells[0])
	case barrier == dungeon.Gates:
		return "a shut gate"
	default:
		return fmt.Sprintf("one of the last %d locks", len(cells))
	}
}

// list returns "A, B and 3 locks" or "A or one of 2 locks".
func (s *Starts) list(set barriers, conjunction string) string {
	var names []string
	locks := (set >> dungeon.FirstLock).Len()
	for barrier := range set.All() {
		if barrier < dungeon.FirstLock || locks == 1 {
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

// tileAt returns "door A at row 1, column 2" or "the lock at row 1, column 2".
func (s *Starts) tileAt(c level.Cell) string {
	return fmt.Sprintf("%s at %v", theTile(s.level.At(c)), c)
}

// theTile returns "door A", "the lock" or "the one-way tile".
func theTile(t level.Tile) string {
	switch kind := t.Kind(); {
	case kind.Lettered:
		return t.String()
	case kind.Arrow != 0:
		return "the one-way tile"
	}
	return "the " + t.String()
}

// describeTile returns "a wall", "an exit", "door A" or "key a".
func describeTile(t level.Tile) string {
	switch {
	case t.Kind().Lettered, t == level.Floor:
		return t.String()
	case t == level.Exit, t == level.GateOpen:
		return "an " + t.String()
	}
	return "a" + theTile(t)[len("the"):]
}

// usefulBarriers leaves out the doors that have no key.
func (s *Starts) usefulBarriers() barriers { return s.barriers &^ (allDoors &^ barriers(s.keys)) }

// barriersOn returns the barriers among some cells.
func (s *Starts) barriersOn(cells []level.Cell) (set barriers) {
	locks := s.firstLocks()
	for _, c := range cells {
		switch t := s.level.At(c); {
		case t.IsDoor():
			set = set.With(int(t.Letter()))
		case t == level.GateShut:
			set = set.With(dungeon.Gates)
		case t == level.Lock && slices.Contains(locks, c):
			set = set.With(dungeon.FirstLock + slices.Index(locks, c))
		case t == level.Lock:
			set = set.With(dungeon.LastLock)
		}
	}
	return set
}
