package level

import (
	"slices"

	"mazewright/internal/words"
	"mazewright/level/rule"
)

// Explain says what a tile does, in sentences for a player. It calls items after the tiles that supply them.
func (l *Level) Explain(t Tile) string {
	if l.Kind(t).Own == nil {
		return l.Kind(t).Help
	}
	text := l.Rule(t).ExplainWith(func(c rule.Clause) string {
		supplier, ok := l.Supplier(c.Item)
		switch isNeed := c.Verb == rule.Needs; {
		case !ok || c.Item == "":
		case isNeed && l.Rule(supplier).Presses != "" && c.Count > 0:
			return "Open while " + l.Wanted(c) + [...]string{" is", " are"}[min(c.Count, 2)-1] + " pressed."
		case isNeed && l.IsSwitched(c.Item) && c.Count < 2:
			return [...]string{"Shut", "Open"}[c.Count] + " while " + l.The(supplier) + " is on."
		case isNeed && c.Count > 0:
			return "A wall unless you have " + l.Wanted(c) + "."
		case c.Verb == rule.Spends:
			return "Entering costs " + l.Wanted(c) + "."
		case supplier != t:
		case c.Verb == rule.Gives && c.Count == 1:
			return "Picked up on entry."
		case c.Verb == rule.Toggles:
			return "Each entry turns it on or off."
		case c.Verb == rule.Sets:
			return "Entry turns it on."
		case c.Verb == rule.Presses:
			return "Pressed while you or a crate are on it."
		}
		return ""
	})
	var opened []string
	for _, other := range l.OpenedBy(t) {
		if name := l.The(other); l.Rule(other).IsBarrier() && !slices.Contains(opened, name) && len(opened) < 4 {
			opened = append(opened, name)
		}
	}
	if len(opened) == 4 {
		opened[3] = "more"
	}
	if len(opened) > 0 {
		text += " Opens " + words.List(opened, "and") + "."
	}
	return text
}
