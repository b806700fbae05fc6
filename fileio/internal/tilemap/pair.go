package tilemap

// Keys and doors fall into groups, kept as a disjoint-set forest, and each group gets a letter.
// Two are in one group if one refers to the other, or if they have the same label: a value of a property,
// or a name, less words such as "key" and "door".

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/guess"
	"mazewright/level"
)

var (
	roleWords = strings.Fields("key keys keycard door doors gate lock locked button switch lever stairs stair up down")
	// In the name of a property, these say what opens a door, which sort a key or door is, and only that two belong together.
	lockWords = strings.Fields("key lock locked requires needs")
	sortWords = strings.Fields("color colour opens")
	linkWords = strings.Fields("door gate id link pair channel target to destination tag group")
)

// label is a word by which things may pair. A higher rank is surer.
type label struct {
	text string
	rank int
}

const (
	otherValue = iota
	nameOrType
	linkValue
	lockValue
)

func (t *Thing) labels() (labels []label) {
	add := func(value string, rank int) {
		text := strings.Join(slices.DeleteFunc(guess.Words(value), func(word string) bool { return slices.Contains(roleWords, word) }), " ")
		_, notNumber := strconv.ParseFloat(value, 64)
		if text != "" && text != "true" && text != "false" && (rank > otherValue || notNumber != nil) {
			labels = append(labels, label{text, rank})
		}
	}
	for i, p := range t.Properties {
		switch {
		case p.Reference || p.Name == LetterProperty || i > mostProperties:
		case slices.ContainsFunc(t.Properties[:i], func(earlier Property) bool { return earlier.Name == p.Name }):
		case guess.HasWord(p.Name, lockWords) || guess.HasWord(p.Name, sortWords):
			add(p.Value, lockValue)
		case guess.HasWord(p.Name, linkWords):
			add(p.Value, linkValue)
		default:
			add(p.Value, otherValue)
		}
	}
	add(t.Variant, lockValue)
	add(t.Name, nameOrType)
	add(t.Type, nameOrType)
	return labels
}

// mostProperties bounds the work for one thing.
const mostProperties = 100

// references returns the IDs of the objects that t refers to.
func (t *Thing) references() (ids []string) {
	for _, p := range t.Properties {
		if p.Reference {
			ids = append(ids, p.Value)
		}
	}
	return ids
}

// isUnlocked reports whether a door says that nothing locks it.
func (t *Thing) isUnlocked() bool {
	return slices.ContainsFunc(t.Properties, func(p Property) bool {
		return (p.Value == "" || p.Value == "false") && guess.HasWord(p.Name, lockWords)
	})
}

func (u *Use) root() *Use {
	for u.group != u {
		u.group, u = u.group.group, u.group.group
	}
	return u
}

func (u *Use) objectID() string {
	if u.object == nil {
		return ""
	}
	return u.object.ID
}

// pairKeys sets the tile of each key and door that lacks a letter.
func (p *painter) pairKeys() error {
	if p.owners == nil {
		return nil
	}
	names := p.joinByReference()
	p.joinByLabel(names)

	letters, taken := map[*Use]level.Letter{}, level.Letters(0)
	give := func(u *Use, letter level.Letter) { letters[u.root()], taken = letter, taken.With(letter) }
	for _, u := range p.lettered {
		switch name := names[u]; {
		case !u.lacksLetter():
			give(u, u.tile.Letter())
		case len(name) == 1 && level.Tile(name[0]).IsKey():
			give(u, level.Tile(name[0]).Letter())
		case name == "" && u.tile.IsDoor() && u.isUnlocked():
			u.tile = level.Floor
			p.Note("Doors that nothing locks were read as floor.")
		case name == "":
			give(u, 0)
			p.Note("Doors and keys that no property or reference pairs were given the letter A.")
		}
	}
	// Doors go first, so that a group's letter does not change with its keys.
	for _, isDoor := range []bool{true, false} {
		for _, u := range p.lettered {
			if _, given := letters[u.root()]; given || u.tile == level.Floor || u.tile.IsDoor() != isDoor {
				continue
			}
			if taken == level.AllLetters {
				return p.maps[0].Place.Limitf("the keys and doors are past the limit of 26 sorts in a level; make some of them small keys and locks")
			}
			letter := likeliestLetter(names[u])
			for taken.Has(letter) {
				letter = (letter + 1) % level.LetterCount
			}
			give(u, letter)
		}
	}
	for _, u := range p.lettered {
		if u.lacksLetter() && u.tile != level.Floor {
			u.tile += level.Tile(letters[u.root()])
		}
	}
	return nil
}

// likeliestLetter is R for "red" and C for "3". It depends on nothing else, so letters last while a map is edited.
func likeliestLetter(name string) level.Letter {
	name, index := name[strings.LastIndexByte(name, '/')+1:], 0
	if n, err := strconv.Atoi(name); err == nil && n > 0 {
		index = n - 1
	} else if name != "" && level.Tile(name[0]).IsKey() {
		index = int(level.Tile(name[0]).Letter())
	}
	return level.Letter(index % level.LetterCount)
}

// joinByReference returns a name for each that it joins to another.
func (p *painter) joinByReference() map[*Use]string {
	byID, names, opens := map[string]*Use{}, map[*Use]string{}, map[*Use]int{}
	for _, u := range p.lettered {
		byID[u.objectID()] = u
	}
	delete(byID, "")
	for _, u := range p.lettered {
		for _, id := range u.references() {
			other := byID[id]
			if other == nil || other == u {
				continue
			}
			u.root().group = other.root()
			u.byReference, other.byReference = true, true
			names[u], names[other] = "/"+u.objectID(), "/"+id // unlike any label
			if u.tile.IsKey() && other.tile.IsDoor() {
				opens[u]++
			} else if u.tile.IsDoor() && other.tile.IsKey() {
				opens[other]++
			}
		}
	}
	alike := map[*Use]int{}
	for key, doors := range opens {
		if cmp.Or(alike[key.root()], doors) != doors {
			p.Note("Keys that share a door were taken to open all of each other's doors.")
		}
		alike[key.root()] = doors
	}
	return names
}

// joinByLabel adds to names the label of each of the rest that has one. That is its surest and then its rarest label
// which both a key and a door have, or else what it says of its lock: the other half may be in another map.
func (p *painter) joinByLabel(names map[*Use]string) {
	labels, onKeys, onDoors := map[*Use][]label{}, map[string]int{}, map[string]int{}
	for _, u := range p.lettered {
		if names[u] != "" || !u.lacksLetter() {
			continue
		}
		labels[u] = u.labels()
		for _, l := range labels[u] {
			if u.tile.IsKey() {
				onKeys[l.text]++
			} else {
				onDoors[l.text]++
			}
		}
	}
	holders := func(l label) int { return onKeys[l.text] + onDoors[l.text] }
	shared := func(l label) int { return min(onKeys[l.text], onDoors[l.text], 1) }
	first := map[string]*Use{}
	for _, u := range p.lettered {
		usable := slices.DeleteFunc(labels[u], func(l label) bool { return l.rank < lockValue && shared(l) == 0 })
		if len(usable) == 0 {
			continue
		}
		text := slices.MaxFunc(usable, func(a, b label) int {
			return cmp.Or(min(a.rank, 1)-min(b.rank, 1), shared(a)-shared(b), a.rank-b.rank, holders(b)-holders(a))
		}).text
		first[text] = cmp.Or(first[text], u)
		names[u], u.group = text, first[text]
	}
}

// pairStairs returns the ends in pairs: by reference, then by a label that just two have, and then the last two.
func (p *painter) pairStairs(ends []mark) (pairs []mark) {
	other := map[int]int{}
	join := func(a, b int) {
		_, aTaken := other[a]
		_, bTaken := other[b]
		if a != b && !aTaken && !bTaken {
			other[a], other[b] = b, a
		}
	}
	byID, byLabel := map[string]int{}, map[string][]int{}
	for i, end := range ends {
		byID[end.objectID()] = i
	}
	delete(byID, "")
	for i, end := range ends {
		for _, id := range end.references() {
			if to, ok := byID[id]; ok {
				join(i, to)
			}
		}
		for _, l := range end.labels() {
			byLabel[l.text] = slices.Compact(append(byLabel[l.text], i))
		}
	}
	for _, text := range slices.Sorted(maps.Keys(byLabel)) {
		if both := byLabel[text]; len(both) == 2 && len(ends[both[0]].references()) == 0 {
			join(both[0], both[1])
		}
	}
	var rest []int
	for i, end := range ends {
		// One that refers to something leads out of this map.
		if _, paired := other[i]; !paired && len(end.references()) == 0 {
			rest = append(rest, i)
		}
	}
	if len(rest) == 2 {
		join(rest[0], rest[1])
	}
	for i, end := range ends {
		if to, paired := other[i]; !paired {
			p.Note("Stairs whose other end is not in the level were left out.")
		} else if to > i {
			pairs = append(pairs, end, ends[to])
		}
	}
	return pairs
}
