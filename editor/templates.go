package editor

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mazewright/internal/sprite"
	"mazewright/internal/words"
	"mazewright/level"
	"mazewright/level/rule"
)

// Template makes the tiles of one common mechanic from a name.
type Template struct {
	Title   string
	Example string // a name; if empty, that of the colour
	Second  string // an example of the second tile's name, if the designer gives that too
	Count   int    // what the second tile asks for, if the designer chooses that
	Color   string // the name of the one that suits it; if empty, the least used

	// In these, $name, $second, $item and $count stand for the designer's choices.
	tiles []level.OwnTile
}

// Templates lists the templates.
var Templates = []Template{
	{Title: "Key and lock", tiles: []level.OwnTile{{Name: "$name key", Rule: "gives $item"}, {Name: "$name lock", Rule: "spends $item; once"}}},
	{Title: "Counted door", Example: "Gem", Count: 3, tiles: []level.OwnTile{{Name: "$name", Rule: "gives $item"}, {Name: "$name door", Rule: "needs $count $item", Picture: "door"}}},
	{Title: "Item and obstacle", Example: "Bombs", Second: "Cracked wall", tiles: []level.OwnTile{{Name: "$name", Rule: "gives $item"}, {Name: "$second", Rule: "needs $item; once", Verb: "break"}}},
	{Title: "Item and terrain", Example: "Flippers", Second: "Water", Color: "blue", tiles: []level.OwnTile{{Name: "$name", Rule: "gives $item"}, {Name: "$second", Rule: "needs $item", Verb: "cross"}}},
	{Title: "Switch and gate", tiles: []level.OwnTile{{Name: "$name switch", Rule: "toggles $item"}, {Name: "$name gate", Rule: "needs $item"}, {Name: "$name open gate", Rule: "needs no $item"}}},
	{Title: "Press-once button", tiles: []level.OwnTile{{Name: "$name button", Rule: "sets $item; once"}, {Name: "$name gate", Rule: "needs $item"}}},
	{Title: "Plate and gate", tiles: []level.OwnTile{{Name: "$name plate", Rule: "presses $item"}, {Name: "$name gate", Rule: "needs $count $item"}}, Count: 1},
	{Title: "Toll", Example: "Coin", Count: 1, Color: "yellow", tiles: []level.OwnTile{{Name: "$name", Rule: "gives $item"}, {Name: "$name toll", Rule: "spends $count $item", Verb: "pay"}}},
	{Title: "One-sided door", Example: "Shortcut", Color: "grey", tiles: []level.OwnTile{{Name: "$name", Rule: "enter right; once", Verb: "open"}}},
	{Title: "Thin wall", Example: "Thin wall", Color: "grey", tiles: []level.OwnTile{{Name: "$name", Rule: "enter up down left; leave up down right"}}},
	{Title: "Optional chest", Example: "Chest", Color: "brown", tiles: []level.OwnTile{{Name: "$name", Rule: "gives $item", Picture: "chest", Verb: "open"}}},
}

// TemplateChoices is what the designer says. The template fills in what is left at zero.
type TemplateChoices struct {
	Name, Second string
	Count        int
	Color        color.NRGBA
}

// Complete fills in the choices that are not made, so that the tiles differ from those that the pack has.
func (o *OwnTiles) Complete(t Template, c TemplateChoices) TemplateChoices {
	c.Name, c.Second = strings.TrimSpace(c.Name), strings.TrimSpace(c.Second)
	counts := map[color.NRGBA]int{}
	for _, s := range o.all {
		counts[s.Picture.Color]++
	}
	if c.Name != "" { // bombs must not take the colour that a red switch will want
		for _, common := range []string{"red", "blue", "green"} {
			counts[sprite.ColorIn(common)]++
		}
	}
	c.Color = cmp.Or(c.Color, sprite.ColorIn(c.Name), sprite.ColorIn(t.Color), sprite.LeastUsed(counts))
	c.Count = cmp.Or(c.Count, t.Count)
	// A name is numbered until the tiles that it goes into are new.
	fresh := func(name, slot string) string {
		for n := 1; ; n++ {
			try := numbered(name, " ", n)
			if !slices.ContainsFunc(t.tiles, func(tile level.OwnTile) bool {
				return strings.Contains(tile.Name, slot) && o.checkName(strings.ReplaceAll(tile.Name, slot, try)) != nil
			}) {
				return try
			}
		}
	}
	if c.Name == "" {
		i := slices.IndexFunc(sprite.Colors, func(named sprite.NamedColor) bool { return named.Color == c.Color })
		c.Name = fresh(cmp.Or(t.Example, words.Capital(sprite.Colors[max(i, 0)].Name)), "$name")
	}
	if c.Second == "" && t.Second != "" {
		c.Second = fresh(t.Second, "$second")
	}
	return c
}

func numbered(name, separator string, n int) string {
	if n == 1 {
		return name
	}
	return name + separator + strconv.Itoa(n)
}

// FromTemplate returns the tiles that a template makes, with symbols and an item that the pack does not use yet.
func (o *OwnTiles) FromTemplate(t Template, c TemplateChoices) (tiles []level.OwnTile) {
	c = o.Complete(t, c)
	// Someone who types "Boss key" for a key and lock does not want a "Boss key lock".
	for _, tile := range t.tiles {
		if ending, ok := strings.CutPrefix(tile.Name, "$name "); ok && len(c.Name) > len(ending)+1 {
			if cut := len(c.Name) - len(ending) - 1; strings.EqualFold(c.Name[cut:], " "+ending) {
				c.Name = c.Name[:cut]
			}
		}
	}
	fill := strings.NewReplacer("$name", c.Name, "$second", c.Second, "$item", o.freeItem(c.Name), "$count", strconv.Itoa(c.Count)).Replace
	for _, tile := range t.tiles {
		tile.Symbol, tile.Name, tile.Rule, tile.Color = o.FreeSymbol(tiles...), fill(tile.Name), fill(tile.Rule), c.Color
		if r, err := rule.Parse(tile.Rule); err == nil {
			tile.Rule = r.String()
		}
		if tile.Verb == "break" && strings.Contains(strings.ToLower(c.Name), "bomb") {
			tile.Verb = "blow up"
		}
		tiles = append(tiles, tile)
	}
	return tiles
}

// Items returns the items that the pack's own tiles name, and then those of the built-in tiles.
func (o *OwnTiles) Items() (items []rule.Item) {
	seen := map[rule.Item]bool{"": true}
	add := func(r *rule.Rule) {
		for _, c := range r.Clauses {
			if !seen[c.Item] {
				seen[c.Item], items = true, append(items, c.Item)
			}
		}
	}
	for _, s := range o.all {
		add(s.Rule())
	}
	for _, kind := range slices.Backward(level.Kinds()) {
		for _, t := range kind.Tiles() {
			add(t.Rule())
		}
	}
	return items
}

// freeItem makes a word of a name that no rule uses yet.
func (o *OwnTiles) freeItem(name string) string {
	parts := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	word := strings.Join(parts[:min(len(parts), 4)], "-")
	if _, err := rule.Parse("gives " + word); err != nil {
		word = "item"
	}
	used := o.Items()
	for n := 1; ; n++ {
		if item := numbered(word, "-", n); !slices.Contains(used, rule.Item(item)) {
			return item
		}
	}
}
