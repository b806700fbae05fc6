package share

import (
	"slices"
	"strings"

	"mazewright/internal/sprite"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
)

// keyEntry explains one of the pictures on a level.
type keyEntry struct {
	picture    sprite.Picture
	name, help string // help is empty for a tile that has no rule of its own
	isOwn      bool
}

// keyOf returns an entry for each kind of tile and mark on l that has a picture and a part in play.
func keyOf(l *level.Level) []keyEntry {
	var key []keyEntry
	pictures := sprite.OfTiles(l)
	for _, t := range l.Drawn() {
		kind := l.Kind(t)
		entry := keyEntry{pictures[t], words.Capital(kind.Name), l.Explain(t), kind.Own != nil}
		switch {
		case entry.isOwn:
		case kind.Arrow != 0:
			entry.name, _, _ = strings.Cut(entry.name, " ") // one entry serves all four directions
		case l.IsFloor(t):
			entry.help = ""
		}
		isListed := !entry.isOwn && slices.ContainsFunc(key, func(e keyEntry) bool { return e.name == entry.name })
		if t != level.Floor && t != level.Wall && !isListed {
			key = append(key, entry)
		}
	}
	add := func(m level.Mark, picture sprite.Picture, name, help string) {
		if len(l.Marks(m)) > 0 {
			key = append(key, keyEntry{picture: picture, name: name, help: help})
		}
	}
	start, end := sprite.OfPortal(0)
	add(level.Stairs, sprite.OfStairs(0), "Stairs", "One step leads to the stairs with the same number.")
	add(level.Portal, start, "Portal", "Stepping on it takes you to the landing with the same number.")
	add(level.Portal, end, "Landing", "")
	add(level.Crate, sprite.OfCrate(&rule.Rule{}), "Crate", "Walk into it to push it. You cannot pull it, or push two.")
	return key
}

// floorsOf returns the named areas of l that are floors.
func floorsOf(l *level.Level) []level.Area {
	return slices.DeleteFunc(l.AreasWithin(), func(a level.Area) bool { return !a.Floor })
}
