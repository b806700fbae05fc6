package solver

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/solver/escape"
)

// headline gives the size, and the figures of whichever puzzles the level is drawn for. Its [Standing] has the steps.
func (a *analyzer) headline() string {
	l := a.Level
	figures := []string{fmt.Sprintf("%d × %d", l.Rows(), l.Cols())}
	doors, locks := 0, 0
	for r := range l.Rows() {
		for _, t := range []level.Tile(l.Row(r)) {
			if t.IsDoor() {
				doors++
			} else if l.Rule(t).IsBarrier() && l.Rule(t).Once {
				locks++
			}
		}
	}
	if doors > 0 || l.IsDungeon() {
		if !IsPlayed(l) && a.starts().Value != nil && a.starts().Value.Unsettled() == 0 {
			figures = append(figures, words.Count(a.starts().Value.Valid, "valid start"))
		}
		if crates := len(l.Marks(level.Crate)); crates > 0 {
			figures = append(figures, words.Count(crates, "crate"))
		}
		if doors > 0 {
			figures = append(figures, words.Count(doors, "door"))
		}
		if locks > 0 {
			figures = append(figures, words.Count(locks, "lock"))
		}
	}
	if n := len(l.Marks(level.Adventurer)); n > 0 {
		figures = append(figures, escape.WordingOf(l).Count(n))
	}
	// Only a headline of three or more figures can be too long, and the third tells least.
	for len(figures) > 2 && !fitsTwoLines(strings.Join(figures, ", ")) {
		figures = slices.Delete(figures, 2, 3)
	}
	return strings.Join(figures, ", ")
}

// fitsTwoLines reports whether text, broken between words, fits under a name in a list of levels.
func fitsTwoLines(text string) bool {
	const width = 26
	lines, used := 1, -1
	for word := range strings.FieldsSeq(text) {
		length := utf8.RuneCountInString(word)
		used += 1 + length
		if used > width {
			lines, used = lines+1, length
		}
	}
	return lines <= 2
}
