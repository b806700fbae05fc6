package editor

import (
	"slices"

	"mazewright/level"
)

// pendingEnd is the end of stairs or of a portal that a first click has placed. It is no part of the level until the second.
type pendingEnd struct {
	cell   level.Cell
	placed bool
}

// PendingEnd returns the first end of stairs or of a portal that awaits its second.
func (t *Tools) PendingEnd() (level.Cell, bool) { return t.pending.cell, t.pending.placed }

func (s stroke) placesPair() bool { return s.ink.IsPaired() && !s.erase }

// addPair joins the pending end, or else where the drag began, to c. It replaces the stairs that were on either cell,
// or the portal that started on the first. Stairs make their cells floor, and a portal clears only walls.
func (s stroke) addPair(anchor, c level.Cell) (*level.Level, error) {
	if s.pending.placed {
		anchor = s.pending.cell
	}
	l, m := s.base, s.ink.Mark
	if anchor == c || !l.Contains(anchor) || !l.Contains(c) {
		return l, nil
	}
	var added, kept []level.Cell
	clashes := func(pair []level.Cell) bool {
		for other := range slices.Chunk(added, 2) {
			if pair[0] == other[0] || m == level.Stairs && (slices.Contains(other, pair[0]) || slices.Contains(other, pair[1])) {
				return true
			}
		}
		return false
	}
	for _, image := range s.mirror.images(l) {
		if pair := []level.Cell{image(anchor), image(c)}; !clashes(pair) {
			added = append(added, pair...)
		}
	}
	for _, end := range added {
		if l.At(end) == level.Wall || m == level.Stairs && !l.IsFloor(l.At(end)) {
			l = l.With(end, level.Floor)
		}
	}
	for pair := range slices.Chunk(l.Marks(m), 2) {
		if !clashes(pair) {
			kept = append(kept, pair...)
		}
	}
	return l.WithMarks(m, append(kept, added...))
}

// clickEnd places a first end on c, or takes back the one that is there.
func (t *Tools) clickEnd(c level.Cell) {
	t.gesture, t.pending = nil, pendingEnd{c, !t.pending.placed && t.e.committed().Contains(c)}
	t.e.changed()
}
