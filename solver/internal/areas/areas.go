// Package areas is the engine for the contest's key mazes, in which no key is spent and every move can be undone.
// Its code is tuned to the built-in tiles. It gives verdicts and reasons; routes come from the dungeon engine.
package areas

import (
	"slices"

	"mazewright/level"
	"mazewright/level/rule"
)

// Accepts reports whether l has only walls, floor, the start, exits, and lettered keys and doors.
func Accepts(l *level.Level) bool {
	unknown := func(t level.Tile) bool {
		kind, r := l.Kind(t), l.Rule(t)
		return kind.Own != nil || !kind.Lettered && !r.Wall && !r.Only(rule.Starts, rule.Wins)
	}
	return !l.HasPlayMarks() && !slices.ContainsFunc(l.Drawn(), unknown)
}
