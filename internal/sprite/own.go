package sprite

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"mazewright/level"
	"mazewright/level/rule"
)

// The pictures that an own tile may have. Files hold these names.
var (
	pickups  = []string{"small-key", "key", "treasure", "coin", "star", "bomb", "boots", "chest"}
	barriers = []string{"lock", "door", "gate-shut", "gate-open", "toll", "cracked-wall", "water", "fire"}
	others   = []string{"lever", "button", "plate", "target", "hole", "ice", "conveyor", "reset", "start", "exit", "waypoint", Plain}
)

// Choices returns the names of the pictures that an own tile may have.
func Choices() []string { return slices.Concat(pickups, barriers, others) }

// Set holds the picture of each tile of a level. The caller must not change it.
type Set [256]Picture

// OfTiles returns the pictures of l's tiles. An own tile that names no picture gets one that fits its rule.
// Tiles that deal in the same item share its colour, unless they have their own, and its letter.
func OfTiles(l *level.Level) *Set {
	own := l.OwnKinds()
	if len(own) == 0 {
		return builtIn
	}
	set, items := *builtIn, surveyItems(l)
	for _, kind := range own {
		r := l.Rule(kind.Tile)
		clause := r.Subject()
		use := cmp.Or(items[clause.Item], new(itemUse))
		p := Picture{Name: kind.Own.Picture, Badge: use.letter}
		if !slices.Contains(pickups, p.Name) && !slices.Contains(barriers, p.Name) && !slices.Contains(others, p.Name) {
			p.Name = fitting(kind.Name, r, use)
		}
		p.Color = cmp.Or(kind.Own.Color, use.color, RGB(cmp.Or(drawings[p.Name].color, steel)))
		p.Color.A = 0xff
		p.NoEnter, p.NoLeave = r.NoEnter, r.NoLeave
		switch {
		case p.Name == "conveyor" && r.Carries != 0:
			p.Label = string(rune(level.DirectionOf(r.Carries)))
		case clause.Count > 1 && p.Name == "door":
			p.Label = strconv.Itoa(clause.Count)
		case clause.Count > 1:
			p.Badge = strconv.Itoa(clause.Count) + p.Badge
		}
		set[kind.Tile] = p
	}
	return &set
}

// Among returns how own tiles would look among those of l, or on their own if l is nil or cannot have them.
// Faulty ones have no pictures.
func Among(l *level.Level, tiles ...level.OwnTile) (pictures []Picture) {
	blank, _ := level.New(1, 1) // an allowed size
	host, err := cmp.Or(l, blank).Adopt(tiles...)
	if err != nil {
		if host, err = blank.Adopt(tiles...); err != nil {
			return nil
		}
	}
	set := OfTiles(host)
	for _, tile := range tiles {
		t, _ := host.TileLike(tile)
		pictures = append(pictures, set[t])
	}
	return pictures
}

// itemUse is what the tiles of a level do with an item, and how it looks.
type itemUse struct {
	unlocks, paid, counted, needed, switched bool

	color  color.NRGBA
	letter string
}

func surveyItems(l *level.Level) map[rule.Item]*itemUse {
	uses, letters, taken := map[rule.Item]*itemUse{}, map[string]bool{}, map[color.NRGBA]int{}
	var order []rule.Item
	for _, kind := range l.OwnKinds() {
		r := l.Rule(kind.Tile)
		for _, c := range r.Clauses {
			if c.Item == "" {
				continue
			}
			if uses[c.Item] == nil {
				uses[c.Item], order = newItemUse(c.Item, letters), append(order, c.Item)
			}
			uses[c.Item].add(c, r.Once)
		}
		if use := uses[r.Subject().Item]; use != nil {
			use.color = cmp.Or(use.color, kind.Own.Color)
		}
		taken[kind.Own.Color]++
	}
	for _, item := range order {
		uses[item].color = cmp.Or(uses[item].color, ColorIn(string(item)))
		taken[uses[item].color]++
	}
	for _, item := range order {
		if uses[item].color.A == 0 {
			uses[item].color = LeastUsed(taken)
			taken[uses[item].color]++
		}
	}
	return uses
}

// builtInItems has a built-in tile for each item that those deal in.
var builtInItems = func() map[rule.Item]level.Tile {
	tiles := map[rule.Item]level.Tile{}
	for t := range level.Tile(255) {
		if effects := t.Rule().Effects; len(effects) > 0 {
			tiles[effects[0].Item] = t
		}
	}
	return tiles
}()

func newItemUse(item rule.Item, letters map[string]bool) *itemUse {
	if t, ok := builtInItems[item]; ok {
		return &itemUse{color: builtIn[t].Color, letter: strings.ToUpper(builtIn[t].Label), needed: true, unlocks: t != level.Treasure, switched: t == level.Lever}
	}
	// An item is known by its initial or, if that is taken, by that and another of its letters or a number.
	name := []rune(strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic) || r >= '0' && r <= '9' {
			return r
		}
		return -1 // the font lacks it
	}, string(item)))
	var initial string
	var choices []string
	if len(name) > 0 {
		initial = string(unicode.ToUpper(name[0]))
		choices = []string{initial}
		if last := name[len(name)-1]; unicode.IsDigit(last) {
			choices = []string{initial + string(last)}
		}
		for _, r := range name[1:] {
			choices = append(choices, initial+string(r))
		}
	}
	for i := 0; ; i++ {
		if i == len(choices) {
			choices = append(choices, initial+strconv.Itoa(i+1))
		}
		if !letters[choices[i]] {
			letters[choices[i]] = true
			return &itemUse{letter: choices[i]}
		}
	}
}

func (u *itemUse) add(c rule.Clause, once bool) {
	switch c.Verb {
	case rule.Gives:
	case rule.Spends:
		u.needed, u.unlocks, u.paid = true, u.unlocks || once, u.paid || !once
	case rule.Needs:
		u.needed, u.counted = true, u.counted || c.Count > 1
	default:
		u.switched = true
	}
}

// fitting returns the picture for a tile that names none.
func fitting(name string, r *rule.Rule, use *itemUse) string {
	switch {
	case r.Hole:
		return "hole"
	case r.Starts && r.Target:
		return "start-target"
	case r.Starts:
		return "start"
	case r.Wins:
		return "exit"
	case r.Presses != "":
		return "plate"
	case r.Target:
		return "target"
	case len(r.Needs) > 0:
		return cmp.Or(namedIn(name, barriers), fittingBarrier(r, use))
	case r.Has(rule.Gives):
		return cmp.Or(namedIn(name, pickups), fittingPickup(use))
	case r.Has(rule.Toggles):
		return "lever"
	case r.Has(rule.Sets, rule.Clears):
		return "button"
	case r.Resets:
		return "reset"
	case r.Slides:
		return "ice"
	case r.Carries != 0:
		return "conveyor"
	case r.NoEnter|r.NoLeave == 0:
		return "waypoint"
	case r.Once:
		return "door"
	}
	return Plain
}

func fittingBarrier(r *rule.Rule, use *itemUse) string {
	switch need := r.Subject(); {
	case need.Verb == rule.Spends && r.Once:
		return "lock"
	case need.Verb == rule.Spends:
		return "toll"
	case need.Count == 0:
		return "gate-open"
	case need.Count == 1 && use.switched:
		return "gate-shut"
	case need.Count == 1 && r.Once:
		return "cracked-wall"
	}
	return "door"
}

func fittingPickup(use *itemUse) string {
	switch {
	case use.unlocks:
		return "small-key"
	case use.paid:
		return "coin"
	case use.counted:
		return "treasure"
	case use.needed:
		return "star"
	}
	return "chest"
}

// synonyms are other words that suggest a picture.
var synonyms = map[string]string{
	"key": "small-key", "gem": "treasure", "boot": "boots", "flipper": "boots", "wall": "cracked-wall", "lava": "fire", "river": "water",
}

// namedIn returns the picture among some that a word of a tile's name suggests, or "". The last word tells most.
func namedIn(name string, among []string) string {
	for _, word := range slices.Backward(wordsOf(name)) {
		word = strings.TrimSuffix(word, "s")
		if picture := cmp.Or(synonyms[word], word); slices.Contains(among, picture) {
			return picture
		}
	}
	return ""
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
}
