package editor

import (
	"slices"

	"mazewright/level"
)

// pendingStairs is the end that a first click has placed. It is no part of the level until the second.
type pendingStairs struct {
	end    level.Cell
	placed bool
}

// PendingStairs returns the first end of stairs that await their second.
func (t *Tools) PendingStairs() (level.Cell, bool) { return t.stairs.end, t.stairs.placed }

func (s stroke) placesStairs() bool { return s.ink == MarkInk(level.Stairs) && !s.erase }

// addStairs joins c to the pending end, or else to where the drag began. Both ends become floor, and
// stairs that were on either are removed.
func (s stroke) addStairs(anchor, c level.Cell) (*level.Level, error) {
	if s.stairs.placed {
		anchor = s.stairs.end
	}
	l := s.base
	if anchor == c || !l.Contains(anchor) || !l.Contains(c) {
		return l, nil
	}
	var ends []level.Cell
	for _, image := range s.mirror.images(l) {
		if a, b := image(anchor), image(c); !slices.Contains(ends, a) && !slices.Contains(ends, b) {
			ends = append(ends, a, b)
		}
	}
	for _, end := range ends {
		if !l.IsFloor(l.At(end)) {
			l = l.With(end, level.Floor)
		}
	}
	others := l.MoveMarks(level.Stairs, func(c level.Cell) (level.Cell, bool) { return c, !slices.Contains(ends, c) })
	return l.WithMarks(level.Stairs, append(others, ends...))
}

// clickStairs places a first end on c, or takes back the one that is there.
func (t *Tools) clickStairs(c level.Cell) {
	t.gesture, t.stairs = nil, pendingStairs{c, !t.stairs.placed && t.e.committed().Contains(c)}
	t.e.changed()
}
