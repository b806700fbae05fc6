package tilemap

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mazewright/fileio/internal/guess"
	"mazewright/fileio/legend"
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
	text     string
	rank     int
	property string // that it is the value of, if any
}

const (
	otherValue = iota
	nameOrType
	linkValue
	lockValue
)

func (u *Use) labels() (labels []label) {
	add := func(property, value string, rank int) {
		text := strings.Join(slices.DeleteFunc(guess.Words(value), func(word string) bool { return slices.Contains(roleWords, word) }), " ")
		if text != "" && text != "true" && text != "false" && (rank > otherValue || !isNumber(value)) {
			labels = append(labels, label{text, rank, property})
		}
	}
	for i, p := range u.heeded {
		switch {
		case p.Reference || p.Name == LetterProperty || i > mostProperties:
		case slices.ContainsFunc(u.heeded[:i], func(earlier Property) bool { return earlier.Name == p.Name }):
		case guess.HasWord(p.Name, lockWords) || guess.HasWord(p.Name, sortWords):
			add(p.Name, p.Value, lockValue)
		case guess.HasWord(p.Name, linkWords):
			add(p.Name, p.Value, linkValue)
		default:
			add(p.Name, p.Value, otherValue)
		}
	}
	for _, variant := range u.Variants {
		if guess.HasWord(variant, roleWords) { // as KeyB has, and East has not
			add("", variant, lockValue)
		}
	}
	add("", u.Name, nameOrType)
	add("", u.Type, nameOrType)
	return labels
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// mostProperties bounds the work for one thing.
const mostProperties = 100

// references returns the IDs of the objects that u refers to.
func (u *Use) references() (ids []string) {
	for _, p := range u.heeded {
		if p.Reference {
			ids = append(ids, p.Value)
		}
	}
	return ids
}

// unlockedBy returns the properties by which a door says that nothing locks it, unless another says that something does.
func (u *Use) unlockedBy() (properties []Property) {
	for _, p := range u.heeded {
		switch {
		case !guess.HasWord(p.Name, lockWords):
		case p.Value != "" && p.Value != "false":
			return nil
		default:
			properties = append(properties, p)
		}
	}
	return properties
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
	if !slices.ContainsFunc(p.lettered, (*Use).lacksLetter) {
		p.joinByReference()
		return nil
	}
	names := p.joinByReference()
	p.joinByLabel(names)
	p.doubtLastingKeys(names)
	// A legend that says "key" and "door" of things that nothing tells apart has said that they pair.
	alike := !slices.ContainsFunc(p.lettered, func(u *Use) bool { return !u.lacksLetter() || !u.named || u.byReference || len(u.labels()) > 0 })

	letters, taken := map[*Use]level.Letter{}, level.Letters(0)
	give := func(u *Use, letter level.Letter) { letters[u.root()], taken = letter, taken.With(letter) }
	for _, u := range p.lettered {
		switch name := names[u]; {
		case !u.lacksLetter():
			give(u, u.tile.Letter())
		case len(name) == 1 && level.Tile(name[0]).IsKey():
			give(u, level.Tile(name[0]).Letter())
		case name == "" && u.tile.IsDoor() && len(u.unlockedBy()) > 0:
			u.tile = level.Floor
			p.unlocked(u)
		case name == "":
			give(u, 0)
			if !alike {
				p.pairedByDefault(u)
			}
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
	byID, names, openers := map[string]*Use{}, map[*Use]string{}, map[*Use]*Use{}
	for _, u := range p.lettered {
		byID[u.objectID()] = u
	}
	delete(byID, "")
	for _, u := range p.lettered {
		for _, property := range u.heeded {
			other := byID[property.Value]
			if !property.Reference || other == nil || other == u || !u.lacksLetter() && !other.lacksLetter() && u.tile.Letter() != other.tile.Letter() {
				continue
			}
			u.root().group = other.root()
			u.byReference, other.byReference = true, true
			names[u], names[other] = "/"+u.objectID(), "/"+property.Value // unlike any label
			key, door := u, other
			if u.tile.IsDoor() {
				key, door = other, u
			}
			if opens := key.tile.IsKey() && door.tile.IsDoor(); opens || property.Name == PairProperty {
				u.followed = append(u.followed, property.Name)
				if !opens || property.Name == PairProperty {
					continue
				}
				if first := openers[door]; first != nil && first != key && (door.lacksLetter() || key.lacksLetter()) {
					p.fault(door, door.mainSymbol(), "%s is linked to several keys. Any one of them was taken to open it, and all of the others' doors. If that is so, give them all one letter property.")
				}
				openers[door] = key
			}
		}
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
		usable := slices.DeleteFunc(slices.Clone(labels[u]), func(l label) bool { return l.rank < lockValue && shared(l) == 0 })
		if len(usable) == 0 {
			continue
		}
		best := slices.MaxFunc(usable, func(a, b label) int {
			return cmp.Or(min(a.rank, 1)-min(b.rank, 1), shared(a)-shared(b), a.rank-b.rank, holders(b)-holders(a))
		})
		first[best.text] = cmp.Or(first[best.text], u)
		names[u], u.group = best.text, first[best.text]
		for _, l := range labels[u] {
			switch {
			case l.text == best.text && shared(l) > 0:
				u.followed = append(u.followed, l.property)
			case l.text == best.text:
			case l.rank == lockValue && l.property != "":
				p.fault(u, Property{Name: l.property}.symbol(), "%s says more about a key or door than the one thing that pairs it.", legend.Nothing)
			case best.rank == otherValue && shared(l) == 0:
				p.fault(u, Property{Name: cmp.Or(l.property, best.property)}.symbol(), "Keys and doors that differ in other ways were paired by a value that they share; see %s.", legend.Nothing)
			}
		}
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
			for _, i := range both {
				for _, l := range ends[i].labels() {
					if l.text == text {
						ends[i].followed = append(ends[i].followed, l.property)
					}
				}
			}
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
		for _, i := range rest {
			if end := ends[i]; len(ends) > 2 {
				p.misplaced(end.Use, "%s was joined to the only other stairs that were left. Make one refer to the other.")
			} else if !end.named {
				p.fault(end.Use, end.ownSymbol(), "Nothing says that the two of %s lead to each other, and not to other maps.", legend.Stairs, legend.Nothing)
			}
		}
	}
	for i, end := range ends {
		to, paired := other[i]
		if !paired {
			p.fault(end.Use, end.ownSymbol(), "The other end of %s is not in the level, so it was left out.", legend.Nothing, exit)
			continue
		}
		for _, property := range end.heeded {
			if property.Reference && property.Value == ends[to].objectID() {
				end.followed = append(end.followed, property.Name)
			}
		}
		if to > i {
			pairs = append(pairs, end, ends[to])
		}
	}
	return pairs
}
