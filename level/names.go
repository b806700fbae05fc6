package level

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mazewright/level/rule"
)

// Name names a tile of l as a person would: "wall", "door A", "Red lock".
func (l *Level) Name(t Tile) string {
	if kind := l.Kind(t); kind.Own != nil {
		return kind.Name
	}
	return t.String()
}

// The returns "door A", "the shut gate" or "the one-way tile".
func (l *Level) The(t Tile) string {
	switch kind := l.Kind(t); {
	case kind.Lettered:
		return t.String()
	case kind.Arrow != 0:
		return l.TheNoun(t)
	}
	return "the " + l.Name(t)
}

// TheNoun is [Level.The] in short: "the gate", whether it was drawn shut or open.
func (l *Level) TheNoun(t Tile) string {
	if noun := l.Kind(t).Noun; noun != "" {
		return "the " + noun
	}
	return l.The(t)
}

// A returns "a wall", "an exit", "door A" or "floor".
func (l *Level) A(t Tile) string {
	name, isCommon := strings.CutPrefix(l.The(t), "the ")
	switch {
	case !isCommon || t == Floor:
		return name
	case l.Kind(t).Own != nil && strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "ss"): // the Bombs
		return "the " + name
	case strings.ContainsAny(name[:1], "aeiouAEIOU") && !strings.HasPrefix(strings.ToLower(name), "one"):
		return "an " + name
	}
	return "a " + name
}

// Place returns "at row 1, column 2", or "in the Crypt at row 1, column 2".
func (l *Level) Place(c Cell) string {
	return strings.TrimSpace(fmt.Sprintf("%s at %s", l.In(c), l.Locate(c)))
}

// In returns "in the Crypt", or "" if c lies in no named area but a map, which [Level.Locate] names.
func (l *Level) In(c Cell) string {
	area, found := l.AreaAt(c)
	switch words := strings.Fields(strings.ToLower(area.Name)); {
	case !found || area.Map || len(words) == 0:
		return ""
	case words[0] == "the", strings.ContainsAny(area.Name, "0123456789'’"): // Room 2, Ganon's Lair
		return "in " + area.Name
	}
	return "in the " + area.Name
}

// TileAt returns "door A at row 1, column 2" or "the lock in the Crypt at row 1, column 2".
func (l *Level) TileAt(c Cell) string { return l.The(l.At(c)) + " " + l.Place(c) }

// Openers returns the tiles that can bring about what t needs, those that are drawn first.
func (l *Level) Openers(t Tile) []Tile {
	return l.tilesWith(func(r *rule.Rule) bool { return r.Opens(l.Rule(t)) })
}

// OpenedBy returns the tiles that need what t brings about, those that are drawn first.
func (l *Level) OpenedBy(t Tile) []Tile { return l.tilesWith(l.Rule(t).Opens) }

// Supplier returns a tile that raises the count of an item, if possible one that is drawn.
func (l *Level) Supplier(item rule.Item) (Tile, bool) {
	tiles := append(l.tilesWith(func(r *rule.Rule) bool { return r.Supplies(item) }), 0)
	return tiles[0], len(tiles) > 1
}

func (l *Level) tilesWith(test func(*rule.Rule) bool) []Tile {
	tiles := l.DrawnWith(test)
	for _, kind := range l.table.rows {
		for _, t := range kind.Tiles() {
			if test(l.Rule(t)) && !slices.Contains(tiles, t) {
				tiles = append(tiles, t)
			}
		}
	}
	return tiles
}

// ItemName names an item after the tile that supplies it: "small key", "Bombs".
func (l *Level) ItemName(item rule.Item) string {
	if t, ok := l.Supplier(item); ok {
		return l.Name(t)
	}
	return string(item)
}

// Wanted returns what a need asks for: "a small key", "key a", "the Bombs" or "3 × Gem".
func (l *Level) Wanted(need rule.Clause) string {
	switch t, ok := l.Supplier(need.Item); {
	case need.Count > 1:
		return fmt.Sprintf("%d × %s", need.Count, l.ItemName(need.Item))
	case !ok:
		return string(need.Item)
	case need.Verb == rule.Needs && l.Kind(t).Own != nil:
		return l.The(t)
	default:
		return l.A(t)
	}
}

// IsSwitched reports whether an item is the position of a switch or plate, rather than something carried.
func (l *Level) IsSwitched(item rule.Item) bool {
	t, _ := l.Supplier(item)
	return l.Rule(cmp.Or(t, Floor)).Has(rule.Sets, rule.Toggles, rule.Presses)
}
